package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.documents.Document;

/**
 * A panel on its way into a classic export.
 *
 * @param slot empty for a widget that was added
 */
record ClassicPanel(ObjectNode json, Document.Entry entry, JsonNode slot) {
  Box box() {
    return Box.of(entry.layout());
  }

  boolean moved() {
    return ExportedWidgets.moved(entry, slot);
  }

  void place(Box box) {
    json.set("gridPos", Layouts.gridPos(box, entry.layout()));
  }

  /** The file's own gridPos until the widget is moved, and then the widget's layout. */
  void placeAsImportedOrMoved() {
    JsonNode shown = Originals.shown(slot, "gridPos");
    if (moved() || shown.isMissingNode()) {
      place(box());
      return;
    }
    // Grid libraries add keys of their own to every layout they save, which moves nothing.
    Originals.write(slot, "gridPos", shown, json);
    if (json.get("gridPos") instanceof ObjectNode inFile) {
      Layouts.otherKeys(shown).forEachEntry((name, value) -> inFile.remove(name));
      inFile.setAll(Layouts.otherKeys(entry.layout()));
    }
  }
}
