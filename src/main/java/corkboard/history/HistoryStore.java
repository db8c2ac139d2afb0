package corkboard.history;

import static java.util.Objects.requireNonNull;

import corkboard.commit.Plan;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardDiff;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.Header;
import corkboard.dashboards.Layout;
import corkboard.dashboards.Settings;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.WidgetChange;
import corkboard.runtime.ReadAhead;
import corkboard.runtime.RetryOnceThenRefuse;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.values.Refusal;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.HistoryKeys;
import corkboard.widgets.HistoryLimits;
import corkboard.widgets.WidgetItems;
import corkboard.widgets.WidgetTypes;
import java.time.Clock;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A dashboard's history, in h#D. It is an undo log: each revision keeps only what it overwrote.
 * Live content is therefore stored once, and the oldest entries can expire without harming the
 * rest.
 */
public final class HistoryStore {
  /** A run also ends at this size, which keeps 1,000 entries under a partition's 10 GB. */
  private static final int MAX_RUN_BYTES = 4 * 1024 * 1024;

  private static final ReadAhead<List<Item>> NEWEST = new ReadAhead<>();

  private final Table table;
  private final Clock clock;
  private final WidgetTypes types;

  public HistoryStore(Table table, Clock clock, WidgetTypes types) {
    this.types = types;
    this.table = table;
    this.clock = clock;
  }

  /** Query {@code PK = h#D, SK BETWEEN r#oldest AND r#from}, reversed, until one has expired. */
  public Iterator<HistoryEntry> newestFirst(Dashboard head, long from, int perCall) {
    long oldest = HistoryLimits.oldestKept(head.versions().historyEntry());
    long newest = Math.min(from, head.versions().historyEntry());
    if (newest < oldest) {
      return Collections.emptyIterator();
    }
    return table.stream(HistoryKeys.entries(head.id(), oldest, newest).reversed(), perCall)
        .map(HistoryItems.ENTRY::read)
        .takeWhile(entry -> entry.expiresAt().isAfter(clock.instant()))
        .iterator();
  }

  /**
   * Two batches of {@code PK = h#D, SK = u#entry#revision#piece}. For each piece it reads the first
   * undo after the revision, and a piece that has none is still as it was.
   *
   * @param later the entries that hold later revisions, newest first
   */
  public Snapshot.Whole contentAt(
      long revision,
      Snapshot.Whole current,
      List<HistoryEntry> later,
      Function<Header, Dashboard> head) {
    Map<String, Key> firstUndos = new HashMap<>();
    for (HistoryEntry entry : later) {
      long first = Math.max(entry.firstRevision(), revision + 1);
      for (String piece : entry.pieces()) {
        firstUndos.put(piece, HistoryKeys.undo(current.id(), entry.number(), first, piece));
      }
    }
    Map<String, Item> own =
        undos(
            firstUndos,
            List.of(
                HistoryEntry.HEADER,
                HistoryItems.CONFIG,
                HistoryEntry.LAYOUT,
                HistoryItems.IMPORT_SOURCE));
    Item header = own.get(HistoryEntry.HEADER);
    Item config = own.get(HistoryItems.CONFIG);
    Item slots = own.get(HistoryEntry.LAYOUT);
    Item source = own.get(HistoryItems.IMPORT_SOURCE);
    Layout layout =
        slots == null ? current.layout() : Layout.fromJson(slots.json(DashboardItems.CONTENT));

    Map<String, Item> overwritten = undos(firstUndos, layout.widgetIds());
    Map<String, DashboardWidget> widgets = new HashMap<>();
    for (String id : layout.widgetIds()) {
      Item undo = overwritten.get(id);
      if (undo == null && !current.widgets().containsKey(id)) {
        // Only an edited export can hold a layout that names a widget which nothing has.
        throw Refusal.notFound("revision");
      }
      widgets.put(id, undo == null ? current.widget(id) : types.current(WidgetItems.read(undo)));
    }
    return new Snapshot.Whole(
        head.apply(header == null ? current.head().header() : Header.SCHEMA.read(header)),
        config == null ? current.settings() : Settings.SCHEMA.read(config),
        layout,
        widgets,
        source == null ? current.importSource() : source.optionalJson(DashboardItems.CONTENT));
  }

  /** A widget, and the layout that had it, just before it was removed. */
  public record Removed(DashboardWidget widget, Layout layout) {}

  /** One batch of the entry's undos, for the widget and the layout. */
  public Removed removedBy(HistoryEntry entry, String dashboardId, String widgetId) {
    List<String> pieces = List.of(widgetId, HistoryEntry.LAYOUT);
    Map<String, Key> keys = new HashMap<>();
    pieces.forEach(
        piece ->
            keys.put(
                piece, HistoryKeys.undo(dashboardId, entry.number(), entry.revision(), piece)));
    Map<String, Item> undos = undos(keys, pieces);
    return new Removed(
        types.current(WidgetItems.read(requireNonNull(undos.get(widgetId)))),
        Layout.fromJson(
            requireNonNull(undos.get(HistoryEntry.LAYOUT)).json(DashboardItems.CONTENT)));
  }

  /**
   * Query {@code PK = h#D, begins_with(SK, r#)}, reversed, for one item. It needs no head first.
   */
  public void readAhead(String dashboardId) {
    NEWEST.start(
        dashboardId,
        () ->
            table.first(
                HistoryKeys.entries(dashboardId, 0, Integer.MAX_VALUE).reversed(), null, 1));
  }

  /** Plans a change's entry and undos, if it changes content. Returns the newest entry's number. */
  public long record(DashboardDiff diff, Plan plan) {
    Dashboard before = diff.before().head();
    if (!diff.changesContent()) {
      return before.versions().historyEntry();
    }
    Map<String, Function<Key, Item.Builder>> undos =
        diff.before().isBlank() ? Map.of() : HistoryItems.undosOf(diff);
    HistoryEntry own = newEntry(plan, diff, undos.keySet());
    HistoryEntry entry = runToExtend(own, diff).map(run -> run.extendedBy(own)).orElse(own);
    plan.put(HistoryItems.toItem(before.id(), entry));
    for (Map.Entry<String, Function<Key, Item.Builder>> undo : undos.entrySet()) {
      Key key = HistoryKeys.undo(before.id(), entry.number(), entry.revision(), undo.getKey());
      plan.put(undo.getValue().apply(key).ttl(entry.expiresAt()).build());
    }
    return entry.number();
  }

  private static HistoryEntry newEntry(Plan plan, DashboardDiff diff, Set<String> pieces) {
    Dashboard before = diff.before().head();
    long revision = diff.after().head().versions().revision();
    Stream<WidgetChange> promotions = diff.widgets().stream().filter(WidgetChange::promotes);
    return new HistoryEntry(
        before.versions().historyEntry() + 1,
        revision,
        revision,
        plan.actor().userId(),
        plan.now(),
        before.authorship().lastChange(),
        plan.summary().text(),
        HistoryEntry.Run.of(plan.summary().kind()),
        List.copyOf(pieces),
        promotions.map(WidgetChange::id).findFirst().orElse(null),
        plan.now().plus(HistoryLimits.TIME_KEPT));
  }

  /** Deletes entries past the number kept, as one bounded step. Returns whether none is left. */
  public boolean prune(Dashboard head) {
    return surplus(head).stream().allMatch(new Sweep(table, () -> true)::clear);
  }

  /** The ranges that hold entries past the number kept. */
  static List<Range> surplus(Dashboard head) {
    long oldest = HistoryLimits.oldestKept(head.versions().historyEntry());
    return oldest == 1
        ? List.of()
        : List.of(
            HistoryKeys.undosBefore(head.id(), oldest),
            HistoryKeys.entries(head.id(), 0, oldest - 1));
  }

  private Optional<HistoryEntry> runToExtend(HistoryEntry next, DashboardDiff diff) {
    if (next.run() == HistoryEntry.Run.NONE) {
      return Optional.empty();
    }
    long bytesPerUndo =
        HistoryItems.undosOf(diff).values().stream()
            .mapToLong(undo -> undo.apply(HistoryKeys.entry(diff.before().id(), 0)).build().size())
            .sum();
    String id = diff.before().id();
    return NEWEST
        .take(id)
        .flatMap(newest -> newest.stream().findFirst())
        .map(HistoryItems.ENTRY::read)
        // A rival may have saved between that read and the head's.
        .filter(last -> last.revision() == next.revision() - 1)
        .or(() -> table.get(HistoryKeys.entry(id, next.number() - 1)).map(HistoryItems.ENTRY::read))
        .filter(last -> last.isContinuedBy(next))
        .filter(last -> (last.revision() - last.firstRevision()) * bytesPerUndo < MAX_RUN_BYTES);
  }

  private Map<String, Item> undos(Map<String, Key> firstUndos, Collection<String> pieces) {
    List<Key> keys = pieces.stream().map(firstUndos::get).filter(Objects::nonNull).toList();
    Collection<Item> items = table.getAll(keys).values();
    if (items.size() != keys.size()) {
      // Either the batch met a transaction half way, or an edited export left an undo out.
      throw new RetryOnceThenRefuse(Refusal.notFound("revision"));
    }
    return items.stream().collect(Collectors.toMap(item -> Keys.sortId(item.key()), item -> item));
  }
}
