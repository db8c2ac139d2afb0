package corkboard.grafana;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import corkboard.json.Json;
import corkboard.variables.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One of a file's custom, constant or text variables, in either schema.
 *
 * @param entry the element of the file's list
 */
record VariableEntry(JsonNode entry) {
  private static final String CUSTOM = "custom";
  private static final String CONSTANT = "constant";
  private static final String TEXT = "textbox";
  private static final Map<String, String> V2_KINDS =
      Map.of(CUSTOM, "CustomVariable", CONSTANT, "ConstantVariable", TEXT, "TextVariable");
  private static final String ALL = "$__all";

  /** One option in a custom variable's query, where a backslash escapes a comma. */
  private static final Pattern OPTION = Pattern.compile("(?:\\\\,|[^,])++");

  private static final String AFTER_LABEL = " : ";

  String name() {
    return Nodes.text(fields().path("name"));
  }

  /** As a client would send it, and not yet checked. Empty for any other type. */
  Optional<ObjectNode> read() {
    String type = type();
    if (type.isEmpty()) {
      return Optional.empty();
    }
    ObjectNode fields = fields();
    JsonNode current = fields.at("/current/value");
    ObjectNode json =
        Json.object().put("name", name()).put("kind", type.equals(CUSTOM) ? "choice" : "text");
    json.put(
        "label", Nodes.text(fields.path("label")).isEmpty() ? null : fields.path("label").asText());
    if (!type.equals(CUSTOM)) {
      boolean isConstant = type.equals(CONSTANT);
      JsonNode query = fields.path("query");
      JsonNode value = (isConstant && query.isTextual()) || !current.isTextual() ? query : current;
      return Optional.of(json.put("default", value.textValue()).put("constant", isConstant));
    }
    List<String> options = options();
    boolean multiple = fields.path("multi").asBoolean();
    List<String> chosen =
        (current.isArray() ? current.valueStream() : Stream.of(current))
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText)
            .distinct()
            .toList();
    // Grafana too drops a saved value that is no longer an option.
    List<String> fitting =
        multiple && chosen.contains(ALL)
            ? options
            : chosen.stream().filter(each -> options.isEmpty() || options.contains(each)).toList();
    if (!fitting.isEmpty()) {
      json.set("default", multiple ? Json.array(fitting) : TextNode.valueOf(fitting.get(0)));
    }
    return Optional.of(
        json.put("multiple", multiple)
            .set("options", options.isEmpty() ? null : Json.array(options)));
  }

  /** Leaves what Corkboard has no field for, and the options' labels unless the options changed. */
  void write(Variable variable) {
    String type =
        variable.constant() ? CONSTANT : variable.kind() == Variable.Kind.CHOICE ? CUSTOM : TEXT;
    boolean isV2 = entry.has("spec");
    Nodes.object(entry).put(isV2 ? "kind" : "type", isV2 ? V2_KINDS.get(type) : type);
    ObjectNode fields = fields().put("name", variable.name());
    Nodes.setOrRemove(fields, "label", Nodes.ofText(variable.label()));
    JsonNode value = requireNonNullElse(variable.byDefault(), TextNode.valueOf(""));
    fields.putObject("current").<ObjectNode>set("text", value).set("value", value);
    if (!type.equals(CUSTOM)) {
      fields.put("query", value.asText()).remove("options");
      return;
    }
    fields.put("multi", variable.multiple());
    List<String> options = requireNonNullElse(variable.options(), List.of());
    if (!options.equals(options())) {
      fields.put("query", String.join(",", options.stream().map(VariableEntry::escaped).toList()));
      ArrayNode listed = fields.putArray("options");
      options.forEach(each -> listed.addObject().put("text", each).put("value", each));
    }
    markSelected(value);
  }

  /** As Grafana Operator does, this adds the value to the options if they lack it. */
  void select(String value) {
    ObjectNode fields = fields();
    ObjectNode current =
        fields.putObject("current").put("selected", true).put("text", value).put("value", value);
    // A constant's value, and a custom variable's options, are read from its query.
    String query = Nodes.text(fields.path("query"));
    if (type().equals(CONSTANT)) {
      fields.put("query", value);
    } else if (type().equals(CUSTOM) && !query.isBlank() && !options().contains(value)) {
      fields.put("query", escaped(value) + "," + query);
    }
    if (!markSelected(current.path("value"))) {
      Nodes.array(fields.path("options")).insert(0, current.deepCopy());
    }
  }

  /** Leaves only what names it. */
  void hideValues() {
    fields().retain("name", "type", "label");
  }

  /** Marks the options that are the value, or are in it. Returns whether there were any. */
  private boolean markSelected(JsonNode value) {
    boolean any = false;
    for (JsonNode option : Nodes.array(fields().path("options"))) {
      JsonNode own = option.path("value");
      boolean selected = value.equals(own) || value.valueStream().anyMatch(own::equals);
      Nodes.object(option).put("selected", selected);
      any |= selected;
    }
    return any;
  }

  private ObjectNode fields() {
    return Nodes.object(entry.has("spec") ? entry.path("spec") : entry);
  }

  private String type() {
    return Stream.of(CUSTOM, CONSTANT, TEXT)
        .filter(
            type ->
                type.equals(Nodes.text(entry.path("type")))
                    || Nodes.text(entry.path("kind")).equals(V2_KINDS.get(type)))
        .findFirst()
        .orElse("");
  }

  /** Grafana works them out from the query, and the list is only its last result. */
  private List<String> options() {
    String query = Nodes.text(fields().path("query"));
    Stream<String> values =
        query.isBlank()
            ? Nodes.array(fields().path("options"))
                .valueStream()
                .map(option -> Nodes.text(option.path("value")))
            : OPTION
                .matcher(query)
                .results()
                .map(option -> valueIn(option.group().replace("\\,", ",")));
    return values.filter(value -> !value.isEmpty() && !value.equals(ALL)).distinct().toList();
  }

  private static String escaped(String option) {
    return option.replace(",", "\\,");
  }

  private static String valueIn(String option) {
    int label = option.lastIndexOf(AFTER_LABEL);
    return (label < 0 ? option : option.substring(label + AFTER_LABEL.length())).strip();
  }
}
