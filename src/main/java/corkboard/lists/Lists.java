package corkboard.lists;

import static java.util.Objects.requireNonNull;

import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.Folder;
import corkboard.access.Permit;
import corkboard.access.Person;
import corkboard.commit.UniqueNameStore;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardStore;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.folders.FolderStore;
import corkboard.folders.Folders.FolderView;
import corkboard.index.ConfirmedPages;
import corkboard.index.ConfirmedPages.ListQuery;
import corkboard.index.Facets;
import corkboard.index.Filter;
import corkboard.index.ReadSizes;
import corkboard.index.SortOrder;
import corkboard.index.SourceMerge;
import corkboard.index.Suggestion;
import corkboard.index.VisibilityIndex.Shelf;
import corkboard.index.VisibilityIndex.Source;
import corkboard.runtime.Parallel;
import corkboard.stars.Star;
import corkboard.stars.StarStore;
import corkboard.values.Ids;
import corkboard.values.Page;
import corkboard.widgets.WidgetView;
import java.time.Clock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * "Everything I can see". Index rows only suggest: each page is confirmed on the items that hold
 * the grants, and refilled where rows were stale.
 */
public record Lists(
    AccessPolicy policy,
    Sources sources,
    DashboardStore dashboards,
    FolderStore folders,
    StarStore starStore,
    UniqueNameStore names,
    WidgetConfirmation widgets,
    Clock clock,
    ReadSizes sizes) {
  public record Listed(DashboardView view, boolean starred) {}

  /** Asks the policy which of the suggested dashboards belong in a list. By id. */
  private interface Check extends Function<List<Suggestion>, Map<String, Permit<Dashboard>>> {}

  public Page<Listed> dashboards(Caller caller, ListQuery query) {
    Map<String, Star> stars = new HashMap<>();
    var pages = pages(query, rows -> confirmWithStars(caller, rows, query.filter(), stars));
    return sizes
        .fill("dashboards", caller, pages, new SourceMerge(inOrder(caller, query), query, false))
        .map(permit -> listed(permit, stars));
  }

  /** A key is an item of its own and no index row, so a new one is found at once. */
  public Page<Listed> withKey(Caller caller, String key, Filter filter, boolean onlyStarred) {
    List<Suggestion> named =
        names.dashboardId(caller.tenant(), key).map(Suggestion::of).stream().toList();
    Map<String, Star> stars = new HashMap<>();
    return new Page<>(
        confirmWithStars(caller, named, filter, stars).values().stream()
            .filter(permit -> key.equals(permit.subject().key()))
            .map(permit -> listed(permit, stars))
            .filter(listed -> listed.starred || !onlyStarred)
            .toList(),
        null);
  }

  public Page<DashboardView> trash(Caller caller, ListQuery query) {
    SourceMerge merge = new SourceMerge(sources.byId(caller, Shelf.TRASH, query), query, false);
    return pages(query, rows -> policy.inTrashAmong(caller, heads(caller, rows, query.filter())))
        .fill(merge)
        .map(DashboardView::listed);
  }

  /** Stars are the caller's own items and not index rows, so a new one shows at once. */
  public Page<Listed> starred(Caller caller, ListQuery query) {
    Person person = policy.ownData(caller).subject();
    Map<String, Star> stars = new HashMap<>();
    Source source =
        (after, count) -> {
          List<Star> read = starStore.stars(person, after, query.descending(), count);
          read.forEach(star -> stars.put(star.dashboardId(), star));
          return read.stream().map(star -> Suggestion.of(star.dashboardId())).toList();
        };
    Check stillStarred =
        rows -> {
          var visible = policy.visibleAmong(caller, heads(caller, rows, query.filter()));
          visible
              .values()
              .removeIf(
                  permit ->
                      !requireNonNull(stars.get(permit.subject().id()))
                          .isKeptBy(permit, clock.instant()));
          return visible;
        };
    var pages = pages(query, stillStarred);
    Page<Permit<Dashboard>> page =
        query.order() == SortOrder.CREATED
            ? pages.fill(new SourceMerge(List.of(source), query, false))
            : pages.sortAll(List.of(source));
    return page.map(permit -> new Listed(DashboardView.listed(permit), true));
  }

  public Page<WidgetView> widgets(Caller caller, ListQuery query) {
    ConfirmedPages<WidgetView> pages =
        new ConfirmedPages<>(
            query,
            rows -> widgets.confirm(caller, rows, query.filter()),
            widget -> widget.summary().id(),
            widget -> 0);
    return sizes.fill(
        "widgets",
        caller,
        pages,
        new SourceMerge(sources.byId(caller, Shelf.WIDGETS, query), query, true));
  }

  public Page<FolderView> folders(Caller caller, ListQuery query) {
    ConfirmedPages<Permit<Folder>> pages =
        new ConfirmedPages<>(
            query,
            rows -> {
              Collection<Folder> read = folders.byIds(idsOf(rows)).values();
              return policy.visibleAmong(
                  caller,
                  read.stream()
                      .filter(folder -> query.filter().admits(Facets.of(folder)))
                      .toList());
            },
            permit -> SortOrder.byTitle(permit.subject().title(), permit.subject().id()),
            permit -> 0);
    return sizes
        .fill(
            "folders", caller, pages, new SourceMerge(sources.folders(caller, query), query, false))
        .map(permit -> new FolderView(permit.subject(), permit.role()));
  }

  /** Rows that come in the query's order. */
  private List<Source> inOrder(Caller caller, ListQuery query) {
    // A caller who cannot see the folder may still have dashboards in it, by their own grants.
    Optional<Permit<Folder>> folder =
        Optional.ofNullable(query.filter().folderId())
            .filter(Ids::isValid)
            .flatMap(folders::byId)
            .map(found -> policy.visibleAmong(caller, List.of(found)).get(found.id()));
    if (folder.isPresent()) {
      return sources.inFolder(folder.get(), query);
    }
    return query.order() == SortOrder.CREATED
        ? sources.byId(caller, Shelf.DASHBOARDS, query)
        : sources.rows(caller, Shelf.DASHBOARDS, query.order(), query);
  }

  private ConfirmedPages<Permit<Dashboard>> pages(ListQuery query, Check check) {
    return new ConfirmedPages<>(
        query,
        check,
        permit -> permit.subject().positionIn(query.order()),
        permit -> permit.subject().header().size());
  }

  /** The suggested dashboards that pass the filter, before anything is asked about access. */
  private List<Dashboard> heads(Caller caller, List<Suggestion> rows, Filter filter) {
    List<Dashboard> heads =
        dashboards.heads(idsOf(rows)).values().stream()
            .filter(head -> filter.admits(head.facets()))
            .toList();
    return filter.under() == null ? heads : policy.under(filter.under(), caller, heads);
  }

  private static List<String> idsOf(List<Suggestion> rows) {
    return rows.stream().map(Suggestion::id).toList();
  }

  /** Reads the caller's stars on the suggested dashboards into {@code stars} meanwhile. */
  private Map<String, Permit<Dashboard>> confirmWithStars(
      Caller caller, List<Suggestion> rows, Filter filter, Map<String, Star> stars) {
    Supplier<Map<String, Permit<Dashboard>>> visible =
        () -> policy.visibleAmong(caller, heads(caller, rows, filter));
    return caller.isBackend()
        ? visible.get()
        : Parallel.beside(
            () ->
                stars.putAll(
                    starStore.starsOn(
                        policy.ownData(caller).subject(), new TreeSet<>(idsOf(rows)))),
            visible);
  }

  private Listed listed(Permit<Dashboard> permit, Map<String, Star> stars) {
    Star star = stars.get(permit.subject().id());
    return new Listed(
        DashboardView.listed(permit), star != null && star.isKeptBy(permit, clock.instant()));
  }
}
