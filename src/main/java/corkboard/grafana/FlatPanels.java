package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One array of panels being exported: the top level, or the inside of a collapsed row. */
final class FlatPanels {
  /** Panels that move as one: a single panel, or those released from a row that is gone. */
  private record Block(List<ClassicPanel> panels, boolean released) {
    int top() {
      return panels.stream().mapToInt(panel -> panel.box().y()).min().orElse(0);
    }
  }

  private final ArrayNode items = Json.array();
  private final List<Block> blocks = new ArrayList<>();

  void keep(JsonNode notAPanel) {
    items.add(notAPanel);
  }

  void add(ClassicPanel panel) {
    items.add(panel.json());
    blocks.add(new Block(List.of(panel), false));
  }

  void release(FlatPanels nested) {
    items.addAll(nested.items);
    if (!nested.blocks.isEmpty()) {
      blocks.add(new Block(nested.panels(), true));
    }
  }

  List<ClassicPanel> panels() {
    return blocks.stream().flatMap(block -> block.panels.stream()).toList();
  }

  /** The array in the file's order, with positions not yet written. */
  ArrayNode items() {
    return items;
  }

  ArrayNode write() {
    List<ClassicPanel> panels = panels();
    panels.forEach(ClassicPanel::placeAsImportedOrMoved);
    if (blocks.stream().anyMatch(Block::released)) {
      makeRoom();
    } else if (panels.stream().anyMatch(ClassicPanel::moved) && !inShownOrder(panels)) {
      panels.forEach(panel -> panel.place(panel.box()));
    }
    return items;
  }

  /**
   * Grafana closes gaps on load, so stale positions can stay beside a new one for as long as they
   * give the order that the widgets have.
   */
  private static boolean inShownOrder(List<ClassicPanel> panels) {
    List<Box> written = panels.stream().map(panel -> Box.of(panel.json().path("gridPos"))).toList();
    return Grid.readingOrder(written)
        .equals(Grid.readingOrder(panels.stream().map(ClassicPanel::box).toList()));
  }

  /** Pushes down what follows released panels, which would otherwise fall under the next row. */
  private void makeRoom() {
    List<Block> downwards = new ArrayList<>(blocks);
    downwards.sort(Comparator.comparingInt(Block::top).thenComparing(block -> !block.released));
    int shift = 0;
    int floor = 0;
    for (Block block : downwards) {
      shift = Math.max(shift, floor - block.top());
      for (ClassicPanel panel : block.panels) {
        Box box = panel.box().down(shift);
        panel.place(box);
        floor = block.released ? Math.max(floor, box.bottom()) : floor;
      }
    }
  }
}
