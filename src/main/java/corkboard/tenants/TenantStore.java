package corkboard.tenants;

import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.JSON;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TIME;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.index.IndexKeys;
import corkboard.json.StoredJson;
import corkboard.json.Times;
import corkboard.table.Codec;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Schema;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.tenants.Tenant.Import;
import corkboard.tenants.Tenant.RunningJob;
import corkboard.values.Ids;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/** A tenant's own item, t#T / policy, and the list of tenants that GSI1 makes of those. */
public record TenantStore(Table table, Clock clock, Ids ids) {
  public static final String KIND = "tenant";

  private static final String LABEL = "tenant";
  private static final String STAMP = "stamp";
  private static final String LAST_CREATE = "lastCreate";
  private static final String AT = "at";
  private static final String ERASED_AT = "erasedAt";

  /** A tenant that has no item has the initial policy. */
  public static final Schema<TenantPolicy> POLICY =
      Schema.of(TenantPolicy.class)
          .add(
              "chosen",
              JSON.as(json -> (ObjectNode) json.tree(), StoredJson::of)
                  .orElse(TenantPolicy.INITIAL.chosen()),
              TenantPolicy::chosen)
          .add("version", NUMBER.orElse(TenantPolicy.INITIAL.version()), TenantPolicy::version)
          .add("linkEpoch", NUMBER.orElse(0L), TenantPolicy::linkEpoch)
          .build(v -> new TenantPolicy(v.next(), v.next(), v.next()));

  private static final Schema<RunningJob> JOB =
      Schema.of(RunningJob.class)
          .add("leaver", TEXT, RunningJob::leaver)
          .add("heir", TEXT, RunningJob::heir)
          .add("outlivedErasure", FLAG, RunningJob::outlivedErasure)
          .build(v -> new RunningJob(v.next(), v.next(), v.next()));

  private static final Schema<Import> IMPORT =
      Schema.of(Import.class)
          .add("id", TEXT, Import::id)
          .add("exportId", TEXT, Import::exportId)
          .add("pagesDone", NUMBER, Import::pagesDone)
          .flatten(POLICY, Import::policy)
          .build(v -> new Import(v.next(), v.next(), v.next(), v.next()));

  private static final Schema<Tenant> TENANT =
      Schema.of(Tenant.class)
          .readOnly(Item.PK, TEXT.as(Keys::tenantOf, name -> name))
          .flatten(POLICY, Tenant::policy)
          .add("jobs", Codec.nested(JOB).byName(), Tenant::jobs)
          .add("importing", Codec.nested(IMPORT).optional(), Tenant::importing)
          .readOnly(ERASED_AT, TIME.optional())
          .add("lastOffboardedAt", TIME.optional(), Tenant::lastOffboardedAt)
          .readOnly(STAMP, TEXT.orElse(""))
          .add(LAST_CREATE, TEXT.omitting(""), Tenant::lastCreate)
          .build(
              v ->
                  new Tenant(
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next(),
                      v.next()));

  Instant now() {
    return Times.now(clock);
  }

  /** One batch of the tenant's item and of the mark that an erasure leaves. */
  public Tenant get(String name) {
    TenantKeys keys = new TenantKeys(name);
    return in(table.getAll(List.of(keys.state(), keys.erased())), name);
  }

  /** One item. Enough for whoever does not write. */
  public Tenant peek(String name) {
    return in(table.getAll(List.of(new TenantKeys(name).state())), name);
  }

  /** When a person was offboarded, if that was in the last day. */
  public @Nullable Instant leftAt(String tenant, Principal person) {
    Key key = new TenantKeys(tenant).left(person);
    return timeOf(table.getAll(List.of(key)).get(key));
  }

  /** Query {@code GSI1PK = tenants#}, then a batch that confirms each, since the index lags. */
  Page<Tenant.Listed> list(PageRequest paging) {
    List<Item> rows = table.first(IndexKeys.tenantsAfter(paging.after()), null, paging.limit() + 1);
    List<TenantKeys> named =
        rows.stream().map(row -> new TenantKeys(Keys.tenantOf(row.key().pk()))).toList();
    Page<TenantKeys> page = Page.cut(named, paging.limit(), TenantKeys::tenant);
    Stream<Key> wanted =
        page.items().stream().flatMap(keys -> Stream.of(keys.state(), keys.dashboardCount()));
    Map<Key, Item> items = table.getAll(wanted.toList());
    List<Tenant.Listed> listed = new ArrayList<>();
    for (TenantKeys keys : page.items()) {
      Tenant tenant = in(items, keys.tenant());
      long dashboards = DashboardCount.in(items.get(keys.dashboardCount()));
      if (!tenant.lastCreate().isEmpty()) {
        listed.add(new Tenant.Listed(tenant.name(), dashboards, tenant.policy().isSuspended()));
      }
    }
    return new Page<>(listed, page.next());
  }

  /** Makes a transaction fail if the policy or the state has changed since they were read. */
  public void check(Transaction transaction, Tenant read) {
    TenantKeys keys = new TenantKeys(read.name());
    transaction.check(LABEL, keys.state(), is(STAMP, read.stamp()));
    if (read.stamp().isEmpty() && read.erasedAt() == null) {
      // The item is also absent after a whole erasure that came between the read and this write.
      transaction.check(LABEL, keys.erased(), Expressions.absentOrExpired(clock.instant()));
    }
  }

  /** Makes a transaction fail if anything has been created since the tenant was read. */
  static void checkNothingCreated(Transaction transaction, Tenant read) {
    transaction.check(
        LABEL, new TenantKeys(read.name()).state(), is(LAST_CREATE, read.lastCreate()));
  }

  /** Notes a create, which lists the tenant. One by the backend also lifts an erasure's block. */
  public void touch(Transaction transaction, Tenant read, Caller creator) {
    Tenant touched = read.touched(ids.next());
    save(transaction, read, creator.issuedAt() == null ? touched.unblocked() : touched);
  }

  /** Replaces what was read, on the conditions of {@link #check}. */
  public Transaction save(Transaction transaction, Tenant before, Tenant after) {
    TenantKeys keys = new TenantKeys(after.name());
    boolean onlyTouched = !before.stamp().isEmpty() && after.touched("").equals(before.touched(""));
    String stamp = onlyTouched ? before.stamp() : ids.next();
    if (after.lastCreate().isEmpty()
        && after.jobs().isEmpty()
        && after.lastOffboardedAt() == null) {
      transaction.delete(LABEL, keys.state(), null);
    } else {
      transaction.put(LABEL, toItem(after).text(STAMP, stamp).build(), null);
    }
    if (after.erasedAt() == null && before.erasedAt() != null) {
      transaction.delete(LABEL, keys.erased(), null);
    } else if (after.erasedAt() != null && !after.erasedAt().equals(before.erasedAt())) {
      transaction.put(LABEL, forADay(keys.erased(), after.erasedAt()), null);
    }
    check(transaction, before);
    return transaction;
  }

  static Item left(Person leaver, Instant now) {
    return forADay(new TenantKeys(leaver.tenant()).left(leaver.principal()), now);
  }

  /** The tenant, from a batch of its item and perhaps of the mark that an erasure leaves. */
  Tenant in(Map<Key, Item> items, String name) {
    TenantKeys keys = new TenantKeys(name);
    Item item = items.getOrDefault(keys.state(), keys.state().asItem());
    return TENANT.read(item.toBuilder().time(ERASED_AT, timeOf(items.get(keys.erased()))).build());
  }

  private static Item.Builder toItem(Tenant tenant) {
    Item.Builder item =
        TENANT.write(new TenantKeys(tenant.name()).state(), tenant).text(Item.KIND, KIND);
    // GSI1 copies only the keys, so its one partition of tenants takes a write only for a new one.
    return tenant.lastCreate().isEmpty()
        ? item
        : item.indexedAt(IndexKeys.inTenantList(tenant.name()));
  }

  private static Item forADay(Key key, Instant from) {
    return Item.at(key).time(AT, from).ttl(from.plus(Tenant.BLOCKED_FOR)).build();
  }

  private @Nullable Instant timeOf(@Nullable Item mark) {
    return mark == null || mark.pastTtl(clock.instant()) ? null : mark.time(AT);
  }

  private static Expression is(String attribute, String value) {
    return value.isEmpty() ? Expressions.lacks(attribute) : Expressions.equal(attribute, value);
  }
}
