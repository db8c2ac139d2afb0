package corkboard.dashboards;

import corkboard.access.AccessPolicy;
import corkboard.access.Ancestors;
import corkboard.access.EffectiveGrants;
import corkboard.access.FolderPath;
import corkboard.access.Grant;
import corkboard.access.Permit;
import corkboard.access.Resource;
import corkboard.access.Role;
import corkboard.index.Facets;
import corkboard.index.IndexKeys;
import corkboard.index.ReindexRequest;
import corkboard.index.RowBudget;
import corkboard.index.VisibilityIndex;
import corkboard.index.VisibilityWriter;
import corkboard.runtime.Conflict;
import corkboard.runtime.Retries;
import corkboard.runtime.Unavailable;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.WidgetStore;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Brings visibility rows in line with the grants, from current state and in bounded steps. A change
 * that lands during a step needs no care here: its own stream record comes after this one.
 */
public record DashboardIndexer(
    AccessPolicy policy,
    DashboardChanges changes,
    DashboardStore dashboards,
    WidgetStore widgets,
    VisibilityWriter rows,
    Predicate<Dashboard> pruneHistory,
    BiConsumer<String, String> deleteEndedLinks,
    Clock clock) {

  /**
   * Does all of a request, for a caller that is not following the dashboard's stream records. False
   * if it or a folder above it changed meanwhile, when newer rows may have been overwritten with
   * older ones.
   */
  public boolean complete(String id, ReindexRequest request) {
    Optional<List<Resource>> before = withFolders(id);
    ReindexRequest left = request;
    do {
      left = dashboard(id, left, RowBudget.large());
      if (!withFolders(id).equals(before)) {
        return false;
      }
    } while (!left.isEmpty());
    return true;
  }

  /** Writes a library widget's rows. False if it changed meanwhile. */
  public boolean complete(LibraryWidget widget) {
    libraryWidget(widget);
    return widgets.libraryWidget(widget.id()).equals(Optional.of(widget));
  }

  /** Does one step of a dashboard's request, and returns what is left. */
  public ReindexRequest dashboard(String id, ReindexRequest request, RowBudget budget) {
    Dashboard head = dashboards.head(id).orElse(null);
    return head == null ? ReindexRequest.NONE : dashboard(head, request, budget);
  }

  private ReindexRequest dashboard(Dashboard head, ReindexRequest request, RowBudget budget) {
    try {
      return Retries.retryOnConflict(RowBudget.MAX_ATTEMPTS, () -> step(head, request, budget));
    } catch (Unavailable e) {
      if (!(e.getCause() instanceof Conflict)) {
        throw e;
      }
      if (dashboards.head(head.id()).equals(Optional.of(head))) {
        throw new IllegalStateException(
            "The dashboard is unchanged, yet its items do not agree.", e);
      }
      // It is busy, so all of the request is left for later.
      return request;
    }
  }

  public void libraryWidget(LibraryWidget widget) {
    List<Grant> grants = EffectiveGrants.of(widget, Ancestors.NONE, clock.instant()).withAdmins();
    rows.replaceAll(
        widget.id(),
        grants.stream()
            .map(
                grant ->
                    VisibilityWriter.widgetRow(
                        widget,
                        IndexKeys.widgetRowPrefix(grant.principal()),
                        grant,
                        widget.id(),
                        widget.summary().facets(true)))
            .toList());
  }

  private ReindexRequest step(Dashboard head, ReindexRequest request, RowBudget budget) {
    // The head says all that its own rows need, so they do not wait for a pending change.
    if (request.isEmpty() || !request.equals(request.ownRows())) {
      dashboards.finishPending(head);
    }
    if (head.isLive() && !request.widgetIds().isEmpty()) {
      audience(head, dashboards.withWidgets(head.id(), request.widgetIds()))
          .ifPresent(audience -> audience.rewrite(rows, request.widgetIds(), budget));
    }
    ReindexRequest left = ReindexRequest.NONE;
    if (!request.spans().isEmpty()) {
      Ancestors above = foldersAbove(head);
      Optional<DashboardRows> withWidgets =
          head.isLive() && request.spansWidgetRows()
              ? audience(head, dashboards.whole(head.id()))
              : Optional.empty();
      left =
          withWidgets
              .orElseGet(() -> audience(head, above, new TreeMap<>()))
              .reconcile(rows, request, budget);
      if (head.isLive() && !above.ids().equals(head.folderPath().path())) {
        refreshPath(head);
      }
      if (!request.ownRows().isEmpty() && !head.folderPath().equals(FolderPath.TOP)) {
        deleteEndedLinks.accept(head.tenant(), head.id());
      }
    }
    return !request.prune() || pruneHistory.test(head) ? left : left.and(ReindexRequest.PRUNING);
  }

  /** A stale hint of the folders above costs every open of the dashboard a call or more. */
  private void refreshPath(Dashboard head) {
    policy
        .system(head.tenant(), dashboards.withoutWidgets(head.id()).filter(Dashboard::isLive))
        .map(changes::toDashboard)
        .ifPresent(
            change -> {
              change.refreshPath();
              change.commit();
            });
  }

  private Optional<List<Resource>> withFolders(String id) {
    return dashboards
        .head(id)
        .map(
            head ->
                Stream.<Resource>concat(Stream.of(head), foldersAbove(head).folders().stream())
                    .toList());
  }

  private Ancestors foldersAbove(Dashboard head) {
    return policy
        .system(head.tenant(), DashboardRead.of(head))
        .map(Permit::ancestors)
        .orElse(Ancestors.NONE);
  }

  /** Covers the widgets that were read. Empty unless the dashboard is still live. */
  private Optional<DashboardRows> audience(
      Dashboard known, DashboardRead<? extends Snapshot> read) {
    return policy
        .system(known.tenant(), read.filter(Dashboard::isLive))
        .map(
            permit ->
                audience(
                    permit.subject().head(), permit.ancestors(), visibleWidgets(permit.subject())));
  }

  private SortedMap<String, Facets> visibleWidgets(Snapshot snapshot) {
    var deleted =
        widgets.deletedAmong(
            snapshot.head().tenant(),
            snapshot.libraryIds().stream().filter(snapshot::shares).toList());
    SortedMap<String, Facets> visible = new TreeMap<>();
    for (DashboardWidget widget : snapshot.widgets().values()) {
      Facets facets = snapshot.head().facetsOf(widget);
      if (facets != null && !deleted.contains(widget.id())) {
        visible.put(widget.id(), facets);
      }
    }
    return visible;
  }

  /** In the trash, only owners find a dashboard. */
  private DashboardRows audience(
      Dashboard head, Ancestors above, SortedMap<String, Facets> visible) {
    Instant now = clock.instant();
    EffectiveGrants reach = EffectiveGrants.of(head, above, now);
    if (!head.isLive()) {
      return new DashboardRows(
          head, head.isGone(now) ? List.of() : reach.owners(), List.of(), visible);
    }
    List<Grant> ofDashboard = new ArrayList<>(reach.withAdmins());
    String folderId = head.folderPath().folderId();
    if (folderId != null) {
      ofDashboard.add(Grant.of(VisibilityIndex.viewersOf(folderId), Role.VIEWER));
    }
    return new DashboardRows(head, ofDashboard, reach.withAdmins(), visible);
  }
}
