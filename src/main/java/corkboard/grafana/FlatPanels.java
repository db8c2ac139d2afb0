package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One array of panels being exported: the top level, or the inside of a collapsed row. */
final class FlatPanels {
  /**
   * Panels that move as one: a single panel, or those released from a row that is open or gone.
   *
   * @param line decides its order among the blocks; released panels take their row's
   * @param start the y at which it belongs
   */
  private record Block(List<ExportedPanel> panels, boolean released, int line, int start) {}

  private final ArrayNode items = Json.array();
  private final List<Block> blocks = new ArrayList<>();

  void keep(JsonNode notAPanel) {
    items.add(notAPanel);
  }

  void add(ExportedPanel panel) {
    items.add(panel.json());
    blocks.add(new Block(List.of(panel), false, panel.box().y(), panel.box().y()));
  }

  /** Takes panels out of a row: they go directly under it, or stay in place if it is gone. */
  void release(FlatPanels nested, @Nullable ExportedPanel row) {
    items.addAll(nested.items);
    List<ExportedPanel> panels = nested.panels();
    if (!panels.isEmpty()) {
      int top = top(panels);
      blocks.add(
          row == null
              ? new Block(panels, true, top - 1, top)
              : new Block(panels, true, row.box().y(), row.box().bottom()));
    }
  }

  List<ExportedPanel> panels() {
    return blocks.stream().flatMap(block -> block.panels.stream()).toList();
  }

  /** The array in the file's order, with positions not yet written. */
  ArrayNode items() {
    return items;
  }

  /** An array of these panels in place of its own, and then of the items that were no panels. */
  ArrayNode withPanels(Stream<ObjectNode> panels) {
    Stream<JsonNode> others = items.valueStream().filter(item -> !item.isObject());
    return Json.array().addAll(Stream.concat(panels, others).toList());
  }

  ArrayNode write() {
    List<ExportedPanel> panels = panels();
    panels.forEach(ExportedPanel::placeAsImportedOrMoved);
    if (blocks.stream().anyMatch(Block::released)) {
      makeRoom();
    } else if (panels.stream().noneMatch(ExportedPanel::moved)) {
      return items;
    } else if (!inShownOrder(panels)) {
      panels.forEach(panel -> panel.place(panel.box()));
    }
    // In a file that Grafana saves, a row's panels also follow it in the array.
    List<ExportedPanel> downwards = Grid.inReadingOrder(panels, ExportedPanel::writtenBox);
    return rowsAbove(panels).equals(rowsAbove(downwards))
        ? items
        : withPanels(downwards.stream().map(ExportedPanel::json));
  }

  /**
   * Grafana closes gaps on load, so stale positions can stay beside a new one for as long as they
   * give the order that the widgets have.
   */
  private static boolean inShownOrder(List<ExportedPanel> panels) {
    return Grid.inReadingOrder(panels, ExportedPanel::writtenBox)
        .equals(Grid.inReadingOrder(panels, ExportedPanel::box));
  }

  /** For each panel's key, that of the last row before it. */
  static Map<String, String> rowsAbove(List<ExportedPanel> panels) {
    Map<String, String> rows = new HashMap<>();
    String row = "";
    for (ExportedPanel panel : panels) {
      rows.put(panel.widget().key(), row);
      row = panel.isRow() ? panel.widget().key() : row;
    }
    return rows;
  }

  /** Pushes down what follows released panels, which would otherwise fall under the next row. */
  private void makeRoom() {
    // Rows can all claim one line, and then only the array says which panels follow which.
    List<Block> downwards = new ArrayList<>(blocks);
    downwards.sort(Comparator.comparingInt(Block::line));
    int shift = 0;
    int floor = 0;
    for (Block block : downwards) {
      shift = Math.max(shift, floor - block.start);
      int lines = shift + block.start - top(block.panels);
      for (ExportedPanel panel : block.panels) {
        Box box = panel.box().down(lines);
        panel.place(box);
        floor = block.released ? Math.max(floor, box.bottom()) : floor;
      }
    }
  }

  private static int top(List<ExportedPanel> panels) {
    return panels.stream().mapToInt(panel -> panel.box().y()).min().orElse(0);
  }
}
