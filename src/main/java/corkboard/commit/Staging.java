package corkboard.commit;

import corkboard.index.ReindexRequest;
import corkboard.runtime.Deadline;
import corkboard.runtime.Retries;
import corkboard.runtime.Unavailable;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.table.Write;
import corkboard.tenants.Register;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/**
 * Makes a change of any size whole or absent. Its writes are first stored in parts that expire. One
 * small transaction then commits it, by marking the dashboard's head {@code pending}. A request
 * that finds the mark applies the remaining parts before it reads on. Each part is applied in a
 * transaction that also deletes it, so it is applied once however many requests help.
 */
public final class Staging {
  /** The attribute of a head that names its committed change, while parts of that are left. */
  public static final String PENDING = "pending";

  private static final String PART = "staged part";
  private static final String MARK = "pending mark";

  /** Whoever is applying parts gets through at least one in this time, even when throttled. */
  private static final int WATCHES = 20;

  private static final int MILLIS_PER_WATCH = 100;

  private final Table table;
  private final Clock clock;

  public Staging(Table table, Clock clock) {
    this.table = table;
    this.clock = clock;
  }

  /** Comes before staging a dashboard that does not exist yet, so that erasure finds the parts. */
  void register(Transaction checkingTenant, String tenant, String dashboardId) {
    Item staged = Register.staged(tenant, dashboardId, clock.instant().plus(StagedParts.KEPT));
    table.commit(checkingTenant.put(Register.LABEL, staged, null));
  }

  /** Stores writes for an attempt. Its batches are applied in order. */
  List<Item> stage(String dashboardId, String attempt, int batch, List<Write> writes) {
    IntFunction<Key> keys = part -> stagedPart(dashboardId, attempt, batch, part);
    List<Item> parts = StagedParts.cut(writes, keys, clock.instant());
    table.putAll(parts);
    return parts;
  }

  /** The head as a staged change commits it. It wakes the consumer, in case this request dies. */
  static Item pending(Item head, String attempt) {
    return head.toBuilder()
        .text(PENDING, attempt)
        .text(ReindexRequest.ATTRIBUTE, ReindexRequest.NONE.text())
        .build();
  }

  void finishIfPending(String id) {
    pendingAttempt(id).ifPresent(attempt -> finish(id, attempt));
  }

  /** Applies the rest of a dashboard's pending change. */
  public void finish(String id, String attempt) {
    finish(id, attempt, partsLeft(id, attempt));
  }

  /**
   * If a part is gone already, another request is applying them. Racing it for every part would
   * double the capacity used, so this one waits, and takes over only if the next part stays where
   * it is.
   */
  void finish(String id, String attempt, Iterator<Item> known) {
    Deadline deadline = Deadline.current();
    Iterator<Item> parts = known;
    Key awaited = null;
    while (parts.hasNext()) {
      Item part = parts.next();
      if ((awaited == null || awaited.equals(part.key())) && apply(id, attempt, part)) {
        awaited = null;
      } else if (endsSoon(id, attempt)) {
        return;
      } else {
        awaited = part.key();
        parts = partsLeft(id, attempt);
      }
      if (parts.hasNext() && deadline.hasPassed()) {
        throw new Unavailable("A staged change is still being applied", null);
      }
    }

    Expression unmark =
        Expressions.of(
            "REMOVE #pending SET #work = :work", Map.of("work", ReindexRequest.EVERYTHING.text()));
    Expression stillPending = Expressions.equal(PENDING, attempt);
    table.commitUnless(
        MARK, new Transaction().update(MARK, Keys.dashboard(id), unmark, stillPending));
  }

  private boolean apply(String id, String attempt, Item part) {
    // Erasure removes the mark before it deletes the content, so no part can bring content back.
    Transaction step =
        new Transaction()
            .delete(PART, part.key(), Expressions.present())
            .check(PART, Keys.dashboard(id), Expressions.equal(PENDING, attempt));
    StagedParts.addWrites(step, part);
    return table.commitUnless(PART, step);
  }

  private boolean endsSoon(String id, String attempt) {
    for (int watch = 0; watch < WATCHES && !Deadline.current().hasPassed(); watch++) {
      if (!pendingAttempt(id).equals(Optional.of(attempt))) {
        return true;
      }
      Retries.sleep(MILLIS_PER_WATCH);
    }
    return false;
  }

  /** In order, merged from their partitions and read only as they are asked for. */
  private Iterator<Item> partsLeft(String id, String attempt) {
    Map<Item, Iterator<Item>> next = new TreeMap<>(Comparator.comparing(part -> part.key().sk()));
    Deque<Iterator<Item>> unread = new ArrayDeque<>();
    stagedParts(id, attempt).forEach(range -> unread.add(table.walk(range, 2).iterator()));
    Supplier<Optional<Item>> lowest =
        () -> {
          unread.stream().filter(Iterator::hasNext).forEach(rest -> next.put(rest.next(), rest));
          unread.clear();
          Optional<Item> part = next.keySet().stream().findFirst();
          part.map(next::remove).ifPresent(unread::add);
          return part;
        };
    return Stream.generate(lowest)
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .iterator();
  }

  private Optional<String> pendingAttempt(String id) {
    return table.get(Keys.dashboard(id)).map(item -> item.optionalText(PENDING));
  }

  /** Parts take turns among a few partitions, since one accepts only 1 MB a second. */
  private static Key stagedPart(String dashboardId, String attempt, int batch, int part) {
    return new Key(
        Keys.stagingPartition(dashboardId, part % Keys.STAGING_PARTITIONS),
        attempt + "#" + Keys.padded(batch) + "#" + Keys.padded(part));
  }

  private static List<Range> stagedParts(String dashboardId, String attempt) {
    return Keys.stagingPartitions(dashboardId).stream()
        .map(all -> Range.prefix(all.pk(), attempt + "#"))
        .toList();
  }
}
