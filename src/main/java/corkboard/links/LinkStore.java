package corkboard.links;

import corkboard.access.Principal;
import corkboard.commit.Effect;
import corkboard.commit.Plan;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardDiff;
import corkboard.events.AuditEvent;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.tenants.TenantKeys;
import corkboard.tenants.TenantPolicy;
import corkboard.tenants.TenantStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reading and changing public links. The reads also return links that have expired or ended. */
public final class LinkStore {
  private static final int LINKS_PER_CALL = 100;

  private final Table table;
  private final BiConsumer<String, TenantPolicy> policyWasRead;

  public LinkStore(Table table, BiConsumer<String, TenantPolicy> policyWasRead) {
    this.table = table;
    this.policyWasRead = policyWasRead;
  }

  /** GetItem {@code PK = l#digest}. */
  public Optional<Link> byToken(String tokenDigest) {
    return table.get(LinkItems.visitorsKey(tokenDigest)).map(LinkItems.LINK::read);
  }

  /**
   * One batch of the link, the tenant's policy and the catalog's head. Empty unless the policy lets
   * it open.
   */
  public Optional<Link> byTokenIfItOpens(
      String tokenDigest, String tenant, Consumer<@Nullable Item> catalogHead) {
    Key policy = new TenantKeys(tenant).state();
    Map<Key, Item> items =
        table.getAll(List.of(LinkItems.visitorsKey(tokenDigest), policy, Keys.catalog()));
    catalogHead.accept(items.get(Keys.catalog()));
    TenantPolicy current = TenantStore.POLICY.read(items.getOrDefault(policy, policy.asItem()));
    policyWasRead.accept(tenant, current);

    return Optional.ofNullable(items.get(LinkItems.visitorsKey(tokenDigest)))
        .map(LinkItems.LINK::read)
        .filter(link -> current.opensLinksOf(link.epoch()));
  }

  /** GetItem {@code PK = d#D, SK = x#link#id}. */
  public Optional<Link> byId(String dashboardId, String id) {
    return table.get(LinkItems.ownersKey(dashboardId, id)).map(LinkItems.LINK::read);
  }

  /** Query {@code PK = d#D, begins_with(SK, x#link#)}. */
  public List<Link> onDashboard(String dashboardId) {
    return table.stream(LinkItems.ownersKeys(dashboardId), LINKS_PER_CALL)
        .map(LinkItems.LINK::read)
        .toList();
  }

  /**
   * Removes lost owner grants from each link, and deletes a link that has none left. Otherwise
   * giving the grant again would bring the link back.
   */
  public void followOwners(DashboardDiff diff, Plan plan) {
    Dashboard before = diff.before().head();
    Set<Principal> oldOwners = before.grants().owners();
    Set<Principal> owners = diff.after().head().grants().owners();
    for (Link link : oldOwners.equals(owners) ? List.<Link>of() : onDashboard(before.id())) {
      Optional<Link> stood = link.under(oldOwners);
      Optional<Link> kept = stood.flatMap(standing -> standing.under(owners));
      if (kept.isEmpty()) {
        delete(link, stood.isPresent(), plan);
      } else if (!kept.get().equals(link)) {
        LinkItems.toItems(before.tenant(), kept.get()).forEach(plan::put);
      }
    }
  }

  static Effect adding(Link link) {
    return plan -> {
      LinkItems.toItems(plan.actor().tenant(), link).forEach(plan::put);
      plan.addHoldings(LinkItems.holdings(plan.actor().tenant(), link));
      plan.events()
          .add(AuditEvent.ofLink(AuditEvent.Action.LINK_CREATED, link.dashboardId(), link.id()));
    };
  }

  static Effect deleting(Link link) {
    return plan -> delete(link, true, plan);
  }

  private static void delete(Link link, boolean stood, Plan plan) {
    plan.delete(LinkItems.tokenKey(link));
    plan.delete(LinkItems.ownersKey(link.dashboardId(), link.id()));
    if (stood && link.liveAt(plan.now())) {
      plan.events()
          .add(AuditEvent.ofLink(AuditEvent.Action.LINK_REVOKED, link.dashboardId(), link.id()));
    }
  }
}
