AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Corkboard, the backend for customisable, shareable dashboards.

# The local server and the tests read their routes, table, stream filter and CORS settings here.

Parameters:
  Issuer:
    Type: String
    Default: ""
    AllowedPattern: ^(?!http://).*$
    ConstraintDescription: must use https if it is a URL
    Description: The iss that tokens must carry. With none of the sign-in parameters, the stack makes a Cognito user pool.
  Audience:
    Type: String
    Default: ""
    Description: The aud (or client_id) that tokens must carry. Needed when Issuer is set alone.
  JwksUrl:
    Type: String
    Default: ""
    AllowedPattern: ^(https://\S+)?$
    ConstraintDescription: must be an https URL
    Description: Take RS256 and ES256 tokens that are signed with a key from this set. Needs Issuer.
  SecretArn:
    Type: String
    Default: ""
    AllowedPattern: ^(arn:[a-z-]+:secretsmanager:[a-z0-9-]+:\d{12}:secret:[\w/+=.@-]+)?$
    ConstraintDescription: must be the complete ARN of one secret in Secrets Manager
    Description: Take HS256 tokens that are signed with this secret, of 32 bytes or more.
  UserInfoUrl:
    Type: String
    Default: ""
    AllowedPattern: ^(https://\S+)?$
    ConstraintDescription: must be an https URL
    Description: Take the tokens that this URL accepts. Its answer is the claims.
  GroupsClaim:
    Type: String
    Default: cognito:groups
    MaxLength: 120
    AllowedPattern: ^(?!(.*[./])?(user|unsafe)_metadata([./]|$)).*$
    ConstraintDescription: must not be under user_metadata or unsafe_metadata, which users can write
    Description: The claim, or dotted path, that lists a user's groups. Users must not be able to set it.
  TenantClaim:
    Type: String
    Default: custom:tenant
    MaxLength: 120
    AllowedPattern: ^(?!(.*[./])?(user|unsafe)_metadata([./]|$)).+$
    ConstraintDescription: >-
      must be a claim such as custom:tenant, or none to put everyone in one tenant. A stack that had it empty needs none.
      It must not be under user_metadata or unsafe_metadata, which users can write
    Description: The claim, or dotted path, that names a user's tenant. Users must not be able to set it. With none, there is one tenant.
  AdminGroups:
    Type: String
    Default: ""
    Description: Groups, with commas between them, whose members own everything in their tenant.
  ReadOnlyGroups:
    Type: String
    Default: ""
    Description: Groups, with commas between them, whose members are at most viewers.
  Origins:
    Type: String
    Default: ""
    AllowedPattern: ^(https?://[^,/ ]+(,https?://[^,/ ]+)*)?$
    ConstraintDescription: must be origins such as https://app.example.com, with commas between them and no spaces or paths
    Description: The origins whose pages may call the API, with commas between them.
  Links:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Whether owners may make links that open a dashboard with no sign-in.
  EventBus:
    Type: String
    Default: ""
    AllowedPattern: ^[\w./-]{0,256}$
    ConstraintDescription: must be the name of an event bus, not its ARN
    Description: The name of an EventBridge bus in this account and region, such as default, to send events to.
  RequestsPerSecond:
    Type: Number
    Default: 2000
    MinValue: 1
    Description: The rate, and the burst, above which a route answers 429, for all tenants together.
  TenantRequestsPerSecond:
    Type: String
    Default: "200"
    AllowedPattern: "[0-9]{1,9}"
    Description: For a tenant whose policy sets no rate. 0 is no limit. It does not apply when TenantClaim is none.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1827, 3653]
    Description: How long logs are kept.
  AlarmEmail:
    Type: String
    Default: ""
    Description: An address to subscribe to the alarm topic.

Rules:
  IssuerNeedsAudience:
    RuleCondition: !And
      - !Not [!Equals [!Ref Issuer, ""]]
      - !Equals [!Ref JwksUrl, ""]
      - !Equals [!Ref SecretArn, ""]
      - !Equals [!Ref UserInfoUrl, ""]
    Assertions:
      - Assert: !Not [!Equals [!Ref Audience, ""]]
        AssertDescription: Set Audience when you set Issuer alone.
  KeySetNeedsIssuer:
    RuleCondition: !Not [!Equals [!Ref JwksUrl, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref Issuer, ""]]
        AssertDescription: Set Issuer when you set JwksUrl.
  OneWayToSignIn:
    Assertions:
      - Assert: !Or
          - !And [!Equals [!Ref JwksUrl, ""], !Equals [!Ref SecretArn, ""]]
          - !And [!Equals [!Ref JwksUrl, ""], !Equals [!Ref UserInfoUrl, ""]]
          - !And [!Equals [!Ref SecretArn, ""], !Equals [!Ref UserInfoUrl, ""]]
        AssertDescription: Set only one of JwksUrl, SecretArn and UserInfoUrl.

Conditions:
  HasSecret: !Not [!Equals [!Ref SecretArn, ""]]
  HasAuthorizerFunction: !Or
    - !Not [!Equals [!Ref JwksUrl, ""]]
    - !Condition HasSecret
    - !Not [!Equals [!Ref UserInfoUrl, ""]]
  OwnUserPool: !And [!Equals [!Ref Issuer, ""], !Not [!Condition HasAuthorizerFunction]]
  HasOneTenant: !Equals [!Ref TenantClaim, none]
  HasOrigins: !Not [!Equals [!Ref Origins, ""]]
  LinksOn: !Equals [!Ref Links, "true"]
  HasEventBus: !Not [!Equals [!Ref EventBus, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    CodeUri: .
    # Lambda refuses to publish a version of a function that has not changed.
    Description: !Sub Corkboard, with settings ${Settings}
    Runtime: java25
    Architectures: [arm64]
    MemorySize: 1024
    Timeout: 29
    AutoPublishAlias: live
    SnapStart: {ApplyOn: PublishedVersions}
    LoggingConfig: {LogGroup: !Ref FunctionLog}
    Environment:
      Variables:
        TABLE_NAME: !Ref Table
        GROUPS_CLAIM: !Ref GroupsClaim
        TENANT_CLAIM: !Ref TenantClaim
        ADMIN_GROUPS: !Ref AdminGroups
        READ_ONLY_GROUPS: !Ref ReadOnlyGroups
        LINKS_ENABLED: !Ref Links
        TENANT_REQUESTS_PER_SECOND: !If [HasOneTenant, "0", !Ref TenantRequestsPerSecond]
        # The key for cursors that must not be read. It ends in a random UUID, which no user sees.
        CURSOR_SECRET: !Ref AWS::StackId
        # Lambda's default may add Java's second compiler, which doubles the CPU of a function's
        # first thousands of requests.
        JAVA_TOOL_OPTIONS: -XX:+TieredCompilation -XX:TieredStopAtLevel=1
        # Declared so that sam local invoke can set them.
        DYNAMODB_ENDPOINT: ""
        PRIMING: "true"

Resources:
  Table:
    Type: AWS::DynamoDB::Table
    # Even when a first deploy fails: its rollback could not delete a protected table.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      DeletionProtectionEnabled: true
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: PK, AttributeType: S}
        - {AttributeName: SK, AttributeType: S}
        - {AttributeName: GSI1PK, AttributeType: S}
        - {AttributeName: GSI1SK, AttributeType: S}
        - {AttributeName: LSI1SK, AttributeType: S}
      KeySchema:
        - {AttributeName: PK, KeyType: HASH}
        - {AttributeName: SK, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: GSI1
          KeySchema:
            - {AttributeName: GSI1PK, KeyType: HASH}
            - {AttributeName: GSI1SK, KeyType: RANGE}
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [facets, ttl]}
      LocalSecondaryIndexes:
        - IndexName: LSI1
          KeySchema:
            - {AttributeName: PK, KeyType: HASH}
            - {AttributeName: LSI1SK, KeyType: RANGE}
          Projection: {ProjectionType: ALL}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      SSESpecification: {SSEEnabled: true}

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      # Otherwise a wrong Issuer deploys without complaint, as an API that lacks its routes.
      FailOnWarnings: true
      Auth:
        EnableIamAuthorizer: true
      CorsConfiguration: !If
        - HasOrigins
        - AllowOrigins: !Split [",", !Ref Origins]
          AllowMethods: [GET, POST, PUT, PATCH, DELETE]
          AllowHeaders: [Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match]
          ExposeHeaders: [ETag, Location, Retry-After]
          MaxAge: 7200
        - !Ref AWS::NoValue
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestsPerSecond
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLog.Arn
        # The route, never the path: a link's token is in its path.
        Format: >-
          {"requestId":"$context.requestId","route":"$context.routeKey","status":"$context.status",
          "ip":"$context.identity.sourceIp","error":"$context.error.responseType",
          "authorizerError":"$context.authorizer.error","integrationError":"$context.integrationErrorMessage"}
      # Routes are not SAM events, each of which would add a statement to its function's resource
      # policy, and that holds only 20 KB.
      DefinitionBody:
        openapi: "3.0.1"
        info: {title: !Ref AWS::StackName, version: "1.0"}
        components:
          # Here and not under Auth, where SAM allows no choice between two kinds of authorizer.
          securitySchemes:
            Jwt: !If
              - HasAuthorizerFunction
              - type: apiKey
                name: Authorization
                in: header
                x-amazon-apigateway-authorizer:
                  type: request
                  identitySource: $request.header.Authorization
                  authorizerPayloadFormatVersion: "2.0"
                  enableSimpleResponses: true
                  authorizerResultTtlInSeconds: 60
                  authorizerUri: !Sub
                    - arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations
                    - Alias: !Ref AuthorizerFunction.Alias
              - type: oauth2
                flows: {}
                x-amazon-apigateway-authorizer:
                  type: jwt
                  identitySource: $request.header.Authorization
                  jwtConfiguration:
                    issuer: !If [OwnUserPool, !GetAtt UserPool.ProviderURL, !Ref Issuer]
                    audience:
                      - !If [OwnUserPool, !Ref UserPoolClient, !Ref Audience]
          x-amazon-apigateway-integrations:
            Dashboards:
              type: aws_proxy
              httpMethod: POST
              payloadFormatVersion: "2.0"
              uri: !Sub
                - arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations
                - Alias: !Ref DashboardsFunction.Alias
            People:
              type: aws_proxy
              httpMethod: POST
              payloadFormatVersion: "2.0"
              uri: !Sub
                - arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations
                - Alias: !Ref PeopleFunction.Alias
            Backend:
              type: aws_proxy
              httpMethod: POST
              payloadFormatVersion: "2.0"
              uri: !Sub
                - arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations
                - Alias: !Ref BackendFunction.Alias
        paths:
          /v1/dashboards:
            get: {operationId: ListDashboards, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            post: {operationId: CreateDashboard, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetDashboard, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            patch: {operationId: EditDashboard, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            delete: {operationId: DeleteDashboard, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/widgets:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: ListPlaced, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            post: {operationId: AddWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/widgets/{widgetId}:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: widgetId, in: path, required: true, schema: {type: string}}
            put: {operationId: PlaceWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            delete: {operationId: TakeOffWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/widgets/{widgetId}/restore:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: widgetId, in: path, required: true, schema: {type: string}}
            post: {operationId: RestoreRemovedWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/layout:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            patch: {operationId: SaveLayout, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets:
            get: {operationId: ListWidgets, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            post: {operationId: CreateWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets/{id}:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            patch: {operationId: EditWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            delete: {operationId: DeleteWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets/{id}/promote:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            post: {operationId: PromoteWidget, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets/{id}/dashboards:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: WhereUsed, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/grants:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: ListGrants, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/grants/{principal}:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: principal, in: path, required: true, schema: {type: string}}
            put: {operationId: PutGrant, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            delete: {operationId: DeleteGrant, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets/{id}/grants:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: ListWidgetGrants, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets/{id}/grants/{principal}:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: principal, in: path, required: true, schema: {type: string}}
            put: {operationId: PutWidgetGrant, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            delete: {operationId: DeleteWidgetGrant, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/folders:
            get: {operationId: ListFolders, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            post: {operationId: CreateFolder, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/folders/{id}:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetFolder, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            patch: {operationId: EditFolder, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            delete: {operationId: DeleteFolder, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/folders/{id}/grants:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: ListFolderGrants, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/folders/{id}/grants/{principal}:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: principal, in: path, required: true, schema: {type: string}}
            put: {operationId: PutFolderGrant, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            delete: {operationId: DeleteFolderGrant, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/policy:
            get: {operationId: GetPolicy, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            patch: {operationId: EditPolicy, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/document:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetDashboardDocument, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/imports/grafana:
            post: {operationId: ImportGrafana, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/exports/grafana:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: ExportGrafana, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/me/stars/{dashboardId}:
            parameters: [{name: dashboardId, in: path, required: true, schema: {type: string}}]
            put: {operationId: Star, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            delete: {operationId: Unstar, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/copies:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            post: {operationId: CopyDashboard, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/revisions:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: ListRevisions, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/revisions/{n}:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: n, in: path, required: true, schema: {type: string}}
            get: {operationId: GetRevision, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/revisions/{n}/restore:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: n, in: path, required: true, schema: {type: string}}
            post: {operationId: RestoreRevision, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets/{id}/revisions:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: ListWidgetRevisions, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets/{id}/revisions/{n}:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: n, in: path, required: true, schema: {type: string}}
            get: {operationId: GetWidgetRevision, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/widgets/{id}/revisions/{n}/restore:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: n, in: path, required: true, schema: {type: string}}
            post: {operationId: RestoreWidgetRevision, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/catalog:
            get: {operationId: GetCatalog, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/home:
            get: {operationId: GetHome, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/events:
            get: {operationId: ListEvents, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/trash:
            get: {operationId: ListTrash, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/trash/{dashboardId}/restore:
            parameters: [{name: dashboardId, in: path, required: true, schema: {type: string}}]
            post: {operationId: RestoreTrashed, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/links:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            post: {operationId: CreateLink, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            get: {operationId: ListLinks, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/dashboards/{id}/links/{linkId}:
            parameters:
              - {name: id, in: path, required: true, schema: {type: string}}
              - {name: linkId, in: path, required: true, schema: {type: string}}
            delete: {operationId: DeleteLink, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/documents/{key}:
            parameters: [{name: key, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetDocument, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
            put: {operationId: PutDocument, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/me:
            get: {operationId: GetMe, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
            put: {operationId: PutMe, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/users:
            get: {operationId: ListUsers, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Dashboards"}}
          /v1/users/{userId}:
            parameters: [{name: userId, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetUser, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/me/posts:
            post: {operationId: CreatePost, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/me/posts/{id}:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            patch: {operationId: EditPost, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
            delete: {operationId: DeletePost, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/users/{userId}/posts:
            parameters: [{name: userId, in: path, required: true, schema: {type: string}}]
            get: {operationId: ListPosts, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/users/{userId}/posts/{id}:
            parameters:
              - {name: userId, in: path, required: true, schema: {type: string}}
              - {name: id, in: path, required: true, schema: {type: string}}
            get: {operationId: GetPost, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/me/todos:
            post: {operationId: CreateTodo, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
            get: {operationId: ListTodos, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/me/todos/{id}:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetTodo, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
            patch: {operationId: EditTodo, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
            delete: {operationId: DeleteTodo, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/me/settings:
            get: {operationId: ListSettings, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/me/settings/{key}:
            parameters: [{name: key, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetSetting, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
            put: {operationId: PutSetting, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
            delete: {operationId: DeleteSetting, security: [{Jwt: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/People"}}
          /v1/shared/{token}: !If
            - LinksOn
            - parameters: [{name: token, in: path, required: true, schema: {type: string}}]
              get:
                operationId: OpenLink
                responses: {}
                x-amazon-apigateway-integration:
                  type: aws_proxy
                  httpMethod: POST
                  payloadFormatVersion: "2.0"
                  uri: !Sub
                    - arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations
                    - Alias: !Ref LinksFunction.Alias
            - !Ref AWS::NoValue
          /admin/tenants/{tenant}/v1/{proxy+}:
            parameters:
              - {name: tenant, in: path, required: true, schema: {type: string}}
              - {name: proxy+, in: path, required: true, schema: {type: string}}
            get: {operationId: BackendGet, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
            post: {operationId: BackendPost, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
            put: {operationId: BackendPut, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
            patch: {operationId: BackendPatch, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
            delete: {operationId: BackendDelete, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/tenants/{tenant}/users/{userId}/export:
            parameters:
              - {name: tenant, in: path, required: true, schema: {type: string}}
              - {name: userId, in: path, required: true, schema: {type: string}}
            get: {operationId: ExportUser, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/tenants/{tenant}/users/{userId}:
            parameters:
              - {name: tenant, in: path, required: true, schema: {type: string}}
              - {name: userId, in: path, required: true, schema: {type: string}}
            delete: {operationId: EraseUser, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/tenants/{tenant}/export:
            parameters: [{name: tenant, in: path, required: true, schema: {type: string}}]
            get: {operationId: ExportTenant, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/tenants/{tenant}/import:
            parameters: [{name: tenant, in: path, required: true, schema: {type: string}}]
            post: {operationId: ImportTenant, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/tenants/{tenant}:
            parameters: [{name: tenant, in: path, required: true, schema: {type: string}}]
            delete: {operationId: EraseTenant, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/catalog:
            get: {operationId: ReadCatalog, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
            put: {operationId: PutCatalog, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/links/check:
            post: {operationId: CheckLink, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/tenants/{tenant}/links/check:
            parameters: [{name: tenant, in: path, required: true, schema: {type: string}}]
            post: {operationId: CheckLinkOfTenant, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/tenants:
            get: {operationId: ListTenants, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}
          /admin/jobs/{id}:
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
            get: {operationId: GetJob, security: [{AWS_IAM: []}], responses: {},
              x-amazon-apigateway-integration: {$ref: "#/components/x-amazon-apigateway-integrations/Backend"}}

  # SAM publishes no version when only a parameter changes, which would leave the alias on the old
  # variables. A new VersionDescription does publish one, but holds only 256 characters. So it is
  # the number that AppConfig gives to the parameters' text. Nothing reads that text.
  Settings:
    Type: AWS::AppConfig::HostedConfigurationVersion
    Properties:
      ApplicationId: !Ref SettingsApplication
      ConfigurationProfileId: !Ref SettingsProfile
      ContentType: text/plain
      Content: !Sub |
        ${GroupsClaim};${TenantClaim};${AdminGroups};${ReadOnlyGroups};${Links};${TenantRequestsPerSecond}
        ${Issuer};${Audience};${JwksUrl};${SecretArn};${UserInfoUrl};${EventBus}

  SettingsApplication:
    Type: AWS::AppConfig::Application
    Properties:
      # The stack's UUID, since its name may be too long.
      Name: !Select [2, !Split ["/", !Ref AWS::StackId]]
      Description: !Ref AWS::StackName

  SettingsProfile:
    Type: AWS::AppConfig::ConfigurationProfile
    Properties: {ApplicationId: !Ref SettingsApplication, Name: settings, LocationUri: hosted}

  # Lambda deletes a snapshot that has been idle for 14 days, and fails requests while it makes
  # another. So each alias is invoked daily, with an event that asks for nothing.
  #
  # IAM has no action for a transaction: it authorizes each part, as GetItem, PutItem, UpdateItem,
  # DeleteItem or ConditionCheckItem. But all the keys of a batch must fit one statement.
  DashboardsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: corkboard.app.DashboardsHandler
      VersionDescription: !Ref Settings
      AutoPublishAliasAllProperties: true
      Events:
        Daily: {Type: Schedule, Properties: {Schedule: rate(1 day), Input: '{"keepSnapshot": true}'}}
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
                - dynamodb:BatchWriteItem
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${Table.Arn}/index/GSI1

  DashboardsPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref DashboardsFunction.Alias
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/*/v1/*

  PeopleFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: corkboard.app.PeopleHandler
      VersionDescription: !Ref Settings
      AutoPublishAliasAllProperties: true
      Events:
        Daily: {Type: Schedule, Properties: {Schedule: rate(1 day), Input: '{"keepSnapshot": true}'}}
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["USER#*"]}
            # A create heeds its tenant's state, and enters the person in the tenant's register.
            - Effect: Allow
              Action: [dynamodb:ConditionCheckItem, dynamodb:PutItem]
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["t#*", "reg#*"]}
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${Table.Arn}/index/LSI1
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["USER#*"]}
            - Effect: Allow
              Action: dynamodb:UpdateItem
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["rate#*"]}
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["USER#*", "rate#*", "reg#*", "t#*"]}

  PeoplePermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref PeopleFunction.Alias
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/*/v1/*

  LinksFunction:
    Type: AWS::Serverless::Function
    Condition: LinksOn
    Properties:
      Handler: corkboard.app.LinksHandler
      VersionDescription: !Ref Settings
      AutoPublishAliasAllProperties: true
      Events:
        Daily: {Type: Schedule, Properties: {Schedule: rate(1 day), Input: '{"keepSnapshot": true}'}}
      Policies:
        - Statement:
            - Effect: Allow
              Action: dynamodb:GetItem
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["d#*", "l#*"]}
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["d#*"]}
            - Effect: Allow
              Action: dynamodb:UpdateItem
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["rate#*"]}
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt Table.Arn
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["catalog#*", "d#*", "f#*", "l#*", "rate#*", "t#*", "w#*"]}

  LinksPermission:
    Type: AWS::Lambda::Permission
    Condition: LinksOn
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref LinksFunction.Alias
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/GET/v1/shared/*

  BackendFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: corkboard.app.BackendHandler
      VersionDescription: !Ref Settings
      AutoPublishAliasAllProperties: true
      Events:
        Daily: {Type: Schedule, Properties: {Schedule: rate(1 day), Input: '{"keepSnapshot": true}'}}
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
                - dynamodb:BatchWriteItem
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${Table.Arn}/index/GSI1
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${Table.Arn}/index/LSI1
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["USER#*"]}

  BackendPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref BackendFunction.Alias
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/*/admin/*

  AuthorizerFunction:
    Type: AWS::Serverless::Function
    Condition: HasAuthorizerFunction
    Properties:
      Handler: corkboard.app.AuthorizerHandler
      VersionDescription: !Ref Settings
      AutoPublishAliasAllProperties: true
      Events:
        Daily: {Type: Schedule, Properties: {Schedule: rate(1 day), Input: '{"keepSnapshot": true}'}}
      Timeout: 10
      Environment:
        Variables:
          ISSUER: !Ref Issuer
          AUDIENCE: !Ref Audience
          JWKS_URL: !Ref JwksUrl
          SECRET_ARN: !Ref SecretArn
          USER_INFO_URL: !Ref UserInfoUrl
      Policies:
        - !If
          - HasSecret
          - Statement:
              - {Effect: Allow, Action: "secretsmanager:GetSecretValue", Resource: !Ref SecretArn}
          - !Ref AWS::NoValue

  AuthorizerPermission:
    Type: AWS::Lambda::Permission
    Condition: HasAuthorizerFunction
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref AuthorizerFunction.Alias
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/authorizers/*

  StreamFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: corkboard.app.StreamHandler
      VersionDescription: !Ref Settings
      AutoPublishAliasAllProperties: true
      Events:
        Daily: {Type: Schedule, Properties: {Schedule: rate(1 day), Input: '{"Records": []}'}}
      Timeout: 300
      # A job goes on by writing to the table whose stream invokes this function.
      RecursiveLoop: Allow
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
                - dynamodb:BatchWriteItem
              Resource: !GetAtt Table.Arn
            # A purge finds who held the thing.
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${Table.Arn}/index/GSI1
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["held#*"]}
        - Statement:
            - Effect: Allow
              Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
              Resource: !GetAtt Table.StreamArn
            - Effect: Allow
              Action: dynamodb:ListStreams
              Resource: "*"
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt StreamFailures.Arn

  # Not a SAM event, which would let the function read every stream in the account.
  StreamSource:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      EventSourceArn: !GetAtt Table.StreamArn
      FunctionName: !Ref StreamFunction.Alias
      StartingPosition: TRIM_HORIZON
      BatchSize: 25
      FunctionResponseTypes: [ReportBatchItemFailures]
      BisectBatchOnFunctionError: true
      MaximumRetryAttempts: 20
      DestinationConfig:
        OnFailure: {Destination: !GetAtt StreamFailures.Arn}
      FilterCriteria:
        Filters:
          - Pattern: '{"dynamodb": {"NewImage": {"work": {"S": [{"exists": true}]}}}}'
          - Pattern: '{"eventName": ["REMOVE"], "dynamodb": {"OldImage": {"kind": {"S": ["dashboard", "folder", "library"]}}}}'

  EventBusFunction:
    Type: AWS::Serverless::Function
    Condition: HasEventBus
    Properties:
      Handler: corkboard.app.EventBusHandler
      VersionDescription: !Ref Settings
      AutoPublishAliasAllProperties: true
      Events:
        Daily: {Type: Schedule, Properties: {Schedule: rate(1 day), Input: '{"Records": []}'}}
      Timeout: 300
      Environment:
        Variables:
          EVENT_BUS: !Ref EventBus
      Policies:
        - Statement:
            - Effect: Allow
              Action: events:PutEvents
              Resource: !Sub arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/${EventBus}
            - Effect: Allow
              Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
              Resource: !GetAtt Table.StreamArn
            - Effect: Allow
              Action: dynamodb:ListStreams
              Resource: "*"
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt StreamFailures.Arn

  # The stream's second reader, and a shard should have no more. It retries for as long as the stream
  # keeps a record. With a limit of age, it would fail the oldest records that it finds when it starts.
  EventBusSource:
    Type: AWS::Lambda::EventSourceMapping
    Condition: HasEventBus
    Properties:
      EventSourceArn: !GetAtt Table.StreamArn
      FunctionName: !Ref EventBusFunction.Alias
      StartingPosition: TRIM_HORIZON
      BatchSize: 25
      FunctionResponseTypes: [ReportBatchItemFailures]
      MaximumRecordAgeInSeconds: -1
      DestinationConfig:
        OnFailure: {Destination: !GetAtt StreamFailures.Arn}
      FilterCriteria:
        Filters:
          - Pattern: '{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["events"]}}}}'

  MigrationFunction:
    Type: AWS::Serverless::Function
    Properties:
      Handler: corkboard.app.MigrationHandler
      # It runs once for each deploy, and nobody waits for its start.
      SnapStart: {ApplyOn: None}
      VersionDescription: !Ref Settings
      AutoPublishAliasAllProperties: true
      Timeout: 900
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:Scan
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
                - dynamodb:BatchWriteItem
              Resource: !GetAtt Table.Arn
            # A purge finds who held the thing.
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${Table.Arn}/index/GSI1
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["held#*"]}

  # Starts when a deploy has ended, so an update that is rolled back leaves the table as it was.
  Migration:
    Type: AWS::Serverless::StateMachine
    Properties:
      Events:
        Deployed:
          Type: EventBridgeRule
          Properties:
            Pattern:
              source: [aws.cloudformation]
              detail-type: [CloudFormation Stack Status Change]
              detail:
                stack-id: [!Ref AWS::StackId]
                status-details: {status: [CREATE_COMPLETE, UPDATE_COMPLETE]}
      Policies:
        - Statement:
            - {Effect: Allow, Action: "lambda:InvokeFunction", Resource: !Ref MigrationFunction.Alias}
      DefinitionSubstitutions:
        Function: !Ref MigrationFunction.Alias
      Definition:
        StartAt: IsNew
        States:
          IsNew:
            Type: Choice
            Choices: [{Variable: "$.detail.status-details.status", StringEquals: CREATE_COMPLETE, Next: Migrate}]
            Default: LetOldInvocationsEnd
          # The longest timeout of a function that writes.
          LetOldInvocationsEnd: {Type: Wait, Seconds: 300, Next: Migrate}
          Migrate:
            Type: Task
            Resource: ${Function}
            Retry: [{ErrorEquals: [States.ALL], IntervalSeconds: 5, MaxDelaySeconds: 300, MaxAttempts: 12}]
            Next: IsDone
          IsDone:
            Type: Choice
            Choices: [{Variable: $.more, BooleanEquals: true, Next: Migrate}]
            Default: Done
          Done: {Type: Succeed}

  # A queue gets only the records' positions, so no content outlives an erasure here.
  StreamFailures:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  UserPool:
    Type: AWS::Cognito::UserPool
    Condition: OwnUserPool
    # Grants name users by their ids in this pool, so it lasts as long as the table.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      DeletionProtection: ACTIVE
      # With open sign-up, a grant to everyone would be a grant to the internet.
      AdminCreateUserConfig: {AllowAdminCreateUserOnly: true}
      UsernameAttributes: [email]
      UsernameConfiguration: {CaseSensitive: false}
      AutoVerifiedAttributes: [email]
      Schema:
        - {Name: tenant, AttributeDataType: String, Mutable: true}

  UserPoolClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: OwnUserPool
    # A stack that was restored from this one has this client as its audience.
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Delete
    Properties:
      UserPoolId: !Ref UserPool
      ExplicitAuthFlows: [ALLOW_USER_SRP_AUTH, ALLOW_ADMIN_USER_PASSWORD_AUTH, ALLOW_REFRESH_TOKEN_AUTH]
      PreventUserExistenceErrors: ENABLED
      ReadAttributes: [email, email_verified, name, "custom:tenant"]
      # Without this list, users could write custom:tenant and so choose their tenant.
      WriteAttributes: [email, name]

  FunctionLog:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  AccessLog:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Retain
    Properties:
      # Elsewhere, each logged API takes room in a resource policy that the whole account shares.
      LogGroupName: !Sub /aws/vendedlogs/${AWS::StackName}/access
      RetentionInDays: !Ref LogRetentionDays

  SetAsideMetric:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref FunctionLog
      FilterPattern: "{ $.setAside IS TRUE }"
      MetricTransformations:
        - {MetricNamespace: !Sub "Corkboard/${AWS::StackName}", MetricName: SetAside, MetricValue: "1"}

  ThrottledMetric:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref AccessLog
      FilterPattern: '{ $.status = "429" }'
      MetricTransformations:
        - {MetricNamespace: !Sub "Corkboard/${AWS::StackName}", MetricName: Throttled, MetricValue: "1"}

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties: {TopicArn: !Ref AlarmTopic, Protocol: email, Endpoint: !Ref AlarmEmail}

  ServerErrorAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered 5xx. Look for the request id in the access log, then in the function log.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ApiThrottleAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered 429. The function log names a tenant that is over its rate; otherwise find the caller in the access log, or raise RequestsPerSecond.
      Namespace: !Sub Corkboard/${AWS::StackName}
      MetricName: Throttled
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FunctionThrottleAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda throttled a function. Raise the account's quota of concurrent executions.
      Metrics:
        - {Id: throttles, Expression: SUM(METRICS())}
        - Id: dashboards
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref DashboardsFunction}]}
            Period: 300
            Stat: Sum
        - Id: people
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref PeopleFunction}]}
            Period: 300
            Stat: Sum
        - Id: backend
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref BackendFunction}]}
            Period: 300
            Stat: Sum
        - Id: stream
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref StreamFunction}]}
            Period: 300
            Stat: Sum
        - !If
          - LinksOn
          - Id: links
            ReturnData: false
            MetricStat:
              Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref LinksFunction}]}
              Period: 300
              Stat: Sum
          - !Ref AWS::NoValue
        - !If
          - HasAuthorizerFunction
          - Id: authorizer
            ReturnData: false
            MetricStat:
              Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref AuthorizerFunction}]}
              Period: 300
              Stat: Sum
          - !Ref AWS::NoValue
        - !If
          - HasEventBus
          - Id: bus
            ReturnData: false
            MetricStat:
              Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref EventBusFunction}]}
              Period: 300
              Stat: Sum
          - !Ref AWS::NoValue
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  # Retries absorb a short spell of DynamoDB's throttling, and what they do not is a 5xx. So these
  # three wait until it has lasted a quarter of an hour.
  ReadThrottleAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: DynamoDB keeps throttling reads of the table.
      Namespace: AWS/DynamoDB
      MetricName: ReadThrottleEvents
      Dimensions: [{Name: TableName, Value: !Ref Table}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 10
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  WriteThrottleAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: DynamoDB keeps throttling writes to the table.
      Namespace: AWS/DynamoDB
      MetricName: WriteThrottleEvents
      Dimensions: [{Name: TableName, Value: !Ref Table}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 10
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  IndexThrottleAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: DynamoDB keeps throttling writes to GSI1, which holds back writes to the table.
      Namespace: AWS/DynamoDB
      MetricName: WriteThrottleEvents
      Dimensions:
        - {Name: TableName, Value: !Ref Table}
        - {Name: GlobalSecondaryIndexName, Value: GSI1}
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 10
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  StreamLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The consumer is over a minute behind, so new things are late in lists.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref StreamFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 60000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  EventBusLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasEventBus
    Properties:
      AlarmDescription: Events for the bus have been late for a quarter of an hour. Search the function log for a retryFrom that is not null.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref EventBusFunction}]
      Statistic: Maximum
      Period: 300
      # A new reader starts a day behind, and must have time to catch up.
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 300000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  StreamFailureAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda gave up on stream records. Run scripts/repair, then purge the queue.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt StreamFailures.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  MigrationAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The migration after a deploy failed, so some requests get 503. Run scripts/repair, which finishes it.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref Migration}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  SetAsideAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The consumer skipped a record that can never succeed. Search the function log for setAside.
      Namespace: !Sub Corkboard/${AWS::StackName}
      MetricName: SetAside
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

Outputs:
  ApiUrl:
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  BackendRoutesArn:
    Description: Allow execute-api:Invoke on this to the role of your app's own backend.
    Value: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*/*/admin/*
  TableName:
    Value: !Ref Table
  AlarmTopicArn:
    Value: !Ref AlarmTopic
  UserPoolId:
    Condition: OwnUserPool
    Value: !Ref UserPool
  UserPoolClientId:
    Condition: OwnUserPool
    Value: !Ref UserPoolClient
