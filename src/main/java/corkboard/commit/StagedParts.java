package corkboard.commit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Transaction;
import corkboard.table.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Cuts a large change's writes into items, each of which one transaction can apply. */
final class StagedParts {
  /** Long enough to outlast any outage between a commit and the last part. */
  static final Duration KEPT = Duration.ofDays(30);

  /** Applying a part takes two more actions: one deletes it, and one checks the dashboard. */
  private static final int MAX_WRITES = Transaction.MAX_ACTIONS - 2;

  private static final int MAX_BYTES = 380 * 1024;

  static List<Item> cut(List<Write> writes, IntFunction<Key> keys, Instant now) {
    List<Item> parts = new ArrayList<>();
    Deque<Write> left = new ArrayDeque<>(interleaved(writes));
    while (!left.isEmpty()) {
      List<Item> puts = new ArrayList<>();
      List<Item> deletes = new ArrayList<>();
      int bytes = 0;
      int units = 0;
      do {
        Write write = left.remove();
        bytes += write.size();
        units += write.units();
        (write.item() == null ? deletes : puts)
            .add(requireNonNullElse(write.item(), write.key().asItem()));
      } while (!left.isEmpty()
          && puts.size() + deletes.size() < MAX_WRITES
          && bytes + left.element().size() <= MAX_BYTES
          && units + left.element().units() <= TransactionBudget.MAX_UNITS_IN_A_PARTITION);

      Key key = keys.apply(parts.size());
      Item.Builder part = Item.at(key).nestedList("puts", puts).nestedList("deletes", deletes);
      parts.add(part.ttl(now.plus(KEPT)).build());
    }
    return parts;
  }

  static void addWrites(Transaction transaction, Item part) {
    part.nestedList("puts").forEach(item -> transaction.put("staged put", item, null));
    part.nestedList("deletes")
        .forEach(item -> transaction.delete("staged delete", item.key(), null));
  }

  /**
   * Spreads each partition's writes evenly, in their order, so that a dashboard's content and its
   * history use their partitions' capacity at the same time.
   */
  private static List<Write> interleaved(List<Write> writes) {
    Map<Key, Double> progress = new HashMap<>();
    for (List<Write> partition :
        writes.stream().collect(Collectors.groupingBy(write -> write.key().pk())).values()) {
      for (int i = 0; i < partition.size(); i++) {
        progress.put(partition.get(i).key(), (double) i / partition.size());
      }
    }
    return writes.stream()
        .sorted(Comparator.comparing(write -> requireNonNull(progress.get(write.key()))))
        .toList();
  }
}
