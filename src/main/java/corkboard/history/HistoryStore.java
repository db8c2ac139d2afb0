package corkboard.history;

import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;
import static corkboard.table.Codec.TIME;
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
import corkboard.history.HistoryEntry.Run;
import corkboard.runtime.ReadAhead;
import corkboard.runtime.RetryOnceThenRefuse;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Schema;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.Untrusted;
import corkboard.values.Refusal;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.HistoryKeys;
import corkboard.widgets.HistoryLimits;
import corkboard.widgets.UntrustedWidget;
import corkboard.widgets.WidgetItems;
import corkboard.widgets.WidgetTypes;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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

  private static final String CONFIG = "config";
  private static final String IMPORT_SOURCE = "grafana";
  private static final String REVISION = "revision";
  private static final String FIRST_REVISION = "firstRevision";
  private static final String AT = "at";

  private record RunFlags(boolean moves, boolean edits) {
    Run run() {
      return moves ? Run.MOVES : edits ? Run.EDITS : Run.NONE;
    }
  }

  private static final Schema<Run> RUN =
      Schema.of(RunFlags.class)
          .add("onlyMoves", FLAG, RunFlags::moves)
          .add("onlyEdits", FLAG, RunFlags::edits)
          .build()
          .as(Run.class, RunFlags::run, run -> new RunFlags(run == Run.MOVES, run == Run.EDITS));

  private static final Schema<HistoryEntry> ENTRY =
      Schema.of(HistoryEntry.class)
          .add("entry", NUMBER, HistoryEntry::number)
          .add(FIRST_REVISION, NUMBER, HistoryEntry::firstRevision)
          .add(REVISION, NUMBER, HistoryEntry::revision)
          .add("actor", TEXT, HistoryEntry::actor)
          .add(AT, TIME, HistoryEntry::at)
          .add("previousAt", TIME, HistoryEntry::previousAt)
          .add("summary", TEXT, HistoryEntry::summary)
          .flatten(RUN, HistoryEntry::run)
          .add("pieces", TEXTS, HistoryEntry::pieces)
          .add("promoted", TEXT.optional(), HistoryEntry::promoted)
          .readOnly(Item.TTL, NUMBER.as(Instant::ofEpochSecond, Instant::getEpochSecond))
          .build();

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
        .map(ENTRY::read)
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
        undos(firstUndos, List.of(HistoryEntry.HEADER, CONFIG, HistoryEntry.LAYOUT, IMPORT_SOURCE));
    Item header = own.get(HistoryEntry.HEADER);
    Item config = own.get(CONFIG);
    Item slots = own.get(HistoryEntry.LAYOUT);
    Item source = own.get(IMPORT_SOURCE);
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
        diff.before().isBlank() ? Map.of() : undos(diff);
    HistoryEntry own = newEntry(plan, diff, undos.keySet());
    HistoryEntry entry = runToExtend(own, diff).map(run -> run.extendedBy(own)).orElse(own);
    plan.put(toItem(before.id(), entry));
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

  /** An exported entry or undo, made anew from what was checked. Adds the widgets that it names. */
  static Item checked(String id, Item exported, Set<String> widgetIds) {
    if (exported.has(FIRST_REVISION)) {
      HistoryEntry entry = ENTRY.read(exported);
      Untrusted.counters(entry.number(), entry.firstRevision(), entry.revision());
      return toItem(id, entry);
    }
    String[] parts = exported.text(Item.SK).split("#", -1);
    String piece = parts[3];
    Key key =
        HistoryKeys.undo(
            id, Integer.parseUnsignedInt(parts[1]), Integer.parseUnsignedInt(parts[2]), piece);
    Item.Builder undo =
        switch (piece) {
          case HistoryEntry.HEADER ->
              Header.SCHEMA.write(key, Header.SCHEMA.read(exported).checked());
          case CONFIG -> Settings.SCHEMA.write(key, Settings.SCHEMA.read(exported).checked());
          case HistoryEntry.LAYOUT ->
              Item.at(key)
                  .json(
                      DashboardItems.CONTENT,
                      Layout.checked(exported.json(DashboardItems.CONTENT)).toJson());
          case IMPORT_SOURCE ->
              Item.at(key)
                  .json(DashboardItems.CONTENT, exported.optionalJson(DashboardItems.CONTENT));
          default -> {
            widgetIds.add(piece);
            yield WidgetItems.write(
                key,
                UntrustedWidget.checked(WidgetItems.read(ExportRecord.placed(exported, key, ""))));
          }
        };
    return undo.number(Item.TTL, exported.number(Item.TTL)).build();
  }

  /**
   * Cuts exported history back to the state that was imported. An export reads history after
   * content, so it can hold later revisions, whose numbers the imported dashboard will use again.
   */
  static List<Item> upTo(Dashboard head, Collection<Item> history) {
    long revision = head.versions().revision();
    List<Item> kept = new ArrayList<>();
    for (Item item : history) {
      boolean isEntry = item.has(FIRST_REVISION);
      if ((isEntry ? item.number(REVISION) : HistoryKeys.revisionOfUndo(item.key())) <= revision) {
        kept.add(item);
      } else if (isEntry && item.number(FIRST_REVISION) <= revision) {
        // This entry gained revisions after the dashboard was read, so cut it back.
        kept.add(
            item.toBuilder()
                .number(REVISION, revision)
                .text(AT, head.authorship().updatedAt())
                .build());
      }
    }
    return kept;
  }

  private Optional<HistoryEntry> runToExtend(HistoryEntry next, DashboardDiff diff) {
    if (next.run() == HistoryEntry.Run.NONE) {
      return Optional.empty();
    }
    long bytesPerUndo =
        undos(diff).values().stream()
            .mapToLong(undo -> undo.apply(HistoryKeys.entry(diff.before().id(), 0)).build().size())
            .sum();
    String id = diff.before().id();
    return NEWEST
        .take(id)
        .flatMap(newest -> newest.stream().findFirst())
        .map(ENTRY::read)
        // A rival may have saved between that read and the head's.
        .filter(last -> last.revision() == next.revision() - 1)
        .or(() -> table.get(HistoryKeys.entry(id, next.number() - 1)).map(ENTRY::read))
        .filter(last -> last.isContinuedBy(next))
        .filter(last -> (last.revision() - last.firstRevision()) * bytesPerUndo < MAX_RUN_BYTES);
  }

  private static Map<String, Function<Key, Item.Builder>> undos(DashboardDiff diff) {
    Snapshot before = diff.before();
    Map<String, Function<Key, Item.Builder>> undos = new TreeMap<>();
    if (diff.changesOwnFields()) {
      undos.put(HistoryEntry.HEADER, key -> Header.SCHEMA.write(key, before.head().header()));
    }
    if (diff.changesConfig()) {
      undos.put(CONFIG, key -> Settings.SCHEMA.write(key, before.settings()));
    }
    if (diff.changesLayout()) {
      undos.put(
          HistoryEntry.LAYOUT,
          key -> Item.at(key).json(DashboardItems.CONTENT, before.layout().toJson()));
    }
    if (diff.changesImportSource()) {
      undos.put(IMPORT_SOURCE, key -> Item.at(key).json(DashboardItems.CONTENT, diff.oldSource()));
    }
    for (WidgetChange widget : diff.widgets()) {
      DashboardWidget old = widget.before();
      if (old != null) {
        undos.put(widget.id(), key -> WidgetItems.write(key, old));
      }
    }
    return undos;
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

  private static Item toItem(String dashboardId, HistoryEntry entry) {
    return ENTRY
        .write(HistoryKeys.entry(dashboardId, entry.number()), entry)
        .ttl(entry.expiresAt())
        .build();
  }
}
