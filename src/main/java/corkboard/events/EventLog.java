package corkboard.events;

import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;

import corkboard.runtime.Conflict;
import corkboard.runtime.Deadline;
import corkboard.runtime.Unavailable;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Schema;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.values.Ids;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/**
 * A tenant's events, in an order that a cursor can rely on.
 *
 * <p>Commits do not land in the order of their ids. If a reader had passed the later of two when
 * the earlier landed, it would miss that one for good. A counter in each commit would fix the
 * order, but make all of a tenant's writes conflict. So a commit puts its events in an outbox, and
 * they are moved from there to the end of the log, which only ever grows at its end.
 */
public record EventLog(Table table, Clock clock) {
  /** Before every event. */
  public static final String START = Ids.lowestAt(Instant.EPOCH);

  private static final String LABEL = "event log";
  private static final String VERSION = "version";

  /** With a delete, a put and at worst a month's mark for each, these fit one transaction. */
  private static final int COMMITS_AT_ONCE = 32;

  private static final int MONTHS_PER_CALL = 100;

  /** With one more item, at twice the capacity, this is within what a partition takes a second. */
  private static final int BYTES_AT_ONCE = 100 * 1024;

  /** The log's highest id. */
  private record End(String last, long version) {
    static final Schema<End> SCHEMA =
        Schema.of(End.class)
            .add("last", TEXT, End::last)
            .add(VERSION, NUMBER, End::version)
            .build(v -> new End(v.next(), v.next()));
  }

  /**
   * Moves the oldest of the outbox to the log. True if that was all of it; false if there is more,
   * or someone else was moving it too.
   */
  public boolean advance(String tenant) {
    List<Item> waiting = table.first(new EventKeys(tenant).outbox(), null, COMMITS_AT_ONCE);
    if (waiting.isEmpty()) {
      return true;
    }
    End end = end(tenant);
    Transaction move = new Transaction();
    List<Item> moved = new ArrayList<>();
    String last = end.last();
    for (Iterator<Item> next = waiting.iterator(); next.hasNext() && hasRoom(move); ) {
      Item item = next.next();
      Item logged = EventItems.announced(tenant, item, last);
      move.delete(LABEL, item.key(), Expressions.present());
      move.put(LABEL, logged, null);
      moved.add(logged);
      last = logged.key().sk();
    }
    return table.commitUnless(LABEL, extend(move, tenant, end, moved))
        && moved.size() == waiting.size()
        && waiting.size() < COMMITS_AT_ONCE;
  }

  /** Moves everything in the outbox to the log. */
  public void catchUp(String tenant) {
    Deadline deadline = Deadline.current();
    while (!advance(tenant)) {
      if (deadline.hasPassed()) {
        throw new Unavailable("Events are still waiting in the outbox", null);
      }
    }
  }

  /** The events after an id that have not expired, read as they are asked for. */
  Stream<AuditEvent.Logged> after(String tenant, String id, int commitsPerCall) {
    String expired = Ids.highestAt(clock.instant().minus(AuditEvent.TIME_KEPT));
    String from = Collections.max(List.of(id, expired));
    return commitsAfter(tenant, from, commitsPerCall)
        .flatMap(commit -> EventItems.toEvents(commit).stream())
        .filter(event -> event.id().compareTo(from) > 0);
  }

  /** Query {@code PK = e#T#month, SK > id} for each month, as its items are asked for. */
  public Stream<Item> commitsAfter(String tenant, String id, int perCall) {
    AtomicReference<String> reached = new AtomicReference<>(id);
    return monthsFrom(tenant, id).stream()
        .flatMap(month -> table.calls(new EventKeys(tenant).monthAfter(month, id), null, perCall))
        .flatMap(List::stream)
        .map(commit -> withNoGap(tenant, reached.getAndSet(commit.key().sk()), commit));
  }

  /** Adds those of an export's items that are missing. They keep their ids, and so their places. */
  public void addImported(String tenant, Collection<Item> items, Consumer<Transaction> commit) {
    Set<Key> present = table.getAll(items.stream().map(Item::key).toList()).keySet();
    Iterator<Item> missing =
        items.stream()
            .filter(item -> !present.contains(item.key()) && !item.pastTtl(clock.instant()))
            .iterator();
    while (missing.hasNext()) {
      Transaction add = new Transaction();
      List<Item> added = new ArrayList<>();
      while (missing.hasNext() && added.size() < COMMITS_AT_ONCE && hasRoom(add)) {
        added.add(missing.next());
        add.put(LABEL, added.get(added.size() - 1), null);
      }
      commit.accept(extend(add, tenant, end(tenant), added));
    }
  }

  /** The outbox goes first, since nothing can reach the log without it. True if nothing is left. */
  public boolean erase(String tenant, Sweep sweep) {
    EventKeys keys = new EventKeys(tenant);
    return sweep.clear(keys.outbox())
        && monthsFrom(tenant, START).stream().map(keys::month).allMatch(sweep::clear)
        && sweep.clear(Range.partition(keys.end().pk()));
  }

  /**
   * A Query can see half of a transaction, and so a commit without the one before it. Each names
   * the one before. If that was not seen, a transactional get tells whether it is on its way, or
   * has only expired.
   */
  private Item withNoGap(String tenant, String reached, Item commit) {
    String previous = commit.text(EventItems.PREVIOUS);
    if (previous.compareTo(reached) > 0
        && !table.snapshot(List.of(new EventKeys(tenant).inLog(previous))).isEmpty()) {
      throw new Conflict("events that are being logged");
    }
    return commit;
  }

  private List<String> monthsFrom(String tenant, String id) {
    Range marks = new EventKeys(tenant).monthMarksFrom(EventKeys.monthOf(id));
    return table.stream(marks, MONTHS_PER_CALL).map(mark -> Keys.sortId(mark.key())).toList();
  }

  private End end(String tenant) {
    return table.get(new EventKeys(tenant).end()).map(End.SCHEMA::read).orElse(new End(START, 0));
  }

  /** Optimistic locking on the log's end, so that one transaction at a time adds to the log. */
  private static Transaction extend(Transaction adding, String tenant, End end, List<Item> added) {
    SortedSet<String> ids = new TreeSet<>(added.stream().map(item -> item.key().sk()).toList());
    EventKeys keys = new EventKeys(tenant);
    // Months are items of their own, so that a restore can add old ones to a log that has begun.
    ids.stream()
        .map(EventKeys::monthOf)
        .distinct()
        .filter(month -> !month.equals(EventKeys.monthOf(end.last())))
        .forEach(month -> adding.put(LABEL, Item.at(keys.monthMark(month)).build(), null));
    ids.add(end.last());
    Item.Builder next = End.SCHEMA.write(keys.end(), new End(ids.last(), end.version() + 1));
    Expression unchanged =
        end.version() == 0 ? Expressions.absent() : Expressions.equal(VERSION, end.version());
    return adding.put(LABEL, next.build(), unchanged);
  }

  private static boolean hasRoom(Transaction transaction) {
    return transaction.bytes() < BYTES_AT_ONCE;
  }
}
