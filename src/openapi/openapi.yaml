openapi: "3.1.0"

info:
  title: Corkboard
  version: "0.3.0"
  summary: The backend for customisable, shareable dashboards inside your own app.
  description: |
    Corkboard stores dashboards and runs no queries.

    - **Lists** end only at a null `nextCursor`. A page is full unless it is the last, holds 1 MB,
      or its request examined 2,000 index rows. New things take a few seconds to show in the lists
      of dashboards, widgets, where used and trash. Removals and edits show at once.
    - **PATCH** replaces each top-level field that it names, and `null` clears an optional one.
    - **Bodies** may also carry the read-only fields that a GET gave, which are ignored. Any other
      unknown field gets 400, as does an unknown query parameter.
    - **A write that changes nothing** answers 200 and raises no version. `If-Match` is checked first.
    - **Times** are ISO 8601. Answers are in UTC, and input may carry any offset.
    - **Limits**: 4 MB for a body (4.25 for a document or Grafana file) and for one dashboard's
      content, 1 MB for its positions, 1,000 widgets on a dashboard, and 200 groups in a token, which with the other headers must
      fit API Gateway's 10,240 bytes: about 165 GUIDs. Each field states its own.
    - **Your backend** calls the same `/v1/` operations on the second server: give its client the
      base URL `<ApiUrl>/admin/tenants/<tenant>`, and sign its requests for IAM.
      With the header `Corkboard-Act-As: {"sub": "…", "groups": […]}` it gets exactly what that user
      would. Anywhere else that header gets 400.
servers:
  - {url: /, description: "The local server. On AWS, use the stack's ApiUrl output."}
  - url: /admin/tenants/{tenant}
    description: Each /v1/ operation as the backend, with iam in place of jwt.
    variables: {tenant: {default: default}}
security: [{jwt: []}, {iam: []}]
tags:
  - {name: Dashboards, description: "Dashboards, copies and stars"}
  - {name: Placing, description: "The widgets on a dashboard, and where they are"}
  - {name: Widgets, description: "Any widget by its id, and the library"}
  - {name: Catalog, description: "The types of widget that the whole stack knows"}
  - {name: Sharing, description: "Grants, public links and the tenant's policy"}
  - {name: Folders, description: "Folders, whose grants reach all that is under them"}
  - {name: History, description: "Revisions, the trash and events"}
  - {name: Documents, description: "Whole dashboards as files, and Grafana"}
  - name: People
    description: Profiles and posts, which the tenant sees; todos and settings, which are private
  - {name: Backend, description: "For your app's own backend, through IAM"}

paths:
  /v1/dashboards:
    get:
      tags: [Dashboards]
      operationId: listDashboards
      summary: List the dashboards I can see
      parameters:
        - name: tag
          in: query
          description: A dashboard must have each of these, ignoring case and Unicode form.
          schema: {type: array, items: {type: string}}
        - {name: createdBy, in: query, description: The id of the user who made it., schema: {type: string}}
        - name: folderId
          in: query
          description: Only those directly in this folder, or with `none`, those at the top level.
          schema: {$ref: "#/components/schemas/FolderFilter"}
        - name: under
          in: query
          description: Only those at any depth below this folder.
          schema: {type: string, pattern: "^([0-9A-Z]{26})?$"}
        - name: sort
          in: query
          description: >-
            By time of creation unless given. Titles follow the Unicode Collation Algorithm's root order, with
            2 before 10. The order of `updatedAt` may be a minute behind.
          schema: {type: string, enum: [title, updatedAt]}
        - name: key
          in: query
          description: Only the one with this document key. It is found at once, with no wait for the index.
          schema: {type: string, maxLength: 200}
        - {name: starred, in: query, description: True lists only my starred ones., schema: {type: boolean}}
        - {$ref: "#/components/parameters/q"}
        - {$ref: "#/components/parameters/order"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ListedDashboardPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Dashboards]
      operationId: createDashboard
      summary: Create a dashboard
      description: With its widgets and grants, all or nothing.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewDashboard"}}}
      responses:
        "201":
          description: Created
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content: {application/json: {schema: {$ref: "#/components/schemas/Dashboard"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Dashboards]
      operationId: getDashboard
      summary: Read a dashboard
      description: >-
        With `include=widgets`, the first page's ETag also works for a layout, a restore or a document.
      parameters:
        - name: include
          in: query
          description: Adds the first page of its widgets.
          schema: {type: string, enum: [widgets]}
        - name: If-None-Match
          in: header
          description: "With `include=widgets`: the ETag that you have."
          schema: {type: string}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/OpenedDashboard"}}}
        "304": {description: Nothing in it has changed, headers: {ETag: {$ref: "#/components/headers/ETag"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    patch:
      tags: [Dashboards]
      operationId: editDashboard
      summary: Edit a dashboard's own fields, or move it
      parameters: [{$ref: "#/components/parameters/IfVersion"}, {$ref: "#/components/parameters/dryRun"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/DashboardPatch"}}}}
      responses:
        "200":
          description: Saved, or what a dry run found
          headers: {ETag: {$ref: "#/components/headers/ETagUnlessDryRun"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/DashboardEditResult"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "428": {$ref: "#/components/responses/VersionRequired"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Dashboards]
      operationId: deleteDashboard
      summary: Move a dashboard to the trash
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/copies:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      tags: [Dashboards]
      operationId: copyDashboard
      summary: Copy a dashboard
      description: >-
        The caller alone owns the copy. Bound widgets are copied and library widgets placed. One that the
        source shares, and that the caller owns, is shared with the copy too; `warnings` names each that
        its viewers will not see.
      parameters:
        - {$ref: "#/components/parameters/IdempotencyKey"}
        - {$ref: "#/components/parameters/inFolder"}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewCopy"}}}}
      responses:
        "201":
          description: Created
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content: {application/json: {schema: {$ref: "#/components/schemas/DashboardWithWarnings"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/me/stars/{dashboardId}:
    parameters: [{$ref: "#/components/parameters/dashboardId"}, {$ref: "#/components/parameters/me"}]
    put:
      tags: [Dashboards]
      operationId: star
      summary: Star a dashboard
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Dashboards]
      operationId: unstar
      summary: Remove a star
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/widgets:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Placing]
      operationId: listPlaced
      summary: List a dashboard's widgets
      description: By id. It takes the cursor of `include=widgets`.
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/SlotPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Placing]
      operationId: addWidget
      summary: Add a bound widget
      description: A bound widget takes its dashboard's roles and goes with it.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf: [{$ref: "#/components/schemas/AddedWidget"}, {$ref: "#/components/schemas/CopiedWidget"}]
      responses:
        "201":
          description: Created
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content: {application/json: {schema: {$ref: "#/components/schemas/PlacedWidget"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/widgets/{widgetId}:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/widgetId"}]
    put:
      tags: [Placing]
      operationId: placeWidget
      summary: Place a library widget
      description: >-
        When the widget's owner places it, whoever sees the dashboard sees the widget. One that is
        bound elsewhere gets 409.
      parameters:
        - {$ref: "#/components/parameters/IfLayoutVersionOptional"}
        - {$ref: "#/components/parameters/CreateOnly"}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Placing"}}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/PlacedWidget"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Placing]
      operationId: takeOffWidget
      summary: Take a widget off
      description: >-
        A bound widget is deleted. `If-Match` takes the ETag that adding or placing it gave, or an open's;
        as a number, a bound widget's `version`, or for a library widget the `layoutVersion`.
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/widgets/{widgetId}/restore:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/widgetId"}]
    post:
      tags: [Placing]
      operationId: restoreRemovedWidget
      summary: Undo a widget's removal
      description: >-
        It comes back as it last was, with its id and its positions, and nothing else changes. One
        that is on the dashboard is answered as it is.
      parameters: [{$ref: "#/components/parameters/IfLayoutVersionOptional"}]
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Slot"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/layout:
    parameters: [{$ref: "#/components/parameters/id"}]
    patch:
      tags: [Placing]
      operationId: saveLayout
      summary: Move and resize widgets
      description: All or nothing. Ids that are not on the dashboard get 409, with `widgetIds`.
      parameters:
        - name: breakpoint
          in: query
          description: Writes that layout and leaves the others.
          schema: {$ref: "#/components/schemas/Breakpoint"}
        - name: dragged
          in: query
          description: >-
            The ids, with commas between them, of the widgets in the body that the person moved or
            resized. The others were pushed along, or fill a new breakpoint. Without it, each widget
            that moves counts as dragged.
          schema: {type: string, pattern: '^([0-9A-Z]{26}(,[0-9A-Z]{26})*)?$'}
        - {$ref: "#/components/parameters/IfLayoutVersion"}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Moves"}}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/LayoutVersion"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "428": {$ref: "#/components/responses/VersionRequired"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets:
    get:
      tags: [Widgets]
      operationId: listWidgets
      summary: List the widgets I can see
      parameters:
        - {name: type, in: query, schema: {type: string}}
        - {name: library, in: query, schema: {type: boolean}}
        - {name: createdBy, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/q"}
        - {$ref: "#/components/parameters/order"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/WidgetPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Widgets]
      operationId: createWidget
      summary: Create a library widget
      description: It has grants of its own, and can be placed on any number of dashboards.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewLibraryWidget"}}}
      responses:
        "201":
          description: Created
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content: {application/json: {schema: {$ref: "#/components/schemas/Widget"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Widgets]
      operationId: getWidget
      summary: Read a widget
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Widget"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    patch:
      tags: [Widgets]
      operationId: editWidget
      summary: Edit a widget
      parameters: [{$ref: "#/components/parameters/IfVersion"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/WidgetPatch"}}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Widget"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "428": {$ref: "#/components/responses/VersionRequired"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Widgets]
      operationId: deleteWidget
      summary: Delete a widget
      parameters:
        - name: force
          in: query
          description: Without it, a library widget that is on a dashboard gets 409.
          schema: {type: boolean}
        - {$ref: "#/components/parameters/IfVersionOptional"}
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets/{id}/promote:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      tags: [Widgets]
      operationId: promoteWidget
      summary: Move a bound widget to the library
      description: >-
        It keeps its id and its place. The caller owns it, or for the backend with no `grants`, the
        dashboard's owners. Whoever sees the dashboard sees it.
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Promotion"}}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Widget"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets/{id}/dashboards:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Widgets]
      operationId: whereUsed
      summary: List the dashboards that a widget is on
      description: Among those I can see.
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/DashboardPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/grants:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Sharing]
      operationId: listGrants
      summary: List a dashboard's grants
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {$ref: "#/components/parameters/inherited"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/GrantPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/grants/{principal}:
    parameters:
      - {$ref: "#/components/parameters/id"}
      - {$ref: "#/components/parameters/principal"}
      - {$ref: "#/components/parameters/principalQuery"}
    put:
      tags: [Sharing]
      operationId: putGrant
      summary: Share a dashboard
      description: At most 200 grants. Lowering the last owner gets 409.
      parameters: [{$ref: "#/components/parameters/CreateOnly"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/GrantInput"}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Grant"}}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Sharing]
      operationId: deleteGrant
      summary: Revoke a grant on a dashboard
      description: It holds from the next request. Removing the last owner gets 409.
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/folders:
    get:
      tags: [Folders]
      operationId: listFolders
      summary: List the folders I can see
      description: By title, without case or accents, and with 2 before 10.
      parameters:
        - name: parentId
          in: query
          description: Only those directly in this folder, or with `none`, those at the top level.
          schema: {$ref: "#/components/schemas/FolderFilter"}
        - {$ref: "#/components/parameters/q"}
        - {name: order, in: query, description: "`asc` unless given.", schema: {type: string, enum: [asc, desc]}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/FolderPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Folders]
      operationId: createFolder
      summary: Create a folder
      description: >-
        It needs `editor` on the parent, if there is one. Folders go four levels deep at most.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewFolder"}}}
      responses:
        "201":
          description: Created
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content: {application/json: {schema: {$ref: "#/components/schemas/Folder"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/folders/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Folders]
      operationId: getFolder
      summary: Read a folder
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content: {application/json: {schema: {$ref: "#/components/schemas/Folder"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    patch:
      tags: [Folders]
      operationId: editFolder
      summary: Rename or move a folder
      description: >-
        Changing `parentId` or `inherits` needs `owner`, and a move also needs `editor` on the new parent.
        Both hold from the next request for all that is under the folder. A move into itself gets 409.
      parameters: [{$ref: "#/components/parameters/IfVersion"}, {$ref: "#/components/parameters/dryRun"}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/FolderPatch"}}}
      responses:
        "200":
          description: Saved, or what a dry run found
          headers: {ETag: {$ref: "#/components/headers/ETagUnlessDryRun"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/FolderEditResult"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "428": {$ref: "#/components/responses/VersionRequired"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Folders]
      operationId: deleteFolder
      summary: Delete an empty folder
      description: >-
        One that holds a folder or a live dashboard gets 409.
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/folders/{id}/grants:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Folders]
      operationId: listFolderGrants
      summary: List a folder's grants
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {$ref: "#/components/parameters/inherited"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/GrantPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/folders/{id}/grants/{principal}:
    parameters:
      - {$ref: "#/components/parameters/id"}
      - {$ref: "#/components/parameters/principal"}
      - {$ref: "#/components/parameters/principalQuery"}
    put:
      tags: [Folders]
      operationId: putFolderGrant
      summary: Share a folder
      description: At most 200 grants. Lowering the last owner gets 409.
      parameters: [{$ref: "#/components/parameters/CreateOnly"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/GrantInput"}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Grant"}}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Folders]
      operationId: deleteFolderGrant
      summary: Revoke a grant on a folder
      description: It holds from the next request. Removing the last owner gets 409.
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/home:
    get:
      tags: [Dashboards]
      operationId: getHome
      summary: Find my home dashboard
      description: >-
        The first of these that I can see: the id in my setting `corkboard.home`, each entry of the policy's
        `home` that reaches me, and the dashboard with the key `home`.
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Dashboard"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/catalog:
    get:
      tags: [Catalog]
      operationId: getCatalog
      summary: Read the widget types
      description: It can be 30 seconds old.
      parameters:
        - {name: If-None-Match, in: header, description: An ETag from this route., schema: {type: string}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Catalog"}}}
        "304": {description: It has not changed, headers: {ETag: {$ref: "#/components/headers/ETag"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/policy:
    get:
      tags: [Sharing]
      operationId: getPolicy
      summary: Read the tenant's policy, and what I may do
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content: {application/json: {schema: {$ref: "#/components/schemas/Policy"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    patch:
      tags: [Sharing]
      operationId: editPolicy
      summary: Change the tenant's policy
      description: >-
        For an admin or the backend. Only the backend changes `maxDashboards`, `allowLinks` and `suspended`.
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/PolicyPatch"}}}
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content: {application/json: {schema: {$ref: "#/components/schemas/Policy"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets/{id}/grants:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Sharing]
      operationId: listWidgetGrants
      summary: List a library widget's grants
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {$ref: "#/components/parameters/inherited"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/GrantPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets/{id}/grants/{principal}:
    parameters:
      - {$ref: "#/components/parameters/id"}
      - {$ref: "#/components/parameters/principal"}
      - {$ref: "#/components/parameters/principalQuery"}
    put:
      tags: [Sharing]
      operationId: putWidgetGrant
      summary: Share a library widget
      description: At most 200 grants. Lowering the last owner gets 409.
      parameters: [{$ref: "#/components/parameters/CreateOnly"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/GrantInput"}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Grant"}}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Sharing]
      operationId: deleteWidgetGrant
      summary: Revoke a grant on a library widget
      description: It holds from the next request. Removing the last owner gets 409.
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/links:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Sharing]
      operationId: listLinks
      summary: List public links
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/LinkPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Sharing]
      operationId: createLink
      summary: Make a public link
      description: >-
        Anyone with the link reads every config whole, queries included: the dashboard's, its bound
        widgets', and those of the library widgets shared with it. At most 50 a dashboard. 403
        unless the stack turns links on.
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewLink"}}}}
      responses:
        "201":
          description: Created
          content: {application/json: {schema: {$ref: "#/components/schemas/LinkWithToken"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/links/{linkId}:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/linkId"}]
    delete:
      tags: [Sharing]
      operationId: deleteLink
      summary: Revoke a public link
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/shared/{token}:
    parameters: [{$ref: "#/components/parameters/token"}]
    get:
      tags: [Sharing]
      operationId: openLink
      summary: Open a public link
      description: Needs no sign-in. `cursor` pages its widgets.
      security: []
      parameters:
        - {name: If-None-Match, in: header, description: The ETag that you have., schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/SharedDashboard"}}}
        "304": {description: Nothing in it has changed, headers: {ETag: {$ref: "#/components/headers/ETag"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/revisions:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [History]
      operationId: listRevisions
      summary: List revisions
      description: Newest first. The last 1,000 are kept, for 90 days.
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/RevisionPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/revisions/{n}:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/n"}]
    get:
      tags: [History]
      operationId: getRevision
      summary: Read a dashboard as it was
      description: "`cursor` pages its widgets."
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/PastDashboard"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/revisions/{n}/restore:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/n"}]
    post:
      tags: [History]
      operationId: restoreRevision
      summary: Restore a revision
      description: >-
        It makes a new revision, unless nothing differs. Grants and library widgets' content stay as they
        are. A library widget that was shared with the dashboard is shared again if the caller owns it and
        no owner revoked that grant. `warnings` names each widget that could not return, or that viewers
        will not see.
      parameters:
        - {$ref: "#/components/parameters/IfRevisionOptional"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/DashboardWithWarnings"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets/{id}/revisions:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [History]
      operationId: listWidgetRevisions
      summary: List a library widget's versions
      description: >-
        Newest first. The last 1,000 are kept, each for 90 days after it was replaced. It needs `editor`.
        A bound widget gets 409, since its history is its dashboard's.
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/WidgetRevisionPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets/{id}/revisions/{n}:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/n"}]
    get:
      tags: [History]
      operationId: getWidgetRevision
      summary: Read a library widget as it was
      description: >-
        It needs `editor`.
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Widget"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/widgets/{id}/revisions/{n}/restore:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/n"}]
    post:
      tags: [History]
      operationId: restoreWidgetRevision
      summary: Restore a library widget's version
      description: >-
        It makes a new version with that content, on every dashboard, unless nothing differs.
      parameters:
        - {$ref: "#/components/parameters/IfVersionOptional"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Widget"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/events:
    get:
      tags: [History]
      operationId: listEvents
      summary: List who did what in the tenant
      description: >-
        For admins and the backend. Oldest first, and kept for 365 days. A page ends early once its
        request has examined 2,000 events.
      parameters:
        - {name: resourceId, in: query, schema: {type: string}}
        - {name: actor, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {$ref: "#/components/schemas/EventAction"}}
        - {name: since, in: query, description: Leaves out events before this time., schema: {type: string, format: date-time}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/EventPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/trash:
    get:
      tags: [History]
      operationId: listTrash
      summary: List my deleted dashboards
      description: They are kept for 30 days.
      parameters:
        - {$ref: "#/components/parameters/order"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/TrashPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/trash/{dashboardId}/restore:
    parameters: [{$ref: "#/components/parameters/dashboardId"}]
    post:
      tags: [History]
      operationId: restoreTrashed
      summary: Restore from the trash
      description: With its widgets, grants and history. `warnings` names each library widget that has been deleted since.
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/DashboardWithWarnings"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/documents/{key}:
    parameters: [{$ref: "#/components/parameters/documentKey"}, {$ref: "#/components/parameters/keyQuery"}]
    get:
      tags: [Documents]
      operationId: getDocument
      summary: Read a dashboard as one document
      description: >-
        It has no server ids, and the same content gives the same bytes. Its ETag covers its library
        widgets. Those are named without their content if the document would be over 4.25 MB.
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Document"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    put:
      tags: [Documents]
      operationId: putDocument
      summary: Create, replace or merge a dashboard from a document
      description: >-
        All or nothing. The key is unique in the tenant. An unchanged document makes no revision. With
        `If-Match`, changing a library widget gets 412 unless the caller is known to have read it as it
        is.
      parameters:
        - name: merge
          in: query
          description: >-
            Merges three ways: the last document sent with `merge`, this one, and the dashboard as
            people have changed it. Where both changed something, people's change stays.
          schema: {type: boolean}
        - {$ref: "#/components/parameters/dryRun"}
        - {$ref: "#/components/parameters/IfRevisionOptional"}
        - {$ref: "#/components/parameters/CreateOnly"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
        - {$ref: "#/components/parameters/inFolder"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/DocumentInput"}}}
      responses:
        "201":
          description: Created
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content: {application/json: {schema: {$ref: "#/components/schemas/SavedDocument"}}}
        "200":
          description: Replaced or merged, or what a dry run found
          headers: {ETag: {$ref: "#/components/headers/ETagUnlessDryRun"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/DocumentResult"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "410": {$ref: "#/components/responses/Gone"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/document:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Documents]
      operationId: getDashboardDocument
      summary: Read any dashboard as a document
      description: As by key, for a dashboard that may have none.
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Document"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/imports/grafana:
    post:
      tags: [Documents]
      operationId: importGrafana
      summary: Import a Grafana dashboard
      description: >-
        Each panel and each row becomes a widget, on a grid of 24 columns. A library panel is known
        by its uid, and its widget takes the file's model unless it was edited since the last
        import. Send a file as `application/octet-stream`, so that the gateway does not decode it.
      parameters:
        - name: key
          in: query
          description: Creates or replaces the dashboard with this document key.
          schema: {type: string, pattern: '\S', maxLength: 200}
        - name: fileName
          in: query
          description: >-
            The file's name. The dashboard keeps it until the next import, outside its content and
            its history, and a dry run answers it as `previousFileName`.
          schema: {type: string, maxLength: 200}
        - name: owner
          in: query
          description: Further owners. The backend must name one.
          schema: {type: array, items: {$ref: "#/components/schemas/Principal"}}
        - name: libraryPanels
          in: query
          description: >-
            What to do when the file has another model of a library panel than its widget. `update`
            changes the widget, unless another dashboard's file has replaced that very model before.
            `replace` changes it even then, and `keep` never does. None overwrites an edit.
          schema: {type: string, enum: [update, keep, replace], default: update}
        - {$ref: "#/components/parameters/dryRun"}
        - {$ref: "#/components/parameters/IdempotencyKey"}
        - {$ref: "#/components/parameters/IfRevisionOptional"}
        - {$ref: "#/components/parameters/CreateOnly"}
        - {$ref: "#/components/parameters/inFolder"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/GrafanaFile"}}}
      responses:
        "201":
          description: Created
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Location: {$ref: "#/components/headers/Location"}
          content: {application/json: {schema: {$ref: "#/components/schemas/DashboardWithWarnings"}}}
        "200":
          description: Replaced, or what a dry run found
          headers: {ETag: {$ref: "#/components/headers/ETagUnlessDryRun"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/ImportResult"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/dashboards/{id}/exports/grafana:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Documents]
      operationId: exportGrafana
      summary: Export to Grafana
      description: Equal to the imported file, apart from the edits made since. 409 if it was not imported.
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/GrafanaFile"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/me:
    parameters: [{$ref: "#/components/parameters/me"}]
    get:
      tags: [People]
      operationId: getMe
      summary: Read my profile
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    put:
      tags: [People]
      operationId: putMe
      summary: Replace my profile
      parameters:
        - {$ref: "#/components/parameters/IfVersionOptional"}
        - {$ref: "#/components/parameters/CreateOnly"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ProfileInput"}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/users:
    get:
      tags: [People]
      operationId: listUsers
      summary: Find profiles in my tenant
      description: By name, unless `id` is given. Someone who has saved no profile is not listed.
      parameters:
        - name: q
          in: query
          description: Each word must occur in `displayName`, ignoring case, accents, ligatures and quotes.
          schema: {type: string, maxLength: 500}
        - name: id
          in: query
          description: Gives these users' profiles in this order, on one page whatever `limit` is. Not with `q` or `cursor`.
          schema: {type: array, items: {type: string}, maxItems: 100}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ProfilePage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/users/{userId}:
    parameters: [{$ref: "#/components/parameters/userId"}, {$ref: "#/components/parameters/userIdQuery"}]
    get:
      tags: [People]
      operationId: getUser
      summary: Read a profile
      description: "404 for someone with neither a profile nor a post."
      parameters:
        - name: include
          in: query
          description: Adds the first page of their posts.
          schema: {type: string, enum: [posts]}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/users/{userId}/posts:
    parameters: [{$ref: "#/components/parameters/userId"}, {$ref: "#/components/parameters/userIdQuery"}]
    get:
      tags: [People]
      operationId: listPosts
      summary: List someone's posts
      description: Newest first.
      parameters:
        - name: from
          in: query
          description: "The earliest `createdAt`, included: a time with an offset, or a date in UTC."
          schema: {type: string}
        - name: to
          in: query
          description: "The latest `createdAt`, included: a time with an offset, or a date in UTC."
          schema: {type: string}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/PostPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/users/{userId}/posts/{id}:
    parameters:
      - {$ref: "#/components/parameters/userId"}
      - {$ref: "#/components/parameters/id"}
      - {$ref: "#/components/parameters/userIdQuery"}
    get:
      tags: [People]
      operationId: getPost
      summary: Read a post
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Post"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/me/posts:
    parameters: [{$ref: "#/components/parameters/me"}]
    post:
      tags: [People]
      operationId: createPost
      summary: Write a post
      description: "409 past 10,000 posts."
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewPost"}}}
      responses:
        "201":
          description: Created
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Post"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/me/posts/{id}:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/me"}]
    patch:
      tags: [People]
      operationId: editPost
      summary: Edit my post
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/PostPatch"}}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Post"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [People]
      operationId: deletePost
      summary: Delete my post
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/me/todos:
    parameters: [{$ref: "#/components/parameters/me"}]
    get:
      tags: [People]
      operationId: listTodos
      summary: List my todos
      description: Oldest first.
      parameters:
        - name: open
          in: query
          description: >-
            True lists those not done, soonest due first and undated last. False lists the done
            ones.
          schema: {type: boolean}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/TodoPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [People]
      operationId: createTodo
      summary: Add a todo
      description: "409 past 50,000 todos."
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewTodo"}}}
      responses:
        "201":
          description: Created
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Todo"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/me/todos/{id}:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/me"}]
    get:
      tags: [People]
      operationId: getTodo
      summary: Read a todo
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Todo"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    patch:
      tags: [People]
      operationId: editTodo
      summary: Edit a todo
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/TodoPatch"}}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Todo"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [People]
      operationId: deleteTodo
      summary: Delete a todo
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/me/settings:
    parameters: [{$ref: "#/components/parameters/me"}]
    get:
      tags: [People]
      operationId: listSettings
      summary: List my settings
      description: By key.
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/SettingPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /v1/me/settings/{key}:
    parameters:
      - {$ref: "#/components/parameters/key"}
      - {$ref: "#/components/parameters/keyQuery"}
      - {$ref: "#/components/parameters/me"}
    get:
      tags: [People]
      operationId: getSetting
      summary: Read a setting
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Setting"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    put:
      tags: [People]
      operationId: putSetting
      summary: Save a setting
      description: "409 past 1,000 settings."
      parameters:
        - {$ref: "#/components/parameters/IfVersionOptional"}
        - {$ref: "#/components/parameters/CreateOnly"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SettingInput"}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Setting"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [People]
      operationId: deleteSetting
      summary: Delete a setting
      parameters: [{$ref: "#/components/parameters/IfVersionOptional"}]
      responses:
        "204": {description: Done}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/Stale"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/tenants/{tenant}/v1/{proxy+}:
    description: >-
      API Gateway's greedy path, which serves the second server. Call the typed `/v1/` operations
      on that server rather than these. The caller acts as owner of every dashboard and widget in
      the tenant, and what it creates needs an owner in `grants`.
    parameters:
      - {$ref: "#/components/parameters/tenant"}
      - {$ref: "#/components/parameters/tenantQuery"}
      - {$ref: "#/components/parameters/proxy"}
    get:
      tags: [Backend]
      operationId: backendGet
      summary: Any GET under /v1, as the backend
      security: [{iam: []}]
      parameters: [{$ref: "#/components/parameters/me"}]
      responses:
        default: {description: Whatever the `/v1/` route answers.}
    post:
      tags: [Backend]
      operationId: backendPost
      summary: Any POST under /v1, as the backend
      security: [{iam: []}]
      parameters: [{$ref: "#/components/parameters/me"}]
      requestBody: {content: {application/json: {schema: {type: object, additionalProperties: true}}}}
      responses:
        default: {description: Whatever the `/v1/` route answers.}
    put:
      tags: [Backend]
      operationId: backendPut
      summary: Any PUT under /v1, as the backend
      security: [{iam: []}]
      parameters: [{$ref: "#/components/parameters/me"}]
      requestBody: {content: {application/json: {schema: {type: object, additionalProperties: true}}}}
      responses:
        default: {description: Whatever the `/v1/` route answers.}
    patch:
      tags: [Backend]
      operationId: backendPatch
      summary: Any PATCH under /v1, as the backend
      security: [{iam: []}]
      parameters: [{$ref: "#/components/parameters/me"}]
      requestBody: {content: {application/json: {schema: {type: object, additionalProperties: true}}}}
      responses:
        default: {description: Whatever the `/v1/` route answers.}
    delete:
      tags: [Backend]
      operationId: backendDelete
      summary: Any DELETE under /v1, as the backend
      security: [{iam: []}]
      parameters: [{$ref: "#/components/parameters/me"}]
      responses:
        default: {description: Whatever the `/v1/` route answers.}

  /admin/tenants/{tenant}/users/{userId}/export:
    parameters:
      - {$ref: "#/components/parameters/tenant"}
      - {$ref: "#/components/parameters/tenantQuery"}
      - {$ref: "#/components/parameters/userId"}
      - {$ref: "#/components/parameters/userIdQuery"}
    get:
      tags: [Backend]
      operationId: exportUser
      summary: Export everything stored about one person
      security: [{iam: []}]
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/PersonalRecordPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/tenants/{tenant}/users/{userId}:
    parameters:
      - {$ref: "#/components/parameters/tenant"}
      - {$ref: "#/components/parameters/tenantQuery"}
      - {$ref: "#/components/parameters/userId"}
      - {$ref: "#/components/parameters/userIdQuery"}
    delete:
      tags: [Backend]
      operationId: eraseUser
      summary: Erase a person
      description: >-
        Hands over what they own, removes their grants and links, and erases their data. Until the
        job ends, their creates get 409, as does naming them in a grant or as `transferTo`. For 24
        hours more, so do creates with a token from before its end.
      security: [{iam: []}]
      parameters:
        - name: transferTo
          in: query
          required: true
          description: Who gets what they own.
          schema: {$ref: "#/components/schemas/Principal"}
      responses:
        "202":
          description: Started
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/tenants/{tenant}/export:
    parameters: [{$ref: "#/components/parameters/tenant"}, {$ref: "#/components/parameters/tenantQuery"}]
    get:
      tags: [Backend]
      operationId: exportTenant
      summary: Export a tenant
      description: >-
        The pages hold everything that exists from the first to the last, and each dashboard as it
        stood at one moment.
      security: [{iam: []}]
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/TenantRecordPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/tenants/{tenant}/import:
    parameters: [{$ref: "#/components/parameters/tenant"}, {$ref: "#/components/parameters/tenantQuery"}]
    post:
      tags: [Backend]
      operationId: importTenant
      summary: Import one page of an export
      description: >-
        Send the pages in order, into a tenant with no dashboard, folder or widget. The tenant is
        closed from the first page to the last. A page that is sent again writes nothing.
      security: [{iam: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TenantImport"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/TenantImportResult"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/tenants/{tenant}:
    parameters: [{$ref: "#/components/parameters/tenant"}, {$ref: "#/components/parameters/tenantQuery"}]
    delete:
      tags: [Backend]
      operationId: eraseTenant
      summary: Erase a tenant
      description: >-
        Trash and history included. Until the job ends, the tenant's creates get 409. For 24 hours
        more, so do those with a token from before its end.
      security: [{iam: []}]
      responses:
        "202":
          description: Started
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/catalog:
    get:
      tags: [Catalog]
      operationId: readCatalog
      summary: Read the catalog as it is now
      security: [{iam: []}]
      parameters:
        - {name: If-None-Match, in: header, description: An ETag from this route., schema: {type: string}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Catalog"}}}
        "304": {description: It has not changed, headers: {ETag: {$ref: "#/components/headers/ETag"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}
    put:
      tags: [Catalog]
      operationId: putCatalog
      summary: Replace the catalog
      description: Every function follows within 30 seconds.
      security: [{iam: []}]
      parameters:
        - {$ref: "#/components/parameters/IfVersionOptional"}
        - {$ref: "#/components/parameters/dryRun"}
        - name: force
          in: query
          description: Without it, dropping a type or a private key, or changing a published migration, gets 409.
          schema: {type: boolean}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CatalogInput"}}}
      responses:
        "200":
          description: OK
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Catalog"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "412": {$ref: "#/components/responses/Stale"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/links/check:
    post:
      tags: [Backend]
      operationId: checkLink
      summary: Check a public link's token
      description: >-
        404 exactly when the link would not open. A lock only narrows, so check also that `createdBy` may see
        the data that you serve.
      security: [{iam: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/LinkToken"}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/CheckedLink"}}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/tenants/{tenant}/links/check:
    parameters: [{$ref: "#/components/parameters/tenant"}, {$ref: "#/components/parameters/tenantQuery"}]
    post:
      tags: [Backend]
      operationId: checkLinkOfTenant
      summary: Check a token among one tenant's links
      description: >-
        404 exactly when the link would not open. A lock only narrows, so check also that `createdBy` may see
        the data that you serve.
      security: [{iam: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/LinkToken"}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/CheckedLink"}}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/tenants:
    get:
      tags: [Backend]
      operationId: listTenants
      summary: List the tenants that store anything
      description: By name.
      security: [{iam: []}]
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TenantPage"}}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

  /admin/jobs/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Backend]
      operationId: getJob
      summary: Follow a job
      description: Where a 202's `Location` points.
      security: [{iam: []}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "4XX": {$ref: "#/components/responses/GatewayRefusal"}
        "5XX": {$ref: "#/components/responses/Unavailable"}

components:
  securitySchemes:
    jwt:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: '`sub` is the user. Locally, `POST /dev/token` with `{"sub": "owner"}` gives one.'
    iam:
      type: apiKey
      in: header
      name: Authorization
      description: >-
        AWS Signature Version 4, for `execute-api`. Locally, `Bearer` and the token that `POST
        /dev/token` gives for `{"backend": true}`.

  headers:
    ETagUnlessDryRun: {description: The ETag that the same write takes next., schema: {type: string}}
    ETag:
      description: What to send, as it is, as If-Match with the next change. It fits only what this response shows.
      required: true
      schema: {type: string, examples: ['"1.f3c1a9e07b2d4"']}
    Location: {description: Where to read it., required: true, schema: {type: string}}

  parameters:
    id:
      name: id
      in: path
      required: true
      schema: {$ref: "#/components/schemas/Id"}
      example: "01JNB2Q8X4T7V9WZ3K5M6P0RSD"
    dryRun:
      name: dryRun
      in: query
      description: Writes nothing, and answers with what would change, or with the error.
      schema: {type: boolean}
    widgetId:
      name: widgetId
      in: path
      required: true
      schema: {$ref: "#/components/schemas/Id"}
      example: "01JNB2Q8X4T7V9WZ3K5M6P0RSD"
    dashboardId:
      name: dashboardId
      in: path
      required: true
      schema: {$ref: "#/components/schemas/Id"}
      example: "01JNB2Q8X4T7V9WZ3K5M6P0RSD"
    linkId:
      name: linkId
      in: path
      required: true
      schema: {$ref: "#/components/schemas/Id"}
      example: "01JNB2Q8X4T7V9WZ3K5M6P0RSD"
    "n":
      name: "n"
      in: path
      required: true
      description: A dashboard's `revision`, or a library widget's `version`.
      schema: {type: integer, minimum: 1}
      example: 1
    token: {name: token, in: path, required: true, description: A link's token., schema: {type: string}}
    principal:
      name: principal
      in: path
      required: true
      description: >-
        `user:<id>`, `group:<name>` or `everyone`; to revoke on a widget, also `dashboard:<id>`.
        Send `-` for one that holds `/` or `?`, and name it in the query.
      schema: {type: string, pattern: '^(-$|everyone$|(user|group|dashboard):[\s\S])', maxLength: 262}
      example: group:sales
    principalQuery:
      name: principal
      in: query
      description: The principal, when the path has `-`.
      schema: {type: string}
    userId:
      name: userId
      in: path
      required: true
      description: >-
        A token's `sub`, of at most 256 bytes. Send `-` for one that holds `/` or `?`, and name it
        in the query.
      schema: {type: string, minLength: 1, maxLength: 256}
      example: owner
    userIdQuery:
      name: userId
      in: query
      description: The user, when the path has `-`.
      schema: {type: string}
    key:
      name: key
      in: path
      required: true
      description: At most 256 bytes. Send `-` for one that holds `/` or `?`, and name it in the query.
      schema: {type: string, minLength: 1, maxLength: 256}
      example: theme
    documentKey:
      name: key
      in: path
      required: true
      description: Send `-` for one that holds `/` or `?`, and name it in the query.
      schema: {type: string, pattern: '\S', maxLength: 200}
      example: revenue
    keyQuery: {name: key, in: query, description: "The key, when the path has `-`.", schema: {type: string}}
    tenant:
      name: tenant
      in: path
      required: true
      description: >-
        At most 128 bytes. It is `default` in a stack with no tenant claim. Send `-` for one that
        holds `/` or `?`, and name it in the query.
      schema: {type: string, minLength: 1, maxLength: 128}
      example: acme
    tenantQuery:
      name: tenant
      in: query
      description: >-
        The tenant, when the path has `-`. A name that a path can carry gets 400 here, because IAM
        policies see only the path.
      schema: {type: string, pattern: '[/?]|^\.\.?$', maxLength: 128}
    proxy:
      name: proxy+
      in: path
      required: true
      description: The rest of a `/v1/` path, slashes included, such as `dashboards/{id}/grants`.
      schema: {type: string}
      example: dashboards
    me:
      name: userId
      in: query
      description: "For the backend alone, which must send it on `me` routes: whom they are about."
      schema: {type: string}
    limit:
      name: limit
      in: query
      description: Items in a page.
      schema: {type: integer, minimum: 1, maximum: 200, default: 50}
    cursor:
      name: cursor
      in: query
      description: The `nextCursor` of the page before.
      schema: {type: string}
    order:
      name: order
      in: query
      description: "`asc` unless given. Without `sort`, the order is that of creation."
      schema: {type: string, enum: [asc, desc]}
    q:
      name: q
      in: query
      description: Each word must occur in the title, ignoring case, accents, ligatures and quotes.
      schema: {type: string, maxLength: 500}
    inherited:
      name: inherited
      in: query
      description: True adds the grants that come from folders above, each with its `folderId`.
      schema: {type: boolean}
    inFolder:
      name: folderId
      in: query
      description: The folder to put the dashboard in, if this request makes one. It needs `editor`.
      schema: {type: string}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: For 24 hours, the same caller, key and body give the same resource.
      schema: {type: string, minLength: 1, maxLength: 255}
    IfVersion:
      name: If-Match
      in: header
      required: true
      description: The ETag or the `version` that you read, in quotes, or `*` to overwrite.
      schema: {$ref: "#/components/schemas/IfMatch"}
      example: "*"
    IfLayoutVersion:
      name: If-Match
      in: header
      required: true
      description: The ETag or the `layoutVersion` that you read, in quotes, or `*` to overwrite.
      schema: {$ref: "#/components/schemas/IfMatch"}
      example: "*"
    CreateOnly:
      name: If-None-Match
      in: header
      description: Creates and never replaces, with 412 if it exists.
      schema: {type: string, enum: ["*"]}
    IfLayoutVersionOptional:
      name: If-Match
      in: header
      description: An ETag, or the `layoutVersion` in quotes. Without it the change is unconditional.
      schema: {$ref: "#/components/schemas/IfMatch"}
    IfVersionOptional:
      name: If-Match
      in: header
      description: The ETag or the `version` that you read, in quotes. Without it the change is unconditional.
      schema: {$ref: "#/components/schemas/IfMatch"}
    IfRevisionOptional:
      name: If-Match
      in: header
      description: The ETag or the `revision` that you read, in quotes. Without it the change is unconditional.
      schema: {$ref: "#/components/schemas/IfMatch"}

  responses:
    BadRequest:
      description: Bad input, or a field over its limit.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: limit_exceeded
            detail: title has 501 characters; the limit is 500.
        application/json:
          schema: {$ref: "#/components/schemas/GatewayMessage"}
          example: {message: Bad Request}
    Unauthorized:
      description: No valid token.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthenticated
            detail: This route needs a signed-in caller.
        application/json:
          schema: {$ref: "#/components/schemas/GatewayMessage"}
          example: {message: Unauthorized}
    Forbidden:
      description: The caller's role is too low, or their credentials do not allow this.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: links_disabled
            detail: Public links are turned off in this stack.
        application/json:
          schema: {$ref: "#/components/schemas/GatewayMessage"}
          example: {message: Forbidden}
    NotFound:
      description: Missing, or not visible to the caller. The two look the same.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: about:blank, title: Not Found, status: 404, code: not_found, detail: No such dashboard.}
        application/json:
          schema: {$ref: "#/components/schemas/GatewayMessage"}
          example: {message: Not Found}
    Conflict:
      description: >-
        The present state does not allow it. Any create gets this while its caller is being
        offboarded or its tenant erased, and so does a grant to such a person.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: widget_is_bound
            detail: The widget is bound to another dashboard; promote it to the library first.
    Gone:
      description: People deleted the dashboard that an earlier merge made. Nothing was made.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Gone
            status: 410
            code: starter_deleted
            detail: People have deleted this dashboard, or changed its key. A PUT without merge makes it again.
    Stale:
      description: Someone else changed it first. Nothing was saved.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Precondition Failed
            status: 412
            code: stale_version
            detail: If-Match names version 1, and version is now 2.
            version: 2
    TooLarge:
      description: Over a limit in bytes.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Content Too Large
            status: 413
            code: too_large
            detail: config is 300000 bytes; the limit is 256 KB.
        application/json:
          schema: {$ref: "#/components/schemas/GatewayMessage"}
          example: {message: Request Entity Too Large}
    KeyReused:
      description: The Idempotency-Key belongs to another request.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: idempotency_key_reused
            detail: Idempotency-Key was already used with a different body.
    VersionRequired:
      description: If-Match is missing.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Precondition Required
            status: 428
            code: version_required
            detail: "If-Match is required: send the ETag or the version that you read, or * to overwrite."
    RateLimited:
      description: Over the tenant's rate, `rate_limited`. Or API Gateway's own answer above the stack's.
      headers:
        Retry-After: {description: Seconds to wait., schema: {type: integer}}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example: {type: about:blank, title: Too Many Requests, status: 429, code: rate_limited, detail: The tenant is over its 200 requests a second.}
        application/json:
          schema: {$ref: "#/components/schemas/GatewayMessage"}
          example: {message: Too Many Requests}
    GatewayRefusal:
      description: API Gateway refused the request.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/GatewayMessage"}
          example: {message: Too Many Requests}
    Unavailable:
      description: "503 when the table is busy, which a retry cures. 500 for a fault."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: unavailable
            detail: The table is busy. Send the request again, with the same Idempotency-Key if it had one.
        application/json:
          schema: {$ref: "#/components/schemas/GatewayMessage"}
          example: {message: Internal Server Error}
      headers: {Retry-After: {description: "Seconds to wait, with 503.", schema: {type: integer}}}

  schemas:
    Id:
      type: string
      description: Made by the server.
      pattern: "^[0-9A-Z]{26}$"
      examples: ["01JNB2Q8X4T7V9WZ3K5M6P0RSD"]
    IfMatch:
      type: string
      pattern: '^(\*|(W/)?("[0-9]{1,18}(\.[A-Za-z0-9_-]+)?"|[0-9]{1,18}(\.[A-Za-z0-9_-]+)?))$'
    Cursor:
      type: [string, "null"]
      description: Send it as `cursor` for the next page. Only null ends a list.
      examples: [null]
    Role:
      type: string
      enum: [viewer, editor, owner]
      description: >-
        A viewer reads, exports and copies. An editor also changes content and reads history and
        grants. An owner also grants and deletes.
    Config:
      type: object
      additionalProperties: true
      description: Any JSON object, which comes back equal. At most 256 KB, nested 200 deep.
      examples: [{text: Figures are in euros.}]
    Warnings: {type: array, items: {type: string}, examples: [[]]}
    WarningDetails:
      type: array
      description: One for each of `warnings`, in the same order.
      items: {$ref: "#/components/schemas/WarningDetail"}
      examples: [[]]
    WarningDetail:
      type: object
      required: [code, message]
      description: >-
        Its other fields are its parameters. Show `message` for a code that you do not know.
        A dashboard's own are `library_widget_deleted` and `library_widget_not_shared` (`widgetId`), and
        `grants_ignored` (`grants`). A Grafana import's include `variable_unfit` (`name`, `cause`),
        `library_panel_kept` and `library_panel_bound` (`panel`, `cause`), and `more_warnings` (`count`).
      properties:
        code: {type: string}
        message: {type: string}
      additionalProperties: true
    Change:
      type: object
      required: [kind]
      description: What `summary` says, as data. Show `summary` for a kind that you do not know.
      properties:
        kind:
          type: string
          description: >-
            `created`, `copied`, `dashboardEdited`, `widgetsMoved`, `libraryWidgetPlaced`, `libraryWidgetTakenOff`
            or `libraryWidgetBroughtBack`. With `title`: `renamed`, `widgetAdded`, `widgetEdited`, `widgetRemoved`,
            `widgetBroughtBack` or `widgetPromoted`. With `format`: `createdFromFile`, `mergedFromFile` or
            `replacedFromFile`. With `revision`: `restored`. For a library widget also `edited` and `joinedLibrary`.
        title: {type: [string, "null"], description: Cut short if it is long. Null for a widget that has none.}
        format: {type: [string, "null"], description: "`Grafana`, or null for a document."}
        revision: {type: integer}
    Layout:
      type: object
      description: >-
        A position, with any other keys that it was saved with. On a dashboard imported from
        Grafana, `row`, `section` and `sectionNumber` say which row or tab the widget is in, and
        are kept when a move leaves them out.
      required: [x, y, w, h]
      properties:
        x: {type: number}
        y: {type: number}
        w: {type: number}
        h: {type: number}
      examples: [{x: 0, y: 0, w: 8, h: 4}]
      additionalProperties: true
    Layouts:
      type: object
      description: Positions by breakpoint.
      additionalProperties: {$ref: "#/components/schemas/Layout"}
      examples: [{sm: {x: 0, y: 0, w: 1, h: 4}}]
    LayoutInput:
      type: object
      description: A position as gridstack or react-grid-layout saves it. Other keys are kept, up to 4 KB.
      properties:
        x: {type: [number, "null"], minimum: 0, maximum: 1000000, description: "0 if missing."}
        y: {type: [number, "null"], minimum: 0, maximum: 1000000, description: Below the rest if missing.}
        w:
          type: [number, "null"]
          exclusiveMinimum: 0
          maximum: 1000000
          description: "`minW` if missing, else 1."
        h:
          type: [number, "null"]
          exclusiveMinimum: 0
          maximum: 1000000
          description: "`minH` if missing, else 1."
      examples: [{x: 0, y: 0, w: 8, h: 4}]
      additionalProperties: true
    LayoutsInput:
      type: object
      description: Positions by breakpoint. A dashboard has at most 12 breakpoints.
      maxProperties: 12
      propertyNames: {$ref: "#/components/schemas/Breakpoint"}
      additionalProperties: {$ref: "#/components/schemas/LayoutInput"}
    Breakpoint: {type: string, pattern: "^[A-Za-z0-9_-]{1,32}$"}
    Moves:
      type: object
      description: New positions by widget id. Each replaces the whole position.
      maxProperties: 1000
      additionalProperties: {$ref: "#/components/schemas/LayoutInput"}
      examples: [{"01JNB2Q8X4T7V9WZ3K5M6P0RSD": {x: 0, y: 0, w: 8, h: 4}}]
    LayoutVersion:
      type: object
      required: [layoutVersion]
      properties:
        layoutVersion: {type: integer}
      examples: [{layoutVersion: 4}]
    Variables: {type: array, items: {$ref: "#/components/schemas/Variable"}, examples: [[]]}
    Variable:
      type: object
      required: [name, kind]
      description: All of a dashboard's together take at most 64 KB.
      properties:
        name: {type: string, pattern: '^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$'}
        kind: {type: string, enum: [timeRange, choice, text]}
        label: {type: [string, "null"], maxLength: 200}
        default: {anyOf: [{$ref: "#/components/schemas/VariableValue"}, {type: "null"}]}
        options:
          type: [array, "null"]
          items: {type: string, maxLength: 1000}
          maxItems: 1000
          description: For a choice. Without them, the app supplies them.
        multiple: {type: [boolean, "null"], description: For a choice. Its value is then a list.}
        constant: {type: [boolean, "null"], description: It always has its default.}
      additionalProperties: false
      examples: [{name: region, kind: choice, options: [eu, us], default: eu}]
    VariableValue:
      anyOf:
        - {type: string, maxLength: 1000}
        - {type: array, items: {type: string, maxLength: 1000}, maxItems: 1000}
        - {$ref: "#/components/schemas/TimeRange"}
    TimeRange:
      type: object
      required: [from, to]
      description: >-
        Each end is an ISO 8601 date, a time with an offset, `now`, or such as `now-7d` or `now+1h`, with
        the unit s, m, h, d, w, M or y.
      properties: {from: {type: string}, to: {type: string}}
      additionalProperties: false
      examples: [{from: now-7d, to: now}]
    Locked:
      type: object
      additionalProperties: {$ref: "#/components/schemas/VariableValue"}
      description: Values by variable's name, at most 16 KB. A lock never changes, and outlasts its variable.
      examples: [{}]
    OpenVariables:
      type: array
      items: {type: string}
      description: The variables that a visitor may set. Any other that is not locked takes its default.
      examples: [[]]
    LinkTerms:
      type: object
      required: [variables, locked, open, expiresAt]
      description: Only an open variable has its `options`, and a locked one lacks its `default`.
      properties:
        variables: {$ref: "#/components/schemas/Variables"}
        locked: {$ref: "#/components/schemas/Locked"}
        open: {$ref: "#/components/schemas/OpenVariables"}
        expiresAt: {type: [string, "null"], format: date-time}
    LinkToken:
      type: object
      required: [token]
      properties:
        token: {type: string, pattern: '\S', maxLength: 1000}
      additionalProperties: false
      examples: [{token: 5f0c1a9e7b3d4c6a8e2f1b0d9c7a5e3f}]
    CheckedLink:
      allOf:
        - {$ref: "#/components/schemas/LinkTerms"}
        - type: object
          required: [tenant, linkId, dashboardId, createdBy]
          properties:
            tenant: {type: string, examples: [acme]}
            linkId: {$ref: "#/components/schemas/Id"}
            dashboardId: {$ref: "#/components/schemas/Id"}
            createdBy: {type: string, examples: [owner]}
    HomeEntry:
      type: object
      required: [principal]
      description: With either `dashboardId` or `key`. A key counts only if the backend or an admin made its dashboard.
      properties:
        principal: {$ref: "#/components/schemas/Principal"}
        dashboardId: {anyOf: [{$ref: "#/components/schemas/Id"}, {type: "null"}]}
        key: {type: [string, "null"], pattern: '\S', maxLength: 200}
      additionalProperties: false
      examples: [{principal: group:sales, key: sales}]
    DashboardFields:
      type: object
      required: [id, title, description, tags, role, version, layoutVersion, revision, createdAt, updatedAt]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        title: {type: string, examples: [Revenue]}
        description: {type: [string, "null"], examples: [Sales by month]}
        tags: {type: array, items: {type: string}, examples: [[finance]]}
        role: {$ref: "#/components/schemas/Role"}
        version: {type: integer, description: Covers its own fields.}
        layoutVersion: {type: integer, description: Covers which widgets are where.}
        revision: {type: integer, description: Counts every change to its content.}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
    DashboardSummary:
      allOf:
        - {$ref: "#/components/schemas/DashboardFields"}
        - type: object
          required: [createdBy, folderId]
          properties:
            folderId: {$ref: "#/components/schemas/FolderId"}
            createdBy: {type: string, examples: [owner]}
            key: {type: string, description: Its document key., examples: [revenue]}
    ListedDashboard:
      allOf:
        - {$ref: "#/components/schemas/DashboardSummary"}
        - type: object
          required: [starred]
          properties: {starred: {type: boolean, description: Whether the caller has starred it.}}
    Dashboard:
      allOf:
        - {$ref: "#/components/schemas/DashboardSummary"}
        - type: object
          required: [config, variables]
          properties:
            config: {$ref: "#/components/schemas/Config"}
            variables: {$ref: "#/components/schemas/Variables"}
    OpenedDashboard:
      allOf:
        - {$ref: "#/components/schemas/Dashboard"}
        - {type: object, properties: {widgets: {$ref: "#/components/schemas/SlotPage"}}}
      description: With `widgets` if the request asked for them.
    PastDashboard:
      allOf:
        - {$ref: "#/components/schemas/Dashboard"}
        - {type: object, required: [widgets], properties: {widgets: {$ref: "#/components/schemas/SlotPage"}}}
    DashboardWithWarnings:
      allOf:
        - {$ref: "#/components/schemas/Dashboard"}
        - type: object
          required: [warnings, warningDetails]
          properties:
            warnings: {$ref: "#/components/schemas/Warnings"}
            warningDetails: {$ref: "#/components/schemas/WarningDetails"}
    Difference:
      type: object
      required: [widgetKey, field]
      properties:
        widgetKey: {type: [string, "null"], description: Null for the dashboard's own fields.}
        field:
          type: string
          description: >-
            A field of the document, `config.<key>` or `layouts.<breakpoint>`; or `added`, `removed`
            or `order`.
      examples: [{widgetKey: revenue, field: config.unit}]
    DryRun:
      type: object
      required: [changes, conflicts]
      properties:
        changes: {type: array, items: {$ref: "#/components/schemas/Difference"}}
        conflicts: {type: array, items: {$ref: "#/components/schemas/Difference"}}
        warnings: {$ref: "#/components/schemas/Warnings"}
        warningDetails: {$ref: "#/components/schemas/WarningDetails"}
        previousFileName:
          type: string
          description: Only for an import. The `fileName` of the dashboard's last import, if it gave one.
    SavedDocument:
      description: With `changes` and `conflicts` after a merge, and `warnings` if there are any.
      allOf:
        - {$ref: "#/components/schemas/Dashboard"}
        - type: object
          properties:
            changes: {type: array, items: {$ref: "#/components/schemas/Difference"}}
            conflicts: {type: array, items: {$ref: "#/components/schemas/Difference"}}
            warnings: {$ref: "#/components/schemas/Warnings"}
            warningDetails: {$ref: "#/components/schemas/WarningDetails"}
    MovePreview:
      type: object
      description: What a move, or a change of `inherits`, would do to access.
      required: [gains, loses, linksEnded, role, complete]
      properties:
        gains:
          type: array
          description: Each principal whose role would rise, with the role that it would have.
          items: {$ref: "#/components/schemas/PrincipalRole"}
        loses:
          type: array
          description: Each principal whose role would fall or end, with the role that it has now.
          items: {$ref: "#/components/schemas/PrincipalRole"}
        linksEnded:
          type: array
          items:
            allOf:
              - {$ref: "#/components/schemas/Link"}
              - {type: object, required: [dashboardId], properties: {dashboardId: {$ref: "#/components/schemas/Id"}}}
        role:
          description: The caller's afterwards.
          anyOf: [{$ref: "#/components/schemas/Role"}, {type: "null"}]
        complete:
          type: boolean
          description: >-
            False if `gains` leaves out grants that the caller may not read, or if the folder holds
            over 2,000 things and only their links were looked at.
    PrincipalRole:
      type: object
      required: [principal, role]
      properties:
        principal: {type: string, examples: ["group:sales"]}
        role: {$ref: "#/components/schemas/Role"}
    DashboardEditResult:
      anyOf: [{$ref: "#/components/schemas/Dashboard"}, {$ref: "#/components/schemas/MovePreview"}]
    FolderEditResult:
      anyOf: [{$ref: "#/components/schemas/Folder"}, {$ref: "#/components/schemas/MovePreview"}]
    DocumentResult:
      anyOf: [{$ref: "#/components/schemas/SavedDocument"}, {$ref: "#/components/schemas/DryRun"}]
    ImportResult:
      anyOf: [{$ref: "#/components/schemas/DashboardWithWarnings"}, {$ref: "#/components/schemas/DryRun"}]
    TrashedDashboard:
      allOf:
        - {$ref: "#/components/schemas/DashboardSummary"}
        - type: object
          required: [expiresAt]
          properties:
            expiresAt: {type: string, format: date-time, description: When it is deleted for good.}
    SharedDashboard:
      allOf:
        - {$ref: "#/components/schemas/DashboardFields"}
        - {$ref: "#/components/schemas/LinkTerms"}
        - type: object
          required: [config, widgets]
          properties:
            config: {$ref: "#/components/schemas/Config"}
            widgets: {$ref: "#/components/schemas/SharedSlotPage"}
      description: It names no user.
    NewDashboard:
      type: object
      required: [title]
      properties:
        folderId: {$ref: "#/components/schemas/FolderId"}
        title: {type: string, pattern: '\S', maxLength: 500}
        description: {type: [string, "null"], maxLength: 4000}
        tags: {type: [array, "null"], items: {type: string, pattern: '\S', maxLength: 100}, maxItems: 50}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        variables: {type: [array, "null"], items: {$ref: "#/components/schemas/Variable"}, maxItems: 50}
        widgets: {type: [array, "null"], items: {$ref: "#/components/schemas/NewBoundWidget"}, maxItems: 1000}
        grants:
          type: [array, "null"]
          items: {$ref: "#/components/schemas/NewGrant"}
          maxItems: 200
          description: Besides the caller, who is an owner. The backend must name an owner.
      additionalProperties: false
      examples:
        - title: Revenue
          tags: [finance]
          widgets:
            - type: note
              title: Read me
              config: {text: Figures are in euros.}
              layout: {x: 0, y: 0, w: 8, h: 4}
          grants: [{principal: group:sales, role: viewer}]
    DashboardPatch:
      type: object
      properties:
        key:
          type: [string, "null"]
          pattern: '\S'
          maxLength: 200
          description: Its document key, unique in the tenant. Only an owner changes it.
        folderId: {$ref: "#/components/schemas/FolderId"}
        title: {type: string, pattern: '\S', maxLength: 500}
        description: {type: [string, "null"], maxLength: 4000}
        tags: {type: [array, "null"], items: {type: string, pattern: '\S', maxLength: 100}, maxItems: 50}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        variables: {type: [array, "null"], items: {$ref: "#/components/schemas/Variable"}, maxItems: 50}
      additionalProperties: false
      examples: [{title: Revenue in Europe}]
    NewCopy:
      type: object
      properties:
        title: {type: [string, "null"], pattern: '\S', maxLength: 500}
        grants:
          type: array
          items: {$ref: "#/components/schemas/NewGrant"}
          maxItems: 200
          description: Only for the backend, which must name an owner.
      additionalProperties: false
      examples: [{title: My revenue}]
    Promotion:
      type: object
      properties:
        grants: {type: array, items: {$ref: "#/components/schemas/NewGrant"}, maxItems: 200}
      additionalProperties: false
      examples: [{grants: [{principal: "group:ops", role: editor}]}]
    TypeVersion:
      type: integer
      description: The version of its type that the config is written for. It is the catalog's current one.
    TypeVersionInput:
      type: [integer, "null"]
      minimum: 1
      maximum: 2147483647
      description: The version of its type that the config is written for. An older one is migrated. Left out, it is the current one.
    Catalog:
      type: object
      required: [closed, types, version]
      properties:
        closed: {type: boolean}
        types: {type: object, additionalProperties: {$ref: "#/components/schemas/WidgetType"}}
        version: {type: integer, description: 0 until a catalog is first published.}
    CatalogInput:
      type: object
      required: [types]
      properties:
        closed: {type: [boolean, "null"], description: Whether a new widget must be of a type that is listed.}
        types: {type: object, maxProperties: 500, additionalProperties: {$ref: "#/components/schemas/WidgetType"}}
      additionalProperties: false
      examples: [{types: {alerts: {title: Alerts, schema: {type: object}}}}]
    WidgetType:
      type: object
      properties:
        title: {type: [string, "null"], maxLength: 500}
        description: {type: [string, "null"], maxLength: 5000}
        size:
          type: [object, "null"]
          description: For a widget that comes with no `w` and `h`.
          required: [w, h]
          properties:
            w: {type: integer, minimum: 1, maximum: 1000}
            h: {type: integer, minimum: 1, maximum: 1000}
        schema: {description: A JSON Schema 2020-12 for its config.}
        defaults: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}], description: For a widget that comes with no config.}
        private: {type: [array, "null"], items: {type: string}, description: Keys of its config that a public link never shows.}
        retired: {type: [boolean, "null"], description: No new widget may have it.}
        migrations:
          type: [array, "null"]
          description: Each takes a config to the next version.
          items: {type: array, items: {$ref: "#/components/schemas/MigrationStep"}}
        version: {type: integer, description: "1, plus the number of its migrations. Ignored in a request."}
      additionalProperties: false
    MigrationStep:
      type: object
      required: [op, path]
      properties:
        op: {type: string, enum: [move, remove, default, map]}
        path: {type: string, description: A JSON Pointer to a top-level key., examples: [/maxRows]}
        from: {type: string, description: "For `move`, which overwrites what is at `path`."}
        value: {description: "For `default`, which sets only a missing key."}
        values: {type: object, additionalProperties: {type: string}, description: "For `map`: from old strings to new."}
      additionalProperties: false
    WidgetFields:
      type: object
      required: [id, type, typeVersion, title, library, role, version, createdAt, updatedAt]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        type: {type: string, examples: [note]}
        typeVersion: {$ref: "#/components/schemas/TypeVersion"}
        title: {type: [string, "null"], examples: [Read me]}
        library: {type: boolean, description: False for a widget that is bound to one dashboard.}
        role: {$ref: "#/components/schemas/Role"}
        version: {type: integer}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
    WidgetSummary:
      allOf:
        - {$ref: "#/components/schemas/WidgetFields"}
        - type: object
          required: [createdBy]
          properties:
            createdBy: {type: string, examples: [owner]}
            dashboardId: {$ref: "#/components/schemas/Id", description: Of a bound widget.}
            libraryKey: {type: string, description: "Of a library widget: its name in documents."}
    Widget:
      allOf:
        - {$ref: "#/components/schemas/WidgetSummary"}
        - {type: object, required: [config], properties: {config: {$ref: "#/components/schemas/Config"}}}
    Placement:
      type: object
      required: [key, layout]
      properties:
        key: {type: string, description: The widget's name in the dashboard's document., examples: [w1]}
        available: {const: true, description: Left out. Only a placeholder has it.}
        layout: {$ref: "#/components/schemas/Layout"}
        layouts: {$ref: "#/components/schemas/Layouts"}
        draggedAt: {$ref: "#/components/schemas/DraggedAt"}
    DraggedAt:
      type: object
      description: >-
        For `layout` and each `layouts.<breakpoint>`, the `layoutVersion` at which someone last chose
        that position. Being pushed along does not count. Left out until the widget is first dragged.
      additionalProperties: {type: integer}
      examples: [{layout: 7, layouts.sm: 9}]
    PlacedWidget: {allOf: [{$ref: "#/components/schemas/Widget"}, {$ref: "#/components/schemas/Placement"}]}
    SharedWidget:
      allOf:
        - {$ref: "#/components/schemas/WidgetFields"}
        - {$ref: "#/components/schemas/Placement"}
        - {type: object, required: [config], properties: {config: {$ref: "#/components/schemas/Config"}}}
    # Its const has no type beside it, or openapi-generator compares a boolean with the text "false".
    Placeholder:
      type: object
      description: Stands in for a library widget that was deleted, or that the caller may not see.
      required: [id, available, layout]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        available: {const: false}
        layout: {$ref: "#/components/schemas/Layout"}
        layouts: {$ref: "#/components/schemas/Layouts"}
        draggedAt: {$ref: "#/components/schemas/DraggedAt"}
    # Not oneOf: a generated client that does not check required fields finds that both match.
    Slot: {anyOf: [{$ref: "#/components/schemas/PlacedWidget"}, {$ref: "#/components/schemas/Placeholder"}]}
    SharedSlot:
      anyOf: [{$ref: "#/components/schemas/SharedWidget"}, {$ref: "#/components/schemas/Placeholder"}]
    NewBoundWidget:
      type: object
      required: [type]
      properties:
        type: {type: string, pattern: '\S', maxLength: 100, description: The name that your app draws it by.}
        title: {type: [string, "null"], maxLength: 500}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        typeVersion: {$ref: "#/components/schemas/TypeVersionInput"}
        layout: {anyOf: [{$ref: "#/components/schemas/LayoutInput"}, {type: "null"}]}
        layouts: {anyOf: [{$ref: "#/components/schemas/LayoutsInput"}, {type: "null"}]}
      additionalProperties: false
      examples:
        - type: note
          title: Read me
          config: {text: Figures are in euros.}
          layout: {x: 0, y: 0, w: 8, h: 4}
    AddedWidget:
      type: object
      required: [type]
      properties:
        type: {type: string, pattern: '\S', maxLength: 100, description: The name that your app draws it by.}
        title: {type: [string, "null"], maxLength: 500}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        typeVersion: {$ref: "#/components/schemas/TypeVersionInput"}
        layout: {anyOf: [{$ref: "#/components/schemas/LayoutInput"}, {type: "null"}]}
        layouts: {anyOf: [{$ref: "#/components/schemas/LayoutsInput"}, {type: "null"}]}
        from: {const: null}
      additionalProperties: false
      examples:
        - type: note
          title: Read me
          config: {text: Figures are in euros.}
          layout: {x: 0, y: 0, w: 8, h: 4}
    CopiedWidget:
      type: object
      required: [from]
      properties:
        from:
          $ref: "#/components/schemas/Id"
          description: A widget that the caller can see. The other fields override its own.
        type: {type: string, pattern: '\S', maxLength: 100, description: The name that your app draws it by.}
        title: {type: [string, "null"], maxLength: 500}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        typeVersion: {$ref: "#/components/schemas/TypeVersionInput"}
        layout: {anyOf: [{$ref: "#/components/schemas/LayoutInput"}, {type: "null"}]}
        layouts: {anyOf: [{$ref: "#/components/schemas/LayoutsInput"}, {type: "null"}]}
      additionalProperties: false
      examples: [{from: "01JNB2Q8X4T7V9WZ3K5M6P0RSD"}]
    NewLibraryWidget:
      type: object
      required: [type]
      properties:
        type: {type: string, pattern: '\S', maxLength: 100, description: The name that your app draws it by.}
        title: {type: [string, "null"], maxLength: 500}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        typeVersion: {$ref: "#/components/schemas/TypeVersionInput"}
        libraryKey:
          type: [string, "null"]
          pattern: '\S'
          maxLength: 200
          description: Its name in documents, unique in the tenant.
        grants:
          type: [array, "null"]
          items: {$ref: "#/components/schemas/NewGrant"}
          maxItems: 200
          description: Besides the caller, who is an owner. The backend must name an owner.
      additionalProperties: false
      examples: [{type: note, title: Read me, config: {text: Figures are in euros.}}]
    WidgetPatch:
      type: object
      properties:
        type: {type: string, pattern: '\S', maxLength: 100, description: The name that your app draws it by.}
        title: {type: [string, "null"], maxLength: 500}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        typeVersion: {$ref: "#/components/schemas/TypeVersionInput"}
      additionalProperties: false
      examples: [{config: {text: Figures are in pounds.}}]
    Placing:
      type: object
      properties:
        layout: {anyOf: [{$ref: "#/components/schemas/LayoutInput"}, {type: "null"}]}
        layouts: {anyOf: [{$ref: "#/components/schemas/LayoutsInput"}, {type: "null"}]}
      additionalProperties: false
      examples: [{layout: {x: 0, y: 0, w: 8, h: 4}}]
    Grant:
      type: object
      required: [principal, role, label, expiresAt, grantedBy, grantedAt]
      properties:
        principal:
          type: string
          description: "`user:<id>`, `group:<name>`, `everyone` or, on a library widget, `dashboard:<id>`."
        folderId:
          type: [string, "null"]
          description: "With `inherited=true`: the folder that has the grant, or null if it is its own."
        role: {$ref: "#/components/schemas/Role"}
        label: {type: [string, "null"]}
        expiresAt: {type: [string, "null"], format: date-time}
        grantedBy:
          type: [string, "null"]
          description: >-
            Who last changed it; on a folder, not counting someone it reaches who relabelled or lowered it.
            Null on a `dashboard:` grant, and on one stored in format 1.
        grantedAt: {type: [string, "null"], format: date-time}
      examples:
        - principal: group:sales
          role: viewer
          label: Sales
          expiresAt: null
          grantedBy: owner
          grantedAt: "2027-03-01T09:00:00.000Z"
    FolderId:
      type: [string, "null"]
      description: A folder's id, or null for the top level.
      examples: [null]
    FolderFilter: {type: string, pattern: "^(none|[0-7][0-9A-HJKMNP-TV-Z]{25})?$", examples: [none]}
    Folder:
      type: object
      required: [id, title, parentId, inherits, role, version, createdBy, createdAt, updatedAt]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        title: {type: string, examples: [Finance]}
        parentId: {$ref: "#/components/schemas/FolderId"}
        inherits: {type: boolean, description: False stops viewer and editor grants from above.}
        role: {$ref: "#/components/schemas/Role"}
        version: {type: integer}
        createdBy: {type: string, examples: [owner]}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
    NewFolder:
      type: object
      required: [title]
      properties:
        title: {type: string, pattern: '\S', maxLength: 500}
        parentId: {$ref: "#/components/schemas/FolderId"}
        inherits: {type: [boolean, "null"], description: True unless given.}
        grants:
          type: [array, "null"]
          items: {$ref: "#/components/schemas/NewGrant"}
          maxItems: 200
          description: Besides the caller, who is an owner. The backend must name an owner.
      additionalProperties: false
      examples: [{title: Finance, grants: [{principal: group:sales, role: viewer}]}]
    FolderPatch:
      type: object
      properties:
        title: {type: string, pattern: '\S', maxLength: 500}
        parentId: {$ref: "#/components/schemas/FolderId"}
        inherits: {type: [boolean, "null"]}
      additionalProperties: false
      examples: [{title: Sales and finance}]
    Policy:
      type: object
      required:
        [create, link, shareWithEveryone, home, maxLinkDays, maxDashboards, allowLinks, suspended, requestsPerSecond,
          version, tenant, may]
      properties:
        tenant: {type: string, description: The caller's., examples: [acme]}
        create:
          type: array
          items: {type: string}
          description: Who may create dashboards, folders and library widgets, besides admins.
          examples: [[everyone]]
        link:
          type: array
          items: {type: string}
          description: Who may make public links, besides admins. Setting it to `[]` ends all links for good.
          examples: [[everyone]]
        shareWithEveryone:
          type: array
          items: {type: string}
          description: Who may let `everyone` reach something, besides admins.
          examples: [[everyone]]
        home:
          type: array
          items: {$ref: "#/components/schemas/HomeEntry"}
          description: In order. Whoever is no admin gets only the entries that reach them.
        maxLinkDays: {type: [integer, "null"], description: The longest life of a new link.}
        requestsPerSecond: {type: [integer, "null"], description: Null leaves the stack's limit.}
        maxDashboards: {type: [integer, "null"], description: The trash does not count.}
        allowLinks: {type: boolean, description: "While false, nobody makes links, and existing ones answer 404."}
        suspended: {type: boolean, description: "While true, users get 403 `tenant_suspended`, and links 404."}
        version: {type: integer}
        may:
          type: object
          description: What the caller may do.
          required: [create, link, shareWithEveryone, administer]
          properties:
            create: {type: boolean}
            link: {type: boolean}
            shareWithEveryone: {type: boolean}
            administer: {type: boolean}
    PolicyPatch:
      type: object
      description: Null restores a field's default.
      properties:
        create: {type: [array, "null"], items: {$ref: "#/components/schemas/Principal"}, maxItems: 200}
        link: {type: [array, "null"], items: {$ref: "#/components/schemas/Principal"}, maxItems: 200}
        shareWithEveryone:
          type: [array, "null"]
          items: {$ref: "#/components/schemas/Principal"}
          maxItems: 200
        home: {type: [array, "null"], items: {$ref: "#/components/schemas/HomeEntry"}, maxItems: 50}
        maxLinkDays: {type: [integer, "null"], minimum: 1, maximum: 36500}
        requestsPerSecond: {type: [integer, "null"], minimum: 1, maximum: 2147483647}
        maxDashboards: {type: [integer, "null"], minimum: 0, maximum: 2147483647}
        allowLinks: {type: [boolean, "null"]}
        suspended: {type: [boolean, "null"]}
      additionalProperties: false
      examples: [{shareWithEveryone: [everyone]}]
    Principal:
      type: string
      description: >-
        `user:<id>`, `group:<name>` or `everyone` in the tenant. An id or name has at most 256
        bytes.
      pattern: '^(everyone$|(user|group):[\s\S])'
      maxLength: 262
      examples: [group:sales]
    NewGrant:
      type: object
      required: [principal, role]
      properties:
        principal: {$ref: "#/components/schemas/Principal"}
        role: {$ref: "#/components/schemas/Role"}
        label: {type: [string, "null"], maxLength: 200, description: Your app's name for the principal.}
        expiresAt:
          type: [string, "null"]
          format: date-time
          description: In the future. An owner's grant cannot expire.
      additionalProperties: false
    GrantInput:
      type: object
      required: [role]
      properties:
        role: {$ref: "#/components/schemas/Role"}
        label: {type: [string, "null"], maxLength: 200, description: Your app's name for the principal.}
        expiresAt:
          type: [string, "null"]
          format: date-time
          description: In the future. An owner's grant cannot expire.
      additionalProperties: false
      examples: [{role: editor, label: Sales}]
    EventAction:
      type: string
      enum:
        - dashboard.created
        - dashboard.changed
        - dashboard.moved
        - dashboard.trashed
        - dashboard.restored
        - widget.created
        - widget.changed
        - widget.deleted
        - folder.created
        - folder.changed
        - folder.moved
        - folder.deleted
        - grant.set
        - grant.removed
        - link.created
        - link.revoked
        - policy.changed
        - user.offboarded
    Event:
      type: object
      required: [id, at, actor, action, resourceId]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        at: {type: string, format: date-time}
        actor: {type: string, description: "A user's id, or `corkboard:backend`."}
        action: {$ref: "#/components/schemas/EventAction"}
        resourceId: {type: string, description: "For a grant or a link, the id of what it gives access to."}
        principal: {type: string, description: "Whose grant it is, or who was offboarded."}
        role: {$ref: "#/components/schemas/Role"}
        linkId: {$ref: "#/components/schemas/Id"}
        from: {type: [string, "null"], description: The folder that a move left. Null is the top level.}
        to: {type: [string, "null"], description: The folder that it entered.}
        before: {type: object, additionalProperties: true, description: "The fields of the policy that changed, or a folder's `inherits`."}
        after: {type: object, additionalProperties: true, description: The same fields afterwards.}
        title: {type: [string, "null"], description: Of what was trashed or deleted. It is not sent to EventBridge.}
      examples:
        - id: "01JNB2Q8X4T7V9WZ3K5M6P0RSE"
          at: "2027-03-01T09:00:00.000Z"
          actor: owner
          action: grant.set
          resourceId: "01JNB2Q8X4T7V9WZ3K5M6P0RSD"
          principal: group:sales
          role: viewer
    Revision:
      type: object
      required: [revision, firstRevision, actor, at, summary, change]
      properties:
        revision: {type: integer}
        firstRevision: {type: integer, description: Lower than `revision` for one person's run of moves or of edits to one widget.}
        actor: {type: string}
        at: {type: string, format: date-time}
        summary: {type: string}
        change: {$ref: "#/components/schemas/Change"}
      examples:
        - revision: 7
          firstRevision: 5
          actor: editor
          at: "2027-03-01T09:00:00.000Z"
          summary: Moved widgets
          change: {kind: widgetsMoved}
    WidgetRevision:
      type: object
      required: [revision, firstRevision, actor, at, summary, change]
      properties:
        revision: {type: integer, description: "The widget's `version`."}
        firstRevision: {type: integer, description: The same.}
        actor: {type: [string, "null"], description: Null for an edit that was stored in format 1.}
        at: {type: string, format: date-time}
        summary: {type: string}
        change: {$ref: "#/components/schemas/Change"}
      examples: [{revision: 2, firstRevision: 2, actor: editor, at: "2027-03-01T09:00:00.000Z", summary: Edited, change: {kind: edited}}]
    Link:
      type: object
      required: [id, label, locked, open, createdBy, createdAt, expiresAt]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        label: {type: [string, "null"], examples: [For the board]}
        locked: {$ref: "#/components/schemas/Locked"}
        open: {$ref: "#/components/schemas/OpenVariables"}
        createdBy: {type: string, examples: [owner]}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: [string, "null"], format: date-time}
    LinkWithToken:
      allOf:
        - {$ref: "#/components/schemas/Link"}
        - type: object
          required: [token]
          properties:
            token: {type: string, description: "For `GET /v1/shared/{token}`. No list shows it again."}
    NewLink:
      type: object
      properties:
        label: {type: [string, "null"], maxLength: 200, description: Visitors never see it.}
        locked: {anyOf: [{$ref: "#/components/schemas/Locked"}, {type: "null"}]}
        expiresAt:
          type: [string, "null"]
          format: date-time
          description: In the future, and within the policy's `maxLinkDays`. It is gone from that moment.
      additionalProperties: false
      examples: [{}]
    Document:
      type: object
      required: [title, description, tags, config, variables, widgets]
      properties:
        title: {type: string, examples: [Revenue]}
        description: {type: [string, "null"]}
        tags: {type: array, items: {type: string}}
        config: {$ref: "#/components/schemas/Config"}
        variables: {$ref: "#/components/schemas/Variables"}
        widgets: {type: array, items: {$ref: "#/components/schemas/DocumentWidget"}}
        grafana: {description: "Of an imported dashboard: what its export needs."}
    DocumentWidget:
      type: object
      required: [key, layout]
      properties:
        key: {type: string}
        libraryKey: {type: string}
        type: {type: string}
        title: {type: [string, "null"]}
        config: {$ref: "#/components/schemas/Config"}
        typeVersion: {$ref: "#/components/schemas/TypeVersion"}
        available: {const: false}
        layout: {$ref: "#/components/schemas/Layout"}
        layouts: {$ref: "#/components/schemas/Layouts"}
      examples:
        - key: readme
          type: note
          title: Read me
          config: {text: Figures are in euros.}
          layout: {x: 0, y: 0, w: 8, h: 4}
    DocumentInput:
      type: object
      required: [title]
      properties:
        title: {type: string, pattern: '\S', maxLength: 500}
        description: {type: [string, "null"], maxLength: 4000}
        tags: {type: [array, "null"], items: {type: string, pattern: '\S', maxLength: 100}, maxItems: 50}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        variables: {type: [array, "null"], items: {$ref: "#/components/schemas/Variable"}, maxItems: 50}
        widgets:
          type: [array, "null"]
          items: {$ref: "#/components/schemas/DocumentWidgetInput"}
          maxItems: 1000
        grafana: {description: As a GET gave it.}
        grants:
          type: [array, "null"]
          items: {$ref: "#/components/schemas/NewGrant"}
          maxItems: 200
          description: Always checked, but used only when the dashboard is created.
      additionalProperties: false
      examples:
        - title: Revenue
          widgets:
            - key: readme
              type: note
              title: Read me
              config: {text: Figures are in euros.}
              layout: {x: 0, y: 0, w: 8, h: 4}
    DocumentWidgetInput:
      type: object
      required: [key]
      properties:
        key: {type: string, pattern: '\S', maxLength: 200, description: Unique in the document.}
        libraryKey:
          type: [string, "null"]
          pattern: '\S'
          maxLength: 200
          description: >-
            Names a library widget. With no `type`, `title` or `config`, its content stays as it is.
        type: {type: string, pattern: '\S', maxLength: 100, description: Required of a bound widget.}
        title: {type: [string, "null"], maxLength: 500}
        config: {anyOf: [{$ref: "#/components/schemas/Config"}, {type: "null"}]}
        typeVersion: {$ref: "#/components/schemas/TypeVersionInput"}
        available: {type: [boolean, "null"], description: False for a placeholder that a GET gave.}
        layout: {anyOf: [{$ref: "#/components/schemas/LayoutInput"}, {type: "null"}]}
        layouts: {anyOf: [{$ref: "#/components/schemas/LayoutsInput"}, {type: "null"}]}
      additionalProperties: false
    GrafanaFile:
      type: object
      additionalProperties: true
      description: >-
        A Grafana dashboard, classic or v2, of at most 1,000 panels. An import also takes one inside
        an API's wrapper, a ConfigMap or a GrafanaDashboard resource.
      examples:
        - {title: Hosts, panels: [{id: 1, type: timeseries, title: CPU, gridPos: {x: 0, y: 0, w: 8, h: 4}}]}
    Profile:
      type: object
      required: [id, displayName, bio, avatarUrl, version, createdAt, updatedAt]
      properties:
        id: {type: string}
        displayName: {type: [string, "null"]}
        bio: {type: [string, "null"]}
        avatarUrl: {type: [string, "null"]}
        version: {type: integer, description: "0 before the first PUT."}
        createdAt: {type: [string, "null"], format: date-time}
        updatedAt: {type: [string, "null"], format: date-time}
      examples:
        - id: owner
          displayName: Owner
          bio: null
          avatarUrl: null
          version: 1
          createdAt: "2027-03-01T09:00:00.000Z"
          updatedAt: "2027-03-01T09:00:00.000Z"
    User:
      allOf:
        - {$ref: "#/components/schemas/Profile"}
        - {type: object, properties: {posts: {$ref: "#/components/schemas/PostPage"}}}
    ProfileInput:
      type: object
      properties:
        displayName: {type: [string, "null"], maxLength: 200}
        bio: {type: [string, "null"], maxLength: 5000}
        avatarUrl:
          type: [string, "null"]
          maxLength: 2048
          description: An https URL with no user name or password.
          pattern: "^[Hh][Tt][Tt][Pp][Ss]://"
      additionalProperties: false
      examples: [{displayName: Owner, avatarUrl: https://example.com/owner.png}]
    Post:
      type: object
      required: [id, title, body, expiresAt, version, createdAt, updatedAt]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        title: {type: string, examples: [Welcome]}
        body: {type: [string, "null"]}
        expiresAt: {type: [string, "null"], format: date-time}
        version: {type: integer}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
    NewPost:
      type: object
      required: [title]
      properties:
        title: {type: string, pattern: '\S', maxLength: 500}
        body: {type: [string, "null"], maxLength: 50000}
        expiresAt:
          type: [string, "null"]
          format: date-time
          description: In the future. It is gone from that moment.
      additionalProperties: false
      examples: [{title: Welcome, body: The new figures are up.}]
    PostPatch:
      type: object
      properties:
        title: {type: string, pattern: '\S', maxLength: 500}
        body: {type: [string, "null"], maxLength: 50000}
        expiresAt:
          type: [string, "null"]
          format: date-time
          description: In the future. It is gone from that moment.
      additionalProperties: false
      examples: [{body: The figures are final.}]
    Todo:
      type: object
      required: [id, text, done, dueAt, expiresAt, version, createdAt, updatedAt]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        text: {type: string, examples: [Review who has access]}
        done: {type: boolean}
        dueAt: {type: [string, "null"], format: date-time}
        expiresAt: {type: [string, "null"], format: date-time}
        version: {type: integer}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
    NewTodo:
      type: object
      required: [text]
      properties:
        text: {type: string, pattern: '\S', maxLength: 2000}
        done: {type: [boolean, "null"]}
        dueAt: {type: [string, "null"], format: date-time, description: In the years 1970 to 9999.}
        expiresAt:
          type: [string, "null"]
          format: date-time
          description: In the future. It is gone from that moment.
      additionalProperties: false
      examples: [{text: Review who has access, dueAt: "2027-03-01T09:00:00Z"}]
    TodoPatch:
      type: object
      properties:
        text: {type: string, pattern: '\S', maxLength: 2000}
        done: {type: [boolean, "null"]}
        dueAt: {type: [string, "null"], format: date-time, description: In the years 1970 to 9999.}
        expiresAt:
          type: [string, "null"]
          format: date-time
          description: In the future. It is gone from that moment.
      additionalProperties: false
      examples: [{done: true}]
    Setting:
      type: object
      required: [key, value, expiresAt, version, createdAt, updatedAt]
      properties:
        key: {type: string, examples: [theme]}
        value: {description: Any JSON., examples: [dark]}
        expiresAt: {type: [string, "null"], format: date-time}
        version: {type: integer}
        createdAt: {type: string, format: date-time}
        updatedAt: {type: string, format: date-time}
    SettingInput:
      type: object
      required: [value]
      properties:
        value: {description: "Any JSON, null included. At most 256 KB, nested 200 deep."}
        expiresAt:
          type: [string, "null"]
          format: date-time
          description: In the future. It is gone from that moment.
      additionalProperties: false
      examples: [{value: dark}]
    Job:
      type: object
      required: [id, state]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        state: {type: string, enum: [running, done, failed]}
    PersonalRecord:
      type: object
      required: [kind, data]
      properties:
        kind: {type: string, enum: [profile, post, todo, setting, star, grant, link]}
        data: {type: object, additionalProperties: true}
      examples: [{kind: star, data: {dashboardId: "01JNB2Q8X4T7V9WZ3K5M6P0RSD"}}]
    TenantRecord:
      type: object
      description: Opaque. An import refuses a record that was changed.
      required: [kind, subject, checksum]
      properties:
        kind: {type: string}
        subject: {type: string}
        checksum: {type: string}
      additionalProperties: true
    TenantImport:
      type: object
      description: One page of an export, as it came.
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/TenantRecord"}, maxItems: 200}
        nextCursor: {description: Null ends the import.}
        exportId: {type: string, maxLength: 26}
        page: {type: integer, minimum: 1, maximum: 2147483647}
        types: {description: What the page needs of the catalog.}
      additionalProperties: false
      examples: [{items: [], nextCursor: null}]
    TenantImportResult:
      type: object
      required: [records, warnings, warningDetails]
      properties:
        records: {type: integer}
        warnings:
          type: array
          items: {type: string}
          description: What had to be left out, and each backend-only field of the policy that was set.
        warningDetails: {$ref: "#/components/schemas/WarningDetails"}
      examples: [{records: 50, warnings: [], warningDetails: []}]
    Problem:
      type: object
      description: RFC 9457 problem details.
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code: {$ref: "#/components/schemas/ErrorCode"}
        retryAfter: {type: integer, description: With `rate_limited`. Seconds to wait.}
        detail: {type: string, description: Names the field and the cause.}
        version: {type: integer, description: "With `stale_version`: the current one."}
        layoutVersion: {type: integer, description: "With `stale_version`: the current one."}
        revision: {type: integer, description: "With `stale_version`: the current one."}
        widgetIds:
          type: array
          items: {type: string}
          description: "With `widget_not_on_dashboard`: their ids."
        errors:
          type: array
          description: "With `invalid_config`: the first 20 ways in which the config does not fit."
          items:
            type: object
            required: [pointer, message]
            properties:
              pointer: {type: string, description: A JSON Pointer into the config., examples: [/maxRows]}
              message: {type: string}
    ErrorCode:
      type: string
      description: >-
        Why a request was not carried out. A code keeps its meaning and its status. Later releases
        may add codes, so fall back on `status` for one that you do not know.
      enum:
        - invalid_request
        - malformed_json
        - limit_exceeded
        - invalid_cursor
        - owner_required
        - not_a_dashboard
        - invalid_export
        - invalid_config
        - unknown_type
        - unauthenticated
        - role_too_low
        - read_only
        - forbidden_by_policy
        - links_disabled
        - invalid_token_claim
        - iam_required
        - merged_by_backend
        - tenant_suspended
        - not_found
        - last_owner
        - key_taken
        - unknown_library_key
        - widget_is_bound
        - widget_in_library
        - widget_in_use
        - widget_not_on_dashboard
        - not_exportable
        - collection_full
        - dashboard_limit
        - folder_not_empty
        - folder_cycle
        - user_being_offboarded
        - tenant_being_erased
        - tenant_being_imported
        - tenant_not_empty
        - too_many_jobs
        - import_out_of_order
        - id_in_use
        - no_merge_base
        - catalog_conflict
        - starter_deleted
        - stale_version
        - already_exists
        - too_large
        - idempotency_key_reused
        - version_required
        - rate_limited
        - internal_error
        - unavailable
    GatewayMessage:
      type: object
      description: API Gateway's own answer to a request that reached no function.
      required: [message]
      properties:
        message: {type: string}
    DashboardPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/DashboardSummary"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    ListedDashboardPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ListedDashboard"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    FolderPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Folder"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    ProfilePage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Profile"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    TrashPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/TrashedDashboard"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    WidgetPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/WidgetSummary"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    SlotPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Slot"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    SharedSlotPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/SharedSlot"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    GrantPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Grant"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    EventPage:
      type: object
      required: [items, nextCursor, resumeCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Event"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
        resumeCursor:
          type: string
          description: Send it as `cursor` at any later time, to miss no event and get none twice.
    RevisionPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Revision"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    WidgetRevisionPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/WidgetRevision"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    LinkPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Link"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    PostPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Post"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    TodoPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Todo"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    SettingPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Setting"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    PersonalRecordPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/PersonalRecord"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    TenantPage:
      type: object
      required: [items, nextCursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Tenant"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
    Tenant:
      type: object
      required: [id, dashboards, suspended]
      properties:
        id: {type: string, examples: [acme]}
        dashboards: {type: integer, description: The trash does not count.}
        suspended: {type: boolean}
    TenantRecordPage:
      type: object
      required: [items, nextCursor, exportId, page]
      properties:
        exportId: {type: string, description: The same on every page of one export.}
        page: {type: integer, description: Counts from 1.}
        types: {type: object, additionalProperties: true, description: "The version and private keys of each type on the page, which an import's catalog must have."}
        items: {type: array, items: {$ref: "#/components/schemas/TenantRecord"}, maxItems: 200}
        nextCursor: {$ref: "#/components/schemas/Cursor"}
