package corkboard.tenants;

import corkboard.access.Caller;
import corkboard.access.Folder;
import corkboard.access.Person;
import corkboard.access.Resource;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A partition with one small item for each thing that a tenant stores. Export and erasure must miss
 * nothing, so they cannot use a global index, which may lag. A thing is registered in the
 * transaction that makes it, and unregistered after the last of its items is deleted.
 */
public final class Register {
  public static final String LABEL = "register";

  private static final String ADDED_AT = "addedAt";
  private static final String TARGET = "target";
  private static final String OPEN = "open";
  private static final String STATE = "state";

  public static Item dashboard(String tenant, String id) {
    return Item.at(new TenantKeys(tenant).entry(Section.DASHBOARDS, id)).build();
  }

  public static Item folder(Folder folder) {
    return Item.at(new TenantKeys(folder.tenant()).entry(Section.FOLDERS, folder.id()))
        .ttl(folder.purgeAt())
        .build();
  }

  /** The time tells an export which widgets may have joined the library behind its cursor. */
  public static Item libraryWidget(String tenant, String id, Instant now) {
    return Item.at(new TenantKeys(tenant).entry(Section.WIDGETS, id)).time(ADDED_AT, now).build();
  }

  static boolean addedSince(Item registered, Instant time) {
    return !registered.time(ADDED_AT).isBefore(time);
  }

  /** Leads to the staged parts of a dashboard that does not exist yet, and may never. */
  public static Item staged(String tenant, String dashboardId, Instant expiresAt) {
    return Item.at(new TenantKeys(tenant).staged(dashboardId)).ttl(expiresAt).build();
  }

  /** Lets an erasure find an item that nothing else leads to, such as an idempotency record. */
  public static Item scratch(String tenant, Key item, Instant expiresAt) {
    Key key = new TenantKeys(tenant).scratch(item);
    return Item.at(key).nested(TARGET, item.asItem()).ttl(expiresAt).build();
  }

  static Key target(Item registered) {
    return registered.nested(TARGET).key();
  }

  /**
   * Lets a transaction add to a person's partition, or refuses because they are leaving. Only their
   * first item depends on the tenant's item, which the whole tenant shares. Later ones depend on
   * their own item in the register, which a job closes before it erases the partition.
   */
  public static void admit(
      TenantStore tenants, Transaction transaction, Caller actor, Person person) {
    TenantKeys keys = new TenantKeys(person.tenant());
    Key key = keys.person(person.userId());
    Map<Key, Item> items = tenants.table().getAll(List.of(keys.state(), keys.erased(), key));
    Tenant tenant = tenants.in(items, person.tenant());
    tenant.admit(
        actor,
        List.of(person.principal()),
        () -> tenants.leftAt(person.tenant(), person.principal()));
    Item registered = items.get(key);
    if (registered != null && OPEN.equals(registered.optionalText(STATE))) {
      transaction.check(LABEL, key, Expressions.equal(STATE, OPEN));
    } else {
      tenants.touch(transaction.put(LABEL, openPerson(person), null), tenant, actor);
    }
  }

  /** Adds the {@link Holdings} for the grants on something that an import brings. */
  public static void addHoldings(Transaction transaction, Resource imported) {
    Holdings.gained(null, imported).forEach(entry -> transaction.put(LABEL, entry, null));
  }

  public static Item openPerson(Person person) {
    return closedPerson(person).toBuilder().text(STATE, OPEN).build();
  }

  public static Item closedPerson(Person person) {
    return Item.at(new TenantKeys(person.tenant()).person(person.userId())).build();
  }
}
