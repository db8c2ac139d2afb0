package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import corkboard.values.ErrorCode;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values that a wrapper gives for a dashboard's placeholders, such as {@code ${DS_X}}. */
final class InputValues {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^{}]*+)}");

  /** A long value for a placeholder that is used often could otherwise fill the memory. */
  private static final int MAX_INSERTED_CHARACTERS = 4 * 1024 * 1024;

  private final Map<String, String> byName = new HashMap<>();
  private final Map<String, String> byType = new HashMap<>();
  private long inserted;

  /** From the body of Grafana's import API, where the name "*" answers every input of a type. */
  void addAll(JsonNode inputs) {
    for (JsonNode input : Nodes.array(inputs)) {
      if (Nodes.text(input.path("name")).equals("*")) {
        add(byType, input.path("type"), input.path("value"));
      } else {
        add(byName, input.path("name"), input.path("value"));
      }
    }
  }

  /** From a GrafanaDashboard resource. */
  void addDataSources(JsonNode dataSources) {
    for (JsonNode source : Nodes.array(dataSources)) {
      add(byName, source.path("inputName"), source.path("datasourceName"));
    }
  }

  /** The dashboard with the values in every string. The one given is left as it is. */
  ObjectNode fill(ObjectNode dashboard) {
    for (JsonNode declared : Nodes.array(dashboard.path("__inputs"))) {
      String value = byType.get(Nodes.text(declared.path("type")));
      if (value != null) {
        byName.putIfAbsent(Nodes.text(declared.path("name")), value);
      }
    }
    return byName.isEmpty() ? dashboard : Nodes.object(filled(dashboard));
  }

  private static void add(Map<String, String> values, JsonNode name, JsonNode value) {
    if (name.isTextual() && value.isValueNode() && !value.isNull()) {
      values.putIfAbsent(name.textValue(), value.asText());
    }
  }

  private JsonNode filled(JsonNode node) {
    if (node.isContainerNode()) {
      return Nodes.map(node, (name, value) -> filled(value));
    }
    return node.isTextual()
        ? TextNode.valueOf(PLACEHOLDER.matcher(node.textValue()).replaceAll(this::value))
        : node;
  }

  private String value(MatchResult placeholder) {
    String value = byName.getOrDefault(placeholder.group(1), placeholder.group());
    inserted += value.length();
    if (inserted > MAX_INSERTED_CHARACTERS) {
      throw ErrorCode.TOO_LARGE.refusal(
          "With the values of its inputs, the dashboard is over 4 MB.");
    }
    return Matcher.quoteReplacement(value);
  }
}
