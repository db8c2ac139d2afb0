package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.documents.DocumentWidget;
import corkboard.json.Json;
import corkboard.widgets.WidgetContent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Makes each widget of an export a panel, in either schema, and only once. */
final class ExportedWidgets {
  /** Writes a panel that has its own model, as one schema does. */
  interface PanelWriter {
    ObjectNode write(ObjectNode slot, WidgetContent content);
  }

  /** Larger ids are too rare to count from, and the next ones might not fit Grafana's integers. */
  private static final long MAX_COUNTED_ID = 2_000_000_000L;

  final LibraryWriter library;
  private final Map<String, DocumentWidget> unwritten = new LinkedHashMap<>();
  private final Set<Long> usedIds = new HashSet<>();
  private long lastId;

  ExportedWidgets(JsonNode skeleton, List<DocumentWidget> widgets) {
    widgets.forEach(widget -> unwritten.putIfAbsent(widget.key(), widget));
    library = new LibraryWriter(skeleton.path(Skeleton.LIBRARY), unwritten);
  }

  /**
   * A slot's panel, which is its stub for as long as that can stand for the widget. Null if the
   * widget was removed, but its id is not reused, since a query may still name it.
   */
  @Nullable ExportedPanel take(JsonNode slot, PanelWriter writer) {
    reserve(slot.path(Skeleton.ID));
    DocumentWidget widget = unwritten.remove(Skeleton.keyOf(slot));
    if (widget == null) {
      return null;
    }
    WidgetContent content = widget.content();
    if (slot.get(Skeleton.STUB) instanceof ObjectNode stub
        && (content == null || library.link(stub, content))) {
      if (content != null && slot.has(Skeleton.STUB_REPEATS_TITLE)) {
        Nodes.setOrRemove(stub, "title", Nodes.ofText(content.title()));
      }
      return ExportedPanel.of(stub, widget, slot);
    }
    return content == null
        ? null
        : ExportedPanel.of(writer.write(Nodes.object(slot), content), widget, slot);
  }

  /** Once every slot has been taken: the visible widgets that are left, each with an unused id. */
  List<ExportedPanel> added(LongPredicate unavailable, PanelWriter writer) {
    List<ExportedPanel> panels = new ArrayList<>();
    for (DocumentWidget widget : unwritten.values()) {
      if (widget.content() != null) {
        do {
          lastId++;
        } while (usedIds.contains(lastId) || unavailable.test(lastId));
        ObjectNode slot = Json.object().put(Skeleton.ID, (int) lastId);
        panels.add(ExportedPanel.of(writer.write(slot, widget.content()), widget, slot));
      }
    }
    return panels;
  }

  /** Gives a panel the id that it was imported with. */
  void identify(ObjectNode panel, JsonNode slot) {
    if (slot.has(Skeleton.ID)) {
      panel.set("id", slot.path(Skeleton.ID));
    }
    reserve(panel.path("id"));
  }

  private void reserve(JsonNode id) {
    long number = (long) Box.number(id);
    usedIds.add(number);
    if (number <= MAX_COUNTED_ID) {
      lastId = Math.max(lastId, number);
    }
  }
}
