package corkboard.migration;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.access.SharedAttributes;
import corkboard.dashboards.DashboardItems;
import corkboard.index.IndexKeys;
import corkboard.index.PackedRows;
import corkboard.index.ReindexRequest;
import corkboard.index.VisibilityWriter;
import corkboard.links.LinkItems;
import corkboard.people.PersonKeys;
import corkboard.runtime.Retries;
import corkboard.stars.StarStore;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.tenants.DashboardCount;
import corkboard.tenants.Holdings;
import corkboard.tenants.Register;
import corkboard.tenants.Tenant;
import corkboard.tenants.TenantStore;
import corkboard.widgets.LibraryItems;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.enhanced.dynamodb.Expression;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Stores what older formats lack: {@link Upgrade}'s changes, and the items that today's code
 * derives from others. Each write is conditional on the item that it follows from, so it is safe
 * beside live traffic.
 */
public record Backfill(Table table, Upgrade upgrade, TenantStore tenants, Rebuild rebuild) {
  private static final String LABEL = "migrated item";

  /** Returns whether any of these stored items needed anything. */
  boolean bringUpToDate(List<Item> items) {
    Map<Key, Item> entries = new HashMap<>();
    items.forEach(item -> entryFor(item).ifPresent(entry -> entries.put(item.key(), entry)));
    Set<Key> registered = table.getAll(entries.values().stream().map(Item::key).toList()).keySet();
    entries.values().removeIf(entry -> registered.contains(entry.key()));

    boolean found = !entries.isEmpty();
    for (Item item : items) {
      Item entry = entries.get(item.key());
      if (entry != null) {
        register(item, entry);
      }
      found |= finishPending(item) || storeUpgraded(item) || replaceObsolete(item) || recount(item);
    }
    found |= addHoldings(items);
    return rewriteRows(items) || found;
  }

  /**
   * Older rows sort titles another way, lack a dashboard's path, and file library widgets among
   * bound ones. Bound widgets' rows are most of all. They stay as they are, and only gain a packed
   * row.
   */
  private boolean rewriteRows(List<Item> items) {
    List<Item> old =
        items.stream()
            .filter(
                item ->
                    item.key().pk().startsWith(Keys.ROWS)
                        && item.number(Item.FORMAT) < Item.CURRENT_FORMAT
                        && item.has(VisibilityWriter.FACETS))
            .toList();
    Map<Key, Item> packed =
        table.getAll(
            old.stream()
                .filter(Backfill::isOfBoundWidget)
                .map(row -> PackedRows.beside(row.key()))
                .toList());
    Set<Key> toPack = new HashSet<>();
    Map<String, ReindexRequest> stale = new HashMap<>();
    for (Item row : old) {
      Key key = row.key();
      ReindexRequest request =
          key.sk().startsWith(Keys.WIDGET)
              ? ReindexRequest.span(key.sk(), key.sk())
              : ReindexRequest.OWN_ROWS;
      if (isOfBoundWidget(row)) {
        Key beside = PackedRows.beside(key);
        if (toPack.contains(beside) || PackedRows.covers(packed.get(beside), row)) {
          continue;
        }
        toPack.add(beside);
        // Its own row is rewritten too, in case that is the stale one.
        request = request.and(ReindexRequest.span(beside.sk(), beside.sk()));
      }
      stale.merge(Keys.partitionId(key), request, ReindexRequest::and);
    }
    return stale.entrySet().stream()
            .filter(each -> rebuild.rowsUnder(each.getKey(), each.getValue()))
            .count()
        > 0;
  }

  private static boolean isOfBoundWidget(Item row) {
    return row.key().sk().startsWith(Keys.WIDGET)
        && !row.nested(VisibilityWriter.FACETS).flag("library");
  }

  /** Older formats did not record what each person holds. */
  private boolean addHoldings(List<Item> items) {
    Map<Key, List<Item>> wanted = new HashMap<>();
    items.forEach(item -> wanted.put(item.key(), holdingsOf(item)));
    Set<Key> present =
        table
            .getAll(wanted.values().stream().flatMap(List::stream).map(Item::key).toList())
            .keySet();
    boolean found = false;
    for (Item item : items) {
      List<Item> missing =
          requireNonNull(wanted.get(item.key())).stream()
              .filter(each -> !present.contains(each.key()))
              .toList();
      if (!missing.isEmpty()) {
        Transaction transaction = whilePresent(item);
        missing.forEach(each -> transaction.put(LABEL, each, null));
        found |= table.commitUnless(LABEL, transaction);
      }
    }
    return found;
  }

  /** It reads only what it needs of a head, so that a damaged one is still offboarded from. */
  private static List<Item> holdingsOf(Item item) {
    String indexKey = requireNonNullElse(item.optionalText(Item.GSI1_SK), "");
    if (indexKey.startsWith(Keys.LINKS_MADE)) {
      return LinkItems.holdings(
          Keys.unescape(item.text(Item.GSI1_PK).split("#", -1)[1]), LinkItems.LINK.read(item));
    }
    return item.has("grants") && item.has("tenant")
        ? Holdings.of(
            item.text("tenant"),
            item.key(),
            item.nestedList("grants").stream()
                .map(grant -> new Principal(grant.text("principal")))
                .toList())
        : List.of();
  }

  /** Format 1 had no register. It listed all that a tenant stored in GSI1, under t#T. */
  private Optional<Item> entryFor(Item item) {
    if (!requireNonNullElse(item.optionalText(Item.GSI1_PK), "").startsWith(Keys.TENANT)) {
      return Optional.empty();
    }
    String tenant = Keys.tenantOf(item.text(Item.GSI1_PK));
    String id = IndexKeys.idInSection(item.text(Item.GSI1_SK));
    if (item.isKind(DashboardItems.KIND)) {
      return Optional.of(Register.dashboard(tenant, id));
    }
    if (item.isKind(LibraryItems.KIND)) {
      return Optional.of(Register.libraryWidget(tenant, id, Instant.EPOCH));
    }
    if (item.text(Item.GSI1_SK).startsWith(Keys.PERSON)) {
      return Optional.of(Register.closedPerson(new Person(tenant, id)));
    }
    return Optional.of(item)
        .filter(scratch -> scratch.has(Item.TTL))
        .map(
            scratch ->
                Register.scratch(tenant, item.key(), Instant.ofEpochSecond(item.number(Item.TTL))));
  }

  /**
   * What is not registered has format 1's rows. The entry goes last, to show that they are rebuilt.
   */
  private void register(Item item, Item entry) {
    rebuild.rowsOf(item);
    list(Keys.tenantOf(entry.key().pk()), item);
    table.commitUnless(LABEL, whilePresent(item).put(LABEL, entry, Expressions.absent()));
  }

  /** Puts a tenant in the list of tenants, unless an erasure has taken the evidence meanwhile. */
  private void list(String name, Item evidence) {
    Retries.retryOnConflict(
        () -> {
          Tenant tenant = tenants.get(name);
          Transaction transaction = whilePresent(evidence);
          tenants.save(transaction, tenant, tenant.touched(tenants.ids().next()));
          return tenant.lastCreate().isEmpty() && table.commitUnless(LABEL, transaction);
        });
  }

  /** An older release's staged parts can hold items of its format, which the next pass must see. */
  private boolean finishPending(Item item) {
    return item.isKind(DashboardItems.KIND)
        && item.has("pending")
        && item.number(Item.FORMAT) < Item.CURRENT_FORMAT
        && rebuild.rowsOf(item);
  }

  /** Sets only the attributes that differ, since others, such as a count, may have moved on. */
  private boolean storeUpgraded(Item stored) {
    Map<String, AttributeValue> changed = new HashMap<>(upgrade.item(stored).attributes());
    changed.entrySet().removeAll(stored.attributes().entrySet());
    if (changed.isEmpty()) {
      return false;
    }
    String set =
        changed.keySet().stream()
            .map(name -> "#" + name + " = :new" + name)
            .collect(Collectors.joining(", ", "SET ", ""));
    Map<String, AttributeValue> values = new HashMap<>();
    changed.forEach((name, value) -> values.put("new" + name, value));
    Expression unchanged = Expressions.equal(Item.FORMAT, stored.number(Item.FORMAT));
    // An older function may still be writing the item, in its own format.
    for (String number : List.of("version", SharedAttributes.COUNTER)) {
      unchanged =
          stored.has(number)
              ? unchanged.and(Expressions.equal(number, stored.number(number)))
              : unchanged;
    }
    table.commitUnless(
        LABEL,
        new Transaction().update(LABEL, stored.key(), Expressions.of(set, values), unchanged));
    return true;
  }

  private boolean replaceObsolete(Item item) {
    Key key = item.key();
    if (item.isKind(StarStore.KIND) && item.has(Item.GSI1_PK)) {
      moveStar(item);
      return true;
    }

    boolean listing = key.pk().startsWith(Keys.REGISTER) && key.sk().equals("tenant");
    if (listing) {
      list(Keys.tenantOf(key.pk()), item);
    }
    // Each job that a fence named closes its tenant again by itself.
    boolean obsolete =
        listing
            || key.pk().equals("tenants#")
            || (key.pk().startsWith(Keys.TENANT) && Set.of("fence", "index").contains(key.sk()));
    if (obsolete) {
      table.deleteAll(List.of(key));
    }
    return obsolete;
  }

  /** Only GSI1 led from a dashboard to its stars in format 1. */
  private void moveStar(Item old) {
    String dashboardId = Keys.lastId(old.text(Item.GSI1_PK));
    Transaction move =
        new Transaction()
            .check(LABEL, old.key(), Expressions.equal(Item.GSI1_PK, old.text(Item.GSI1_PK)));
    if (table.get(Keys.dashboard(dashboardId)).isPresent()) {
      move.check(LABEL, Keys.dashboard(dashboardId), Expressions.present());
      StarStore.toItems(StarStore.toStar(PersonKeys.ownerOf(old.key()).tenant(), dashboardId, old))
          .forEach(item -> move.put(LABEL, item, null));
    } else {
      move.delete(LABEL, old.key(), null);
    }
    table.commitUnless(LABEL, move);
  }

  /** Older formats counted a tenant's dashboards only from when it was given a limit. */
  private boolean recount(Item item) {
    if (!item.isKind(TenantStore.KIND)) {
      return false;
    }
    String tenant = Keys.tenantOf(item.key().pk());
    return Retries.retryOnConflict(
        () -> new DashboardCount(table, tenant).correct(() -> rebuild.liveDashboards(tenant)));
  }

  private static Transaction whilePresent(Item item) {
    return new Transaction().check(LABEL, item.key(), Expressions.present());
  }
}
