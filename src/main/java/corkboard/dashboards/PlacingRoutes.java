package corkboard.dashboards;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.IdempotencyKey;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.http.WriteHeaders;
import corkboard.json.Json;
import corkboard.values.ExpectedVersion;
import corkboard.values.Fields;
import corkboard.values.Ids;
import corkboard.values.Refusal;
import corkboard.values.Version;
import corkboard.widgets.WidgetContent;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The routes that change which widgets are on a dashboard, and where. */
public record PlacingRoutes(Placing placing) implements Router.Group {
  private static final Set<String> ADD_FIELDS =
      WidgetContent.fieldsAnd("from", "layout", "layouts");
  private static final Set<String> PLACE_FIELDS = Set.of("layout", "layouts");
  private static final int MAX_ID_CHARACTERS = 100;

  @Override
  public void addTo(Router router) {
    router
        .add("POST /v1/dashboards/{id}/widgets", this::add)
        .add("PUT /v1/dashboards/{id}/widgets/{widgetId}", this::place)
        .add("DELETE /v1/dashboards/{id}/widgets/{widgetId}", this::takeOff)
        .add("PATCH /v1/dashboards/{id}/layout", this::move, "breakpoint", "dragged");
  }

  private Action add(Request request) {
    String id = request.id("id", "dashboard");
    Fields body = request.fields().only(ADD_FIELDS, WidgetJson.READ_ONLY);
    Positions at = Positions.read(body);
    IdempotencyKey key = WriteHeaders.idempotencyKey(request);
    String from = body.optionalText("from", MAX_ID_CHARACTERS);
    if (from != null && !Ids.isValid(from)) {
      throw Refusal.notFound("widget");
    }
    Placing.Source source =
        from == null
            ? new Placing.Fresh(WidgetContent.read(body))
            : new Placing.CopyOf(from, WidgetContent.readPatch(body));
    return () -> WidgetJson.respond(placing.add(request.caller(), id, source, at, key), id, true);
  }

  private Action place(Request request) {
    Positions at = Positions.read(request.fields().only(PLACE_FIELDS, WidgetJson.READ_ONLY));
    String id = request.id("id", "dashboard");
    String widgetId = request.id("widgetId", "widget");

    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    return () ->
        WidgetJson.respond(placing.place(request.caller(), id, widgetId, at, expected), id, false);
  }

  private Action takeOff(Request request) {
    String id = request.id("id", "dashboard");
    String widgetId = request.id("widgetId", "widget");
    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    return Action.noContent(() -> placing.takeOff(request.caller(), id, widgetId, expected));
  }

  private Action move(Request request) {
    ObjectNode body = request.fields().node();
    if (body.size() > Layout.MAX_WIDGETS) {
      throw Refusal.overLimit("The body names", body.size(), " widgets", Layout.MAX_WIDGETS);
    }
    Map<String, ObjectNode> positions = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> field : body.properties()) {
      String widgetId = Fields.checkText(field.getKey(), "A widget id", MAX_ID_CHARACTERS);
      positions.put(widgetId, Positions.read(field.getValue(), widgetId));
    }
    String breakpoint = request.query("breakpoint").map(Positions::breakpoint).orElse(null);
    String id = request.id("id", "dashboard");
    Set<String> dragged =
        request.query("dragged").map(ids -> dragged(ids, positions.keySet())).orElse(null);
    ExpectedVersion expected = WriteHeaders.requiredVersion(request);
    return () -> {
      Version version =
          placing.move(request.caller(), id, expected, positions, breakpoint, dragged);
      return Response.ok(Json.object().put("layoutVersion", version.number()))
          .withVersions(version);
    };
  }

  private static Set<String> dragged(String ids, Set<String> inBody) {
    Set<String> dragged = new HashSet<>(ids.isEmpty() ? List.of() : List.of(ids.split(",", -1)));
    for (String id : dragged) {
      if (!inBody.contains(id)) {
        throw Refusal.invalid("dragged names " + Refusal.quote(id) + ", which the body does not.");
      }
    }
    return dragged;
  }
}
