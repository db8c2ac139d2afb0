package corkboard.catalog;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import corkboard.values.Fields;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One step of a widget type's migration. It touches only top-level keys, so that the digests in a
 * merge's base can follow it too.
 *
 * @param from the key that it reads, which only for a move is not the path
 * @param value a default's value, or a map's replacements
 */
record MigrationStep(Op op, String from, String path, JsonNode value) {
  enum Op {
    MOVE,
    REMOVE,
    DEFAULT,
    MAP
  }

  static MigrationStep read(Fields step) {
    return switch (step.text("op", WidgetType.MAX_TEXT)) {
      case "move" -> read(step.only("op", "from", "path"), Op.MOVE, "from");
      case "remove" -> read(step.only("op", "path"), Op.REMOVE, "path");
      case "default" -> read(step.only("op", "path", "value"), Op.DEFAULT, "path");
      case "map" -> read(step.only("op", "path", "values"), Op.MAP, "path");
      default -> throw step.invalid("op", "must be move, remove, default or map");
    };
  }

  /**
   * Changes a config's values, or whatever {@code encode} makes of them. A move overwrites what is
   * at its path. A key that is missing changes nothing, except for a default.
   */
  <T> void apply(Map<String, T> byKey, Function<JsonNode, T> encode) {
    switch (op) {
      case MOVE -> Optional.ofNullable(byKey.remove(from)).ifPresent(old -> byKey.put(path, old));
      case REMOVE -> byKey.remove(path);
      case DEFAULT -> byKey.computeIfAbsent(path, key -> encode.apply(value));
      case MAP -> byKey.computeIfPresent(path, (key, old) -> replacement(old, encode));
    }
  }

  private <T> T replacement(T old, Function<JsonNode, T> encode) {
    for (Map.Entry<String, JsonNode> each : value.properties()) {
      if (encode.apply(TextNode.valueOf(each.getKey())).equals(old)) {
        return encode.apply(each.getValue());
      }
    }
    return old;
  }

  private static MigrationStep read(Fields step, Op op, String fromField) {
    String from = key(step, fromField);
    String path = key(step, "path");
    JsonNode value = step.node().path(op == Op.MAP ? "values" : "value");
    if (op == Op.DEFAULT && value.isMissingNode()) {
      throw step.invalid("value", "is required");
    }
    if (op == Op.MAP && !(value.isObject() && value.valueStream().allMatch(JsonNode::isTextual))) {
      throw step.invalid("values", "must be an object from old strings to new ones");
    }
    return new MigrationStep(op, from, path, value);
  }

  private static String key(Fields step, String name) {
    String pointer = step.text(name, WidgetType.MAX_TEXT);
    if (!pointer.matches("/([^/~]|~[01])*+")) {
      throw step.invalid(name, "must be a JSON Pointer to a top-level key, such as /maxRows");
    }
    return JsonPointer.compile(pointer).getMatchingProperty();
  }
}
