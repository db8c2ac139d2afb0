package corkboard.events;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.http.PageJson;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.json.Json;
import corkboard.json.Times;
import corkboard.values.Fields;
import corkboard.values.Ids;
import corkboard.values.PageRequest;
import java.time.Instant;
import java.util.stream.Stream;

/** The route for a tenant's audit trail. */
public record EventRoutes(Events events) implements Router.Group {
  @Override
  public void addTo(Router router) {
    router.addPaged("GET /v1/events", this::list, "resourceId", "actor", "action", "since");
  }

  /** An event as the API gives it. */
  public static ObjectNode write(AuditEvent.Logged logged) {
    return Json.object()
        .put("id", logged.id())
        .put("at", Times.format(logged.at()))
        .put("actor", logged.actor())
        .put("action", logged.event().action().text())
        .put("resourceId", logged.event().resourceId())
        .setAll(logged.event().details());
  }

  private Action list(Request request) {
    String[] actions =
        Stream.of(AuditEvent.Action.values()).map(AuditEvent.Action::text).toArray(String[]::new);
    Events.Filter filter =
        new Events.Filter(
            request.query("resourceId").orElse(null),
            request.query("actor").orElse(null),
            request.choice("action", actions).flatMap(AuditEvent.Action::named).orElse(null));
    PageRequest paging = from(since(request), PageJson.byId(request));
    return () -> {
      Events.Reading read = events.list(request.caller(), filter, paging);
      ObjectNode json = PageJson.write(read.page(), EventRoutes::write);
      return Response.ok(json.put("resumeCursor", PageJson.cursor(read.resumeAfter())));
    };
  }

  private static Instant since(Request request) {
    // An offset's "+" that was not escaped arrives as a space.
    String text = request.query("since").map(given -> given.replace(' ', '+')).orElse(null);
    return requireNonNullElse(
        Fields.of(Json.object().put("since", text), "").time("since"), Instant.EPOCH);
  }

  /** Ids tell the time, so a time is a position too. The later of the two counts. */
  private static PageRequest from(Instant since, PageRequest paging) {
    if (!since.isAfter(Instant.EPOCH)) {
      return paging;
    }
    String before = Ids.highestAt(since.minusNanos(1));
    return paging.after() != null && paging.after().compareTo(before) > 0
        ? paging
        : new PageRequest(paging.limit(), before);
  }
}
