package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A leaf of a v2 layout: a grid or auto-grid, with the title of any rows and tabs around it. */
record V2Grid(ObjectNode layout, String title) {
  private static final String GRID = "GridLayout";
  private static final String AUTO_GRID = "AutoGridLayout";

  /** The grids in reading order. A layout of another kind is reported and passed over. */
  static List<V2Grid> in(JsonNode layout, Consumer<String> unknownKind) {
    List<V2Grid> grids = new ArrayList<>();
    collect(layout, "", grids, unknownKind);
    return grids;
  }

  static Sections sections(List<V2Grid> grids) {
    return new Sections(grids.stream().map(V2Grid::title).toList());
  }

  /** Gives a grid to a skeleton with none. A layout that holds something goes in a row above it. */
  static V2Grid appendTo(ObjectNode skeleton) {
    ObjectNode grid = Json.object().put("kind", GRID);
    JsonNode old = skeleton.path(Skeleton.LAYOUT);
    if (old.path("spec").valueStream().allMatch(JsonNode::isEmpty)) {
      skeleton.set(Skeleton.LAYOUT, grid);
    } else {
      ObjectNode both = skeleton.putObject(Skeleton.LAYOUT).put("kind", "RowsLayout");
      for (JsonNode part : List.of(old, grid)) {
        ObjectNode row = both.withArray("/spec/rows").addObject().put("kind", "RowsLayoutRow");
        row.putObject("spec").put("title", "").put("hideHeader", true).set("layout", part);
      }
    }
    return new V2Grid(grid, "");
  }

  static ObjectNode newItem(String element) {
    ObjectNode item = Json.object();
    item.withObject("/spec/element").put("kind", "ElementReference").put("name", element);
    return item;
  }

  static void place(ObjectNode item, Box box) {
    Nodes.child(item.put("kind", "GridLayoutItem"), "spec")
        .put("x", box.x())
        .put("y", box.y())
        .put("width", box.w())
        .put("height", box.h());
  }

  /** The name of the element that an item shows, or null if it names none. */
  static @Nullable String elementOf(JsonNode item) {
    return item.at("/spec/element/name").textValue();
  }

  ArrayNode items() {
    return Nodes.array(layout.at("/spec/items"));
  }

  /** A place for each item, counted from the grid's own top. */
  List<Box> boxes() {
    if (isAuto()) {
      return Grid.asGiven(Collections.nCopies(items().size(), cell(layout.path("spec"))));
    }
    Stream<JsonNode> specs = items().valueStream().map(item -> item.path("spec"));
    return Grid.asGiven(specs.map(spec -> Box.requested(spec, "width", "height", false)).toList());
  }

  /** Readies it for a move. An auto-grid becomes a grid, with every item where it was shown. */
  V2Grid withPositions() {
    ArrayNode items = items();
    if (isAuto()) {
      Iterator<Box> boxes = boxes().iterator();
      items.forEach(item -> place(Nodes.object(item), boxes.next()));
      layout.put("kind", GRID).putObject("spec");
    }
    Nodes.child(layout, "spec").set("items", items);
    return this;
  }

  private boolean isAuto() {
    return Nodes.text(layout.path("kind")).equals(AUTO_GRID);
  }

  private static Box cell(JsonNode spec) {
    int pixels =
        switch (Nodes.text(spec.path("rowHeightMode"))) {
          case "short" -> 168;
          case "tall" -> 512;
          case "custom" -> Box.size(spec.path("rowHeight"), 320);
          default -> 320;
        };
    int columns = Math.min(Box.COLUMNS, Box.size(spec.path("maxColumnCount"), 3));
    // Fewer items than columns stretch to fill the line.
    columns = Math.max(1, Math.min(columns, spec.path("items").size()));
    return new Box(Box.UNSET, Box.UNSET, Box.COLUMNS / columns, Box.linesOf(pixels));
  }

  private static void collect(
      JsonNode layout, String title, List<V2Grid> grids, Consumer<String> unknownKind) {
    String kind = Nodes.text(layout.path("kind"));
    switch (kind) {
      case GRID, AUTO_GRID -> grids.add(new V2Grid(Nodes.object(layout), title));
      case "RowsLayout", "TabsLayout" -> {
        String parts = kind.equals("RowsLayout") ? "/spec/rows" : "/spec/tabs";
        for (JsonNode part : Nodes.array(layout.at(parts))) {
          String inner = WidgetLayouts.sectionTitle(title, part.at("/spec/title"));
          collect(part.at("/spec/layout"), inner, grids, unknownKind);
        }
      }
      default -> {
        if (!Nodes.absent(layout)) {
          unknownKind.accept(kind);
        }
      }
    }
  }
}
