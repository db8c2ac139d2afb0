package corkboard.documents;

import corkboard.access.Permit;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.Slot;
import corkboard.dashboards.Snapshot;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Reference;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetHeader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Carries over an import what no file can say, so that importing a dashboard's own export loses
 * nothing: which widget an added or promoted panel is, positions at other breakpoints, and library
 * widgets that the export left out because its reader may not see them.
 */
final class BeyondTheFile {
  /** For a widget's key in the file, its key until now. */
  final Map<String, String> predecessors;

  private final Snapshot.Whole dashboard;
  private final LibraryLinker linker;
  private final Function<WidgetContent, String> likeness;

  /** The dashboard's places, by key. */
  private final Map<String, Slot> slots = new LinkedHashMap<>();

  /** The places that the file has not claimed, and could not have named. */
  private final Map<String, Slot> unclaimed;

  /** {@code current} names every library widget that exists, whether or not the caller sees it. */
  BeyondTheFile(
      Snapshot.Whole dashboard,
      Document current,
      LibraryLinker linker,
      DashboardFormat.Draft draft) {
    this.dashboard = dashboard;
    this.linker = linker;
    likeness = draft.likeness();
    predecessors = new HashMap<>(draft.predecessors());
    dashboard.layout().slots().forEach(slot -> slots.put(slot.key(), slot));
    unclaimed = new LinkedHashMap<>(slots);
    predecessors.values().forEach(unclaimed::remove);
    draft.referable().forEach(unclaimed::remove);
    // The place of a library widget that was deleted is not worth keeping.
    current.widgets().stream()
        .filter(widget -> widget.libraryKey() == null && widget.content() == null)
        .forEach(deleted -> unclaimed.remove(deleted.key()));
  }

  /** A widget that has no content in the result stays as it is on the dashboard. */
  Document addedTo(Document file) {
    // One that was placed by hand is claimed when the file has it as a library panel.
    Set<String> linked =
        file.widgets().stream()
            .flatMap(each -> linker.found.idOf(each).stream())
            .collect(Collectors.toSet());
    unclaimed.values().removeIf(slot -> linked.contains(slot.widgetId()));
    matchByContent(file);

    List<DocumentWidget> widgets = new ArrayList<>();
    for (DocumentWidget widget : file.widgets()) {
      Slot earlier = slots.get(predecessors.get(widget.key()));
      DocumentWidget placed =
          earlier == null ? widget : widget.at(widget.layout(), earlier.layouts());
      boolean staysInLibrary = earlier != null && widget.libraryKey() == null && isLibrary(earlier);
      widgets.add(staysInLibrary ? placed.showing(null, null) : placed);
      unclaimed.remove(widget.key());
    }
    List<Slot> order = dashboard.layout().slots();
    for (Slot slot : unclaimed.values()) {
      if (isLibrary(slot) && !linker.found.visible().containsKey(slot.widgetId())) {
        predecessors.put(slot.key(), slot.key());
        widgets.add(
            Math.min(order.indexOf(slot), widgets.size()), DocumentWidget.in(slot, null, null));
      }
    }
    return file.withWidgets(widgets);
  }

  private void matchByContent(Document file) {
    if (unclaimed.isEmpty()) {
      return;
    }
    Map<WidgetHeader, Map<String, Deque<String>>> unmatched = new HashMap<>();
    for (DocumentWidget panel : file.widgets()) {
      WidgetContent content = panel.content();
      if (content != null && panel.libraryKey() == null && !predecessors.containsKey(panel.key())) {
        unmatched
            .computeIfAbsent(content.header(), header -> new HashMap<>())
            .computeIfAbsent(likeness.apply(content), digest -> new ArrayDeque<>())
            .add(panel.key());
      }
    }
    Map<String, Widget> library = libraryWidgetsAmong(unmatched.keySet());
    for (Slot slot : List.copyOf(unclaimed.values())) {
      Widget widget =
          dashboard.widget(slot.widgetId()) instanceof Widget bound
              ? bound
              : library.get(slot.widgetId());
      var sameHeader = widget == null ? null : unmatched.get(widget.content().header());
      Deque<String> alike =
          widget == null || sameHeader == null
              ? null
              : sameHeader.get(likeness.apply(widget.content()));
      if (alike != null && !alike.isEmpty()) {
        predecessors.put(alike.remove(), slot.key());
        unclaimed.remove(slot.key());
      }
    }
  }

  /**
   * Reads the unclaimed ones that have a panel's type and title, unless no export could hold them.
   */
  private Map<String, Widget> libraryWidgetsAmong(Set<WidgetHeader> headers) {
    List<LibraryWidget> alike =
        unclaimed.values().stream()
            .flatMap(slot -> Stream.ofNullable(linker.found.visible().get(slot.widgetId())))
            .map(Permit::subject)
            .filter(widget -> headers.contains(widget.summary().header()))
            .toList();
    long bytes = alike.stream().mapToLong(LibraryWidget::size).sum();
    return bytes > Dashboard.MAX_DOCUMENT_BYTES ? Map.of() : linker.widgets.withConfigs(alike);
  }

  private boolean isLibrary(Slot slot) {
    return dashboard.widget(slot.widgetId()) instanceof Reference;
  }
}
