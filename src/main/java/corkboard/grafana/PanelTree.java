package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Flat panels on their way into an export, each under the row that holds it now. Grafana nests the
 * panels of a collapsed row in it, and gives an open row those that lie below it.
 */
final class PanelTree {
  /** A slot with its panel, which is null if it was removed or the file had something else. */
  private static final class Node {
    final JsonNode slot;
    final @Nullable ExportedPanel panel;
    final List<Node> children = new ArrayList<>();

    Node(JsonNode slot, @Nullable ExportedPanel panel) {
      this.slot = slot;
      this.panel = panel;
    }

    /** If an edit has dropped "collapsed" from the config, the row stays as it was imported. */
    boolean isCollapsed() {
      return panel != null
          && panel.isRow()
          && (panel.json().has("collapsed")
              ? panel.json().path("collapsed").booleanValue()
              : slot.has(Skeleton.COLLAPSED));
    }

    boolean wasOpen() {
      return !slot.has(Skeleton.COLLAPSED)
          && (slot.has(Skeleton.PANELS) || slot.has(Skeleton.OPEN));
    }
  }

  private final Node top = new Node(Json.object(), null);
  private final Map<String, Node> rows = new HashMap<>();
  private final Map<Node, Node> parents = new LinkedHashMap<>();

  /** Of the slots in a skeleton, or in one of its old rows. */
  PanelTree(JsonNode holder, Function<JsonNode, @Nullable ExportedPanel> panelOf) {
    read(holder, top, panelOf);
  }

  void add(ExportedPanel panel) {
    adopt(top, new Node(Json.object().put(Skeleton.OPEN, true), panel));
  }

  /** Puts each panel in the row that its layout names, and fills rows that were collapsed since. */
  PanelTree regrouped() {
    List<ExportedPanel> topLevel =
        top.children.stream().map(node -> node.panel).filter(Objects::nonNull).toList();
    var liesUnder = FlatPanels.rowsAbove(Grid.inReadingOrder(topLevel, ExportedPanel::box));
    var layUnder = FlatPanels.rowsAbove(Grid.inReadingOrder(topLevel, ExportedPanel::importedBox));
    for (Map.Entry<Node, Node> parent : parents.entrySet()) {
      Node node = parent.getKey();
      ExportedPanel panel = node.panel;
      if (panel == null || panel.isRow() || node.slot.has(Skeleton.PANELS)) {
        continue;
      }
      JsonNode named = panel.widget().layout().path(WidgetLayouts.ROW);
      Node row = named.isNull() ? top : rows.get(Nodes.text(named));
      Node above = rows.get(liesUnder.get(panel.widget().key()));
      // A panel that was not moved goes with its row, wherever that row is now.
      Node own = panel.moved() ? above : rows.get(layUnder.get(panel.widget().key()));
      if (row == null && own != null && own.wasOpen() && own.isCollapsed()) {
        row = own;
      }
      boolean inPlace = row != null && row.equals(above) && row.wasOpen() && !row.isCollapsed();
      if (row != null && !inPlace && !row.equals(parent.getValue())) {
        parent.getValue().children.remove(node);
        var moved = new ExportedPanel(panel.json(), panel.widget(), panel.slot(), true);
        row.children.add(new Node(node.slot, moved));
      }
    }
    return this;
  }

  FlatPanels panels() {
    return inside(top);
  }

  private void read(
      JsonNode holder, Node parent, Function<JsonNode, @Nullable ExportedPanel> panelOf) {
    for (JsonNode slot : Nodes.array(holder.path(Skeleton.PANELS))) {
      Node node = new Node(slot, slot.has(Skeleton.VERBATIM) ? null : panelOf.apply(slot));
      if (!slot.has(Skeleton.VERBATIM)) {
        read(slot, node, panelOf);
      }
      adopt(parent, node);
    }
  }

  private void adopt(Node parent, Node node) {
    parent.children.add(node);
    parents.put(node, parent);
    String key = Skeleton.keyOf(node.slot);
    if (node.panel != null && node.panel.isRow()) {
      rows.put(node.panel.widget().key(), node);
    } else if (!key.isEmpty() && !node.children.isEmpty()) {
      rows.putIfAbsent(key, node);
    }
  }

  private static FlatPanels inside(Node parent) {
    FlatPanels panels = new FlatPanels();
    for (Node node : parent.children) {
      if (node.slot.has(Skeleton.VERBATIM)) {
        panels.keep(node.slot.path(Skeleton.VERBATIM));
        continue;
      }
      ExportedPanel panel = node.panel;
      if (panel != null) {
        panels.add(panel);
      }
      if (panel == null || !panel.isRow()) {
        // Panels outlive a row that was removed or given another type, as its siblings.
        panels.release(inside(node), null);
      } else if (node.slot.has(Skeleton.PANELS) || !node.children.isEmpty()) {
        ObjectNode row = panel.json();
        if (node.slot.has(Skeleton.COLLAPSED)) {
          row.putIfAbsent("collapsed", row.booleanNode(true));
        }
        if (nests(node)) {
          row.set("panels", inside(node).write());
        } else {
          row.putArray("panels");
          panels.release(inside(node), panel);
        }
      }
    }
    return panels;
  }

  /** Some files nest panels in a row that is not collapsed, and then so does the export. */
  private static boolean nests(Node row) {
    JsonNode imported = row.slot.path(Skeleton.PANELS);
    return row.isCollapsed() || (row.wasOpen() && (row.children.isEmpty() || !imported.isEmpty()));
  }
}
