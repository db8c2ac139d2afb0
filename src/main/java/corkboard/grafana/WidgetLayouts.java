package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;

/** A widget's layout: its box, the other keys of its gridPos, and what it is drawn under. */
final class WidgetLayouts {
  /** The key of the row widget that holds it; null for one that was taken out of its row. */
  static final String ROW = "row";

  static final String SECTION = "section";

  /** Which of the sections with that title, or with none, counted from 1. */
  static final String SECTION_NUMBER = "sectionNumber";

  private static final int MAX_BYTES = 1_000;
  private static final int MAX_DEPTH = 10;

  /** Fits in a layout even if every character must be escaped. */
  private static final int MAX_SECTION = 150;

  /** The keys with which a layout names its section; none if it does not. */
  static ObjectNode section(JsonNode layout) {
    ObjectNode section = Json.object();
    if (!Nodes.text(layout.path(SECTION)).isEmpty()) {
      section.set(SECTION, layout.path(SECTION));
    }
    if (layout.path(SECTION_NUMBER).isNumber()) {
      section.set(SECTION_NUMBER, layout.path(SECTION_NUMBER));
    }
    return section;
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
    return Nodes.without(layout, "x", "y", "w", "h", ROW, SECTION, SECTION_NUMBER);
  }

  static ObjectNode gridPos(Box box, JsonNode layout) {
    return box.json().setAll(otherKeys(layout));
  }
}
