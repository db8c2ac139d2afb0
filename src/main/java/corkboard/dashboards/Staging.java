package corkboard.dashboards;

import static java.util.Objects.requireNonNull;

import corkboard.index.Work;
import corkboard.table.Conditions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.table.Write;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import software.amazon.awssdk.enhanced.dynamodb.Expression;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Makes a change of any size whole or absent. Its writes are first stored in parts that expire. One
 * small transaction then commits it by marking the dashboard pending. Each part is applied in a
 * transaction that also deletes it, so it is applied once however many readers help.
 */
public final class Staging {
  /** Long enough to outlast any outage between a commit and the last part. */
  private static final Duration KEPT = Duration.ofDays(30);

  private static final int WRITES_PER_PART = Transaction.MAX_ACTIONS - 2;
  private static final int BYTES_PER_PART = 380 * 1024;
  private static final int PARTS_PER_CALL = 25;
  private static final String PART = "staged part";
  private static final String MARK = "pending mark";

  private final Table table;
  private final Clock clock;

  Staging(Table table, Clock clock) {
    this.table = table;
    this.clock = clock;
  }

  /** Stores writes for an attempt. One that spans several requests numbers its batches from 0. */
  public void stage(
      String tenant, String dashboardId, String attempt, int batch, List<Write> writes) {
    List<Write> parts = new ArrayList<>();
    int from = 0;
    while (from < writes.size()) {
      int to = from + 1;
      int bytes = writes.get(from).size();
      while (to < writes.size()
          && to - from < WRITES_PER_PART
          && bytes + writes.get(to).size() <= BYTES_PER_PART) {
        bytes += writes.get(to++).size();
      }
      Key key = Keys.stagedPart(dashboardId, attempt, batch, parts.size());
      List<Write> part = writes.subList(from, to);
      parts.add(
          Write.put(
              Item.at(key)
                  .nestedList(
                      "puts",
                      part.stream()
                          .filter(write -> write.item() != null)
                          .map(write -> requireNonNull(write.item()))
                          .toList())
                  .nestedList(
                      "deletes",
                      part.stream()
                          .filter(write -> write.item() == null)
                          .map(write -> new Item(write.key().attributes()))
                          .toList())
                  .ttl(clock.instant().plus(KEPT))
                  .indexedAt(Keys.scratchEntry(tenant, key))
                  .build()));
      from = to;
    }
    table.writeAll(parts);
  }

  /** Whether each of an attempt's first batches has been staged. */
  public boolean hasBatches(String dashboardId, String attempt, int count) {
    List<Key> firstParts =
        IntStream.range(0, count)
            .mapToObj(batch -> Keys.stagedPart(dashboardId, attempt, batch, 0))
            .toList();
    return table.getAll(firstParts).size() == count;
  }

  /**
   * Commits what an attempt has staged, along with the transaction's own actions, and applies it.
   */
  public void commit(
      Transaction transaction, Dashboard head, String attempt, Expression condition) {
    Dashboard pending = head.withPending(attempt);
    table.commit(transaction.put("dashboard", DashboardItems.head(pending, Work.NONE), condition));
    finish(pending);
  }

  public void finish(Dashboard head) {
    String attempt = requireNonNull(head.pending());
    for (Item part : table.walk(Keys.stagedParts(head.id(), attempt), PARTS_PER_CALL)) {
      // Erasure drops the mark before it sweeps, so no part lands behind it.
      Transaction step =
          new Transaction()
              .delete(PART, part.key(), Conditions.present())
              .check(
                  PART,
                  Keys.dashboard(head.id()),
                  Conditions.equal(DashboardItems.PENDING, attempt));
      part.nestedList("puts").forEach(item -> step.put("staged put", item, null));
      part.nestedList("deletes").forEach(item -> step.delete("staged delete", item.key(), null));
      table.commitUnless(PART, step);
    }
    Expression unmark =
        Expression.builder()
            .expression("REMOVE #pending SET #work = :work")
            .putExpressionName("#pending", DashboardItems.PENDING)
            .putExpressionName("#work", Work.ATTRIBUTE)
            .putExpressionValue(":work", AttributeValue.fromS(Work.EVERYTHING.text()))
            .build();
    table.commitUnless(
        MARK,
        new Transaction()
            .update(
                MARK,
                Keys.dashboard(head.id()),
                unmark,
                Conditions.equal(DashboardItems.PENDING, attempt)));
  }
}
