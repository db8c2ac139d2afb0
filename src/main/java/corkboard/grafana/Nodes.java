package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import corkboard.json.Json;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Views of JSON that may have any shape. */
final class Nodes {
  /** The node itself if it is an object, else a new empty one. */
  static ObjectNode object(JsonNode node) {
    return node instanceof ObjectNode object ? object : Json.object();
  }

  /** The node itself if it is an array, else a new empty one. */
  static ArrayNode array(JsonNode node) {
    return node instanceof ArrayNode array ? array : Json.array();
  }

  /** The object under a name, which replaces whatever else is there. */
  static ObjectNode child(ObjectNode parent, String name) {
    return parent.get(name) instanceof ObjectNode child ? child : parent.putObject(name);
  }

  /** A shallow copy of an object, less some fields. */
  static ObjectNode without(JsonNode node, String... names) {
    return Json.object().<ObjectNode>setAll(object(node)).remove(List.of(names));
  }

  /**
   * A new array for an array, and else a new object, of what the mapper makes of each name and
   * value. An array's items have the name "". Null leaves one out.
   */
  static JsonNode map(JsonNode node, BiFunction<String, JsonNode, @Nullable JsonNode> mapper) {
    if (node.isArray()) {
      var items = node.valueStream().map(item -> mapper.apply("", item));
      return Json.array().addAll(items.filter(Objects::nonNull).toList());
    }
    ObjectNode mapped = Json.object();
    node.forEachEntry((name, value) -> setOrRemove(mapped, name, mapper.apply(name, value)));
    return mapped;
  }

  static void setOrRemove(ObjectNode target, String name, @Nullable JsonNode value) {
    if (value == null) {
      target.remove(name);
    } else {
      target.set(name, value);
    }
  }

  static boolean absent(JsonNode node) {
    return node.isMissingNode() || node.isNull();
  }

  /** The node's string, or an empty one for any other kind of node. */
  static String text(JsonNode node) {
    return node.isTextual() ? node.textValue() : "";
  }

  static @Nullable JsonNode ofText(@Nullable String text) {
    return TextNode.valueOf(text);
  }
}
