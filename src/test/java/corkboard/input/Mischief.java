package corkboard.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded makers of the input that careless clients send. */
final class Mischief {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "#",
          "%",
          "%23",
          "-",
          "$",
          "~",
          "\u0000",
          "\n",
          "😀",
          "￿",
          "a#b",
          "../x",
          "' OR 1=1",
          ":pk",
          "#name",
          "<script>",
          "everyone",
          "user:",
          "group:a b",
          "dashboard:x",
          "0",
          "-1",
          "1e9",
          "true",
          "null",
          "7ZZZZZZZZZZZZZZZZZZZZZZZZZ",
          "00000000000000000000000000",
          "2030-01-01T00:00:00Z",
          "+999999999-12-31T23:59:59Z",
          "0000-01-01T00:00:00+18:00",
          "x".repeat(1_100),
          "é".repeat(300));
  private static final List<String> VALUES =
      List.of(
          "null",
          "true",
          "0",
          "-0.0",
          "-1",
          "1.5",
          "1e400",
          "1e-400",
          "1e2147483647",
          "99999999999999999999",
          "[]",
          "{}",
          "[null]",
          "[[]]",
          "[{}]",
          "{\"\":null}",
          "\"\\ud800\"",
          "[\"\\udc00x\"]");

  private final Random random;

  Mischief(long seed) {
    random = new Random(seed);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }

  String text() {
    return oneIn(3) ? pick(TEXTS) + pick(TEXTS) : pick(TEXTS);
  }

  JsonNode value() {
    return oneIn(2)
        ? JsonNodeFactory.instance.textNode(text())
        : Json.read(pick(VALUES).getBytes(UTF_8));
  }

  /** A copy with one value somewhere in it replaced, removed or added. */
  JsonNode mutated(JsonNode original) {
    JsonNode copy = original.deepCopy();
    List<JsonNode> containers = new ArrayList<>();
    collect(copy, containers);
    JsonNode target = pick(containers);
    if (target instanceof ArrayNode array) {
      array.insert(
          random.nextInt(array.size() + 1),
          array.isEmpty() || oneIn(2) ? value() : array.get(0).deepCopy());
    } else if (target instanceof ObjectNode object) {
      String name =
          object.isEmpty() || oneIn(6)
              ? text()
              : pick(object.propertyStream().map(Map.Entry::getKey).toList());
      if (oneIn(5)) {
        object.remove(name);
      } else {
        object.set(name, value());
      }
    }
    return copy;
  }

  /** A cursor that decodes to something near to the position in a real one. */
  String cursorLike(String cursor) {
    String position = new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
    int cut = random.nextInt(position.length() + 1);
    String changed =
        position.substring(0, cut)
            + text()
            + position.substring(
                oneIn(2)
                    ? position.length()
                    : Math.min(position.length(), cut + random.nextInt(3)));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(changed.getBytes(UTF_8));
  }

  private static void collect(JsonNode node, List<JsonNode> containers) {
    if (node.isContainerNode()) {
      containers.add(node);
      node.forEach(child -> collect(child, containers));
    }
  }
}
