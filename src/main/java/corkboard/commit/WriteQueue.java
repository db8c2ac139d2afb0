package corkboard.commit;

import corkboard.runtime.Attempt;
import corkboard.runtime.Conflict;
import corkboard.runtime.Deadline;
import corkboard.runtime.Retries;
import corkboard.runtime.Unavailable;
import corkboard.table.ConditionFailed;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.values.Ids;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/**
 * The requests that wait for one busy dashboard or library widget, first come, first served. With
 * backoff alone, an unlucky or slow request could lose every race until its deadline. The queue is
 * only for fairness: it is each write's own condition that keeps the data right.
 *
 * @param toRead whether the turn is for a long read, and so ends with that read
 */
public record WriteQueue(Table table, Key item, boolean toRead) implements Conflict.Queue {
  /** Labels an action whose failure should send the request to the queue for that action's item. */
  public static final String LABEL = "busy item";

  /** While an item has this attribute, only a request whose turn it is may write it. */
  static final String QUEUED = "queued";

  private static final Duration LONGEST_REQUEST = Duration.ofSeconds(30);

  /** A request that stays first for this long is taken to have died. */
  private static final Duration LONGEST_TURN = Duration.ofSeconds(8);

  private static final long USUAL_TURN_MILLIS = 20;
  private static final long LONGEST_SLEEP_MILLIS = 1_000;
  private static final int TICKETS_PER_CALL = 200;

  /** A request holds one ticket at a time, so two requests never wait for each other. */
  private static final class Ticket implements Conflict.Turn {
    final WriteQueue queue;
    final Key key;
    boolean othersWait;
    boolean ended;

    Ticket(WriteQueue queue) {
      this.queue = queue;
      key = ticketKey(queue.item, new Ids(Clock.systemUTC()).next());
    }

    boolean isFor(Key item) {
      return !ended && queue.item.equals(item);
    }

    @Override
    public void end() {
      try {
        if (!ended) {
          ended = true;
          queue.table.deleteAll(List.of(key));
        }
      } catch (Unavailable ignored) {
        // The request's own outcome stands, and the next in line will remove the ticket.
      }
    }
  }

  /**
   * If a write lost the race for a busy item, gives a conflict that makes its retry wait in line.
   */
  public static Conflict queueing(Table table, ConditionFailed failure) {
    return failure
        .itemOf(LABEL)
        .map(item -> new Conflict(LABEL, new WriteQueue(table, item, false)))
        .orElse(failure);
  }

  /** Replaces a busy item. The last in a queue leaves the mark off, which ends the queue. */
  public static Transaction put(Transaction transaction, Item item, Expression condition) {
    Ticket ticket = heldTicket().filter(held -> held.isFor(item.key())).orElse(null);
    return ticket != null
        ? transaction.put(
            LABEL, item.toBuilder().flag(QUEUED, ticket.othersWait).build(), condition)
        : transaction.put(LABEL, item, condition.and(Expressions.lacks(QUEUED)));
  }

  public static void endTurnToRead() {
    heldTicket().filter(ticket -> ticket.queue.toRead).ifPresent(Ticket::end);
  }

  public static void endTurn() {
    heldTicket().ifPresent(Ticket::end);
  }

  @Override
  public Conflict.Turn awaitTurn(Conflict.@Nullable Turn held) {
    if (held instanceof Ticket own && own.isFor(item)) {
      // It had the turn, so it lost to a request that had not queued.
      keepOthersOut();
      return own;
    }
    Optional.ofNullable(held).ifPresent(Conflict.Turn::end);
    Ticket ticket = new Ticket(this);
    table.putAll(List.of(Item.at(ticket.key).ttl(Instant.now().plus(LONGEST_REQUEST)).build()));
    try {
      ticket.othersWait = await(ticket.key);
      return ticket;
    } catch (Unavailable timedOut) {
      ticket.end();
      throw timedOut;
    }
  }

  private static Optional<Ticket> heldTicket() {
    return Attempt.current().turn().map(Ticket.class::cast);
  }

  /** Returns when no ticket is ahead of this one, and says whether any is behind it. */
  private boolean await(Key ticket) {
    Deadline deadline = Deadline.current();
    Range live = ticketsFrom(item, Ids.lowestAt(Instant.now().minus(LONGEST_REQUEST)));
    long joined = System.nanoTime();
    long firstSince = joined;
    Key first = ticket;
    int mostAhead = 0;
    while (!deadline.hasPassed()) {
      var tickets = table.first(live, null, TICKETS_PER_CALL).stream().map(Item::key).toList();
      int ahead =
          (int) tickets.stream().filter(other -> other.sk().compareTo(ticket.sk()) < 0).count();
      if (ahead == 0) {
        return tickets.size() > 1;
      }
      long now = System.nanoTime();
      if (!tickets.get(0).equals(first)) {
        first = tickets.get(0);
        firstSince = now;
      } else if (now - firstSince > LONGEST_TURN.toNanos()) {
        table.deleteAll(List.of(first));
      }
      // Sleeps for half of the wait that is left, at the pace that the queue has moved so far.
      mostAhead = Math.max(mostAhead, ahead);
      long pace = Math.max(USUAL_TURN_MILLIS, (now - joined) / 1_000_000 / (mostAhead - ahead + 1));
      Retries.sleep(Math.min(LONGEST_SLEEP_MILLIS, pace * (ahead - 1) / 2 + pace / 8));
    }
    throw new Unavailable("Still waiting for a turn", null);
  }

  /** Marks the item, so that writers who have not queued fail their condition and join. */
  private void keepOthersOut() {
    // The stream has delivered the item's last work attribute already, and would only repeat it.
    Expression mark = Expressions.of("SET #queued = :yes REMOVE #work", Map.of("yes", true));
    table.commitUnless(QUEUED, new Transaction().update(QUEUED, item, mark, Expressions.present()));
  }

  private static Key ticketKey(Key item, String id) {
    return new Key(Keys.QUEUE + Keys.partitionId(item), id);
  }

  private static Range ticketsFrom(Key item, String id) {
    return Range.between(ticketKey(item, id).pk(), id, "~");
  }
}
