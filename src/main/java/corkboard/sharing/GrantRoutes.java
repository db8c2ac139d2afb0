package corkboard.sharing;

import corkboard.access.Grant;
import corkboard.access.GrantJson;
import corkboard.access.Principal;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.http.SealedCursors;
import corkboard.http.WriteHeaders;
import corkboard.sharing.Sharing.Kind;
import corkboard.values.ExpectedVersion;
import corkboard.values.Fields;
import corkboard.values.PageRequest;
import java.time.Clock;
import java.util.regex.Pattern;

/** The routes under …/grants. */
public record GrantRoutes(Sharing sharing, SealedCursors cursors, Clock clock)
    implements Router.Group {
  private static final Pattern POSITION =
      Pattern.compile("everyone|(user|group|dashboard):.+", Pattern.DOTALL);

  private static final Pattern INHERITED_POSITION =
      Pattern.compile("(~[0-9A-Z]{26} )?(" + POSITION + ")", Pattern.DOTALL);

  @Override
  public void addTo(Router router) {
    addFor(Kind.DASHBOARD, "/v1/dashboards/{id}/grants", router);
    addFor(Kind.FOLDER, "/v1/folders/{id}/grants", router);
    addFor(Kind.WIDGET, "/v1/widgets/{id}/grants", router);
  }

  private void addFor(Kind kind, String path, Router router) {
    router
        .addPaged("GET " + path, request -> list(request, kind), "inherited")
        .add("PUT " + path + "/{principal}", request -> grant(request, kind))
        .add("DELETE " + path + "/{principal}", request -> revoke(request, kind));
  }

  private Action list(Request request, Kind kind) {
    String id = request.id("id", kind.noun());
    boolean inherited = request.flag("inherited").orElse(false);
    PageRequest paging =
        cursors.read(request, (inherited ? INHERITED_POSITION : POSITION).asMatchPredicate());
    return cursors.action(
        paging,
        () -> sharing.list(request.caller(), kind, id, inherited, paging),
        each ->
            inherited
                ? GrantJson.write(each.grant()).put("folderId", each.folderId())
                : GrantJson.write(each.grant()));
  }

  private Action grant(Request request, Kind kind) {
    Grant grant = GrantJson.read(request.fields(), principal(request));
    Fields.requireFuture(grant.expiresAt(), "expiresAt", clock.instant());
    String id = request.id("id", kind.noun());
    ExpectedVersion expected = WriteHeaders.noVersion(request);
    return () ->
        Response.ok(GrantJson.write(sharing.grant(request.caller(), kind, id, grant, expected)));
  }

  private Action revoke(Request request, Kind kind) {
    String id = request.id("id", kind.noun());
    // A "dashboard:" grant cannot be given by a request, but it can be revoked.
    Principal named = new Principal(request.name("principal"));
    Principal principal =
        kind == Kind.WIDGET && named.dashboardId().isPresent() ? named : principal(request);
    return Action.noContent(() -> sharing.revoke(request.caller(), kind, id, principal));
  }

  private static Principal principal(Request request) {
    return Principal.parse(request.name("principal"), "principal");
  }
}
