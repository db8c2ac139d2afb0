package corkboard.dashboards;

import corkboard.access.Grant;
import corkboard.access.GrantJson;
import corkboard.access.IdempotencyKey;
import corkboard.commit.UniqueNameStore;
import corkboard.folders.FolderRoutes;
import corkboard.http.PageJson;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.http.WriteHeaders;
import corkboard.values.ExpectedVersion;
import corkboard.values.Fields;
import corkboard.values.PageRequest;
import corkboard.widgets.WidgetContent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The routes for dashboards themselves, their copies and the trash. */
public record DashboardRoutes(OpenResponses opens, Dashboards dashboards) implements Router.Group {
  private static final Set<String> CREATE_FIELDS =
      DashboardJson.fieldsAnd("widgets", "grants", "folderId");
  private static final Set<String> EDIT_FIELDS = DashboardJson.fieldsAnd("folderId", "key");
  private static final Set<String> WIDGET_FIELDS = WidgetContent.fieldsAnd("layout", "layouts");

  @Override
  public void addTo(Router router) {
    router
        .add("POST /v1/dashboards", this::create)
        .addPaged("GET /v1/dashboards/{id}", this::get, "include")
        .addPaged("GET /v1/dashboards/{id}/widgets", this::listWidgets)
        .add("PATCH /v1/dashboards/{id}", this::edit, "dryRun")
        .add("DELETE /v1/dashboards/{id}", this::trash)
        .add("POST /v1/dashboards/{id}/copies", this::copy, "folderId")
        .add("POST /v1/trash/{dashboardId}/restore", this::recover);
  }

  private Action create(Request request) {
    Fields body = request.fields().only(CREATE_FIELDS, DashboardJson.READ_ONLY);
    Dashboards.NewDashboard asked =
        new Dashboards.NewDashboard(
            Header.read(body),
            Settings.read(body),
            body.objects("widgets", Layout.MAX_WIDGETS, DashboardRoutes::readWidget),
            GrantJson.readAll(body),
            FolderRoutes.readId(body, "folderId"));
    IdempotencyKey key = WriteHeaders.idempotencyKey(request);
    return () -> DashboardJson.respond(dashboards.create(request.caller(), asked, key), true);
  }

  private Action get(Request request) {
    PageRequest paging = PageJson.byId(request);
    boolean withWidgets = request.choice("include", "widgets").isPresent();
    String id = request.id("id", "dashboard");
    if (!withWidgets) {
      return () -> DashboardJson.respond(dashboards.get(request.caller(), id), false);
    }
    return opens.answer(
        request,
        new OpenResponses.Opening(
            id,
            paging,
            lastId -> dashboards.outline(request.caller(), id, paging, lastId),
            () -> dashboards.open(request.caller(), id, paging),
            opened -> DashboardJson.versionsShown(opened, paging.after() == null),
            DashboardJson::write));
  }

  private Action listWidgets(Request request) {
    String id = request.id("id", "dashboard");
    PageRequest paging = PageJson.byId(request);
    return PageJson.action(
        () -> dashboards.open(request.caller(), id, paging).widgets(), WidgetJson::write);
  }

  private Action edit(Request request) {
    Set<String> ignored = new HashSet<>(DashboardJson.READ_ONLY);
    // A GET gives widgets as a page. An array of them is an edit, which must not be ignored.
    if (!request.json().path("widgets").isArray()) {
      ignored.add("widgets");
    }
    Fields body = request.fields().only(EDIT_FIELDS, ignored);

    UnaryOperator<@Nullable String> key =
        body.patch(
            "key",
            name ->
                body.value(name).isEmpty()
                    ? null
                    : body.text(name, UniqueNameStore.MAX_KEY_CHARACTERS));
    String id = request.id("id", "dashboard");

    UnaryOperator<@Nullable String> folderId =
        body.<@Nullable String>patch("folderId", name -> FolderRoutes.readId(body, name));
    var edit = new Dashboards.Edit(folderId, Header.readPatch(body), Settings.readPatch(body), key);
    if (request.flag("dryRun").orElse(false)) {
      ExpectedVersion expected = WriteHeaders.optionalVersion(request);
      return () -> Response.ok(dashboards.preview(request.caller(), id, expected, edit));
    }
    ExpectedVersion expected = WriteHeaders.requiredVersion(request);
    return () ->
        DashboardJson.respond(dashboards.edit(request.caller(), id, expected, edit), false);
  }

  private Action trash(Request request) {
    String id = request.id("id", "dashboard");
    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    return Action.noContent(() -> dashboards.trash(request.caller(), id, expected));
  }

  private Action copy(Request request) {
    // A user's copy is theirs alone; the backend has to name an owner.
    Set<String> fields = request.caller().isBackend() ? Set.of("title", "grants") : Set.of("title");
    Fields body = request.fields().only(fields, Set.of());
    UnaryOperator<Header> header =
        body.value("title").isPresent() ? Header.readPatch(body) : same -> same;
    String id = request.id("id", "dashboard");
    List<Grant> grants = GrantJson.readAll(body);
    IdempotencyKey key = WriteHeaders.idempotencyKey(request);
    String folderId = FolderRoutes.inQuery(request);
    return () ->
        DashboardJson.respond(dashboards.copy(request.caller(), id, header, folderId, grants, key));
  }

  private Action recover(Request request) {
    String id = request.id("dashboardId", "dashboard");
    return () -> DashboardJson.respond(dashboards.recover(request.caller(), id));
  }

  private static Dashboards.NewWidget readWidget(Fields widget) {
    widget.only(WIDGET_FIELDS, WidgetJson.READ_ONLY);
    return new Dashboards.NewWidget(WidgetContent.read(widget), Positions.read(widget));
  }
}
