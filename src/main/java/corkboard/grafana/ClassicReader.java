package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.List;

/** Reads the classic schemas: flat {@code panels} with row panels, and the older {@code rows}. */
record ClassicReader(ImportedWidgets widgets, LibraryReader library, Warnings warnings) {
  void read(ObjectNode settings, ObjectNode skeleton) {
    ArrayNode rows = Nodes.array(settings.path("rows"));
    ImportedWidgets.checkCount(
        count(settings) + rows.valueStream().mapToLong(ClassicReader::count).sum());
    if (settings.get("panels") instanceof ArrayNode panels) {
      List<Box> requested = requested(panels);
      if (Grid.collide(requested)) {
        warnings.add(
            "same_position",
            "Several panels have the same position; in order of id, their widgets are in the file's order.");
      }
      skeleton.set(
          Skeleton.PANELS, slots(panels, Grid.asGiven(requested), 0, Json.object(), false));
      settings.remove("panels");
    }
    if (settings.path("rows").isArray()) {
      ArrayNode skeletonRows = skeleton.putArray(Skeleton.ROWS);
      Sections sections = OldRows.sections(rows);
      int section = 0;
      for (JsonNode row : rows) {
        skeletonRows.add(
            OldRows.hasPanels(row) ? oldRow(row, sections.heading(section++)) : unreadRow(row));
      }
      settings.remove("rows");
    }
    if (!library.notes.isEmpty()) {
      settings.remove("__elements");
    }
  }

  private JsonNode unreadRow(JsonNode row) {
    if (!row.isObject() || !Nodes.absent(row.path("panels"))) {
      warnings.add(
          "row_without_panels", "A row has no array of panels; the export keeps it as it is.");
    }
    return row;
  }

  private JsonNode oldRow(JsonNode row, ObjectNode heading) {
    ArrayNode panels = Nodes.array(row.path("panels"));
    var requested = objects(panels).stream().map(panel -> OldRows.requested(panel, row)).toList();
    ArrayNode slots = slots(panels, Grid.asGiven(requested), widgets.bottom(), heading, true);
    return Nodes.without(row).set(Skeleton.PANELS, slots);
  }

  /** Widgets are made in reading order, while slots keep the order of the file. */
  private ArrayNode slots(
      ArrayNode items, List<Box> boxes, int top, ObjectNode heading, boolean inOldRow) {
    List<JsonNode> panels = objects(items);
    JsonNode[] made = new JsonNode[panels.size()];
    for (int i : Grid.readingOrder(boxes)) {
      made[i] = panel(panels.get(i), boxes.get(i).down(top), heading, inOldRow);
    }
    ArrayNode slots = Json.array();
    int next = 0;
    for (JsonNode item : items) {
      if (item.isObject()) {
        slots.add(made[next++]);
      } else {
        warnings.add(
            "not_a_panel",
            "An item among the panels is not an object; the export keeps it as it is.");
        slots.add(Skeleton.verbatim(item));
      }
    }
    return slots;
  }

  private ObjectNode panel(JsonNode panel, Box box, ObjectNode heading, boolean inOldRow) {
    ObjectNode slot = widgets.slot(keyOf(panel), panel, box);
    String key = Skeleton.keyOf(slot);
    JsonNode gridPos = panel.path("gridPos");
    ObjectNode layout = WidgetLayouts.of(box, gridPos, heading);
    OriginalValues.keep(slot, "gridPos", panel.get("gridPos"), WidgetLayouts.gridPos(box, layout));
    if (inOldRow) {
      slot.set(Skeleton.SIZE, Nodes.without(panel).retain("span", "height"));
    } else if (!Box.isExact(gridPos, "w", "h")) {
      widgets.warnOfPosition(slot, panel);
    }

    boolean row = isRow(panel);
    if (!row && library.read(panel, slot, layout)) {
      return slot;
    }
    if (library.has(LibraryReader.uidOf(panel))) {
      slot.put(Skeleton.LIBRARY_UID, LibraryReader.uidOf(panel));
    }
    boolean collapsed = panel.path("collapsed").booleanValue();
    ObjectNode config = Nodes.without(panel, "type", "title", "gridPos");
    JsonNode nested = row && panel.path("panels").isArray() ? config.remove("panels") : null;
    if (row && nested == null && !collapsed) {
      slot.put(Skeleton.OPEN, true);
    }
    widgets.addBound(slot, panel, panel.path("type"), config, layout);
    if (nested instanceof ArrayNode panels) {
      if (collapsed) {
        slot.put(Skeleton.COLLAPSED, true);
      }
      List<Box> boxes = Grid.compacted(requested(panels));
      ObjectNode inRow = Json.object().put(WidgetLayouts.ROW, key);
      slot.set(Skeleton.PANELS, slots(panels, boxes, box.bottom(), inRow, false));
    } else if (!Nodes.absent(config.path("panels")) && !config.path("panels").isEmpty()) {
      warnings.add(
          "nested_panels",
          "The panels inside {widgetKey} are not a row's array; they stay in its config.",
          key);
    }
    return slot;
  }

  private static String keyOf(JsonNode panel) {
    String id = Texts.fitOr(panel.path("id"), 200, "");
    return id.isEmpty() ? "panel." + ImportedWidgets.slugOf(panel) : "panel-" + Texts.slug(id);
  }

  private static List<Box> requested(ArrayNode panels) {
    return objects(panels).stream()
        .map(panel -> Box.requested(panel.path("gridPos"), "w", "h", isRow(panel)))
        .toList();
  }

  private static long count(JsonNode parent) {
    return objects(Nodes.array(parent.path("panels"))).stream()
        .mapToLong(panel -> 1 + (isRow(panel) ? count(panel) : 0))
        .sum();
  }

  private static List<JsonNode> objects(ArrayNode items) {
    return items.valueStream().filter(JsonNode::isObject).toList();
  }

  static boolean isRow(JsonNode panel) {
    return Nodes.text(panel.path("type")).equals("row");
  }
}
