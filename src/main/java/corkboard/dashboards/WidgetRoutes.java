package corkboard.dashboards;

import corkboard.access.Grant;
import corkboard.access.GrantJson;
import corkboard.access.Grants;
import corkboard.access.IdempotencyKey;
import corkboard.http.Request;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.http.SealedCursors;
import corkboard.http.WriteHeaders;
import corkboard.values.ExpectedVersion;
import corkboard.values.Fields;
import corkboard.values.Ids;
import corkboard.values.PageRequest;
import corkboard.widgets.WidgetContent;
import java.time.Clock;
import java.util.List;
import java.util.Set;

/** The routes for a widget by its id, and for making a library widget. */
public record WidgetRoutes(Widgets widgets, SealedCursors cursors, Clock clock)
    implements Router.Group {
  private static final Set<String> CREATE_FIELDS = WidgetContent.fieldsAnd("grants", "libraryKey");

  @Override
  public void addTo(Router router) {
    router
        .add("POST /v1/widgets", this::create)
        .add("GET /v1/widgets/{id}", this::get)
        .add("PATCH /v1/widgets/{id}", this::edit)
        .add("DELETE /v1/widgets/{id}", this::delete, "force")
        .add("POST /v1/widgets/{id}/promote", this::promote)
        .addPaged("GET /v1/widgets/{id}/dashboards", this::whereUsed);
  }

  private Action create(Request request) {
    Fields body = request.fields().only(CREATE_FIELDS, WidgetJson.READ_ONLY);
    WidgetContent content = WidgetContent.read(body);
    // A body that a GET gave carries its own widget's key, which is not a name for the new one.
    String libraryKey = body.has("id") ? null : WidgetJson.readLibraryKey(body);
    List<Grant> grants = GrantJson.readAll(body);
    IdempotencyKey key = WriteHeaders.idempotencyKey(request);
    return () ->
        WidgetJson.respond(
            widgets.create(request.caller(), content, libraryKey, grants, key), true);
  }

  private Action get(Request request) {
    String id = request.id("id", "widget");
    return () -> WidgetJson.respond(widgets.get(request.caller(), id), false);
  }

  private Action edit(Request request) {
    String id = request.id("id", "widget");
    ExpectedVersion expected = WriteHeaders.requiredVersion(request);
    var patch =
        WidgetContent.readPatch(request.fields().only(WidgetContent.FIELDS, WidgetJson.READ_ONLY));
    return () -> WidgetJson.respond(widgets.edit(request.caller(), id, expected, patch), false);
  }

  private Action delete(Request request) {
    String id = request.id("id", "widget");
    boolean force = request.flag("force").orElse(false);
    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    return Action.noContent(() -> widgets.delete(request.caller(), id, force, expected));
  }

  private Action promote(Request request) {
    List<Grant> grants = GrantJson.readAll(request.fields().only("grants"));
    Grants.requireUnexpired(grants, clock.instant());
    String id = request.id("id", "widget");
    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    return () -> WidgetJson.respond(widgets.promote(request.caller(), id, grants, expected), false);
  }

  private Action whereUsed(Request request) {
    String id = request.id("id", "widget");
    PageRequest paging = cursors.read(request, Ids::isValid);
    return cursors.action(
        paging, () -> widgets.whereUsed(request.caller(), id, paging), DashboardJson::write);
  }
}
