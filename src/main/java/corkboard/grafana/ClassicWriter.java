package corkboard.grafana;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.documents.Document;
import corkboard.json.Json;
import corkboard.widgets.WidgetContent;
import org.jspecify.annotations.Nullable;

/** Writes the classic schemas: fills the skeleton's slots with the widgets as they are now. */
final class ClassicWriter {
  /** From this schemaVersion on, Grafana ignores {@code rows}. */
  private static final int FIRST_GRID_VERSION = 16;

  private final JsonNode skeleton;
  private final ExportedWidgets widgets;
  private final LibraryWriter library;

  ClassicWriter(JsonNode skeleton, ExportedWidgets widgets) {
    this.skeleton = skeleton;
    this.widgets = widgets;
    this.library = new LibraryWriter(skeleton.path(Skeleton.LIBRARY), widgets);
  }

  void write(ObjectNode dashboard) {
    FlatPanels flat = fill(skeleton.path(Skeleton.PANELS));
    ArrayNode rows = Nodes.array(skeleton.path(Skeleton.ROWS));
    OldRows oldRows = new OldRows(rows, this::fill);
    boolean addToRows =
        skeleton.has(Skeleton.ROWS)
            && skeleton.path(Skeleton.PANELS).isEmpty()
            && !(skeleton.has(Skeleton.PANELS) && rows.isEmpty())
            && Box.size(dashboard.path("schemaVersion"), 0) < FIRST_GRID_VERSION;
    for (Document.Entry entry : widgets.added()) {
      ObjectNode slot = Json.object().put(Skeleton.ID, widgets.freshId());
      ClassicPanel panel =
          new ClassicPanel(json(slot, requireNonNull(entry.content())), entry, slot);
      if (addToRows) {
        oldRows.add(panel);
      } else {
        flat.add(panel);
      }
    }
    ArrayNode panels = flat.write();
    if (skeleton.has(Skeleton.PANELS) || !panels.isEmpty()) {
      dashboard.set("panels", panels);
    }
    if (skeleton.has(Skeleton.ROWS)) {
      dashboard.set("rows", oldRows.write());
    }
    library.write(dashboard);
  }

  private FlatPanels fill(JsonNode slots) {
    FlatPanels panels = new FlatPanels();
    for (JsonNode slot : Nodes.array(slots)) {
      if (slot.has(Skeleton.VERBATIM)) {
        panels.keep(slot.path(Skeleton.VERBATIM));
        continue;
      }
      ClassicPanel panel = panel(slot);
      if (panel != null) {
        panels.add(panel);
      }
      if (slot.has(Skeleton.PANELS)) {
        nest(fill(slot.path(Skeleton.PANELS)), panel, panels);
      }
    }
    return panels;
  }

  /** Panels outlive a row that was removed, opened or given another type, as its siblings. */
  private static void nest(FlatPanels nested, @Nullable ClassicPanel row, FlatPanels siblings) {
    if (row == null || !Nodes.text(row.json().path("type")).equals("row")) {
      siblings.release(nested);
      return;
    }
    ObjectNode json = row.json();
    if (row.slot().has(Skeleton.COLLAPSED)) {
      json.putIfAbsent("collapsed", json.booleanNode(true));
      if (!json.path("collapsed").booleanValue()) {
        json.putArray("panels");
        siblings.release(nested);
        return;
      }
    }
    json.set("panels", nested.write());
  }

  private @Nullable ClassicPanel panel(JsonNode slot) {
    Document.Entry entry = widgets.take(slot);
    if (entry == null) {
      return null;
    }
    WidgetContent content = entry.content();
    if (slot.get(Skeleton.STUB) instanceof ObjectNode stub) {
      if (content == null) {
        return new ClassicPanel(stub, entry, slot);
      }
      if (library.link(stub, content)) {
        if (slot.has(Skeleton.STUB_REPEATS_TITLE)) {
          Nodes.setOrRemove(stub, "title", Nodes.ofText(content.title()));
        }
        return new ClassicPanel(stub, entry, slot);
      }
      ObjectNode unlinked = json(slot, content);
      unlinked.remove("libraryPanel");
      return new ClassicPanel(unlinked, entry, slot);
    }
    return content == null ? null : new ClassicPanel(json(slot, content), entry, slot);
  }

  private ObjectNode json(JsonNode slot, WidgetContent content) {
    ObjectNode panel = Nodes.object(content.config().tree());
    Originals.write(slot, "type", Nodes.ofText(content.type()), panel);
    Originals.write(slot, "title", Nodes.ofText(content.title()), panel);
    widgets.identify(panel, slot);
    Nodes.object(slot.path(Skeleton.SIZE)).forEachEntry(panel::putIfAbsent);
    return panel;
  }
}
