package corkboard.index;

import static java.util.Objects.requireNonNull;

import corkboard.runtime.Parallel;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.values.Entropy;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One tenant's share of a batch of stream records, and the index work that does not fit it. Only a
 * few heads are woken for the next batch. The rest wait in one item, so however many dashboards a
 * tenant changes, other tenants' records find only those few ahead of them.
 */
public final class Backlog {
  public static final String KIND = "backlog";
  public static final String WAITING = "waiting";

  private static final int WOKEN_AT_ONCE = 10;

  /** Far below what an item holds. A request for 200 principals is a third of this. */
  private static final int MAX_CHARACTERS = 50_000;

  public final RowBudget budget = RowBudget.small();
  private final VisibilityWriter rows;
  private final String tenantDigest;
  private final Map<String, ReindexRequest> hadNoTurn = new LinkedHashMap<>();
  private final Map<String, ReindexRequest> carried = new LinkedHashMap<>();
  private final Map<String, ReindexRequest> hadTurn = new LinkedHashMap<>();

  public Backlog(VisibilityWriter rows, String tenantDigest) {
    this.rows = rows;
    this.tenantDigest = tenantDigest;
  }

  /**
   * Takes the text of an earlier batch's item, from its stream record. Nothing reads the item
   * itself.
   */
  public void carry(String waiting) {
    waiting
        .lines()
        .map(line -> line.split(" ", 2))
        .forEach(
            words -> carried.merge(words[0], ReindexRequest.parse(words[1]), ReindexRequest::and));
  }

  /** Does as much of a head's request as the budget allows. {@code work} returns what is left. */
  public void inTurn(Key head, ReindexRequest request, UnaryOperator<ReindexRequest> work) {
    if (budget.isSpent()) {
      hadNoTurn.put(head.pk(), request);
    } else {
      Optional.of(work.apply(request))
          .filter(left -> !left.isEmpty())
          .ifPresent(left -> hadTurn.put(head.pk(), left));
    }
  }

  /**
   * Passes what is left to later batches. Work goes back on its own head, whose records come in
   * order to one worker.
   */
  public void passOn(Instant now) {
    Map<String, ReindexRequest> all = new LinkedHashMap<>();
    Stream.of(hadNoTurn, carried, hadTurn)
        .forEach(
            some -> some.forEach((head, request) -> all.merge(head, request, ReindexRequest::and)));
    // Records come in the order of the writes. The head that has waited longest goes first, and
    // those that have just had a turn last.
    List<String> woken = all.keySet().stream().limit(WOKEN_AT_ONCE).toList();
    for (Stream<String> together :
        List.of(
            woken.stream().limit(1),
            woken.stream().skip(1).filter(head -> !hadTurn.containsKey(head)),
            woken.stream().skip(1).filter(hadTurn::containsKey))) {
      Parallel.map(
          together.toList(), head -> rows.wake(new Key(head, head), requireNonNull(all.get(head))));
    }
    StringBuilder waiting = new StringBuilder();
    for (var rest = all.entrySet().stream().skip(WOKEN_AT_ONCE).iterator(); rest.hasNext(); ) {
      Map.Entry<String, ReindexRequest> each = rest.next();
      waiting.append(each.getKey()).append(' ').append(each.getValue().text()).append('\n');
      if (!rest.hasNext() || waiting.length() > MAX_CHARACTERS) {
        store(waiting.toString(), now);
        waiting.setLength(0);
      }
    }
    if (all.size() <= WOKEN_AT_ONCE && !carried.isEmpty()) {
      rows.table().deleteAll(List.of(Keys.backlog(tenantDigest)));
    }
  }

  private void store(String waiting, Instant now) {
    // A put that changes nothing makes no stream record, hence the random number.
    Item item =
        Item.at(Keys.backlog(tenantDigest))
            .text(Item.KIND, KIND)
            .text(WAITING, waiting)
            .text(ReindexRequest.ATTRIBUTE, ReindexRequest.NONE.text())
            .number(VisibilityWriter.WAKEUPS, Entropy.SOURCE.nextLong())
            .ttl(now.plus(Duration.ofDays(1)))
            .build();
    rows.table().putAll(List.of(item));
  }
}
