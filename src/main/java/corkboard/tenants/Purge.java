package corkboard.tenants;

import corkboard.index.IndexKeys;
import corkboard.table.Expressions;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.tenants.RegisterReader.Listing;
import corkboard.values.Ids;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Deletes what a dashboard, a folder or a library widget leaves behind. Each call is one bounded
 * step, and answers whether nothing is left. The data is supplied late, because features that have
 * some also purge.
 */
public record Purge(Table table, Supplier<AllTenantData> data) {
  public boolean step(Job.PurgeRemains task) {
    return task.ofDashboard()
        ? afterDashboard(task.tenant(), task.id())
        : afterLibraryWidget(task.tenant(), task.id());
  }

  /** For a dashboard whose head is gone. If its tenant is unknown (empty), it stays registered. */
  public boolean afterDashboard(String tenant, String id) {
    return after(Section.DASHBOARDS, tenant, Keys.dashboard(id));
  }

  public boolean afterLibraryWidget(String tenant, String id) {
    return after(Section.WIDGETS, tenant, Keys.widget(id));
  }

  /**
   * The visibility rows and the holdings under an id that no dashboard, folder or library widget
   * has.
   */
  public boolean strayRows(String id) {
    return Stream.of(IndexKeys.rows(id), Holdings.on(id)).allMatch(whileFree(id)::clear);
  }

  /** For an erasure: deletes a thing that may still be live, and then its entry in the register. */
  boolean erase(String tenant, Section section, Listing listing, Sweep sweep) {
    // An entry can outlive its thing, whose id an import may then give to another tenant.
    boolean isAnothers =
        section != Section.PEOPLE
            && Ids.isValid(listing.id())
            && !new IdOwners(table).inOtherTenants(tenant, List.of(listing.id())).isEmpty();
    boolean erased =
        (isAnothers || (sweep.isWanted() && eraseItems(tenant, section, listing, sweep)))
            && sweep.isWanted();
    if (erased) {
      table.deleteAll(List.of(listing.entry().key()));
    }
    return erased;
  }

  private boolean eraseItems(String tenant, Section section, Listing listing, Sweep sweep) {
    if (section == Section.SCRATCH) {
      table.deleteAll(List.of(Register.target(listing.entry())));
    }
    data.get().in(section).forEach(each -> each.hide(listing.id()));
    return section == Section.STAGED
        ? Keys.stagingPartitions(listing.id()).stream().allMatch(sweep::clear)
        : data.get().purge(section, tenant, listing.id(), sweep);
  }

  private boolean after(Section section, String tenant, Key head) {
    String id = Keys.partitionId(head);
    Sweep sweep = whileFree(id);
    boolean done = data.get().purge(section, tenant, id, sweep) && sweep.clear(Holdings.on(id));
    if (done && !tenant.isEmpty()) {
      // It stays registered if an import has brought it back.
      Transaction unregister =
          new Transaction()
              .check(Register.LABEL, head, Expressions.absent())
              .delete(Register.LABEL, new TenantKeys(tenant).entry(section, id), null);
      table.commitUnless(Register.LABEL, unregister);
    }
    return done;
  }

  /** A purge can come late, when an import has given the id to something else. */
  private Sweep whileFree(String id) {
    return new Sweep(table, () -> new IdOwners(table).inUse(List.of(id)).isEmpty());
  }
}
