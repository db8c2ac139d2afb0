package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.http.Fields;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.table.Digests;
import corkboard.widgets.WidgetContent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the models in {@code __elements} into library widgets. Nothing of such a model goes into
 * the skeleton, which everyone who sees the dashboard can read: a title or type that does not fit
 * stays in the widget's config.
 */
final class LibraryReader {
  static final String UID = "uid";

  /** Noted where the widget's title or type is not the model's: what stands in for a blank one. */
  static final String FALLBACKS = "fallbacks";

  /** The key is null from the second use on: a library widget is on a dashboard once. */
  record Use(@Nullable String libraryKey, WidgetContent content) {}

  private record Element(JsonNode json, ObjectNode note) {}

  private final Warnings warnings;
  private final JsonNode skeleton;
  private final Map<String, Element> byUid = new HashMap<>();
  private final Map<String, WidgetContent> used = new HashMap<>();

  LibraryReader(JsonNode elements, Warnings warnings) {
    this.warnings = warnings;
    if (elements.isArray()) {
      ArrayNode notes = Json.array();
      elements.forEach(element -> notes.add(index("", element)));
      skeleton = notes;
    } else {
      ObjectNode notes = Json.object();
      Nodes.object(elements).forEachEntry((name, element) -> notes.set(name, index(name, element)));
      skeleton = notes;
    }
  }

  /** Has the shape of {@code __elements}, with a note in place of each element. */
  JsonNode skeleton() {
    return skeleton;
  }

  /** Some versions of Grafana save the whole panel beside its reference, and that is no stub. */
  static boolean hasOwnModel(JsonNode panel) {
    return Stream.of("targets", "options", "fieldConfig", "vizConfig").anyMatch(panel::has);
  }

  static String uidOf(JsonNode stub) {
    return Nodes.text(stub.at("/libraryPanel/uid"));
  }

  static int limitOf(String field) {
    return field.equals("type") ? WidgetContent.MAX_TYPE : WidgetContent.MAX_TITLE;
  }

  /** Null unless the panel is a stub whose model is in the file. */
  @Nullable Use use(JsonNode stub, String entryKey) {
    String uid = uidOf(stub);
    Element element = byUid.get(uid);
    if (element == null || hasOwnModel(stub)) {
      return null;
    }
    WidgetContent known = used.get(uid);
    if (known != null) {
      return new Use(null, known);
    }
    ObjectNode note = element.note.removeAll().put(UID, uid).put(Skeleton.KEY, entryKey);
    note.set(Skeleton.ELEMENT, Nodes.without(element.json, "model"));
    ObjectNode config = Nodes.without(element.json.path("model"));
    String name = Texts.fitOr(element.json.path("name"), WidgetContent.MAX_TITLE, "");
    String owner = "library panel " + Warnings.quote(name.isEmpty() ? uid : name);
    String stubTitle = Texts.fitOr(stub.path("title"), WidgetContent.MAX_TITLE, name);
    String title = take(config, "title", stubTitle, note, owner);
    String type = take(config, "type", ImportedWidgets.LIBRARY_TYPE, note, owner);
    WidgetContent content =
        new WidgetContent(
            type,
            title.isEmpty() ? null : title,
            Fields.stored(config, "The " + owner, StoredJson.MAX_CONFIG_BYTES));
    used.put(uid, content);

    // The title counts because it may be the stub's, and one key must mean one content.
    String digest = Digests.of(uid, Digests.of(Json.sortedBytes(element.json)), title);
    return new Use("grafana-" + Texts.slug(uid) + "-" + digest, content);
  }

  private ObjectNode index(String name, JsonNode element) {
    ObjectNode note = Skeleton.verbatim(element);
    for (String uid : List.of(Nodes.text(element.path("uid")), name)) {
      if (!uid.isEmpty() && element.path("model").isObject()) {
        byUid.putIfAbsent(uid, new Element(element, note));
        break;
      }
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
    if (Texts.misfits(value, limitOf(field))) {
      warnings.misfit(field, owner, limitOf(field));
    }
    return shown;
  }
}
