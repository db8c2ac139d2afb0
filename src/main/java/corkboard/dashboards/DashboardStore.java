package corkboard.dashboards;

import static java.util.Objects.requireNonNull;

import corkboard.commit.Staging;
import corkboard.commit.WriteQueue;
import corkboard.json.StoredJson;
import corkboard.runtime.Conflict;
import corkboard.runtime.Parallel;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.values.PageRequest;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetItems;
import corkboard.widgets.WidgetSummary;
import corkboard.widgets.WidgetTypes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The access patterns that read a dashboard's partition, d#D. A Query or a batch is not a snapshot,
 * so each item is checked against the head's {@link Dashboard.Stamps}, and a mismatch is a {@link
 * Conflict}.
 */
public final class DashboardStore {
  /** The head, the config and the layout. */
  private static final int OWN_ITEMS = 3;

  /** A widget's attributes, less its config. */
  private static final List<String> SUMMARY =
      Stream.concat(
              Stream.of(Item.KIND, DashboardItems.STAMP),
              WidgetItems.SUMMARY.attributeNames().stream())
          .toList();

  private final Table table;
  private final @Nullable Staging staging;
  private final WidgetTypes types;

  /** Without staging, as for a role that cannot write, a read waits for a pending change to end. */
  public DashboardStore(Table table, @Nullable Staging staging, WidgetTypes types) {
    this.types = types;
    this.table = table;
    this.staging = staging;
  }

  /** GetItem {@code PK = d#D, SK = d#D}. A head is whole even while a change is pending. */
  public Optional<Dashboard> head(String id) {
    return table.get(Keys.dashboard(id)).map(DashboardItems.HEAD::read);
  }

  public DashboardRead<Dashboard> headOnly(String id) {
    return DashboardRead.of(head(id).orElse(null));
  }

  /** BatchGetItem of the heads that exist, by id. */
  public SortedMap<String, Dashboard> heads(Collection<String> ids) {
    SortedMap<String, Dashboard> heads = new TreeMap<>();
    table
        .getAll(ids.stream().map(Keys::dashboard).toList())
        .forEach((key, item) -> heads.put(Keys.partitionId(key), DashboardItems.HEAD.read(item)));
    return heads;
  }

  /** Query {@code PK = d#D, SK BETWEEN d# AND w$}, for the first three items. */
  public DashboardRead<Snapshot> withoutWidgets(String id) {
    return withPageOfWidgets(id, new PageRequest(0, null));
  }

  /**
   * One Query for the dashboard and its first widgets. A later page takes a second: {@code SK
   * BETWEEN w#first AND w#last}.
   */
  public DashboardRead<Snapshot> withPageOfWidgets(String id, PageRequest paging) {
    int count = OWN_ITEMS + (paging.after() == null ? paging.limit() : 0);
    Iterator<Item> items = table.walk(DashboardKeys.headThenWidgets(id), count).iterator();
    return new DashboardRead<>(
        first(id, items), head -> page(ownItems(head, items), items, paging));
  }

  /** Query {@code PK = d#D, SK BETWEEN d# AND x#grafana}, once for each MB. */
  public DashboardRead<Snapshot.Whole> whole(String id) {
    var items = table.walk(DashboardKeys.whole(id), Layout.MAX_WIDGETS + OWN_ITEMS + 2).iterator();
    return new DashboardRead<>(first(id, items), head -> whole(head, items));
  }

  /** A transactional get of the first three items, and of {@code SK = w#W} for a few widgets. */
  public DashboardRead<Snapshot> withWidgets(String id, Collection<String> widgetIds) {
    List<Key> keys =
        new ArrayList<>(
            List.of(Keys.dashboard(id), DashboardKeys.config(id), DashboardKeys.layout(id)));
    widgetIds.forEach(widgetId -> keys.add(DashboardKeys.widget(id, widgetId)));
    var items = keys.stream().map(table.snapshot(keys)::get).filter(Objects::nonNull).iterator();
    return new DashboardRead<>(first(id, items), head -> withRest(ownItems(head, items), items));
  }

  /**
   * Bound widgets of dashboards whose heads were just read, by id. A widget that was saved since is
   * a conflict, because the caller's grant may have been revoked before that save.
   *
   * @param adjacent whether each dashboard's ids are likely neighbours, which a Query reads for a
   *     fraction of a batch's capacity
   */
  public Map<String, WidgetSummary> boundSummaries(
      Map<Dashboard, SortedSet<String>> wanted, boolean adjacent) {
    Table summaries = table.readingOnly(SUMMARY);
    wanted.keySet().forEach(this::requireApplied);
    Map<Range, Integer> runs = new HashMap<>();
    Map<Key, Dashboard> heads = new HashMap<>();
    List<Key> scattered = new ArrayList<>();
    for (Map.Entry<Dashboard, SortedSet<String>> each : wanted.entrySet()) {
      String id = each.getKey().id();
      SortedSet<String> ids = each.getValue();
      ids.forEach(widgetId -> heads.put(DashboardKeys.widget(id, widgetId), each.getKey()));
      if (adjacent && ids.size() > 2) {
        runs.put(DashboardKeys.widgets(id, ids.first(), ids.last()), ids.size());
      } else {
        ids.forEach(widgetId -> scattered.add(DashboardKeys.widget(id, widgetId)));
      }
    }
    Map<Key, Item> items = new HashMap<>();
    Parallel.beside(
            () -> items.putAll(summaries.getAll(scattered)),
            () ->
                Parallel.map(
                    runs.entrySet(), run -> summaries.first(run.getKey(), null, run.getValue())))
        .forEach(run -> run.forEach(item -> items.put(item.key(), item)));
    // A run falls short if other widgets lie between the wanted ones.
    Set<Key> missed = new HashSet<>(heads.keySet());
    scattered.forEach(missed::remove);
    missed.removeAll(items.keySet());
    items.putAll(summaries.getAll(missed));
    return items.values().stream()
        .filter(item -> heads.containsKey(item.key()))
        .map(item -> current(requireNonNull(heads.get(item.key())), item))
        .filter(item -> !WidgetItems.isReference(item))
        .map(WidgetItems.SUMMARY::read)
        .collect(Collectors.toMap(WidgetSummary::id, summary -> summary));
  }

  /** If it is marked pending, applies the remaining parts and has the request read again. */
  public void requireApplied(Dashboard head) {
    if (head.pending() != null) {
      finishPending(head);
      throw new Conflict("a pending change");
    }
  }

  /** Applies the rest of the dashboard's pending change, if it has one. */
  public void finishPending(Dashboard head) {
    if (staging != null && head.pending() != null) {
      staging.finish(head.id(), head.pending());
    }
  }

  private Snapshot page(Snapshot own, Iterator<Item> following, PageRequest paging) {
    List<String> ids = own.layout().idsAfter(paging.after(), paging.limit());
    Iterator<Item> items = following;
    if (paging.after() != null && !ids.isEmpty()) {
      Range range = DashboardKeys.widgets(own.id(), ids.get(0), ids.get(ids.size() - 1));
      items = table.walk(range, ids.size()).iterator();
    }
    return with(own, widgets(own.head(), ids, items, PageRequest.FULL_BYTES));
  }

  private Snapshot.Whole whole(Dashboard head, Iterator<Item> items) {
    try {
      Snapshot own = ownItems(head, items);
      List<String> ids = own.layout().idsAfter(null, Layout.MAX_WIDGETS);
      Map<String, DashboardWidget> widgets = widgets(head, ids, items, Integer.MAX_VALUE);
      long stamp = head.stamps().importSource();
      StoredJson source =
          stamp == 0
              ? null
              : stamped(next(items), DashboardKeys.importSource(head.id()), stamp)
                  .json(DashboardItems.CONTENT);
      WriteQueue.endTurnToRead();
      return new Snapshot.Whole(head, own.settings(), own.layout(), widgets, source);
    } catch (Conflict conflict) {
      // Reading several megabytes can take longer than the pause between an editor's saves.
      throw new Conflict(
          "a whole dashboard", new WriteQueue(table, Keys.dashboard(head.id()), true));
    }
  }

  private Snapshot withRest(Snapshot own, Iterator<Item> items) {
    Map<String, DashboardWidget> widgets = new HashMap<>();
    items.forEachRemaining(
        item -> widgets.put(Keys.sortId(item.key()), types.current(WidgetItems.read(item))));
    return with(own, widgets);
  }

  private static @Nullable Dashboard first(String id, Iterator<Item> items) {
    Item first = items.hasNext() ? items.next() : null;
    return first != null && first.key().equals(Keys.dashboard(id))
        ? DashboardItems.HEAD.read(first)
        : null;
  }

  private Snapshot ownItems(Dashboard head, Iterator<Item> items) {
    requireApplied(head);
    var config = stamped(next(items), DashboardKeys.config(head.id()), head.stamps().config());
    Item layout = stamped(next(items), DashboardKeys.layout(head.id()), head.stamps().layout());
    return new Snapshot.Partial(
        head,
        Settings.SCHEMA.read(config),
        Layout.fromJson(layout.json(DashboardItems.CONTENT)),
        Map.of());
  }

  private static Snapshot with(Snapshot own, Map<String, DashboardWidget> widgets) {
    return new Snapshot.Partial(own.head(), own.settings(), own.layout(), widgets);
  }

  /** Reads exactly the widgets that the layout names, until they reach a size. */
  private Map<String, DashboardWidget> widgets(
      Dashboard head, List<String> ids, Iterator<Item> items, int fullBytes) {
    Map<String, DashboardWidget> widgets = new LinkedHashMap<>();
    long bytes = 0;
    for (String id : ids) {
      Item item = next(items);
      if (!item.key().equals(DashboardKeys.widget(head.id(), id))) {
        throw new Conflict("the set of widgets");
      }
      DashboardWidget widget = types.current(WidgetItems.read(current(head, item)));
      widgets.put(id, widget);
      bytes += widget instanceof Widget bound ? bound.size() : 0;
      if (bytes >= fullBytes) {
        break;
      }
    }
    return widgets;
  }

  /** A widget is a conflict if it is newer than the head, or older than the head says it is. */
  private static Item current(Dashboard head, Item item) {
    long stamp = item.number(DashboardItems.STAMP);
    Dashboard.Stamps stamps = head.stamps();
    if (stamp > stamps.counter()
        || (stamp < stamps.widgets() && stamps.overwritten().contains(Keys.sortId(item.key())))) {
      throw new Conflict("a widget");
    }
    return item;
  }

  private static Item stamped(Item item, Key key, long stamp) {
    if (!item.key().equals(key) || item.number(DashboardItems.STAMP) != stamp) {
      throw new Conflict("a dashboard's config or layout");
    }
    return item;
  }

  private static Item next(Iterator<Item> items) {
    if (!items.hasNext()) {
      throw new Conflict("an item of the dashboard");
    }
    return items.next();
  }
}
