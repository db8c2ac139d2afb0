package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.documents.DocumentWidget;

/**
 * A widget on its way into an export.
 *
 * @param json a classic panel, or the spec of a v2 element
 * @param slot has only an id if the widget was added
 * @param moved whether its position in the file no longer applies
 */
record ExportedPanel(ObjectNode json, DocumentWidget widget, JsonNode slot, boolean moved) {
  static ExportedPanel of(ObjectNode json, DocumentWidget widget, JsonNode slot) {
    JsonNode placedAt = slot.get(Skeleton.PLACED_AT);
    boolean moved = placedAt == null || !Box.of(widget.layout()).equals(Box.of(placedAt));
    return new ExportedPanel(json, widget, slot, moved);
  }

  Box box() {
    return Box.of(widget.layout());
  }

  Box importedBox() {
    return slot.has(Skeleton.PLACED_AT) ? Box.of(slot.path(Skeleton.PLACED_AT)) : box();
  }

  Box writtenBox() {
    return Box.of(json.path("gridPos"));
  }

  boolean isRow() {
    return ClassicReader.isRow(json);
  }

  void place(Box box) {
    json.set("gridPos", WidgetLayouts.gridPos(box.onGrid(), widget.layout()));
  }

  /** Writes the file's own gridPos until the widget is moved, and then the widget's layout. */
  void placeAsImportedOrMoved() {
    JsonNode shown = OriginalValues.shown(slot, "gridPos");
    if (moved || shown.isMissingNode()) {
      json.set("gridPos", WidgetLayouts.gridPos(moved ? box().onGrid() : box(), widget.layout()));
      return;
    }
    // Grid libraries add keys of their own to every layout they save, which moves nothing.
    OriginalValues.write(slot, "gridPos", shown, json);
    if (json.get("gridPos") instanceof ObjectNode inFile) {
      WidgetLayouts.otherKeys(shown).forEachEntry((name, value) -> inFile.remove(name));
      inFile.setAll(WidgetLayouts.otherKeys(widget.layout()));
    }
  }
}
