package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.documents.Document;
import corkboard.documents.DocumentWidget;
import corkboard.json.StoredJson;
import corkboard.widgets.WidgetContent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the widget that each panel of a replacing import was before. Keys alone cannot: where
 * panels share an id or have none, a key depends on the panels before it in the file.
 */
final class PanelMatcher {
  private record Panel(String key, JsonNode id, @Nullable WidgetContent content, Box box) {
    @Nullable String title() {
      return content == null ? null : content.title();
    }
  }

  /** What two panels with one id may have in common, the surest sign first. */
  private static final List<Function<Panel, List<?>>> SIGNS =
      List.of(
          panel -> Arrays.asList(panel.content, panel.box),
          panel -> Arrays.asList(panel.content),
          panel -> Arrays.asList(panel.title(), panel.box),
          panel -> Arrays.asList(panel.title()),
          // With no id either, a panel in another's place is a different panel.
          panel -> List.of(panel.id.isMissingNode() ? panel.key : panel.box));

  /** For each key in the file's document that has one, the key of its widget on the dashboard. */
  static Map<String, String> keys(Document file, Document dashboard) {
    Map<String, String> keys = new HashMap<>();
    Map<JsonNode, List<Panel>> earlier = byId(dashboard);
    byId(file).forEach((id, panels) -> pair(panels, earlier.getOrDefault(id, List.of()), keys));
    Map<String, ObjectNode> shown = LinkedLibraryPanels.of(dashboard).slots();
    for (var linked : LinkedLibraryPanels.of(file).slots().entrySet()) {
      if (shown.containsKey(linked.getKey())) {
        keys.put(Skeleton.keyOf(linked.getValue()), Skeleton.keyOf(shown.get(linked.getKey())));
      }
    }

    Set<String> free = new HashSet<>();
    bound(dashboard).forEach(widget -> free.add(widget.key()));
    keys.values().forEach(free::remove);
    for (DocumentWidget widget : file.widgets()) {
      if (free.contains(widget.key())) {
        keys.putIfAbsent(widget.key(), widget.key());
      }
    }
    return keys;
  }

  private static void pair(List<Panel> panels, List<Panel> earlier, Map<String, String> keys) {
    if (panels.size() == 1 && earlier.size() == 1 && !panels.get(0).id.isMissingNode()) {
      keys.put(panels.get(0).key, earlier.get(0).key);
      return;
    }
    Set<String> taken = new HashSet<>();
    for (Function<Panel, List<?>> sign : SIGNS) {
      Map<List<?>, ArrayDeque<Panel>> candidates =
          earlier.stream()
              .filter(panel -> !taken.contains(panel.key))
              .collect(Collectors.groupingBy(sign, Collectors.toCollection(ArrayDeque::new)));
      for (Panel panel : panels) {
        var alike = keys.containsKey(panel.key) ? null : candidates.get(sign.apply(panel));
        if (alike != null && !alike.isEmpty()) {
          taken.add(alike.element().key);
          keys.put(panel.key, alike.remove().key);
        }
      }
    }
  }

  /** The bound panels of a classic file. A v2 element has a name of its own, which is its key. */
  private static Map<JsonNode, List<Panel>> byId(Document document) {
    StoredJson stored = document.importSource();
    Map<String, JsonNode> ids = new HashMap<>();
    if (stored != null) {
      for (ObjectNode slot : Skeleton.slots(Nodes.without(stored.tree(), Skeleton.ELEMENTS))) {
        ids.put(Skeleton.keyOf(slot), slot.path(Skeleton.ID));
      }
    }
    List<Panel> panels = new ArrayList<>();
    for (DocumentWidget widget : bound(document)) {
      JsonNode id = ids.get(widget.key());
      if (id != null) {
        panels.add(new Panel(widget.key(), id, widget.content(), Box.of(widget.layout())));
      }
    }
    return panels.stream().collect(Collectors.groupingBy(Panel::id));
  }

  private static List<DocumentWidget> bound(Document document) {
    return document.widgets().stream()
        .filter(widget -> widget.content() != null && widget.libraryKey() == null)
        .toList();
  }
}
