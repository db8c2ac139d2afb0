package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Digests;
import corkboard.values.Fields;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetHeader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns the models in {@code __elements} into library widgets. Nothing of such a model goes into
 * the skeleton, which everyone who sees the dashboard can read: a title or type that does not fit
 * stays in the widget's config.
 */
final class LibraryReader {
  static final String UID = "uid";

  /** Noted where the widget's title or type is not the model's: what stands in for a blank one. */
  static final String FALLBACKS = "fallbacks";

  private record Element(JsonNode json, ObjectNode note) {}

  /** Has the shape of {@code __elements}, with a note in place of each element. */
  final JsonNode notes;

  private final ImportedWidgets widgets;
  private final Warnings warnings;
  private final LinkedLibraryPanels shown;
  private final Set<String> referenced = new HashSet<>();
  private final Map<String, Element> byUid = new HashMap<>();
  private final Map<String, JsonNode> supplied = new HashMap<>();
  private final Map<String, WidgetContent> used = new HashMap<>();

  LibraryReader(
      DashboardFile file, LinkedLibraryPanels shown, ImportedWidgets widgets, Warnings warnings) {
    for (JsonNode element : file.libraryElements()) {
      if (element.path("model").isObject() && !Nodes.text(element.path(UID)).isEmpty()) {
        supplied.putIfAbsent(element.path(UID).asText(), element);
      }
    }
    this.shown = shown;
    this.warnings = warnings;
    this.widgets = widgets;
    notes =
        file.isV2() ? Json.object() : Nodes.map(file.dashboard().path("__elements"), this::index);
  }

  /** Some versions of Grafana save the whole panel beside its reference, and that is no stub. */
  static boolean hasOwnModel(JsonNode panel) {
    return Stream.of("targets", "options", "fieldConfig", "vizConfig").anyMatch(panel::has);
  }

  static String uidOf(JsonNode stub) {
    return Nodes.text(stub.at("/libraryPanel/uid"));
  }

  static int limitOf(String field) {
    return field.equals("type") ? WidgetHeader.MAX_TYPE : WidgetHeader.MAX_TITLE;
  }

  boolean has(String uid) {
    return byUid.containsKey(uid);
  }

  /**
   * Adds the widget, and returns true, if the panel is a stub (a reference) whose model is in the
   * file, beside it, or on the dashboard.
   */
  boolean read(JsonNode stub, ObjectNode slot, ObjectNode layout) {
    String uid = uidOf(stub);
    if (hasOwnModel(stub)) {
      return false;
    }
    if (!byUid.containsKey(uid) && supplied.containsKey(uid)) {
      addNote(notes, uid, index(uid, supplied.get(uid)));
    }
    Element element = byUid.get(uid);
    if (element == null) {
      return readWithoutModel(stub, uid, slot, layout);
    }
    // A library widget is on a dashboard once, so a second use becomes a bound copy.
    String libraryKey = used.containsKey(uid) ? null : keyOf(uid);
    WidgetContent content =
        used.computeIfAbsent(uid, first -> content(element, uid, stub, Skeleton.keyOf(slot)));
    slot.set(Skeleton.STUB, Nodes.without(stub, "gridPos"));
    if (stub.path("title").equals(Nodes.ofText(content.title()))) {
      slot.put(Skeleton.STUB_REPEATS_TITLE, true);
    }
    widgets.add(slot, libraryKey, content, layout);
    return true;
  }

  /** If the dashboard shows this library panel already, its widget stays as it is. */
  private boolean readWithoutModel(JsonNode stub, String uid, ObjectNode slot, ObjectNode layout) {
    ObjectNode earlier = shown.slots().get(uid);
    JsonNode note = shown.notes().get(uid);
    if (earlier == null || note == null || notes.has(uid) || !referenced.add(uid)) {
      return false;
    }
    ObjectNode whole = Nodes.without(stub, "gridPos");
    // A bare uid is all that an export shows a reader who may not see the widget.
    if (stub.path("libraryPanel").size() == 1) {
      whole.setAll(Nodes.without(earlier.path(Skeleton.STUB), "id", "span", "height"));
    }
    slot.set(Skeleton.STUB, whole);
    if (whole.has("title") && earlier.has(Skeleton.STUB_REPEATS_TITLE)) {
      slot.put(Skeleton.STUB_REPEATS_TITLE, true);
    }
    addNote(notes, uid, Nodes.without(note).put(Skeleton.KEY, Skeleton.keyOf(slot)));
    widgets.add(slot, keyOf(uid), null, layout);
    return true;
  }

  static void addNote(JsonNode notes, String uid, JsonNode note) {
    if (notes instanceof ArrayNode array) {
      array.add(note);
    } else {
      Nodes.object(notes).set(uid, note);
    }
  }

  private static String keyOf(String uid) {
    return "grafana-" + Digests.of(uid);
  }

  private WidgetContent content(Element element, String uid, JsonNode stub, String widgetKey) {
    ObjectNode note = element.note.removeAll().put(UID, uid).put(Skeleton.KEY, widgetKey);
    note.set(Skeleton.ELEMENT, Nodes.without(element.json, "model"));
    ObjectNode config = Nodes.without(element.json.path("model"));
    String name = Texts.fitOr(element.json.path("name"), WidgetHeader.MAX_TITLE, "");
    String owner = "library panel " + Warnings.quote(name.isEmpty() ? uid : name);
    String stubTitle = Texts.fitOr(stub.path("title"), WidgetHeader.MAX_TITLE, name);
    String title = take(config, "title", stubTitle, note, owner);
    String type = take(config, "type", ImportedWidgets.LIBRARY_TYPE, note, owner);
    return new WidgetContent(
        type,
        title.isEmpty() ? null : title,
        Fields.stored(config, "The " + owner, StoredJson.MAX_CONFIG_BYTES));
  }

  private ObjectNode index(String name, JsonNode element) {
    ObjectNode note = Skeleton.verbatim(element);
    String uid = Nodes.text(element.path(UID)).isEmpty() ? name : element.path(UID).asText();
    if (!uid.isEmpty() && element.path("model").isObject()) {
      byUid.putIfAbsent(uid, new Element(element, note));
    }
    return note;
  }

  private String take(
      ObjectNode model, String field, String fallback, ObjectNode note, String owner) {
    JsonNode value = model.path(field);
    String shown = Texts.fitOr(value, limitOf(field), fallback);
    if (!shown.isEmpty() && shown.equals(value.textValue())) {
      model.remove(field);
    } else {
      Nodes.child(note, FALLBACKS).put(field, fallback);
    }
    warnings.addIfUnfit(value, field, owner, limitOf(field));
    return shown;
  }
}
