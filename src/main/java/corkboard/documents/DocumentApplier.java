package corkboard.documents;

import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.commit.UniqueNameStore;
import corkboard.dashboards.DashboardChange;
import corkboard.dashboards.DashboardStore;
import corkboard.dashboards.Layout;
import corkboard.dashboards.Slot;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.WholeDashboardChange;
import corkboard.dashboards.WidgetAccess;
import corkboard.documents.DashboardFormat.ImportedFile;
import corkboard.json.StoredJson;
import corkboard.runtime.Conflict;
import corkboard.values.ExpectedVersion;
import corkboard.values.Refusal;
import corkboard.values.Version;
import corkboard.values.Warning;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a dashboard equal to a document, keeping the ids of the widgets that stay. */
public record DocumentApplier(
    WidgetStore widgets,
    WidgetAccess access,
    DashboardStore dashboards,
    UniqueNameStore names,
    DashboardFormat format) {
  /** The version covers the library widgets that the caller can see, as the change leaves them. */
  record Applied(
      SavedFrom from,
      @Nullable Version libraryVersion,
      List<Warning> warnings,
      LibraryLinker library,
      List<Difference> conflicts) {}

  /** In a client's document, a key always names the same widget. */
  Applied applyDocument(WholeDashboardChange change, Document sent, ExpectedVersion expected) {
    Snapshot.Whole before = change.before();
    Document document = format.unredact(sent.acceptedBy(change.types()), before.importSource());
    SavedFrom from = SavedFrom.DOCUMENT;
    LibraryLinker linker = linker(change, document, expected, from);
    Layout layout =
        placeWidgets(
            change, document, key -> key, widget -> Optional.of(linker.link(widget)), from);

    boolean sameImport =
        before.importSource() != null && before.importSource().equals(document.importSource());
    Layout completed = sameImport ? format.completeDocument(before.layout(), layout) : layout;
    change.replaceContent(
        document.header(), document.settings(), completed, document.importSource());
    return new Applied(from, linker.finish(layout, document), List.of(), linker, List.of());
  }

  Applied applyFile(
      WholeDashboardChange change,
      ImportedFile file,
      String importer,
      ExpectedVersion expected,
      Documents.LibraryPanels choice) {
    Snapshot.Whole before = change.before();
    Document current = unredactedDocument(before);
    DashboardFormat.Draft draft = file.draftOver(current, importer);
    Document document = draft.document().acceptedBy(change.types());
    SavedFrom from = new SavedFrom(format.name(), false);
    LibraryLinker linker = linker(change, document, expected, from);
    // If a widget that was shown has just been deleted, the import must not make a new one under
    // its key, which may be that of another importer.
    Set<String> shown =
        current.widgets().stream()
            .map(DocumentWidget::libraryKey)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    if (document.widgets().stream()
        .anyMatch(
            widget -> shown.contains(widget.libraryKey()) && linker.found.idOf(widget).isEmpty())) {
      throw new Conflict("a library widget that was shown");
    }
    List<Warning> warnings = new ArrayList<>(draft.warnings());
    Function<String, Optional<String>> titleOf =
        id ->
            access
                .policy()
                .findDashboard(change.actor(), Role.VIEWER, dashboards.headOnly(id))
                .map(other -> other.subject().header().title());
    PanelLinker panels = new PanelLinker(linker, change, choice, titleOf, warnings);
    BeyondTheFile beyond = new BeyondTheFile(before, current, linker, draft);
    Layout layout =
        placeWidgets(
            change, beyond.addedTo(document), beyond.predecessors::get, panels::link, from);

    // Importing a dashboard's own export is no change, though the file gives another import source.
    StoredJson stored = before.importSource();
    change.replaceContent(document.header(), document.settings(), layout, stored);
    if (stored == null
        || change.changesContent()
        || (!stored.equals(document.importSource())
            && !format.writesTheSameWith(document, stored))) {
      change.replaceContent(
          document.header(), document.settings(), layout, document.importSource());
    }
    return new Applied(from, linker.finish(layout, document), warnings, linker, List.of());
  }

  LibraryLinker linker(
      WholeDashboardChange change, Document document, ExpectedVersion expected, SavedFrom from) {
    return new LibraryLinker(widgets, change, findLibraryWidgets(change, document), expected, from);
  }

  /**
   * @param predecessor for a widget's key in the document, the key that it has had so far
   * @param link finds the library widget for one that has a libraryKey; if it finds none, the
   *     widget is bound
   */
  Layout placeWidgets(
      WholeDashboardChange change,
      Document document,
      Function<String, @Nullable String> predecessor,
      Function<DocumentWidget, Optional<String>> link,
      SavedFrom from) {
    Map<String, DashboardWidget> byKey = new HashMap<>();
    Snapshot before = change.before();
    before.layout().slots().forEach(slot -> byKey.put(slot.key(), before.widget(slot.widgetId())));
    Map<String, String> keysById = new HashMap<>();
    List<Slot> slots = new ArrayList<>();
    for (DocumentWidget widget : document.widgets()) {
      Optional<String> linked = widget.libraryKey() == null ? Optional.empty() : link.apply(widget);
      String id =
          linked.orElseGet(
              () ->
                  bind(change, widget.content(), byKey.get(predecessor.apply(widget.key())), from));
      String rival = keysById.put(id, widget.key());
      if (rival != null) {
        throw Refusal.invalid(
            "widgets %s and %s are the same library widget."
                .formatted(Refusal.quote(rival), Refusal.quote(widget.key())));
      }
      slots.add(new Slot(id, widget.key(), widget.layout(), widget.layouts()));
    }
    return Layout.of(slots);
  }

  /** The id for a widget that is not in the library: its predecessor's, if that can stay. */
  private String bind(
      DashboardChange change,
      @Nullable WidgetContent content,
      @Nullable DashboardWidget previous,
      SavedFrom from) {
    if (content == null) {
      // It keeps the place of a widget that the document's reader could not see.
      if (previous != null) {
        return previous.id();
      }
      String id = change.newId();
      change.putDangling(id);
      return id;
    }
    if (!(previous instanceof Widget widget)) {
      return change.addBound(change.types().checked(null, content)).id();
    }
    if (!widget.content().equals(content)) {
      change.put(
          widget.edited(
              change.types().checkedEdit(widget.content(), content, from.merged()), change.now()));
    }
    return widget.id();
  }

  /** Reads, in a few batches, the library widgets that the document or its dashboard has. */
  private LibraryLinker.Found findLibraryWidgets(WholeDashboardChange change, Document document) {
    String tenant = change.actor().tenant();
    var named = document.widgets().stream().filter(widget -> widget.libraryKey() != null).toList();
    Map<String, String> idsByKey =
        names.libraryWidgetIds(tenant, named.stream().map(DocumentWidget::libraryKey).toList());
    List<String> ids = new ArrayList<>(change.before().libraryIds());
    ids.addAll(idsByKey.values());
    Map<String, LibraryWidget> heads = widgets.libraryWidgets(tenant, ids);
    for (Map.Entry<String, String> name : idsByKey.entrySet()) {
      if (!heads.containsKey(name.getValue())) {
        // A name without its widget belongs to a pending change, or to a delete that is under way.
        Optional<String> maker = names.dashboardThatNamed(tenant, name.getKey());
        maker.flatMap(dashboards::head).ifPresent(dashboards::requireApplied);
        throw new Conflict("a library widget's name");
      }
    }
    var visible = access.onDashboard(change.permit(), heads.values());
    // Unless it is migrated, content of another size differs for certain, so little more is read
    // than the document holds.
    List<LibraryWidget> sameSize = new ArrayList<>();
    for (DocumentWidget widget : named) {
      Permit<LibraryWidget> permit = visible.get(idsByKey.get(widget.libraryKey()));
      WidgetContent content = widget.content();
      if (permit != null
          && content != null
          && (content.size() == permit.subject().size()
              || change.types().type(content.type()).version() > 1)) {
        sameSize.add(permit.subject());
      }
    }
    return new LibraryLinker.Found(idsByKey, visible, widgets.withConfigs(sameSize));
  }

  /** Names every library widget that exists, seen or not, so it must never reach the caller. */
  private Document unredactedDocument(Snapshot.Whole dashboard) {
    Map<String, LibraryWidget> library =
        widgets.libraryWidgets(dashboard.head().tenant(), dashboard.libraryIds());
    return Document.naming(
        dashboard, id -> Optional.ofNullable(library.get(id)).map(LibraryWidget::key));
  }
}
