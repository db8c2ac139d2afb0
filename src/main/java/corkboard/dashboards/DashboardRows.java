package corkboard.dashboards;

import corkboard.access.Caller;
import corkboard.access.Grant;
import corkboard.access.Principal;
import corkboard.access.Role;
import corkboard.index.Facets;
import corkboard.index.IndexKeys;
import corkboard.index.PackedRows;
import corkboard.index.ReindexRequest;
import corkboard.index.RowBudget;
import corkboard.index.SortOrder;
import corkboard.index.VisibilityIndex;
import corkboard.index.VisibilityWriter;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Write;
import corkboard.values.Ids;
import corkboard.widgets.HistoryLimits;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The visibility rows of a dashboard and of the widgets on it.
 *
 * @param ofDashboard who should find the dashboard itself
 * @param ofWidgets who should find these of its widgets
 */
record DashboardRows(
    Dashboard head,
    List<Grant> ofDashboard,
    List<Grant> ofWidgets,
    SortedMap<String, Facets> widgets) {
  private static final int ENTRIES_BETWEEN_PRUNES = 50;

  /** Those that are written with a new dashboard. */
  static List<Item> ofCreator(Dashboard head, Caller creator) {
    Stream<Grant> folder =
        Stream.ofNullable(head.folderPath().folderId())
            .map(id -> Grant.of(VisibilityIndex.viewersOf(id), Role.OWNER));
    return Stream.concat(Stream.of(VisibilityWriter.creatorsGrant(creator)), folder)
        .flatMap(grant -> ownRows(head, grant))
        .toList();
  }

  /** The rows that a change makes stale, given the number that its history has reached. */
  static ReindexRequest staleAfter(DashboardDiff diff, long historyEntry) {
    if (diff.changesStatus() || diff.changesFolder()) {
      return ReindexRequest.EVERYTHING;
    }
    Dashboard before = diff.before().head();
    Dashboard after = diff.after().head();
    boolean sameOwnRows =
        before.facets().equals(after.facets())
            && before.grants().equals(after.grants())
            && minuteOfLastChange(before) == minuteOfLastChange(after);
    ReindexRequest request = sameOwnRows ? ReindexRequest.NONE : ReindexRequest.OWN_ROWS;
    for (Principal principal : after.grants().principalsDifferingFrom(before.grants())) {
      request = request.and(ReindexRequest.widgetsOf(principal));
    }
    Predicate<WidgetChange> alike =
        each -> Objects.equals(before.facetsOf(each.before()), after.facetsOf(each.after()));
    Stream<String> changed = diff.widgets().stream().filter(alike.negate()).map(WidgetChange::id);
    Stream<String> reshared =
        Stream.concat(before.shared().stream(), after.shared().stream())
            .filter(id -> before.shares(id) != after.shares(id));
    request =
        request
            .and(ReindexRequest.widgets(changed.toList()))
            .and(ReindexRequest.widgets(reshared.toList()));

    boolean prune =
        historyEntry != before.versions().historyEntry()
            && historyEntry > HistoryLimits.NUMBER_KEPT
            && historyEntry % ENTRIES_BETWEEN_PRUNES == 0;
    return prune ? request.and(ReindexRequest.PRUNING) : request;
  }

  /**
   * Puts or deletes the rows of a few widgets. It reads only the packed rows, which also hold the
   * other widgets.
   */
  void rewrite(VisibilityWriter rows, Set<String> widgetIds, RowBudget budget) {
    Map<Key, Write> writes = new HashMap<>();
    SortedMap<String, Grant> grants = byPrefix();
    Map<Key, Item> packed =
        rows.table()
            .getAll(
                grants.keySet().stream().map(prefix -> PackedRows.key(head.id(), prefix)).toList());
    grants.forEach(
        (prefix, grant) -> {
          widgetIds.stream()
              .map(id -> IndexKeys.widgetRow(head.id(), prefix, id))
              .forEach(key -> writes.put(key, Write.delete(key)));
          rowsOf(prefix, grant, "").forEach(row -> writes.put(row.key(), Write.put(row)));
          Key key = PackedRows.key(head.id(), prefix);
          Optional<Item> wanted =
              PackedRows.row(
                  head, prefix, grant, PackedRows.updated(packed.get(key), widgetIds, widgets));
          if (!wanted.equals(Optional.ofNullable(packed.get(key)))) {
            writes.put(key, wanted.map(Write::put).orElse(Write.delete(key)));
          }
        });
    rows.write(writes.values());
    budget.spend(writes.size());
  }

  /**
   * Makes the request's spans hold the wanted rows, as far as the budget goes. Returns the rest.
   */
  ReindexRequest reconcile(VisibilityWriter rows, ReindexRequest request, RowBudget budget) {
    StoredJson packed = PackedRows.updated(null, widgets.keySet(), widgets);
    ReindexRequest left = ReindexRequest.NONE;
    for (Map.Entry<String, String> span : request.spans().entrySet()) {
      String from = span.getKey();
      String to = span.getValue();
      if (budget.isSpent()) {
        left = left.and(ReindexRequest.span(from, to));
        continue;
      }
      int limit = budget.left();
      List<Item> existing = rows.table().first(IndexKeys.rows(head.id(), from, to), null, limit);
      Stream<Item> own =
          ofDashboard.stream()
              .flatMap(grant -> ownRows(head, grant))
              .sorted(Comparator.comparing(DashboardRows::sortKey))
              .filter(row -> sortKey(row).compareTo(from) >= 0);
      List<Item> wanted =
          Stream.concat(own, widgetRows(from, packed))
              .takeWhile(row -> sortKey(row).compareTo(to) <= 0)
              .limit(limit)
              .toList();
      // The two lists can be compared only as far as both are complete.
      String end =
          Collections.min(
              List.of(completeUpTo(existing, limit, to), completeUpTo(wanted, limit, to)));
      rows.replace(upTo(existing, end), upTo(wanted, end));
      budget.spend(Math.max(existing.size(), wanted.size()));
      if (!end.equals(to)) {
        left = left.and(ReindexRequest.span(end, to));
      }
    }
    return left;
  }

  /** A row for each order, since an index sorts only by its key. The trash has one order. */
  private static Stream<Item> ownRows(Dashboard head, Grant grant) {
    Facets facets = head.facets();
    String shelf = head.folderPath().isIn(null) ? Keys.DASHBOARD : IndexKeys.FILED;
    return (head.isLive() ? Stream.of(SortOrder.values()) : Stream.of(SortOrder.CREATED))
        .map(
            order -> {
              String partition = IndexKeys.visibleTo(head.tenant(), grant.principal(), order);
              String indexKey = (head.isLive() ? shelf : Keys.TRASH) + head.positionIn(order);
              Key key = IndexKeys.dashboardRow(head.id(), grant.principal(), order);
              return VisibilityWriter.row(key, new Key(partition, indexKey), grant, facets);
            });
  }

  /** A row for each grant and widget from a sort key on, made lazily: there can be 200,000. */
  private Stream<Item> widgetRows(String from, StoredJson packed) {
    return byPrefix().entrySet().stream()
        .flatMap(
            grant ->
                Stream.concat(
                    rowsOf(grant.getKey(), grant.getValue(), from),
                    PackedRows.row(head, grant.getKey(), grant.getValue(), packed)
                        .filter(row -> sortKey(row).compareTo(from) >= 0)
                        .stream()));
  }

  private Stream<Item> rowsOf(String prefix, Grant grant, String from) {
    return widgets.entrySet().stream()
        .filter(
            widget ->
                (prefix + widget.getKey()).compareTo(from) >= 0
                    && needsRow(grant, widget.getValue()))
        .map(
            widget ->
                VisibilityWriter.widgetRow(
                    head, prefix, grant, widget.getKey(), widget.getValue()));
  }

  /** Admins find a library widget by its own rows, and need none for each dashboard it is on. */
  private static boolean needsRow(Grant grant, Facets widget) {
    return !(widget.library() && grant.principal().equals(Principal.ADMINS));
  }

  private SortedMap<String, Grant> byPrefix() {
    SortedMap<String, Grant> sorted = new TreeMap<>();
    ofWidgets.forEach(grant -> sorted.put(IndexKeys.widgetRowPrefix(grant.principal()), grant));
    return sorted;
  }

  /** Rewriting a row for each grant on every drag is too dear, so it is done once a minute. */
  private static long minuteOfLastChange(Dashboard head) {
    return Duration.between(Ids.timeOf(head.id()), head.authorship().lastChange()).toMinutes();
  }

  /** The sort key up to which a list that was cut at this limit is complete. */
  private static String completeUpTo(List<Item> rows, int limit, String to) {
    return rows.size() < limit ? to : sortKey(rows.get(rows.size() - 1));
  }

  private static List<Item> upTo(List<Item> rows, String end) {
    return rows.stream().filter(row -> sortKey(row).compareTo(end) <= 0).toList();
  }

  private static String sortKey(Item row) {
    return row.key().sk();
  }
}
