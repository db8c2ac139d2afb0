package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.widgets.WidgetContent;

/** Writes the classic schemas: fills the skeleton's slots with the widgets as they are now. */
record ClassicWriter(JsonNode skeleton, ExportedWidgets widgets) {
  /** From this schemaVersion on, Grafana ignores {@code rows}. */
  private static final int FIRST_GRID_VERSION = 16;

  void write(ObjectNode dashboard) {
    PanelTree flat = panelsOf(skeleton);
    ArrayNode rows = Nodes.array(skeleton.path(Skeleton.ROWS));
    OldRows oldRows = new OldRows(rows, row -> panelsOf(row).panels());
    boolean grafanaReadsRows = Box.size(dashboard.path("schemaVersion"), 0) < FIRST_GRID_VERSION;
    boolean onlyRows =
        skeleton.has(Skeleton.ROWS)
            && skeleton.path(Skeleton.PANELS).isEmpty()
            && !(skeleton.has(Skeleton.PANELS) && rows.isEmpty());
    for (ExportedPanel panel : widgets.added(id -> false, this::panel)) {
      if (grafanaReadsRows && (onlyRows || oldRows.isNamedBy(panel.widget().layout()))) {
        oldRows.add(panel, Sections.NONE);
      } else {
        flat.add(panel);
      }
    }
    ArrayNode panels = flat.regrouped().panels().write();
    if (skeleton.has(Skeleton.PANELS) || !panels.isEmpty()) {
      dashboard.set("panels", panels);
    }
    if (skeleton.has(Skeleton.ROWS)) {
      dashboard.set("rows", oldRows.write());
    }
    widgets.library.write(dashboard);
  }

  private PanelTree panelsOf(JsonNode parent) {
    return new PanelTree(parent, slot -> widgets.take(slot, this::panel));
  }

  private ObjectNode panel(JsonNode slot, WidgetContent content) {
    ObjectNode panel = Nodes.object(content.config().tree());
    OriginalValues.write(slot, "type", Nodes.ofText(content.type()), panel);
    OriginalValues.write(slot, "title", Nodes.ofText(content.title()), panel);
    widgets.identify(panel, slot);
    Nodes.object(slot.path(Skeleton.SIZE)).forEachEntry(panel::putIfAbsent);
    // With its reference, Grafana would show the library's model in place of this edited one.
    return slot.path(Skeleton.STUB).isObject() ? panel.without("libraryPanel") : panel;
  }
}
