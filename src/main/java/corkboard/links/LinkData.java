package corkboard.links;

import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardArrival;
import corkboard.dashboards.DashboardChanges;
import corkboard.dashboards.DashboardData;
import corkboard.folders.FolderArrival;
import corkboard.runtime.Parallel;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Sweep;
import corkboard.table.Transaction;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.ExportSlice;
import corkboard.tenants.ImportWriter;
import corkboard.tenants.Job;
import corkboard.tenants.Register;
import corkboard.tenants.Section;
import corkboard.tenants.TenantData;
import corkboard.tenants.Untrusted;
import corkboard.values.Digests;
import corkboard.values.ErrorCode;
import corkboard.values.Ids;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The public links of a tenant's dashboards. */
public record LinkData(DashboardChanges changes, DashboardData dashboards, LinkStore links)
    implements TenantData {
  @Override
  public Section section() {
    return Section.DASHBOARDS;
  }

  @Override
  public String kind() {
    return "links";
  }

  /**
   * Only those that stand now, and were made before the dashboard was read, have opened that
   * content.
   */
  @Override
  public Exporter exporter(String tenant) {
    return at -> {
      ExportSlice slice = ExportSlice.of(changes.table(), LinkItems.ownersKeys(at.subject()), at);
      if (slice.items().isEmpty() || at.plan().isEmpty()) {
        // An empty slice need not be the last.
        return slice.keeping(item -> false).toStep(kind(), at);
      }
      Predicate<Link> opened =
          dashboards
              .exportable(tenant, dashboards.dashboards().withoutWidgets(at.subject()))
              .map(permit -> Link.standingOn(permit, changes))
              .orElse(link -> false)
              .and(link -> !link.createdAt().isAfter(Ids.timeOf(at.plan())));
      return slice.keeping(item -> opened.test(LinkItems.LINK.read(item))).toStep(kind(), at);
    };
  }

  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    List<Link> exported = record.items().stream().map(LinkItems.LINK::read).toList();
    for (Link link : exported) {
      Untrusted.id(link.id());
      Untrusted.userId(link.createdBy());
      Untrusted.text(link.label(), "A link's label", Link.MAX_LABEL);
      link.locks().check();
      Untrusted.require(
          Digests.isValid(link.tokenDigest()) && link.dashboardId().equals(record.subject()),
          "A link is malformed");
    }
    return new Arrival(List.of(record.subject()), to -> exported.forEach(link -> store(link, to)));
  }

  @Override
  public boolean purge(String tenant, String id, Sweep sweep) {
    return sweep.clearWith(
        LinkItems.ownersKeys(id), item -> Stream.of(LinkItems.tokenKey(LinkItems.LINK.read(item))));
  }

  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {
    for (List<Link> all : Parallel.map(ids, links::onDashboard)) {
      List<Link> theirs =
          all.stream().filter(link -> link.createdBy().equals(task.userId())).toList();
      if (!theirs.isEmpty()) {
        changes
            .policy()
            .system(
                task.tenant(), dashboards.dashboards().withoutWidgets(theirs.get(0).dashboardId()))
            .filter(permit -> running.getAsBoolean())
            .map(changes::toDashboard)
            .ifPresent(
                change -> {
                  theirs.forEach(link -> change.changeLinks(LinkStore.deleting(link)));
                  change.commit();
                });
      }
    }
  }

  private static void store(Link exported, ImportWriter to) {
    Dashboard head = DashboardArrival.brought(to, exported.dashboardId());
    Link link =
        exported
            .under(head.grants().owners())
            .map(kept -> kept.inEpoch(to.tenant.policy().linkEpoch()))
            .orElse(null);
    if (link == null
        || to.policy.hasLinksOff()
        || to.tenant.policy().hasLinksOff()
        || link.support(
                head, () -> FolderArrival.folderAndAbove(to, head.folderPath().folderId()), to.now)
            .isEmpty()) {
      return;
    }
    List<Item> items = LinkItems.toItems(head.tenant(), link).stream().map(to::hidden).toList();
    Collection<Item> stored = to.table.getAll(items.stream().map(Item::key).toList()).values();
    if (stored.isEmpty()) {
      Transaction transaction = new Transaction();
      items.forEach(item -> transaction.put("link", item, Expressions.absent()));
      LinkItems.holdings(head.tenant(), link)
          .forEach(entry -> transaction.put(Register.LABEL, entry, null));
      to.commit(transaction);
    } else if (!stored.containsAll(items)) {
      throw ErrorCode.ID_IN_USE.refusal(
          "The token of link " + link.id() + " is in use in this table.");
    }
  }
}
