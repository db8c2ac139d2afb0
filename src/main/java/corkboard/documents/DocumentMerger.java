package corkboard.documents;

import static java.util.Objects.requireNonNull;

import corkboard.access.Caller;
import corkboard.access.Permit;
import corkboard.commit.Change;
import corkboard.dashboards.DashboardChange;
import corkboard.dashboards.Layout;
import corkboard.dashboards.Slot;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.WholeDashboardChange;
import corkboard.runtime.Conflict;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import corkboard.widgets.LibraryWidget;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ThreeWayMerge} needs, and makes its result and its new bases one change. */
public record DocumentMerger(MergeBaseStore bases, DocumentApplier applier) {
  /** Must be read before the dashboard is. Its commit is on condition that it has not changed. */
  @Nullable MergeBase baseOf(Caller caller, String key) {
    return bases.get(caller.tenant(), MergeBase.Kind.DASHBOARD, key).orElse(null);
  }

  DocumentApplier.Applied apply(
      WholeDashboardChange change,
      String key,
      @Nullable MergeBase base,
      Document document,
      ExpectedVersion expected,
      boolean dryRun) {
    Snapshot.Whole before = change.before();
    Document sent =
        withEveryY(
            applier.format().unredact(document.acceptedBy(change.types()), before.importSource()));
    List<DocumentWidget> named =
        sent.widgets().stream().filter(widget -> widget.libraryKey() != null).toList();
    List<String> namedKeys = named.stream().map(DocumentWidget::libraryKey).toList();
    Map<String, MergeBase> earlier = libraryBases(change, namedKeys.stream());

    LibraryLinker linker = applier.linker(change, sent, expected, SavedFrom.MERGE);
    Map<String, LibraryWidget> shown = shownByKey(before, linker.found);
    Map<String, MergeBase> libraryBases =
        libraryBases(change, Stream.concat(namedKeys.stream(), shown.keySet().stream()).distinct());
    // A rival's merge between the reads of a base and of its content would pass for people's edit.
    // The commit checks only the bases that it writes, and a dry run has no commit.
    if (!namedKeys.stream()
            .allMatch(each -> Objects.equals(earlier.get(each), libraryBases.get(each)))
        || (dryRun && !Objects.equals(base, baseOf(change.actor(), key)))) {
      throw new Conflict("a merge's bases");
    }
    Document current =
        Document.naming(
            before,
            id ->
                Optional.ofNullable(linker.found.visible().get(id))
                    .map(permit -> permit.subject().key()));
    DocumentDigests old = digestsToMergeAgainst(change, key, base, sent, current);

    LibraryMerge library = new LibraryMerge(applier, change, linker, libraryBases);
    named.forEach(library::mergeContent);
    Set<String> edited = editedAmong(change, shown.values(), libraryBases);
    ThreeWayMerge.Merged merged =
        ThreeWayMerge.of(
            old,
            library.withStandIns(sent, old),
            new ThreeWayMerge.Current(
                before.isBlank() ? sent.withWidgets(List.of()) : current,
                before.layout().slots().stream().collect(Collectors.toMap(Slot::key, slot -> slot)),
                edited,
                library.deletedKeys));

    Document result = merged.document();
    Function<DocumentWidget, Optional<String>> link =
        each ->
            Optional.ofNullable(shown.get(each.libraryKey()))
                .map(LibraryWidget::id)
                .or(() -> Optional.of(library.place(each)));
    Layout layout = applier.placeWidgets(change, result, same -> same, link, SavedFrom.MERGE);
    change.replaceContent(result.header(), result.settings(), layout, result.importSource());
    library.noteSharing();
    save(
        change,
        key,
        base,
        merged.nextBase().apply(idsByKey(layout)).withStandIns(library.standIns));
    List<Difference> conflicts =
        Stream.concat(merged.conflicts().stream(), library.conflicts.stream()).distinct().toList();
    return new DocumentApplier.Applied(
        SavedFrom.MERGE, linker.finish(layout, sent), List.of(), linker, conflicts);
  }

  /** When the backend makes its deleted starter again, later releases merge against that. */
  void resume(WholeDashboardChange change, String key, Document document, LibraryLinker linker) {
    MergeBase base = change.actor().isBackend() ? baseOf(change.actor(), key) : null;
    if (base == null || !base.byBackend()) {
      return;
    }
    Document sent = withEveryY(document.acceptedBy(change.types()));
    Map<String, String> ids = idsByKey(change.after().layout());
    save(change, key, base, DocumentDigests.of(sent).withIds(ids));

    var named = sent.widgets().stream().filter(widget -> widget.libraryKey() != null).toList();
    var bases = libraryBases(change, named.stream().map(DocumentWidget::libraryKey));
    LibraryMerge library = new LibraryMerge(applier, change, linker, bases);
    named.forEach(widget -> library.resume(widget, requireNonNull(ids.get(widget.key()))));
  }

  private DocumentDigests digestsToMergeAgainst(
      WholeDashboardChange change,
      String key,
      @Nullable MergeBase base,
      Document sent,
      Document current) {
    if (change.before().isBlank()) {
      return DocumentDigests.NONE;
    }
    if (base != null
        && base.countsFor(change.actor())
        && base.resourceId().equals(change.before().id())) {
      return DocumentDigests.fromJson(base.digestsFor(change));
    }
    DocumentDigests digests = DocumentDigests.of(sent);
    if (digests.sameContent(DocumentDigests.of(current), DocumentDigests.OfWidget::looksLike)) {
      return digests.withIds(idsByKey(change.before().layout()));
    }
    // A rival merge may have made the dashboard just after its base was found missing.
    throw Objects.equals(base, baseOf(change.actor(), key))
        ? ErrorCode.NO_MERGE_BASE.refusal(
            "The key belongs to a dashboard that no merge made. Merge its present content first to adopt it, or use another key.")
        : new Conflict("a dashboard's base");
  }

  private static void save(
      WholeDashboardChange change, String key, @Nullable MergeBase old, DocumentDigests digests) {
    boolean byBackend = change.actor().isBackend();
    String id = change.before().id();
    MergeBaseStore.save(
        change, old, new MergeBase(MergeBase.Kind.DASHBOARD, key, id, byBackend, digests.toJson()));
  }

  /** The library widgets on the dashboard that the caller can see, by libraryKey. */
  private static Map<String, LibraryWidget> shownByKey(
      Snapshot dashboard, LibraryLinker.Found found) {
    return dashboard.libraryIds().stream()
        .flatMap(id -> Stream.ofNullable(found.visible().get(id)))
        .map(Permit::subject)
        .collect(Collectors.toMap(LibraryWidget::key, widget -> widget));
  }

  private static Set<String> editedAmong(
      DashboardChange change, Collection<LibraryWidget> shown, Map<String, MergeBase> known) {
    Set<String> edited = new HashSet<>();
    for (LibraryWidget widget : shown) {
      MergeBase base = known.get(widget.key());
      if (base != null
          && base.resourceId().equals(widget.id())
          && LibraryBase.in(base, change).isEdited(widget)) {
        edited.add(widget.key());
      }
    }
    return edited;
  }

  private Map<String, MergeBase> libraryBases(Change change, Stream<String> keys) {
    return bases.getAll(change.actor().tenant(), MergeBase.Kind.LIBRARY_WIDGET, keys.toList());
  }

  /** A position without a y lies below the document's other widgets, not below people's. */
  private static Document withEveryY(Document document) {
    Layout layout = Layout.of(document.widgets().stream().map(DocumentWidget::slot).toList());
    return document.withWidgets(
        document.widgets().stream()
            .map(
                each ->
                    DocumentWidget.in(layout.slot(each.key()), each.libraryKey(), each.content()))
            .toList());
  }

  private static Map<String, String> idsByKey(Layout layout) {
    return layout.slots().stream().collect(Collectors.toMap(Slot::key, Slot::widgetId));
  }
}
