package corkboard.dashboards;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.tenants.Untrusted;
import corkboard.values.ErrorCode;
import corkboard.values.Fields;
import corkboard.values.Refusal;
import corkboard.widgets.UntrustedWidget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which widgets are on a dashboard and where. It is one item, so any drag is one write. */
public final class Layout {
  public static final int MAX_WIDGETS = 1_000;
  public static final int MAX_BYTES = 1024 * 1024;
  public static final Layout EMPTY = new Layout(List.of());

  private final Map<String, Slot> slots = new LinkedHashMap<>();

  /** The bytes that it was read from or last written as, which save making them again. */
  private @Nullable StoredJson stored;

  private Layout(Collection<Slot> inOrder) {
    inOrder.forEach(slot -> slots.put(slot.widgetId(), slot));
  }

  /** Keeps the order given, and puts each position that has no y below the rest. */
  public static Layout of(List<Slot> slots) {
    if (slots.size() > MAX_WIDGETS) {
      throw Refusal.overLimit(
          "widgets would number", slots.size(), "", MAX_WIDGETS + " on a dashboard");
    }
    List<Slot> placed = new ArrayList<>(slots);
    Set<String> breakpoints = new TreeSet<>();
    slots.forEach(slot -> slot.layouts().fieldNames().forEachRemaining(breakpoints::add));
    if (breakpoints.size() > Positions.MAX_BREAKPOINTS) {
      String limit = Positions.MAX_BREAKPOINTS + " on a dashboard";
      throw Refusal.overLimit("layouts would have", breakpoints.size(), " breakpoints", limit);
    }
    stackUnplaced(placed, null);
    breakpoints.forEach(breakpoint -> stackUnplaced(placed, breakpoint));
    return new Layout(placed);
  }

  /** The key that a widget gets when nobody names it. */
  public static String defaultKey(int number) {
    return "w" + number;
  }

  public static boolean isDefaultKey(String key) {
    return key.matches("w[0-9]+");
  }

  public List<Slot> slots() {
    return List.copyOf(slots.values());
  }

  public Set<String> widgetIds() {
    return Collections.unmodifiableSet(slots.keySet());
  }

  public Slot slot(String widgetId) {
    return requireNonNull(slots.get(widgetId));
  }

  /** The first ids after a cursor, in order. */
  public List<String> idsAfter(@Nullable String after, int limit) {
    return slots.keySet().stream()
        .filter(id -> after == null || id.compareTo(after) > 0)
        .sorted()
        .limit(limit)
        .toList();
  }

  /** Adds a widget, at the bottom if it has no layout. */
  public Layout with(String widgetId, Positions positions) {
    return with(positions.toSlot(widgetId, freeKey(keys())), slots.size());
  }

  /** Adds a widget at an index in the order. It gets another key if its own is taken. */
  public Layout with(Slot slot, int index) {
    String key = keys().contains(slot.key()) ? freeKey(keys()) : slot.key();
    List<Slot> all = new ArrayList<>(slots.values());
    all.add(
        Math.min(index, all.size()),
        new Slot(slot.widgetId(), key, slot.layout(), slot.layouts(), slot.drags()));
    return of(all);
  }

  /**
   * This layout as the successor of another, with its {@link Drags} brought up to date.
   *
   * @param dragged for a widget's id, the positions that the person chose; null if they did not say
   */
  public Layout succeeding(
      Layout before, Function<String, @Nullable Set<String>> dragged, long layoutVersion) {
    List<Slot> recorded = new ArrayList<>();
    for (Slot slot : slots.values()) {
      Slot old = before.slots.get(slot.widgetId());
      recorded.add(
          old == null || old.equals(slot)
              ? slot
              : slot.with(Drags.after(old, slot, dragged.apply(slot.widgetId()), layoutVersion)));
    }
    return new Layout(recorded);
  }

  /** What counts towards the limits on size, which is only what callers have sent. */
  public int sentBytes() {
    return toJson().size()
        - slots.values().stream()
            .filter(slot -> !slot.drags().equals(Drags.NONE))
            .mapToInt(slot -> Json.bytes(slot.drags().addTo(Json.object())).length - 1)
            .sum();
  }

  public Layout without(String widgetId) {
    return new Layout(
        slots.values().stream().filter(slot -> !slot.widgetId().equals(widgetId)).toList());
  }

  /** Sets these widgets' positions at one breakpoint, or their default ones, and no others. */
  public Layout moved(Map<String, ObjectNode> positions, @Nullable String breakpoint) {
    List<String> absent = positions.keySet().stream().filter(id -> !slots.containsKey(id)).toList();
    if (!absent.isEmpty()) {
      throw ErrorCode.WIDGET_NOT_ON_DASHBOARD
          .refusal("These widgets are not on the dashboard: " + String.join(", ", absent) + ".")
          .with("widgetIds", Json.array(absent));
    }
    Map<String, Slot> all = new LinkedHashMap<>(slots);
    positions.forEach((id, position) -> all.put(id, slot(id).moved(breakpoint, position)));
    return of(List.copyOf(all.values()));
  }

  /** Sets one widget's default position, if one is given, and those of the breakpoints given. */
  public Layout moved(String widgetId, Positions to) {
    Map<String, Slot> all = new LinkedHashMap<>(slots);
    Slot old = slot(widgetId);
    ObjectNode layout = requireNonNullElse(to.layout(), old.layout());
    all.put(
        widgetId,
        new Slot(widgetId, old.key(), layout, old.layouts().deepCopy().setAll(to.layouts())));
    return of(List.copyOf(all.values()));
  }

  public StoredJson toJson() {
    if (stored != null) {
      return stored;
    }
    ArrayNode array = Json.array();
    for (Slot slot : slots.values()) {
      ObjectNode json = array.addObject().put("id", slot.widgetId()).put("key", slot.key());
      json.set("layout", slot.layout());
      if (!slot.layouts().isEmpty()) {
        json.set("layouts", slot.layouts());
      }
      slot.drags().addTo(json);
    }
    stored = StoredJson.of(array);
    return stored;
  }

  public static Layout fromJson(StoredJson stored) {
    List<Slot> slots = new ArrayList<>();
    for (JsonNode json : stored.tree()) {
      slots.add(
          new Slot(
              json.required("id").asText(),
              json.required("key").asText(),
              (ObjectNode) json.required("layout"),
              json.get("layouts") instanceof ObjectNode layouts ? layouts : Json.object(),
              Drags.in(json)));
    }
    Layout layout = new Layout(slots);
    layout.stored = stored;
    return layout;
  }

  /** Reads one that came in an export. */
  public static Layout checked(StoredJson stored) {
    Untrusted.require(stored.tree().isArray(), "A layout is malformed");
    List<Slot> slots = new ArrayList<>();
    for (Slot slot : fromJson(stored).slots()) {
      Positions at =
          Positions.read(
              Fields.of(
                  Json.object()
                      .<ObjectNode>set("layout", slot.layout())
                      .set("layouts", slot.layouts()),
                  "a widget"));
      Untrusted.require(
          slot.drags().draggedAt().valueStream().allMatch(JsonNode::isInt),
          "A layout is malformed");
      slots.add(
          new Slot(
              Untrusted.id(slot.widgetId()),
              UntrustedWidget.key(slot.key()),
              at.layoutOrBottom(),
              at.layouts(),
              slot.drags()));
    }
    Untrusted.require(
        slots.stream().map(Slot::key).distinct().count() == slots.size(), "A layout repeats a key");
    return of(slots);
  }

  private Set<String> keys() {
    return slots.values().stream().map(Slot::key).collect(Collectors.toSet());
  }

  /** A default key that is not among these. */
  public static String freeKey(Set<String> taken) {
    int number = taken.size() + 1;
    while (taken.contains(defaultKey(number))) {
      number++;
    }
    return defaultKey(number);
  }

  /** Gives each position without a y the next free line at the bottom. */
  private static void stackUnplaced(List<Slot> slots, @Nullable String breakpoint) {
    double bottom = 0;
    for (Slot slot : slots) {
      ObjectNode position = slot.at(breakpoint);
      if (position.hasNonNull("y")) {
        bottom =
            Math.max(bottom, position.path("y").doubleValue() + position.path("h").doubleValue());
      }
    }
    for (int i = 0; i < slots.size(); i++) {
      ObjectNode position = slots.get(i).at(breakpoint);
      if (!position.hasNonNull("y")) {
        int y = (int) Math.min(Math.ceil(bottom), Positions.MAX_COORDINATE);
        slots.set(i, slots.get(i).moved(breakpoint, position.deepCopy().put("y", y)));
        bottom = y + position.path("h").doubleValue();
      }
    }
  }
}
