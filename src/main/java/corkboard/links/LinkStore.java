package corkboard.links;

import static corkboard.access.SharedAttributes.PRINCIPAL;
import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;
import static corkboard.table.Codec.TIME;

import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.commit.Effect;
import corkboard.commit.Plan;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardDiff;
import corkboard.events.AuditEvent;
import corkboard.index.IndexKeys;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Schema;
import corkboard.table.Table;
import corkboard.tenants.Holdings;
import corkboard.tenants.TenantKeys;
import corkboard.tenants.TenantPolicy;
import corkboard.tenants.TenantStore;
import corkboard.variables.Locks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Public links. Each is stored twice: under its token's digest for visitors, and with its dashboard
 * for owners. These reads also return links that have expired or ended.
 */
public final class LinkStore {
  private static final int LINKS_PER_CALL = 100;

  public static final Schema<Link> LINK =
      Schema.of(Link.class)
          .add("id", TEXT, Link::id)
          .add("dashboard", TEXT, Link::dashboardId)
          .add("tokenDigest", TEXT, Link::tokenDigest)
          .add("createdBy", TEXT, Link::createdBy)
          .add("createdAt", TIME, Link::createdAt)
          .add("expiresAt", TIME.optional(), Link::expiresAt)
          .add("owners", PRINCIPAL.list(), Link::owners)
          .add("inherited", TEXTS, Link::inherited)
          .add("byAdmin", FLAG, Link::byAdmin)
          .add("epoch", NUMBER.orElse(0L), Link::epoch)
          .add("label", TEXT.optional(), Link::label)
          .flatten(Locks.SCHEMA, Link::locks)
          .build();

  private final Table table;
  private final BiConsumer<String, TenantPolicy> policyWasRead;

  public LinkStore(Table table, BiConsumer<String, TenantPolicy> policyWasRead) {
    this.table = table;
    this.policyWasRead = policyWasRead;
  }

  /** GetItem {@code PK = l#digest}. */
  public Optional<Link> byToken(String tokenDigest) {
    return table.get(visitorsKey(tokenDigest)).map(LINK::read);
  }

  /**
   * One batch of the link, the tenant's policy and the catalog's head. Empty unless the policy lets
   * it open.
   */
  public Optional<Link> byTokenIfItOpens(
      String tokenDigest, String tenant, Consumer<@Nullable Item> catalogHead) {
    Key policy = new TenantKeys(tenant).state();
    Map<Key, Item> items = table.getAll(List.of(visitorsKey(tokenDigest), policy, Keys.catalog()));
    catalogHead.accept(items.get(Keys.catalog()));
    TenantPolicy current = TenantStore.POLICY.read(items.getOrDefault(policy, policy.asItem()));
    policyWasRead.accept(tenant, current);

    return Optional.ofNullable(items.get(visitorsKey(tokenDigest)))
        .map(LINK::read)
        .filter(link -> current.opensLinksOf(link.epoch()));
  }

  /** GetItem {@code PK = d#D, SK = x#link#id}. */
  public Optional<Link> byId(String dashboardId, String id) {
    return table.get(ownersKey(dashboardId, id)).map(LINK::read);
  }

  /** Query {@code PK = d#D, begins_with(SK, x#link#)}. */
  public List<Link> onDashboard(String dashboardId) {
    return table.stream(ownersKeys(dashboardId), LINKS_PER_CALL).map(LINK::read).toList();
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
        toItems(before.tenant(), kept.get()).forEach(plan::put);
      }
    }
  }

  static Effect adding(Link link) {
    return plan -> {
      toItems(plan.actor().tenant(), link).forEach(plan::put);
      plan.addHoldings(holdings(plan.actor().tenant(), link));
      plan.events()
          .add(AuditEvent.ofLink(AuditEvent.Action.LINK_CREATED, link.dashboardId(), link.id()));
    };
  }

  public static List<Item> holdings(String tenant, Link link) {
    return Holdings.of(
        tenant, Keys.dashboard(link.dashboardId()), List.of(Principal.user(link.createdBy())));
  }

  static Effect deleting(Link link) {
    return plan -> delete(link, true, plan);
  }

  /** The visitors' item, and the owners'. That is indexed under its maker, for their export. */
  static List<Item> toItems(String tenant, Link link) {
    return List.of(
        toItem(tokenKey(link), link).build(),
        toItem(ownersKey(link.dashboardId(), link.id()), link)
            .indexedAt(IndexKeys.linkMadeBy(new Person(tenant, link.createdBy()), link.id()))
            .build());
  }

  private static void delete(Link link, boolean stood, Plan plan) {
    plan.delete(tokenKey(link));
    plan.delete(ownersKey(link.dashboardId(), link.id()));
    if (stood && link.liveAt(plan.now())) {
      plan.events()
          .add(AuditEvent.ofLink(AuditEvent.Action.LINK_REVOKED, link.dashboardId(), link.id()));
    }
  }

  static Key tokenKey(Link link) {
    return visitorsKey(link.tokenDigest());
  }

  private static Item.Builder toItem(Key key, Link link) {
    return LINK.write(key, link).ttl(link.expiresAt());
  }

  public static Key ownersKey(String dashboardId, String linkId) {
    return new Key(Keys.DASHBOARD + dashboardId, "x#link#" + linkId);
  }

  static Range ownersKeys(String dashboardId) {
    return Range.prefix(Keys.DASHBOARD + dashboardId, "x#link#");
  }

  private static Key visitorsKey(String tokenDigest) {
    return Keys.alone(Keys.LINK_TOKEN + tokenDigest);
  }
}
