package corkboard.tenants;

import static java.util.Objects.requireNonNull;

import corkboard.runtime.Conflict;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import corkboard.values.Warning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one page of an import. The tenant is closed, so nothing needs to be atomic or to expect a
 * rival. But every write is conditional on the tenant's item, so that none lands behind an erasure,
 * or after a repeat of this page has finished.
 */
public final class ImportWriter {
  /** With one more item, at twice the capacity, this is within what a partition takes a second. */
  private static final int BYTES_AT_ONCE = 100 * 1024;

  private static final int MAX_ITEM_BYTES = 399 * 1024;

  /**
   * Leaves room for the largest step that {@link #inSteps} is given, and for the tenant's check.
   */
  private static final int ACTIONS_AT_ONCE = 90;

  public final Table table;
  public final Tenant tenant;
  public final Instant now;
  public final IdOwners owners;
  final List<Warning> warnings = new ArrayList<>();

  /** The exported policy so far. */
  public TenantPolicy policy;

  boolean wroteAnything;

  private final TenantStore tenants;
  private final Purge purge;

  ImportWriter(TenantStore tenants, Purge purge, Tenant tenant) {
    this.tenants = tenants;
    this.purge = purge;
    this.tenant = tenant;
    table = tenants.table();
    now = tenants.now();
    owners = new IdOwners(table);
    policy = requireNonNull(tenant.importing()).policy();
  }

  /** The item, hidden from requests until the import ends. */
  public Item hidden(Item item) {
    return fitting(item).toBuilder().text(OpenImports.MARK, OpenImports.markOf(tenant)).build();
  }

  static Item fitting(Item item) {
    if (item.size() > MAX_ITEM_BYTES) {
      throw ErrorCode.INVALID_EXPORT.refusal(
          "A record holds an item that is larger than any export gives.");
    }
    return item;
  }

  /** What this import has brought under an id, if anything. Refuses an id that is another's. */
  public Optional<Item> brought(String id, String... kinds) {
    return brought(id, owners.of(List.of(id)).get(id), kinds);
  }

  public Optional<Item> brought(String id, @Nullable Item owner, String... kinds) {
    if (owner != null
        && !(OpenImports.markOf(tenant).equals(owner.optionalText(OpenImports.MARK))
            && Stream.of(kinds).anyMatch(owner::isKind))) {
      throw inUse(id);
    }
    return Optional.ofNullable(owner);
  }

  /**
   * Deletes what a deleted thing has left under a free id, or its history would become this one's.
   */
  public void clear(String id) {
    if (!purge.afterDashboard("", id) || !purge.afterLibraryWidget("", id)) {
      throw new Conflict("the remains of something that had this id");
    }
  }

  public void commit(Transaction transaction) {
    wroteAnything = true;
    tenants.check(transaction, tenant);
    table.commit(transaction);
  }

  /** A transaction takes one action for an item, so of two with one key only the last is put. */
  public void putAll(Collection<Item> items) {
    inSteps(
        distinct(items), (transaction, item) -> transaction.put("imported", fitting(item), null));
  }

  /** Adds each thing's actions to a transaction, and commits whenever that is full. */
  public <T> void inSteps(Collection<T> things, BiConsumer<Transaction, T> adding) {
    for (Iterator<T> left = things.iterator(); left.hasNext(); ) {
      Transaction transaction = new Transaction();
      do {
        adding.accept(transaction, left.next());
      } while (left.hasNext()
          && transaction.keys().size() < ACTIONS_AT_ONCE
          && transaction.bytes() < BYTES_AT_ONCE);
      commit(transaction);
    }
  }

  static Collection<Item> distinct(Collection<Item> items) {
    Map<Key, Item> byKey = new LinkedHashMap<>();
    items.forEach(item -> byKey.put(item.key(), item));
    return byKey.values();
  }

  public void warn(Warning warning) {
    if (!warnings.contains(warning)) {
      warnings.add(warning);
    }
  }

  public static Refusal inUse(String id) {
    return ErrorCode.ID_IN_USE.refusal(
        "The id %s is in use in this table. To copy between tenants, use documents; to replace a tenant, erase it first."
            .formatted(id));
  }

  public static Refusal outOfOrder(String subject) {
    return ErrorCode.IMPORT_OUT_OF_ORDER.refusal(
        subject + " lacks an earlier record. Send an export's pages in order.");
  }
}
