package corkboard.backend;

import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.Stores;
import corkboard.index.Purge;
import corkboard.jobs.Job;
import corkboard.table.Attempts;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.table.Write;
import corkboard.widgets.LibraryItems;
import corkboard.widgets.LibraryWidget;
import java.util.List;

/**
 * Erases a tenant. Whatever carries a directory entry is deleted after all that it leads to, so the
 * job needs no memory, and an empty directory means that nothing is left.
 */
public final class Erasure {
  private static final int ENTRIES_PER_STEP = 100;
  private static final int INDEX_NAP_MILLIS = 100;

  private final Stores stores;
  private final Table table;
  private final Purge purge;

  public Erasure(Stores stores) {
    this.stores = stores;
    this.table = stores.table();
    this.purge = new Purge(stores);
  }

  public Job step(Job job) {
    Directory directory = new Directory(table, job.recall(Job.TENANT));
    List<Item> entries = directory.entries("", "", ENTRIES_PER_STEP);
    List<Item> items = directory.items(entries);
    if (items.isEmpty() && !entries.isEmpty()) {
      Attempts.sleep(INDEX_NAP_MILLIS);
    }
    Sweep sweep = new Sweep(table, () -> true);
    for (Item item : items) {
      if (!erase(item, sweep)) {
        break;
      }
    }
    return job.doneIf(entries.isEmpty());
  }

  /** Whether nothing is left of the person. */
  static boolean erasePerson(Table table, Key usage, Sweep sweep) {
    return sweep.clear(Range.partition(usage.pk()), item -> !item.key().equals(usage), items -> {})
        && delete(table, usage);
  }

  private boolean erase(Item item, Sweep sweep) {
    if (item.isKind(DashboardItems.KIND)) {
      Dashboard head = DashboardItems.toDashboard(item);
      stores.writer().condemn(head);
      return purge.allButHead(head.id(), sweep) && delete(table, item.key());
    }
    if (item.isKind(LibraryItems.KIND)) {
      LibraryWidget widget = LibraryItems.toWidget(item);
      boolean purged = purge.allButWidget(widget.id(), sweep);
      if (purged) {
        stores.library().delete(new Transaction(), widget);
      }
      return purged;
    }
    return Directory.position(item).startsWith(Keys.PERSON)
        ? erasePerson(table, item.key(), sweep)
        : delete(table, item.key());
  }

  private static boolean delete(Table table, Key key) {
    table.writeAll(List.of(Write.delete(key)));
    return true;
  }
}
