package corkboard.documents;

import static java.util.Objects.requireNonNull;

import corkboard.dashboards.Change;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.Stores;
import corkboard.http.Problem;
import corkboard.sharing.Caller;
import corkboard.sharing.Grants;
import corkboard.sharing.Role;
import corkboard.table.LostRace;
import corkboard.widgets.LibraryItems;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Placing;
import corkboard.widgets.Sight;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds, makes or updates the library widgets that one document names. */
final class LibraryLinker {
  /** What the committing transaction has room for. A changed widget takes two. */
  static final int MAX_ACTIONS = 90;

  private final Stores stores;
  private final Change change;
  private final Documents.Source source;
  private final int actionsAtStart;
  private final Map<String, String> idsByKey;
  private final Map<String, Sight.Library> visible;
  private final Map<String, Widget> contents;
  private final Set<String> checkedDashboards = new HashSet<>();

  LibraryLinker(Stores stores, Change change, Document document, Documents.Source source) {
    this.stores = stores;
    this.change = change;
    this.source = source;
    actionsAtStart = change.guards().actionCount();
    Caller caller = change.actor();
    List<Document.Entry> named =
        document.widgets().stream().filter(entry -> entry.libraryKey() != null).toList();
    idsByKey =
        stores
            .library()
            .idsByKey(
                caller.tenant(),
                named.stream().map(entry -> requireNonNull(entry.libraryKey())).toList());
    Map<String, LibraryWidget> heads = stores.library().byIds(idsByKey.values());
    if (heads.size() < idsByKey.size()) {
      finishWhoeverIsMaking(named, heads.keySet());
    }
    visible = new Sight(stores).onDashboard(caller, change.before(), heads.values());
    // Content of another size differs for certain, so no more is read than the document holds.
    contents =
        stores
            .library()
            .withConfigs(
                named.stream()
                    .flatMap(
                        entry ->
                            seen(entry)
                                .map(Sight.Library::widget)
                                .filter(
                                    widget ->
                                        entry.content() != null
                                            && entry.content().size() == widget.size())
                                .stream())
                    .toList());
    checkedDashboards.add(change.before().id());
  }

  /** The id of the widget that the entry now stands for; empty when it has to be bound instead. */
  Optional<String> link(Document.Entry entry) {
    String key = requireNonNull(entry.libraryKey());
    WidgetContent content = entry.content();
    Optional<Sight.Library> seen = seen(entry);
    boolean same =
        seen.isPresent() && (content == null || hasContent(seen.get().widget().id(), content));
    boolean untouched = same && change.before().members().containsKey(idsByKey.get(key));
    if (untouched) {
      return Optional.of(seen.orElseThrow().widget().id());
    }
    boolean full = change.guards().actionCount() - actionsAtStart >= MAX_ACTIONS;
    if (source == Documents.Source.GRAFANA && (full || (idsByKey.containsKey(key) && !same))) {
      return Optional.empty();
    }
    if (full) {
      throw Problem.badRequest(
          "One PUT can make or place at most "
              + MAX_ACTIONS
              + " library widgets, or change half as many; add the rest in another.");
    }
    if (seen.isPresent()) {
      update(seen.get(), same ? null : content);
      return Optional.of(seen.get().widget().id());
    }
    if (idsByKey.containsKey(key) || content == null) {
      throw Problem.conflict(
          "libraryKey "
              + Problem.quote(key)
              + " names no widget that you can see"
              + (content == null ? "." : ", and is taken."));
    }
    return Optional.of(create(key, content));
  }

  private String create(String key, WidgetContent content) {
    Caller caller = change.actor();
    Widget widget = Widget.create(stores.ids().next(), content, caller, change.now());
    Grants grants =
        caller.isBackend()
            ? change.grants().atLeast(Role.OWNER, change.now())
            : Grants.initial(caller, List.of());
    LibraryWidget library = LibraryWidget.of(widget, caller.tenant(), key, grants);
    LibraryItems.claimName(change.guards(), library, change.before().id());
    Placing.place(
        change.alsoWrite(LibraryItems.create(library, content.config())),
        new Sight.Library(library, Role.OWNER, null));
    return widget.id();
  }

  private void update(Sight.Library seen, @Nullable WidgetContent content) {
    LibraryWidget before = seen.widget();
    if (content == null) {
      LibraryItems.replace(change.guards(), before, before.placed(), null);
    } else {
      seen.role()
          .require(
              Role.EDITOR,
              "library widget "
                  + Problem.quote(before.key())
                  + ", whose content the document changes");
      Widget edited = new Widget(before.summary(), content.config()).edited(content, change.now());
      LibraryItems.replace(change.guards(), before, before.withContent(edited), content.config());
    }
    if (!change.before().members().containsKey(before.id())) {
      Placing.place(change, seen);
      if (seen.through() != null && checkedDashboards.add(seen.through().id())) {
        DashboardItems.checkAccessUnchanged(change.guards(), seen.through());
      }
    }
  }

  private Optional<Sight.Library> seen(Document.Entry entry) {
    return Optional.ofNullable(idsByKey.get(entry.libraryKey())).map(visible::get);
  }

  private boolean hasContent(String id, WidgetContent content) {
    Widget widget = contents.get(id);
    return widget != null && widget.content().equals(content);
  }

  /** A name without its widget belongs to a pending change, or to a delete that is under way. */
  private void finishWhoeverIsMaking(List<Document.Entry> named, Set<String> existing) {
    for (Document.Entry entry : named) {
      String id = idsByKey.get(entry.libraryKey());
      if (id != null && !existing.contains(id)) {
        stores
            .library()
            .dashboardThatNamed(change.actor().tenant(), requireNonNull(entry.libraryKey()))
            .flatMap(stores.dashboards()::head)
            .ifPresent(stores.dashboards()::requireApplied);
      }
    }
    throw new LostRace("a library widget's name");
  }
}
