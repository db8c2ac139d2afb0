package corkboard.widgets;

import corkboard.commit.Plan;
import corkboard.commit.Reservations;
import corkboard.commit.Staging;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Table;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.Untrusted;
import corkboard.widgets.LibraryWidget.Revision;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A library widget's earlier versions, in h#W. Each is stored when the next replaces it, in two
 * items, so that a list reads no config.
 */
public final class LibraryHistoryStore {

  private final Table table;
  private final Clock clock;
  private final Reservations reservations;
  private final WidgetTypes types;

  public LibraryHistoryStore(Table table, Clock clock, Staging staging, WidgetTypes types) {
    this.types = types;
    this.table = table;
    this.clock = clock;
    this.reservations = new Reservations(table, staging);
  }

  /** Call before a read: a large document stores its edits' history after it has committed. */
  public void catchUp(LibraryWidget widget) {
    reservations.finishCommitted(widget.id());
  }

  /** The current one, then Query {@code PK = h#W, SK BETWEEN r#oldest AND r#from}, reversed. */
  public List<LibraryWidget.Revision> newestFirst(LibraryWidget widget, long from, int count) {
    List<LibraryWidget.Revision> revisions = new ArrayList<>();
    long current = widget.summary().version();
    if (from >= current) {
      revisions.add(widget.revision());
    }
    long oldest = HistoryLimits.oldestKept(current);
    long newest = Math.min(from, current - 1);
    if (newest >= oldest) {
      for (Item item :
          table.first(HistoryKeys.entries(widget.id(), oldest, newest).reversed(), null, count)) {
        if (!item.pastTtl(clock.instant())) {
          revisions.add(LibraryItems.REVISION.read(item));
        }
      }
    }
    return revisions;
  }

  /** A transactional get, which cannot miss an item whose transaction is still under way. */
  public Optional<Widget> earlierVersion(String id, long version) {
    return table.snapshot(List.of(contentKey(id, version))).values().stream()
        .filter(item -> !item.pastTtl(clock.instant()))
        .map(item -> types.current((Widget) WidgetItems.read(item)))
        .findFirst();
  }

  static void record(LibraryWidget before, StoredJson oldConfig, LibraryWidget after, Plan plan) {
    String id = before.id();
    LibraryWidget.Revision old = before.revision();
    Instant end = after.summary().authorship().lastChange().plus(HistoryLimits.TIME_KEPT);
    Widget content = new Widget(before.summary(), oldConfig);
    plan.put(WidgetItems.write(contentKey(id, old.version()), content).ttl(end).build());
    plan.put(toItem(id, old).ttl(end).build());
    long surplus = HistoryLimits.oldestKept(after.summary().version()) - 1;
    if (surplus > 0) {
      plan.delete(HistoryKeys.entry(id, surplus));
      plan.delete(contentKey(id, surplus));
    }
  }

  /** An exported version or its content, made anew from what was checked. */
  static Item checked(String id, Item exported) {
    long version = exported.number(WidgetItems.VERSION);
    Untrusted.counters(version);
    Key key = contentKey(id, version);
    Item.Builder item =
        exported.has(WidgetItems.CONFIG_JSON)
            ? WidgetItems.write(
                key,
                (Widget)
                    UntrustedWidget.checked(
                        WidgetItems.read(ExportRecord.placed(exported, key, ""))))
            : toItem(id, LibraryItems.REVISION.read(exported));
    return item.number(Item.TTL, exported.number(Item.TTL)).build();
  }

  private static Item.Builder toItem(String id, Revision revision) {
    return LibraryItems.REVISION.write(HistoryKeys.entry(id, revision.version()), revision);
  }

  private static Key contentKey(String id, long version) {
    return HistoryKeys.undo(id, version, version, id);
  }
}
