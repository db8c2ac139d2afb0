package corkboard.grafana;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.values.Digests;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a file's values fit Corkboard's text fields and keys. */
final class Texts {
  private static final Pattern NOT_IN_KEY = Pattern.compile("[^A-Za-z0-9._-]+");

  /** The nearest text within the limit, or null for a value that is nothing like text. */
  static @Nullable String fit(JsonNode value, int maxCharacters) {
    return value.isTextual() || value.isNumber() || value.isBoolean()
        ? fit(value.asText(), maxCharacters)
        : null;
  }

  static String fit(String text, int maxCharacters) {
    StringBuilder fitting = new StringBuilder();
    text.codePoints()
        .limit(maxCharacters)
        .map(point -> Character.getType(point) == Character.SURROGATE ? 0xFFFD : point)
        .forEach(fitting::appendCodePoint);
    return fitting.toString();
  }

  /** As many whole characters as fit in so many bytes of UTF-8. */
  static String fitBytes(String text, int maxBytes) {
    CharBuffer characters = CharBuffer.wrap(text);
    UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(maxBytes), true);
    return text.substring(0, characters.position());
  }

  static String fitOr(JsonNode value, int maxCharacters, String whenBlank) {
    String text = fit(value, maxCharacters);
    return text == null || text.isBlank() ? whenBlank : text;
  }

  /** At most 60 characters that a key may hold. A digest stands for those that it may not. */
  static String slug(String text) {
    String slug = NOT_IN_KEY.matcher(fit(text, 60)).replaceAll("-");
    return slug.equals(text)
        ? slug
        : fit(slug, 50) + "-" + Digests.of(text.getBytes(UTF_8)).substring(0, 8);
  }
}
