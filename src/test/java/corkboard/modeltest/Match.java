package corkboard.modeltest;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.modeltest.Operation.Reply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Compares an answer with the model's, and learns the server's id for each new name in it. */
final class Match {
  /** Fields that come from a library widget, which is read apart from the dashboard it is on. */
  static final String READ_APART = "(read apart)";

  /** Marks a library widget that may be shown as unavailable until the index has settled. */
  static final String MAY_COME_LATE = "(may come late)";

  /** Texts that the answer may hold, in a form that the model leaves open. */
  static final String MAY_SHOW = "(may show)";

  /** The value of a field that the answer must leave out. */
  static final String ABSENT = "(absent)";

  /** Every title, config and text in a run holds a word of this form that no other does. */
  private static final Pattern SECRET = Pattern.compile("\\bs\\d+x\\b");

  private final Map<String, String> ids;
  private final boolean overlapping;
  private final boolean settled;
  private final Map<String, String> learnt = new LinkedHashMap<>();

  private Match(World world, boolean overlapping, boolean settled) {
    this.settled = settled;
    this.ids = world.ids;
    this.overlapping = overlapping;
  }

  /** Unless the index is {@code settled}, a list from it may lack items, but never has extra. */
  static boolean exactly(World world, Reply expected, Attempt actual, boolean settled) {
    Match match = new Match(world, false, settled);
    if (!match.reply(expected, actual)
        || !secrets(expected.body()).containsAll(secrets(actual.body()))) {
      return false;
    }
    // A list of widgets cannot tell a copy from its twin; their dashboard can.
    match.learnt.keySet().removeIf(name -> expected.indexed() && !Rights.isBoard(name));
    world.ids.putAll(match.learnt);
    return true;
  }

  /**
   * A read that overlapped writes, which passed through these worlds. It may show only what its
   * caller could see in one of them, and a dashboard with its bound widgets must be from just one.
   */
  static boolean someMoment(List<World> worlds, Attempt actual) {
    boolean whole = false;
    World last = worlds.get(worlds.size() - 1);
    for (World world : worlds) {
      Reply expected = actual.operation().applyTo(world);

      whole |=
          (expected.indexed() || actual.operation().pieced())
              ? expected.status() == actual.status()
              : new Match(last, true, false).reply(expected, actual);
    }
    return whole && visibleIn(worlds, actual.operation()).containsAll(secrets(actual.body()));
  }

  /** The words that a read may show in one or another of these worlds. */
  static Set<String> visibleIn(List<World> worlds, Operation read) {
    return secrets(
        worlds.stream()
            .map(world -> Arrays.asList(read.applyTo(world).body(), libraryOf(world, read.actor())))
            .toList());
  }

  /** A library widget's own grants can outlast the caller's role on the dashboard that shows it. */
  private static List<World.Tile> libraryOf(World world, Actor actor) {
    return world.tiles.keySet().stream()
        .filter(name -> actor != null && new Rights(world, actor).onWidget(name) != Rank.NONE)
        .map(world.tiles::get)
        .filter(World.Tile::library)
        .toList();
  }

  static Set<String> secrets(Object anything) {
    return SECRET
        .matcher(String.valueOf(anything))
        .results()
        .map(found -> found.group())
        .collect(Collectors.toSet());
  }

  private boolean reply(Reply expected, Attempt actual) {
    if (expected.status() != actual.status()) {
      return false;
    }
    if (expected.indexed() && !settled) {
      return among((List<?>) expected.body().get("items"), actual.body().path("items"));
    }
    return expected.body() == null || same(expected.body(), actual.body());
  }

  private boolean same(Object expected, JsonNode actual) {
    if (ABSENT.equals(expected)) {
      return actual.isMissingNode();
    }
    if (expected instanceof Map<?, ?> fields) {
      return (!fields.containsKey("id") || same(fields.get("id"), actual.path("id")))
          && fields.entrySet().stream()
              .allMatch(field -> field((String) field.getKey(), field.getValue(), actual));
    }
    if (expected instanceof List<?> items) {
      return actual.isArray() && items.size() == actual.size() && among(items, actual);
    }
    if (expected instanceof String text && text.contains("@")) {
      int at = text.indexOf('@');
      return actual.asText().startsWith(text.substring(0, at))
          && named(text.substring(at), actual.asText().substring(at));
    }
    if (expected instanceof Integer count && actual.isArray()) {
      return count == actual.size();
    }
    return expected == null
        ? actual.isNull()
        : actual.isValueNode() && expected.toString().equals(actual.asText());
  }

  private boolean field(String name, Object expected, JsonNode object) {
    return switch (name) {
      case MAY_SHOW, MAY_COME_LATE -> true;
      case READ_APART ->
          overlapping
              || same(expected, object)
              || (!settled
                  && ((Map<?, ?>) expected).containsKey(MAY_COME_LATE)
                  && same(Map.of("available", false), object));
      default -> same(expected, object.path(name));
    };
  }

  /** Whether each actual item is a different one of the expected. */
  private boolean among(List<?> expected, JsonNode actual) {
    List<Object> left = new ArrayList<>(expected);
    for (JsonNode item : actual) {
      int found = 0;
      while (found < left.size() && !tentatively(left.get(found), item)) {
        found++;
      }
      if (found == left.size()) {
        return false;
      }
      left.remove(found);
    }
    return true;
  }

  private boolean tentatively(Object expected, JsonNode actual) {
    int known = learnt.size();
    if (same(expected, actual)) {
      return true;
    }
    if (learnt.size() > known) {
      learnt.keySet().stream().skip(known).toList().forEach(learnt::remove);
    }
    return false;
  }

  private boolean named(String name, String id) {
    String known = ids.getOrDefault(name, learnt.get(name));
    if (known != null) {
      return known.equals(id);
    }
    if (id.isEmpty() || ids.containsValue(id) || learnt.containsValue(id)) {
      return false;
    }
    learnt.put(name, id);
    return true;
  }
}
