package corkboard.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.json.Json;
import corkboard.sharing.Principal;
import corkboard.table.Keys;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Where an export has got to.
 *
 * @param entry a directory entry, which is finished when {@code kind} is null
 * @param mark the next part of a dashboard's content, or else the last key that was exported
 */
record ExportPosition(String entry, ExportRecord.@Nullable Kind kind, long counter, String mark) {
  private static final int MAX_KEY_BYTES = 1_000;

  String text() {
    return new String(
        Json.bytes(
            Json.array().add(entry).add(kind == null ? "" : kind.name()).add(counter).add(mark)),
        UTF_8);
  }

  static ExportPosition parse(String text) {
    JsonNode json = Json.read(text.getBytes(UTF_8));
    String kind = json.required(1).asText();
    return new ExportPosition(
        json.required(0).asText(),
        kind.isEmpty() ? null : ExportRecord.Kind.valueOf(kind),
        json.required(2).asLong(),
        json.required(3).asText());
  }

  ExportPosition at(ExportRecord.@Nullable Kind next, long newCounter, String newMark) {
    return new ExportPosition(entry, next, newCounter, newMark);
  }

  ExportPosition finished() {
    return at(null, 0, "");
  }

  static boolean isValid(String text) {
    try {
      ExportPosition position = ExportPosition.parse(text);
      String entry = position.entry();
      boolean fits =
          entry.startsWith(Keys.PERSON)
              ? Principal.isName(Keys.unescape(Keys.lastId(entry)), Principal.MAX_NAME_BYTES)
              : entry.matches("(d|trash)#[0-9A-Z]{26}|w#[0-9A-Z]{26}#([0-9A-Z]{26})?");
      return fits
          && entry.getBytes(UTF_8).length <= MAX_KEY_BYTES
          && position.mark().getBytes(UTF_8).length <= MAX_KEY_BYTES;
    } catch (IllegalArgumentException | UncheckedIOException e) {
      return false;
    }
  }
}
