package corkboard.documents;

import static java.util.Objects.requireNonNull;

import corkboard.access.Caller;
import corkboard.access.Grants;
import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.commit.TransactionBudget;
import corkboard.dashboards.Layout;
import corkboard.dashboards.WholeDashboardChange;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import corkboard.values.Refusal;
import corkboard.values.Version;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Reference;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes, updates or places the library widgets that one document names. */
final class LibraryLinker {
  /** Longer than any request, so an edit stamped this much earlier had committed by then. */
  private static final Duration SURELY_EARLIER = Duration.ofMinutes(1);

  /**
   * @param idsByKey whether or not the caller may see them
   * @param contents by id, for those that may be equal to what the document holds
   */
  record Found(
      Map<String, String> idsByKey,
      Map<String, Permit<LibraryWidget>> visible,
      Map<String, Widget> contents) {
    Optional<String> idOf(DocumentWidget widget) {
      return Optional.ofNullable(idsByKey.get(widget.libraryKey()));
    }

    Optional<Permit<LibraryWidget>> permitFor(DocumentWidget widget) {
      return idOf(widget).map(visible::get);
    }

    boolean hasContent(String id, WidgetContent content) {
      Widget widget = contents.get(id);
      return widget != null && widget.content().equals(content);
    }
  }

  final Found found;
  final List<ContentDiff.LibraryEdit> edits = new ArrayList<>();
  final WidgetStore widgets;
  private final WholeDashboardChange change;
  private final ExpectedVersion expected;
  private final SavedFrom from;
  private final boolean tagCoversLibrary;

  /** The widgets that the caller can see, as the change leaves them. */
  private final Map<String, LibraryWidget> results = new HashMap<>();

  LibraryLinker(
      WidgetStore widgets,
      WholeDashboardChange change,
      Found found,
      ExpectedVersion expected,
      SavedFrom from) {
    this.widgets = widgets;
    this.change = change;
    this.found = found;
    this.expected = expected;
    this.from = from;
    found.visible().forEach((id, permit) -> results.put(id, permit.subject()));
    tagCoversLibrary = expected.covers(versionOf(change.before().libraryIds()));
    if (expected.mentions(Version.Part.LIBRARY_WIDGETS) && !tagCoversLibrary) {
      throw stale("A library widget on the dashboard has changed since the ETag in If-Match.");
    }
  }

  /** The id of the widget that a client's document names. Refuses what the caller may not do. */
  String link(DocumentWidget widget) {
    String key = requireNonNull(widget.libraryKey());
    WidgetContent content = widget.content();
    Permit<LibraryWidget> permit = found.permitFor(widget).orElse(null);
    boolean same =
        permit != null && (content == null || found.hasContent(permit.subject().id(), content));
    boolean placed = permit != null && change.before().widgets().containsKey(permit.subject().id());
    if (!(same && placed)) {
      requireRoom();
    }
    if (permit == null) {
      String unknown = "libraryKey " + Refusal.quote(key) + " names no widget that you can see";
      if (content == null) {
        throw ErrorCode.UNKNOWN_LIBRARY_KEY.refusal(unknown + ".");
      }
      if (found.idOf(widget).isPresent()) {
        throw ErrorCode.KEY_TAKEN.refusal(unknown + ", and is taken.");
      }
      return create(widget, content);
    }
    if (!same && content != null) {
      requireMayEdit(permit);
      edit(widget.key(), permit, content);
    }
    if (!placed) {
      change.place(permit);
    }

    return permit.subject().id();
  }

  /** A quick refusal for a document far over the limit. The commit counts the real actions. */
  void requireRoom() {
    if (!change.hasRoomFor(1)) {
      throw TransactionBudget.tooManyLibraryWidgets();
    }
  }

  String create(DocumentWidget named, WidgetContent sent) {
    WidgetContent content = change.types().checked(null, sent);
    Caller caller = change.actor();
    Widget widget = Widget.create(change.newId(), content, caller, change.now());
    Grants grants = change.grants().forNewWidget(caller, List.of(), change.now());
    LibraryWidget created = LibraryWidget.of(widget, caller.tenant(), named.libraryKey(), grants);
    if (from.format() != null) {
      created = created.imported(new LibraryWidget.Imported(1, change.resourceId(), List.of()));
    }
    change.create(created, content.config());
    results.put(widget.id(), created);
    return widget.id();
  }

  void edit(String widgetKey, Permit<LibraryWidget> permit, WidgetContent sent) {
    LibraryWidget before = permit.subject();
    Widget old = contentOf(before);
    WidgetContent content = change.types().checkedEdit(old.content(), sent, from.merged());

    var edited =
        before.withContent(old.edited(content, change.now()), change.actor(), from.summary(false));
    LibraryWidget after =
        from.format() == null
            ? edited
            : edited.imported(before.imported().replacedBy(change.resourceId(), old, content));
    change.edit(permit, old.config(), after, content.config());
    results.put(before.id(), after);
    edits.add(new ContentDiff.LibraryEdit(widgetKey, old.content(), content));
  }

  Widget contentOf(LibraryWidget widget) {
    return found.contents().computeIfAbsent(widget.id(), id -> widgets.withConfig(widget));
  }

  /** Whether the caller overwrites anything, or is known to have read this widget's content. */
  boolean mayReplace(LibraryWidget widget) {
    // A bare revision is enough if the widget has not changed since that revision was made.
    Instant revised = change.before().head().authorship().lastChange();
    Instant edited = widget.summary().authorship().lastChange();
    return expected.overwrites()
        || (change.before().widgets().get(widget.id()) instanceof Reference reference
            && (tagCoversLibrary
                || reference.version() == widget.summary().version()
                || edited.plus(SURELY_EARLIER).isBefore(revised)));
  }

  /**
   * If the change makes a revision, stores each library widget's version in its reference, so that
   * a later If-Match with that revision covers them. Returns the version of all the library widgets
   * together, or null if one of them may hold an edit that the caller has not read.
   */
  @Nullable Version finish(Layout layout, Document sent) {
    // What was done, and what was left, followed from these widgets as they were read.
    change.dependIfRoom(found.visible().values().stream().map(Permit::subject));
    boolean revises = change.changesContent();
    for (LibraryWidget widget : results.values()) {
      if (revises
          && change.widget(widget.id()) instanceof Reference old
          && old.version() != widget.summary().version()) {
        change.put(Reference.to(widget));
      }
    }
    return revises || hasReadAll(sent) ? versionOf(layout.widgetIds()) : null;
  }

  private boolean hasReadAll(Document sent) {
    Set<String> unread = new HashSet<>(change.before().libraryIds());
    unread.removeIf(
        id ->
            !found.visible().containsKey(id)
                || mayReplace(requireNonNull(found.visible().get(id)).subject()));
    for (DocumentWidget widget : sent.widgets()) {
      WidgetContent content = widget.content();
      found
          .idOf(widget)
          .filter(id -> content != null && unread.contains(id) && found.hasContent(id, content))
          .ifPresent(unread::remove);
    }
    return unread.isEmpty();
  }

  /** Of a widget that this has linked, as the change leaves it. */
  long versionNumberOf(String id) {
    return requireNonNull(results.get(id)).summary().version();
  }

  private Version versionOf(Collection<String> widgetIds) {
    return LibraryWidget.versionOfAll(
        widgetIds.stream().map(results::get).filter(Objects::nonNull).map(LibraryWidget::summary));
  }

  void requireMayEdit(Permit<LibraryWidget> permit) {
    String name = "library widget " + Refusal.quote(permit.subject().key());
    permit.require(Role.EDITOR, name + ", whose content the document changes");
    if (!mayReplace(permit.subject())) {
      throw stale(
          "The document changes %s, which may hold an edit that you have not read. Send the ETag of a document that has it, or name it by its libraryKey alone."
              .formatted(name));
    }
  }

  private Refusal stale(String detail) {
    return ErrorCode.STALE_VERSION
        .refusal(detail)
        .with("revision", change.before().head().versions().revision());
  }
}
