package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.values.Refusal;
import corkboard.values.Warning;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an import did not understand, kept short whatever the file holds. */
final class Warnings {
  private static final int MAX_LISTED = 50;
  private static final int MAX_NAMES = 10;

  private final Set<Warning> listed = new LinkedHashSet<>();
  private int unlisted;

  /** See {@link Warning#of}. A file's own text must go between quotes, which keeps it short. */
  void add(String code, String template, Object... values) {
    Warning warning =
        Warning.of(
            code,
            template,
            Stream.of(values)
                .map(value -> value instanceof String text ? Texts.fit(text, text.length()) : value)
                .toArray());
    if (listed.size() < MAX_LISTED) {
      listed.add(warning);
    } else if (!listed.contains(warning)) {
      unlisted++;
    }
  }

  /** Warns, and returns true, if there is a value that a text field cannot hold as it is. */
  boolean addIfUnfit(JsonNode value, String field, String owner, int maxCharacters) {
    if (Nodes.absent(value) || value.equals(Nodes.ofText(Texts.fit(value, maxCharacters)))) {
      return false;
    }
    add(
        "text_unfit",
        "The {field} of {owner} is not text of at most {limit} characters; the export keeps the original.",
        field,
        owner,
        maxCharacters);
    return true;
  }

  List<Warning> list() {
    List<Warning> all = new ArrayList<>(listed);
    if (unlisted > 0) {
      all.add(Warning.of("more_warnings", "{count} more warnings are not listed.", unlisted));
    }
    return List.copyOf(all);
  }

  /** The first ten names, and how many more there are. */
  static String quote(List<String> names) {
    return names.stream().limit(MAX_NAMES).map(Warnings::quote).collect(Collectors.joining(", "))
        + (names.size() > MAX_NAMES ? " and " + (names.size() - MAX_NAMES) + " more" : "");
  }

  static String quote(String text) {
    return Refusal.quote(Texts.fit(text, 100));
  }
}
