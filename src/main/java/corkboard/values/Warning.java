package corkboard.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something that a request which succeeded has to say: a message for people, and a stable code with
 * parameters, from which a page can write it in any language.
 */
public record Warning(ObjectNode details) {
  private static final Pattern PLACEHOLDER = Pattern.compile("('?)\\{(\\w+)}\\1");

  /** The values fill the template's {name}s in order. One in quotes is cut short if it is long. */
  public static Warning of(String code, String template, Object... values) {
    ObjectNode details = Json.object().put("code", code);
    Iterator<Object> left = List.of(values).iterator();
    String message =
        PLACEHOLDER
            .matcher(template)
            .replaceAll(
                found -> {
                  Object value = left.next();
                  String text =
                      found.group(1).isEmpty()
                          ? value.toString()
                          : Refusal.shorten(value.toString());
                  details.set(
                      found.group(2),
                      value instanceof Integer number
                          ? details.numberNode(number)
                          : details.textNode(text));
                  return Matcher.quoteReplacement(found.group(1) + text + found.group(1));
                });
    return new Warning(details.put("message", message));
  }

  /** Reads what {@link #toJson} wrote. */
  public static List<Warning> fromText(String json) {
    return Json.read(json.getBytes(UTF_8))
        .valueStream()
        .map(each -> new Warning((ObjectNode) each))
        .toList();
  }

  public String message() {
    return details.path("message").asText();
  }

  public static ObjectNode addTo(ObjectNode json, List<Warning> warnings) {
    json.set("warnings", Json.array(warnings.stream().map(Warning::message).toList()));
    return json.set("warningDetails", toJson(warnings));
  }

  public static ArrayNode toJson(List<Warning> warnings) {
    return Json.array().addAll(warnings.stream().map(Warning::details).toList());
  }
}
