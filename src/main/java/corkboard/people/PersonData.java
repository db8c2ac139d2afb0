package corkboard.people;

import corkboard.access.Person;
import corkboard.runtime.Parallel;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.ExportSlice;
import corkboard.tenants.ImportWriter;
import corkboard.tenants.Job;
import corkboard.tenants.Register;
import corkboard.tenants.Section;
import corkboard.tenants.TenantData;
import corkboard.tenants.TenantKeys;
import corkboard.tenants.Untrusted;
import corkboard.values.Ids;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The profiles, posts, todos and settings of a tenant's people. */
public record PersonData(Table table) implements TenantData {
  /** With a lease for each, these fit one transaction beside the count and the checks. */
  private static final int ITEMS_AT_ONCE = 45;

  @Override
  public Section section() {
    return Section.PEOPLE;
  }

  @Override
  public String kind() {
    return "person";
  }

  /** Stars come with their dashboards, and an import makes counts and leases afresh. */
  @Override
  public Exporter exporter(String tenant) {
    return at ->
        ExportSlice.of(table, new PersonKeys(tenant, at.subject()).everything(), at)
            .keeping(item -> PersonItems.kindOf(item).isPresent())
            .toStep(kind(), at);
  }

  /** Adds the items that are missing, and counts them: the person may have some here already. */
  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    Person person = new Person(tenant, record.subject());
    Map<Key, PersonalItem<?>> items = new LinkedHashMap<>();
    for (Item item : record.items()) {
      PersonItems.kindOf(item)
          .flatMap(kind -> PersonItems.live(kind, item, now))
          .ifPresent(
              live -> items.put(PersonItems.toItem(person, checked(person, live)).key(), live));
    }
    return new Arrival(
        List.of(),
        to -> {
          Map<Key, PersonalItem<?>> missing = new LinkedHashMap<>(items);
          missing.keySet().removeAll(to.table.getAll(items.keySet()).keySet());
          missing.values().stream()
              .collect(Collectors.groupingBy(item -> item.content().kind()))
              .forEach(
                  (kind, alike) ->
                      Parallel.chunks(alike, ITEMS_AT_ONCE)
                          .forEach(some -> add(new Quota(person, kind), some, to)));
        });
  }

  /** Closes their entry in the register first, on which their creates depend. */
  @Override
  public boolean purge(String tenant, String userId, Sweep sweep) {
    PersonKeys keys = new PersonKeys(tenant, userId);
    Item closed = Register.closedPerson(new Person(tenant, userId));
    table.putAll(List.of(closed));
    boolean swept = sweep.clearWith(keys.everything(), item -> mentions(keys, item.key()));
    // An edit that came just before its item was deleted can have left a count or a lease.
    boolean empty = swept && table.first(keys.usageAndLeases(), null, 1).isEmpty();
    if (empty) {
      table.deleteAll(List.of(closed.key()));
    }
    return empty;
  }

  /** The job's last step purges the leaver's own items, and they have no others here. */
  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {}

  /** The items elsewhere that lead to one of a person's. */
  private static Stream<Key> mentions(PersonKeys person, Key key) {
    return key.sk().startsWith(Keys.RETRY)
        ? Stream.of(new TenantKeys(person.tenant()).scratch(key))
        : PersonKeys.starredBy(key).map(person::starrer).stream();
  }

  private static PersonalItem<?> checked(Person person, PersonalItem<?> item) {
    PersonalContent content = item.content();
    Untrusted.require(
        content instanceof PersonalContent.Profile
            ? item.id().equals(person.userId())
            : content instanceof PersonalContent.Setting
                ? PersonalContent.Setting.isKey(item.id())
                : Ids.isValid(item.id()),
        "A person's item has a malformed id");
    PeopleJson.check(item);
    return item;
  }

  private static void add(Quota quota, List<PersonalItem<?>> items, ImportWriter to) {
    Transaction transaction =
        new Transaction().put(Register.LABEL, Register.openPerson(quota.person()), null);
    for (PersonalItem<?> item : items) {
      transaction.put(
          PersonItems.LABEL,
          to.hidden(PersonItems.toItem(quota.person(), item)),
          Expressions.absent());
      quota.moveLease(transaction, item.id(), null, item.expiresAt());
    }
    quota.count(transaction, items.size());
    to.commit(transaction);
  }
}
