package corkboard.grafana;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads the v2 schema: named {@code elements}, and a {@code layout} that refers to them. */
final class V2Reader {
  private final ImportedWidgets widgets;
  private final Warnings warnings;
  private final LibraryReader library;
  private final Set<String> unplaced = new LinkedHashSet<>();
  private final ObjectNode slots = Json.object();

  V2Reader(ImportedWidgets widgets, LibraryReader library, Warnings warnings) {
    this.library = library;
    this.widgets = widgets;
    this.warnings = warnings;
  }

  void read(ObjectNode settings, ObjectNode skeleton) {
    Nodes.object(settings.path("elements")).forEachEntry(this::admit);
    ImportedWidgets.checkCount(unplaced.size());
    if (settings.path("elements").isObject()) {
      skeleton.set(Skeleton.ELEMENTS, slots);
      settings.remove("elements");
    }
    Nodes.setOrRemove(skeleton, Skeleton.LAYOUT, settings.remove("layout"));

    ArrayNode tops = skeleton.putArray(Skeleton.GRID_TOPS);
    int top = 0;
    List<V2Grid> grids = V2Grid.in(skeleton.path(Skeleton.LAYOUT), this::warnOfLayout);
    Sections sections = V2Grid.sections(grids);
    for (int i = 0; i < grids.size(); i++) {
      tops.add(top);
      top = readGrid(grids.get(i), top, sections.heading(i));
    }
    readUnplaced(top);
  }

  private void admit(String name, JsonNode element) {
    // Every name is set now, so that the slots keep the order of the file.
    slots.set(name, Skeleton.verbatim(element));
    if (element.path("spec").isObject()) {
      unplaced.add(name);
    } else {
      warnings.add(
          "element_without_spec", "The element '{name}' has no spec; the export keeps it.", name);
    }
  }

  /** Returns the grid's bottom. */
  private int readGrid(V2Grid grid, int top, ObjectNode heading) {
    List<Box> boxes = grid.boxes().stream().map(box -> box.down(top)).toList();
    ArrayNode items = grid.items();
    // An element that is shown twice is placed by the first item that names it.
    List<Integer> placing = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      String name = V2Grid.elementOf(items.get(i));
      if (unplaced.remove(name)) {
        placing.add(i);
      } else {
        warnings.add(
            "unknown_layout_item",
            "A layout item names {name}, which is no panel or is placed already; the export keeps it.",
            name == null ? "nothing" : Warnings.quote(name));
      }
    }
    for (int i : Grid.inReadingOrder(placing, boxes::get)) {
      String name = requireNonNull(V2Grid.elementOf(items.get(i)));
      place(name, boxes.get(i), items.get(i).path("spec"), heading);
    }
    return Math.max(top, Grid.bottom(boxes));
  }

  private void readUnplaced(int top) {
    Box usual = Box.requested(Json.object(), "width", "height", false);
    Iterator<Box> boxes = Grid.asGiven(Collections.nCopies(unplaced.size(), usual)).iterator();
    for (String name : unplaced) {
      warnings.add(
          "element_not_placed",
          "The layout has no place for the element '{name}'; its widget is below the others.",
          name);
      place(name, boxes.next().down(top), Json.object(), Json.object());
    }
  }

  /** Makes the widget of an element, whose slot has held it verbatim until now. */
  private void place(String name, Box box, JsonNode position, ObjectNode heading) {
    JsonNode element = slots.path(name).path(Skeleton.VERBATIM);
    JsonNode spec = element.path("spec");
    ObjectNode slot = widgets.slot(keyOf(name), spec, box);
    slots.set(name, slot.set(Skeleton.ELEMENT, Nodes.without(element, "spec")));
    ObjectNode layout = box.json().setAll(heading);
    if (!library.read(spec, slot, layout)) {
      addBound(spec, slot, layout);
    }
    if (!Box.isExact(position, "width", "height")) {
      widgets.warnOfPosition(slot, spec);
    }
  }

  private void addBound(JsonNode spec, ObjectNode slot, ObjectNode layout) {
    if (V2Panels.typeIsKind(spec)) {
      slot.put(V2Panels.TYPE_IS_KIND, true);
    }
    List<String> lacking = V2Panels.lacking(spec, slot);
    if (!lacking.isEmpty()) {
      slot.set(V2Panels.LACKS, Json.array(lacking));
    }
    ObjectNode config = Nodes.without(spec, "title");
    String typeField = V2Panels.typeField(slot);
    if (spec.get("vizConfig") instanceof ObjectNode viz) {
      config.set("vizConfig", Nodes.without(viz, typeField));
    }
    widgets.addBound(slot, spec, spec.path("vizConfig").path(typeField), config, layout);
  }

  private void warnOfLayout(String kind) {
    warnings.add(
        "unknown_layout_kind", "The layout kind '{kind}' is unknown; the export keeps it.", kind);
  }

  private static String keyOf(String name) {
    String slug = Texts.slug(name);
    return !slug.isEmpty() && Character.isLetterOrDigit(slug.charAt(0)) ? slug : "element" + slug;
  }
}
