package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The old schema's rows. Grafana lays them out on load from each panel's order, span and height,
 * and overwrites any gridPos, so a move has to be said in those terms.
 */
final class OldRows {
  private static final int SPANS = 12;
  private static final int COLUMNS_PER_SPAN = Box.COLUMNS / SPANS;
  private static final int DEFAULT_SPAN = 4;
  private static final int DEFAULT_PIXELS = 250;
  private static final int MIN_PIXELS = 90;

  private record Row(ObjectNode json, FlatPanels imported) {}

  private final ArrayNode json;
  private final List<Row> rows = new ArrayList<>();
  private final Sections sections;

  OldRows(ArrayNode skeletonRows, Function<JsonNode, FlatPanels> panelsOf) {
    json = skeletonRows;
    sections = sections(skeletonRows);
    for (JsonNode row : skeletonRows) {
      if (hasPanels(row)) {
        row.path(Skeleton.PANELS).forEach(slot -> sections.imported(slot, rows.size()));
        FlatPanels imported = panelsOf.apply(row);
        imported.panels().forEach(panel -> add(panel, rows.size()));
        rows.add(new Row(Nodes.object(row), imported));
      }
    }
  }

  /** Works on a file's rows and on its skeleton's, and gives the same for both. */
  static Sections sections(ArrayNode rows) {
    Stream<JsonNode> titles =
        rows.valueStream().filter(OldRows::hasPanels).map(row -> row.path("title"));
    return new Sections(titles.map(title -> WidgetLayouts.sectionTitle("", title)).toList());
  }

  static boolean hasPanels(JsonNode row) {
    return row.path("panels").isArray();
  }

  /** The size that Grafana gives a panel of this row. */
  static Box requested(JsonNode panel, JsonNode row) {
    double span = Box.number(panel.path("span"));
    int spans = span > 0 ? (int) Math.max(1, Math.min(SPANS, span)) : DEFAULT_SPAN;
    int pixels = Box.size(panel.path("height"), Box.size(row.path("height"), DEFAULT_PIXELS));
    return new Box(
        Box.UNSET, Box.UNSET, spans * COLUMNS_PER_SPAN, Box.linesOf(Math.max(MIN_PIXELS, pixels)));
  }

  boolean isNamedBy(JsonNode layout) {
    return !sections.named(layout).isEmpty();
  }

  void add(ExportedPanel panel, int home) {
    // The gridPos of a moved panel keeps what spans cannot say.
    panel.placeAsImportedOrMoved();
    sections.add(panel.json(), panel, home);
  }

  ArrayNode write() {
    List<List<Sections.Member>> assigned = sections.assign();
    if (rows.size() < assigned.size()) {
      rows.add(new Row(json.addObject().put("height", DEFAULT_PIXELS + "px"), new FlatPanels()));
    }
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      List<Sections.Member> members = assigned.get(i);
      List<Sections.Member> moved = members.stream().filter(Sections.Member::moved).toList();
      moved.forEach(member -> resize(member.json(), member.box(), row.json));
      boolean untouched = moved.isEmpty() && members.size() == row.imported.panels().size();
      Stream<ObjectNode> panels = members.stream().map(Sections.Member::json);
      row.json.set("panels", untouched ? row.imported.items() : row.imported.withPanels(panels));
    }
    return json;
  }

  private static void resize(ObjectNode panel, Box box, JsonNode row) {
    Box onLoad = requested(panel, row);
    if (onLoad.w() != box.w() || !panel.has("span")) {
      panel.put("span", Math.min(SPANS, Math.max(1, box.w() / COLUMNS_PER_SPAN)));
    }
    if (onLoad.h() != box.h()) {
      panel.put("height", box.pixelsHigh() + "px");
    }
  }
}
