package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;

/** A widget's layout: its box, the other keys of its gridPos, and what it is drawn under. */
final class Layouts {
  private static final String ROW = "row";
  private static final String SECTION = "section";
  private static final int MAX_BYTES = 1_000;
  private static final int MAX_DEPTH = 10;

  /** Fits in a layout even if every character must be escaped. */
  private static final int MAX_SECTION = 150;

  private Layouts() {}

  static ObjectNode inRow(String rowKey) {
    return Json.object().put(ROW, rowKey);
  }

  static ObjectNode inSection(String title) {
    return title.isBlank() ? Json.object() : Json.object().put(SECTION, title);
  }

  /** The title of a row or tab, after those of the sections around it. */
  static String sectionTitle(String outer, JsonNode title) {
    String own = Texts.fitOr(title, MAX_SECTION, "");
    return Texts.fit(outer + (outer.isEmpty() || own.isEmpty() ? "" : " / ") + own, MAX_SECTION);
  }

  static ObjectNode of(Box box, JsonNode gridPos, ObjectNode heading) {
    ObjectNode layout = box.json();
    layout.setAll(otherKeys(gridPos));
    layout.setAll(heading);
    return Json.depth(layout) <= MAX_DEPTH && Json.bytes(layout).length <= MAX_BYTES
        ? layout
        : box.json().setAll(heading);
  }

  static ObjectNode otherKeys(JsonNode layout) {
    return Nodes.without(layout, "x", "y", "w", "h", ROW, SECTION);
  }

  static ObjectNode gridPos(Box box, JsonNode layout) {
    return box.json().setAll(otherKeys(layout));
  }
}
