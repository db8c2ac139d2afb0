package corkboard.history;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.commit.ContentChange;
import corkboard.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads an entry's sentence back into its kind and its parameter, for pages in other languages. */
final class ChangeJson {
  private record Kind(String name, String sentence, Pattern pattern) {}

  private static final List<Kind> KINDS =
      Stream.of(ContentChange.values()).map(ChangeJson::kind).toList();

  private ChangeJson() {}

  static ObjectNode of(String summary) {
    for (Kind kind : KINDS) {
      Matcher found = kind.pattern.matcher(summary);
      if (!found.matches()) {
        continue;
      }
      ObjectNode json = Json.object().put("kind", kind.name);
      if (kind.sentence.contains("{revision}")) {
        return json.put("revision", Long.parseLong(found.group(1)));
      }
      String parameter = kind.sentence.contains("{title}") ? "title" : "format";
      return found.groupCount() == 0 ? json : json.put(parameter, found.group(1));
    }
    return Json.object().put("kind", "other");
  }

  private static Kind kind(ContentChange change) {
    ContentChange named =
        change == ContentChange.VERSION_RESTORED ? ContentChange.RESTORED : change;
    String camelCase =
        Pattern.compile("_(.)")
            .matcher(named.name().toLowerCase(Locale.ROOT))
            .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    String pattern =
        change
            .sentence
            .replace("{title}", "(?:'(.*)'|a widget)")
            .replace("{format}", "a (?:document|(.*) file)")
            .replace("{revision}", "([0-9]{1,10})");
    return new Kind(camelCase, change.sentence, Pattern.compile(pattern, Pattern.DOTALL));
  }
}
