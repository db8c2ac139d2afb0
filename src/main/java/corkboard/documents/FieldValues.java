package corkboard.documents;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import corkboard.dashboards.Header;
import corkboard.dashboards.Positions;
import corkboard.dashboards.Settings;
import corkboard.dashboards.Slot;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Digests;
import corkboard.values.Fields;
import corkboard.values.Refusal;
import corkboard.variables.Variables;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetHeader;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dashboard's or a widget's values, by the names of the fields that merge separately: "title",
 * "config.unit", "layouts.sm" and so on.
 */
record FieldValues(Map<String, JsonNode> byName) {
  static final String LIBRARY_KEY = "libraryKey";

  static final String IMPORT_SOURCE = "grafana";
  static final String IN_CONFIG = "config.";
  private static final String TYPE = "type";
  private static final String IN_VARIABLES = Variables.FIELD + ".";

  /** 64 bits: two values of one field are all that a digest has to tell apart. */
  private static final int DIGEST_CHARACTERS = 16;

  static FieldValues ofDashboard(Header header, Settings settings, @Nullable StoredJson source) {
    Map<String, JsonNode> values = new LinkedHashMap<>();
    header.addTo(Json.object()).forEachEntry(values::put);
    settings.config().tree().forEachEntry((name, value) -> values.put(IN_CONFIG + name, value));
    settings
        .variables()
        .byName()
        .forEach((name, variable) -> values.put(IN_VARIABLES + name, variable.toJson()));
    if (source != null) {
      values.put(IMPORT_SOURCE, source.tree());
    }
    return new FieldValues(values);
  }

  static FieldValues ofDashboard(Document document) {
    return ofDashboard(document.header(), document.settings(), document.importSource());
  }

  static FieldValues ofContent(WidgetContent content) {
    Map<String, JsonNode> values = new LinkedHashMap<>();
    content.header().addTo(Json.object()).forEachEntry(values::put);
    content.config().tree().forEachEntry((name, value) -> values.put(IN_CONFIG + name, value));
    return new FieldValues(values);
  }

  /** A library widget's content belongs to no one dashboard, so here it is only its libraryKey. */
  static FieldValues ofContent(DocumentWidget widget) {
    return widget.libraryKey() == null && widget.content() != null
        ? ofContent(widget.content())
        : new FieldValues(
            Map.of(LIBRARY_KEY, TextNode.valueOf(requireNonNullElse(widget.libraryKey(), ""))));
  }

  static FieldValues ofPositions(DocumentWidget widget) {
    return new FieldValues(new LinkedHashMap<>(widget.positions()));
  }

  /** The positions without the keys that a grid library adds. */
  static FieldValues ofPlaces(DocumentWidget widget) {
    Map<String, JsonNode> places = new LinkedHashMap<>();
    widget.positions().forEach((name, position) -> places.put(name, Positions.place(position)));
    return new FieldValues(places);
  }

  static @Nullable String digest(@Nullable JsonNode value) {
    return value == null
        ? null
        : Digests.of(Json.sortedBytes(value)).substring(0, DIGEST_CHARACTERS);
  }

  static List<String> variablesAmong(Collection<String> fields) {
    return fields.stream().filter(name -> name.startsWith(IN_VARIABLES)).toList();
  }

  List<String> variableFields() {
    return variablesAmong(byName.keySet());
  }

  Map<String, String> digests() {
    Map<String, String> digests = new LinkedHashMap<>();
    byName.forEach((name, value) -> digests.put(name, digest(value)));
    return digests;
  }

  List<String> differingFrom(FieldValues other) {
    return differing(digests(), other.digests());
  }

  static List<String> differing(Map<String, String> digests, Map<String, String> others) {
    return Stream.concat(digests.keySet().stream(), others.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(digests.get(name), others.get(name)))
        .toList();
  }

  /**
   * Merges these, as a document has just sent them, into what people have now. A field takes the
   * sent value unless people have changed it.
   *
   * @param base digests of what was sent last time
   */
  FieldValues mergedInto(FieldValues current, Map<String, String> base, Consumer<String> conflict) {
    Map<String, String> sent = digests();
    Map<String, String> now = current.digests();
    Map<String, JsonNode> merged = new LinkedHashMap<>(byName);
    for (String name : differing(now, base)) {
      merged.compute(name, (unused, ours) -> current.byName.get(name));
      if (!Objects.equals(sent.get(name), base.get(name))
          && !Objects.equals(sent.get(name), now.get(name))) {
        conflict.accept(name);
      }
    }
    return new FieldValues(merged);
  }

  /**
   * Like {@link #mergedInto}, for a widget's content. A config means something only to its type,
   * which also says which keys are private. So two sides with different types mix no keys: if
   * people changed the type or the config, they keep both.
   */
  FieldValues contentMergedInto(
      FieldValues current, Map<String, String> base, Consumer<String> conflict) {
    if (Objects.equals(byName.get(TYPE), current.byName.get(TYPE))
        || differing(current.digests(), base).stream().noneMatch(FieldValues::isTypeOrConfig)) {
      return mergedInto(current, base, conflict);
    }
    differing(digests(), base).stream()
        .filter(FieldValues::isTypeOrConfig)
        .filter(Set.copyOf(differingFrom(current))::contains)
        .forEach(conflict);
    Map<String, JsonNode> yielding = new LinkedHashMap<>(byName);
    yielding.keySet().removeIf(FieldValues::isTypeOrConfig);
    current.byName.forEach(
        (name, value) -> {
          if (isTypeOrConfig(name)) {
            yielding.put(name, value);
          }
        });
    return new FieldValues(yielding).mergedInto(current, base, conflict);
  }

  private static boolean isTypeOrConfig(String field) {
    return field.equals(TYPE) || field.startsWith(IN_CONFIG);
  }

  Document toDocument(List<String> variableOrder, List<DocumentWidget> widgets) {
    Variables variables =
        Variables.of(
            variableOrder.stream().map(byName::get).filter(Objects::nonNull).toList(),
            "Merged with people's changes, the dashboard");

    JsonNode source = byName.get(IMPORT_SOURCE);
    return new Document(
        Header.fromJson(under("")),
        new Settings(config("the dashboard"), variables),
        widgets,
        source == null ? null : StoredJson.of(source));
  }

  WidgetContent toContent(String widgetKey) {
    StoredJson config = config("widget " + Refusal.quote(widgetKey));
    return new WidgetContent(WidgetHeader.fromJson(under("")), config);
  }

  /** The widget, at these positions. */
  DocumentWidget placing(DocumentWidget widget) {
    return widget.at(
        (ObjectNode) requireNonNull(byName.get(Slot.DEFAULT_POSITION)), under(Slot.AT_BREAKPOINT));
  }

  /** Each side's config is within the limit, but their keys together may not be. */
  private StoredJson config(String owner) {
    String path = "Merged with people's changes, the config of " + owner;
    return Fields.stored(under(IN_CONFIG), path, StoredJson.MAX_CONFIG_BYTES);
  }

  private ObjectNode under(String prefix) {
    ObjectNode object = Json.object();
    byName.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            object.set(name.substring(prefix.length()), value);
          }
        });
    return object;
  }
}
