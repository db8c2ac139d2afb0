package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.widgets.WidgetContent;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes the v2 schema: fills the elements' slots, and carries the widgets' moves into the layout.
 */
final class V2Writer {
  private final ObjectNode skeleton;
  private final ExportedWidgets widgets;
  private final JsonNode slots;
  private final List<V2Grid> grids;
  private final boolean typeIsKind;
  private final ObjectNode elements = Json.object();
  private final Map<String, ExportedPanel> unplaced = new LinkedHashMap<>();

  /** Layout items whose panel was removed, or has gone to another grid. */
  private final Set<JsonNode> leaving = Collections.newSetFromMap(new IdentityHashMap<>());

  V2Writer(ObjectNode skeleton, ExportedWidgets widgets) {
    this.skeleton = skeleton;
    this.widgets = widgets;
    slots = skeleton.path(Skeleton.ELEMENTS);
    grids = V2Grid.in(skeleton.path(Skeleton.LAYOUT), kind -> {});
    typeIsKind =
        Nodes.text(skeleton.path(Skeleton.RESOURCE).path("apiVersion")).endsWith("/v2alpha1")
            || slots.valueStream().anyMatch(slot -> slot.has(V2Panels.TYPE_IS_KIND));
  }

  void write(ObjectNode dashboard) {
    slots.forEachEntry(this::fill);
    Set<String> names = new HashSet<>();
    slots.fieldNames().forEachRemaining(names::add);
    grids.forEach(grid -> grid.items().forEach(item -> names.add(V2Grid.elementOf(item))));
    widgets
        .added(id -> names.contains("panel-" + id), this::newSpec)
        .forEach(panel -> add("panel-" + panel.slot().path(Skeleton.ID).asInt(), panel));
    if (skeleton.has(Skeleton.ELEMENTS) || !elements.isEmpty()) {
      dashboard.set("elements", elements);
    }
    updateLayout();
    Nodes.setOrRemove(dashboard, "layout", skeleton.get(Skeleton.LAYOUT));
  }

  private void fill(String name, JsonNode slot) {
    if (slot.has(Skeleton.VERBATIM)) {
      elements.set(name, slot.path(Skeleton.VERBATIM));
      return;
    }
    // The v2 schema has no place for a library panel's model, so one that differs is a new panel.
    ExportedPanel panel =
        widgets.take(slot, slot.path(Skeleton.STUB).isObject() ? this::newSpec : this::editedSpec);
    if (panel != null) {
      add(name, panel);
    }
  }

  private void add(String name, ExportedPanel panel) {
    elements.set(
        name, Nodes.without(panel.slot().path(Skeleton.ELEMENT)).set("spec", panel.json()));
    unplaced.put(name, panel);
  }

  private ObjectNode editedSpec(ObjectNode slot, WidgetContent content) {
    return spec(slot, content, Nodes.object(content.config().tree()));
  }

  private ObjectNode newSpec(ObjectNode slot, WidgetContent content) {
    slot.retain(Skeleton.ID, Skeleton.PLACED_AT).putObject(Skeleton.ELEMENT).put("kind", "Panel");
    if (typeIsKind) {
      slot.put(V2Panels.TYPE_IS_KIND, true);
    }
    return spec(slot, content, V2Panels.specOf(Nodes.object(content.config().tree())));
  }

  private ObjectNode spec(ObjectNode slot, WidgetContent content, ObjectNode spec) {
    widgets.identify(spec, slot);
    OriginalValues.write(slot, "title", Nodes.ofText(content.title()), spec);
    JsonNode type = OriginalValues.exported(slot, "type", Nodes.ofText(content.type()));
    if (type != null) {
      Nodes.child(spec, "vizConfig").set(V2Panels.typeField(slot), type);
    }
    ObjectNode element = Nodes.object(slot.path(Skeleton.ELEMENT));
    if (Nodes.text(element.path("kind")).equals("LibraryPanel")
        && OriginalValues.replaced(slot, "type", Nodes.ofText(content.type()))) {
      // A reference has no type of its own, so one that was given a type is a panel now.
      element.put("kind", "Panel");
      spec.remove("libraryPanel");
      slot.remove(V2Panels.LACKS);
    }
    return V2Panels.complete(spec, slot);
  }

  /** A grid in which nothing has moved keeps its positions as they were. */
  private void updateLayout() {
    List<List<Sections.Member>> assigned = itemsByGrid();
    if (grids.size() < assigned.size()) {
      grids.add(V2Grid.appendTo(skeleton));
    }
    for (int i = 0; i < grids.size(); i++) {
      if (assigned.get(i).stream().anyMatch(Sections.Member::moved)) {
        position(i, assigned.get(i));
      }
    }
    grids.forEach(grid -> grid.items().removeIf(leaving::contains));
  }

  private List<List<Sections.Member>> itemsByGrid() {
    Sections sections = V2Grid.sections(grids);
    for (int i = 0; i < grids.size(); i++) {
      for (JsonNode item : grids.get(i).items()) {
        String name = V2Grid.elementOf(item);
        if (name == null || !slots.has(name)) {
          continue;
        }
        sections.imported(slots.path(name), i);
        ExportedPanel panel = unplaced.remove(name);
        if (panel != null) {
          sections.add(Nodes.object(item), panel, i);
        } else if (!elements.has(name)) {
          leaving.add(item);
        }
      }
    }
    // An element that the file did not show stays so until it is moved.
    unplaced.forEach(
        (name, panel) -> {
          if (panel.moved() || !WidgetLayouts.section(panel.widget().layout()).isEmpty()) {
            sections.add(V2Grid.newItem(name), panel, Sections.NONE);
          }
        });
    return sections.assign();
  }

  private void position(int index, List<Sections.Member> members) {
    V2Grid grid = grids.get(index).withPositions();
    int importedTop = Math.max(0, Box.coordinate(skeleton.path(Skeleton.GRID_TOPS).path(index)));
    int top = Math.min(importedTop, members.get(0).box().y());
    for (Sections.Member member : members) {
      ObjectNode item = member.json();
      if (member.home() != index) {
        leaving.add(item);
        item = grid.items().addObject().setAll(item.deepCopy());
      }
      V2Grid.place(item, member.box().down(-top).onGrid());
    }
  }
}
