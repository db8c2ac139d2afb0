package corkboard.events;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.index.ReindexRequest;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.values.Ids;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How a commit's events are stored: as one item, first in the outbox and then in the log. */
public final class EventItems {
  public static final String WAITING = "outbox";
  public static final String PREVIOUS = "previous";

  /** Marks the log's new items, as opposed to imported ones, for the event bus's stream filter. */
  private static final String ANNOUNCED = "events";

  public static final String ACTOR = "actor";
  public static final String EVENTS = "events";
  private static final String COUNT = "count";

  /**
   * The details that are stored beside an event's action: each one's name there, and in the API.
   */
  private static final List<Map.Entry<String, String>> BESIDE_ACTION =
      List.of(
          Map.entry("principal", "principal"),
          Map.entry("role", "role"),
          Map.entry("link", "linkId"));

  private EventItems() {}

  /** Its work attribute passes the stream's filter, so that the consumer moves it to the log. */
  static Item inOutbox(Caller actor, String commitId, Collection<AuditEvent> events) {
    return Item.at(new EventKeys(actor.tenant()).inOutbox(commitId))
        .text(Item.KIND, WAITING)
        .text("tenant", actor.tenant())
        .text(ReindexRequest.ATTRIBUTE, ReindexRequest.NONE.text())
        .text(ACTOR, actor.userId())
        .json(EVENTS, toJson(events))
        .number(COUNT, events.size())
        .ttl(Ids.timeOf(commitId).plus(AuditEvent.TIME_KEPT))
        .build();
  }

  /** The events count up from their commit's id or, if the log is past that, from its end. */
  static Item announced(String tenant, Item waiting, String endOfLog) {
    String commitId = Keys.sortId(waiting.key());
    String first = commitId.compareTo(endOfLog) > 0 ? commitId : Ids.plus(endOfLog, 1);
    return inLog(tenant, Ids.plus(first, waiting.number(COUNT) - 1), waiting, endOfLog)
        .text(Item.KIND, ANNOUNCED)
        .text("tenant", tenant)
        .build();
  }

  /** Any item as a restore copies it. Logged events lose their mark, so the bus gets none again. */
  public static Item withoutAnnouncing(Item item) {
    return item.isKind(ANNOUNCED) ? item.toBuilder().text(Item.KIND, null).build() : item;
  }

  public static Item imported(String tenant, Item exported) {
    return inLog(tenant, exported.text(Item.SK), exported, exported.text(PREVIOUS)).build();
  }

  public static List<AuditEvent.Logged> toEvents(Item item) {
    return toEvents(item.text(Item.SK), item.text(ACTOR), item.json(EVENTS));
  }

  public static List<AuditEvent.Logged> toEvents(String lastId, String actor, StoredJson stored) {
    List<AuditEvent> events = new ArrayList<>();
    for (JsonNode group : stored.tree()) {
      group.required("on").forEach(id -> events.add(toEvent(group, id.asText())));
    }
    List<AuditEvent.Logged> logged = new ArrayList<>();
    for (AuditEvent event : events) {
      String id = Ids.plus(lastId, logged.size() + 1L - events.size());
      logged.add(new AuditEvent.Logged(id, actor, event));
    }
    return logged;
  }

  private static Item.Builder inLog(String tenant, String lastId, Item from, String previous) {
    return Item.at(new EventKeys(tenant).inLog(lastId))
        .text(ACTOR, from.text(ACTOR))
        .json(EVENTS, from.json(EVENTS))
        .text(PREVIOUS, previous)
        .ttl(Ids.timeOf(lastId).plus(AuditEvent.TIME_KEPT));
  }

  /**
   * A document can make 90 library widgets with 200 owners each. So that its events fit one item,
   * those that differ only in their resource are stored together. Grants come last, after what they
   * are on has been created.
   */
  private static StoredJson toJson(Collection<AuditEvent> events) {
    Map<ObjectNode, List<String>> groups = new LinkedHashMap<>();
    for (AuditEvent event :
        events.stream().sorted(Comparator.comparing(AuditEvent::action)).toList()) {
      groups.computeIfAbsent(toGroup(event), alike -> new ArrayList<>()).add(event.resourceId());
    }
    ArrayNode json = Json.array();
    groups.forEach((group, ids) -> json.add(group.deepCopy().set("on", Json.array(ids))));
    return StoredJson.of(json);
  }

  private static ObjectNode toGroup(AuditEvent event) {
    ObjectNode rest = event.details().deepCopy();
    ObjectNode group = Json.object().put("action", event.action().text());
    BESIDE_ACTION.forEach(name -> group.set(name.getKey(), rest.remove(name.getValue())));
    return group.set("details", rest.isEmpty() ? null : rest);
  }

  private static AuditEvent toEvent(JsonNode group, String resourceId) {
    ObjectNode details = Json.object();
    BESIDE_ACTION.forEach(
        name -> details.put(name.getValue(), group.path(name.getKey()).textValue()));
    details
        .removeNulls()
        .setAll(group.get("details") instanceof ObjectNode rest ? rest : Json.object());
    return new AuditEvent(
        AuditEvent.Action.named(group.path("action").asText()).orElseThrow(), resourceId, details);
  }
}
