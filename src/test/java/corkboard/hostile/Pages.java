package corkboard.hostile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rewrites the answers to reads. */
final class Pages {
  static final String LAST_KEY = "LastEvaluatedKey";
  private static final int MEGABYTE = 1024 * 1024;

  private Pages() {}

  /** Ends a Query's page after this many items, at least one, and says that more may follow. */
  static void cut(Wire query, ObjectNode page, int count) {
    List<JsonNode> kept = page.get("Items").valueStream().limit(count).toList();
    fill(page, kept);
    List<String> keys =
        switch (query.body().path("IndexName").asText()) {
          case "GSI1" -> List.of("PK", "SK", "GSI1PK", "GSI1SK");
          case "LSI1" -> List.of("PK", "SK", "LSI1SK");
          default -> List.of("PK", "SK");
        };
    page.set(LAST_KEY, kept.get(count - 1).<ObjectNode>deepCopy().retain(keys));
  }

  static ObjectNode emptyAfter(JsonNode key) {
    ObjectNode page = Wire.object().set(LAST_KEY, key);
    fill(page, List.of());
    return page;
  }

  /** How many of a page's items it takes to reach 1 MB; all of them if they do not. */
  static int withinMegabyte(ObjectNode page) {
    int count = 0;
    for (long bytes = 0; bytes < MEGABYTE && count < page.get("Items").size(); count++) {
      bytes += size(page.get("Items").get(count));
    }
    return count;
  }

  /** One answer that takes each item from before or from after a write, as {@code newer} says. */
  static ObjectNode mix(Wire read, ObjectNode before, ObjectNode after, IntPredicate newer) {
    Comparator<String> order =
        read.body().path("ScanIndexForward").asBoolean(true)
            ? Comparator.naturalOrder()
            : Comparator.reverseOrder();
    Map<String, JsonNode> old = byKey(before);
    Map<String, JsonNode> fresh = byKey(after);
    NavigableSet<String> keys = new TreeSet<>(order);
    keys.addAll(old.keySet());
    keys.addAll(fresh.keySet());
    // Past the end of either page, that side is unknown.
    Optional<JsonNode> end =
        Stream.of(before, after)
            .map(page -> page.get(LAST_KEY))
            .filter(Objects::nonNull)
            .min(Comparator.comparing(Pages::key, order));
    List<JsonNode> items = new ArrayList<>();
    int position = 0;
    for (String key : end.map(last -> keys.headSet(key(last), true)).orElse(keys)) {
      Optional.ofNullable((newer.test(position++) ? fresh : old).get(key)).ifPresent(items::add);
    }
    if (read.action().equals("BatchGetItem")) {
      String table = read.body().get("RequestItems").fieldNames().next();
      after.putObject("Responses").putArray(table).addAll(items);
      return after;
    }
    ObjectNode page = Wire.object();
    fill(page, items);
    end.ifPresent(last -> page.set(LAST_KEY, last));
    int limit = read.body().path("Limit").asInt(Integer.MAX_VALUE);
    if (items.size() > limit) {
      cut(read, page, limit);
    }
    return page;
  }

  private static void fill(ObjectNode page, List<JsonNode> items) {
    page.put("Count", items.size()).put("ScannedCount", items.size());
    page.putArray("Items").addAll(items);
  }

  private static Map<String, JsonNode> byKey(ObjectNode answer) {
    Stream<JsonNode> items =
        answer.has("Items")
            ? answer.get("Items").valueStream()
            : answer.path("Responses").valueStream().flatMap(JsonNode::valueStream);
    return items.collect(Collectors.toMap(Pages::key, item -> item));
  }

  private static String key(JsonNode item) {
    return item.at("/PK/S").asText() + " " + item.at("/SK/S").asText();
  }

  private static long size(JsonNode value) {
    if (value.path("B").isTextual()) {
      return value.get("B").asText().length() * 3L / 4;
    }
    return value.asText().length() + value.valueStream().mapToLong(Pages::size).sum();
  }
}
