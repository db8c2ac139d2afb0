package corkboard.documents;

import static java.util.Objects.requireNonNull;

import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.WholeDashboardChange;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.WidgetContent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Merges the content of a document's library widgets, each against a base of its own. Two starters
 * that show one widget therefore agree on what people have changed in it.
 */
final class LibraryMerge {
  final List<Difference> conflicts = new ArrayList<>();
  final Set<String> deletedKeys = new HashSet<>();

  /** For {@link DocumentDigests#standIns}. */
  final Map<String, String> standIns = new TreeMap<>();

  private final DocumentApplier applier;
  private final WholeDashboardChange change;
  private final LibraryLinker linker;
  private final Map<String, MergeBase> bases;

  /**
   * By libraryKey: the bases of the widgets that this caller's merges look after, as they will be.
   */
  private final Map<String, LibraryBase> own = new HashMap<>();

  /** The libraryKeys whose widgets this merge must not put on the dashboard. */
  private final Set<String> withheld = new HashSet<>();

  /** By widget: the dashboards whose heads showed that people had not taken it off. */
  private final Map<String, Collection<Dashboard>> consulted = new HashMap<>();

  /** The bases are by libraryKey, and must be from the same moment as the linker's widgets. */
  LibraryMerge(
      DocumentApplier applier,
      WholeDashboardChange change,
      LibraryLinker linker,
      Map<String, MergeBase> bases) {
    this.applier = applier;
    this.change = change;
    this.linker = linker;
    this.bases = bases;
  }

  /** Merges into the library widget if it exists, whether or not the dashboard is to show it. */
  void mergeContent(DocumentWidget sent) {
    String key = requireNonNull(sent.libraryKey());
    MergeBase base =
        Optional.ofNullable(bases.get(key))
            .filter(found -> found.countsFor(change.actor()))
            .orElse(null);
    Permit<LibraryWidget> permit = linker.found.permitFor(sent).orElse(null);
    if (permit == null && linker.found.idOf(sent).isPresent()) {
      withheld.add(key);
    } else if (permit == null && base != null) {
      deletedKeys.add(key);
    } else if (permit != null && base != null && base.resourceId().equals(permit.subject().id())) {
      mergeWithBase(sent, permit, base);
    } else if (permit != null) {
      adopt(sent, permit, base);
    }
  }

  /**
   * The document with a bound widget in the place of each library widget that it must not bring to
   * the dashboard. The base then holds the bound one, so later releases still update it, whatever
   * becomes of the library widget.
   */
  Document withStandIns(Document sent, DocumentDigests base) {
    List<DocumentWidget> widgets = new ArrayList<>();
    for (DocumentWidget widget : sent.widgets()) {
      DocumentDigests.OfWidget old = base.widgets().get(widget.key());
      Map<String, String> named = FieldValues.ofContent(widget).digests();
      boolean sentBefore = old != null && old.content().equals(named);
      boolean stoodIn =
          widget.content() != null
              && widget.libraryKey() != null
              && named.containsValue(base.standIns().get(widget.key()));
      if (sentBefore || !(stoodIn || withheld.contains(widget.libraryKey()))) {
        widgets.add(widget);
        continue;
      }
      if (widget.content() != null) {
        widgets.add(widget.showing(null, widget.content()));
        standIns.put(widget.key(), named.get(FieldValues.LIBRARY_KEY));
      }
      if (!stoodIn) {
        conflicts.add(new Difference(widget.key(), FieldValues.LIBRARY_KEY));
      }
    }
    return sent.withWidgets(widgets);
  }

  /** The id for a library widget that the merge puts on the dashboard. It is made if need be. */
  String place(DocumentWidget sent) {
    String key = requireNonNull(sent.libraryKey());
    WidgetContent content = linker.found.permitFor(sent).isPresent() ? null : sent.content();
    String id = linker.link(sent.showing(key, content));
    if (content != null) {
      save(key, id, LibraryBase.of(content, 1, List.of(change.resourceId())));
    }
    return id;
  }

  /**
   * Takes what a PUT has just given a widget for its base, if the backend's merges look after it.
   */
  void resume(DocumentWidget sent, String id) {
    String key = requireNonNull(sent.libraryKey());
    MergeBase base = bases.get(key);
    WidgetContent content = sent.content();
    if (base == null || !base.byBackend() || content == null || !change.hasRoomFor(1)) {
      return;
    }
    boolean same = base.resourceId().equals(id);
    // A member's widget that has since taken the key is not the backend's to look after.
    if (same || linker.found.idOf(sent).isEmpty()) {
      LibraryBase renewed =
          LibraryBase.of(
              content,
              linker.versionNumberOf(id),
              same ? LibraryBase.in(base, change).sharedWith() : List.of());
      write(key, id, change.shares(id) ? renewed.alsoOn(change.resourceId()) : renewed);
    }
  }

  /** Call last. Notes in their bases which widgets this merge has shared with the dashboard. */
  void noteSharing() {
    own.forEach(
        (key, base) -> {
          String id = linker.found.idsByKey().get(key);
          if (id != null && change.shares(id) && !change.before().shares(id)) {
            write(key, id, base.alsoOn(change.resourceId()));
          }
        });
    // People may take a widget off one of those before this merge commits.
    change.dependIfRoom(
        consulted.entrySet().stream()
            .filter(each -> change.shares(each.getKey()))
            .flatMap(each -> each.getValue().stream()));
  }

  /**
   * Takes over a library widget that no merge made. A member's own widget gets a bound stand-in, so
   * that it cannot block a release.
   */
  private void adopt(DocumentWidget sent, Permit<LibraryWidget> permit, @Nullable MergeBase other) {
    LibraryWidget widget = permit.subject();
    WidgetContent content = sent.content();
    boolean shown = change.widget(widget.id()) != null;
    boolean callers = widget.summary().authorship().createdBy().equals(change.actor().userId());
    if (content == null ? !shown : !linker.found.hasContent(widget.id(), content)) {
      if (callers) {
        throw ErrorCode.NO_MERGE_BASE.refusal(
            "libraryKey %s names a widget that no merge made. Send its present content to adopt it, or use another key."
                .formatted(Refusal.quote(widget.key())));
      }
      withheld.add(widget.key());
    } else if (!shown
        && ((change.actor().isBackend() && !callers) || isNarrowed(widget, List.of()))) {
      withheld.add(widget.key());
    } else if (content != null && permit.allows(Role.EDITOR) && !isBackends(other)) {
      // Without the right to edit it, a caller may show the widget but not take over its merges.
      List<String> sharedWith =
          change.shares(widget.id()) ? List.of(change.resourceId()) : List.of();
      save(
          widget.key(),
          widget.id(),
          LibraryBase.of(content, widget.summary().version(), sharedWith));
    }
  }

  private void mergeWithBase(DocumentWidget sent, Permit<LibraryWidget> permit, MergeBase stored) {
    LibraryWidget widget = permit.subject();
    LibraryBase base = LibraryBase.in(stored, change);
    WidgetContent content = sent.content();
    boolean equal = content != null && linker.found.hasContent(widget.id(), content);
    boolean mayMerge = !isBackends(stored) && permit.allows(Role.EDITOR);
    if (mayMerge) {
      own.put(widget.key(), base);
    }
    // Sharing it with a further dashboard would show what people wrote, or undo their choice.
    if (change.widget(widget.id()) == null
        && ((base.isEdited(widget) && !equal) || isNarrowed(widget, base.sharedWith()))) {
      withheld.add(widget.key());
    }
    if (content == null
        || (equal && !mayMerge)
        || FieldValues.ofContent(content).digests().equals(base.content())) {
      return;
    }
    stored.requireMayMerge(change.actor());
    permit.require(Role.EDITOR, "library widget " + Refusal.quote(widget.key()));
    WidgetContent current = linker.contentOf(widget).content();
    Consumer<String> conflict = field -> conflicts.add(new Difference(sent.key(), field));
    WidgetContent merged =
        FieldValues.ofContent(content)
            .contentMergedInto(FieldValues.ofContent(current), base.content(), conflict)
            .toContent(sent.key());
    boolean edits = !merged.equals(current);
    long version = widget.summary().version() + (edits ? 1 : 0);
    save(
        widget.key(),
        widget.id(),
        LibraryBase.of(content, merged.equals(content) ? version : 0, base.sharedWith()));
    if (edits) {
      linker.requireMayEdit(permit);
      linker.edit(sent.key(), permit, merged);
    }
  }

  /** Whether anyone has revoked a grant of it, or anyone else taken it off where it was shared. */
  private boolean isNarrowed(LibraryWidget widget, List<String> sharedWith) {
    Map<String, Dashboard> heads = new HashMap<>(applier.dashboards().heads(sharedWith));
    heads.computeIfPresent(change.resourceId(), (id, again) -> change.before().head());
    if (change.before().head().takenOff(widget.id()).isPresent()) {
      heads.put(change.resourceId(), change.before().head());
    }
    consulted.put(widget.id(), heads.values());
    return widget.narrowed()
        || heads.values().stream()
            .filter(
                head ->
                    head.tenant().equals(widget.tenant())
                        && !head.isGone(change.now())
                        && !head.shared().contains(widget.id()))
            .anyMatch(
                head ->
                    head.takenOff(widget.id()).filter(off -> off.wasBy(change.actor())).isEmpty());
  }

  private void save(String key, String id, LibraryBase base) {
    linker.requireRoom();
    own.put(key, base);
    write(key, id, base);
  }

  private void write(String key, String id, LibraryBase base) {
    boolean byBackend = change.actor().isBackend();
    MergeBaseStore.save(
        change,
        bases.get(key),
        new MergeBase(MergeBase.Kind.LIBRARY_WIDGET, key, id, byBackend, base.toJson()));
  }

  private boolean isBackends(@Nullable MergeBase base) {
    return base != null && base.byBackend() && !change.actor().isBackend();
  }
}
