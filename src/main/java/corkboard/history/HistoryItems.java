package corkboard.history;

import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;
import static corkboard.table.Codec.TIME;

import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardDiff;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.Header;
import corkboard.dashboards.Layout;
import corkboard.dashboards.Settings;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.WidgetChange;
import corkboard.history.HistoryEntry.Run;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Schema;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.Untrusted;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.HistoryKeys;
import corkboard.widgets.UntrustedWidget;
import corkboard.widgets.WidgetItems;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** How a dashboard's history entries and their undos are stored. */
final class HistoryItems {
  static final String CONFIG = "config";
  static final String IMPORT_SOURCE = "grafana";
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
          .build(v -> new RunFlags(v.next(), v.next()))
          .as(Run.class, RunFlags::run, run -> new RunFlags(run == Run.MOVES, run == Run.EDITS));

  static final Schema<HistoryEntry> ENTRY =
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
          .build(
              v ->
                  new HistoryEntry(
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next(),
                      v.next(), v.next(), v.next(), v.next()));

  private HistoryItems() {}

  static Item toItem(String dashboardId, HistoryEntry entry) {
    return ENTRY
        .write(HistoryKeys.entry(dashboardId, entry.number()), entry)
        .ttl(entry.expiresAt())
        .build();
  }

  static Map<String, Function<Key, Item.Builder>> undosOf(DashboardDiff diff) {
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
}
