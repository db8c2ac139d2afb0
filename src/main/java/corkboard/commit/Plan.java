package corkboard.commit;

import static java.util.Objects.requireNonNull;

import corkboard.access.Caller;
import corkboard.events.AuditTrail;
import corkboard.table.ConditionFailed;
import corkboard.table.Guard;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Transaction;
import corkboard.table.Write;
import corkboard.tenants.Register;
import corkboard.tenants.Tenant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/**
 * The actions that one commit comes to, sorted by whether they can be staged. It reads and writes
 * nothing.
 */
public final class Plan {
  /**
   * A dashboard's head, which is what lets a change be staged.
   *
   * @param ifStaged what is stored in its place then, apart from the mark that says so
   * @param unchanged null for a new dashboard
   */
  record Head(Item item, Item ifStaged, @Nullable Expression unchanged) {}

  /**
   * Library widgets that must outlast the commit. The transaction checks them, or if the change is
   * staged, {@link Reservations} does.
   */
  final Map<Key, Guard> held = new LinkedHashMap<>();

  final List<Consumer<ConditionFailed>> remedies = new ArrayList<>();

  /**
   * Written with the change or, if it is staged, before it, so that an offboarding finds it while
   * it is pending.
   */
  final List<Item> holdings = new ArrayList<>();

  @Nullable Head head;

  /** As the change read it, if it depends on that. */
  @Nullable Tenant tenant;

  private final Transaction transaction = new Transaction();
  private final Map<Key, Write> writes = new LinkedHashMap<>();
  private final Caller actor;
  private final Instant now;
  private final AuditTrail events;
  private final ContentChange.@Nullable Summary summary;

  Plan(Caller actor, Instant now, ContentChange.@Nullable Summary summary) {
    this.actor = actor;
    this.now = now;
    this.summary = summary;
    events = new AuditTrail(actor, now);
  }

  public Caller actor() {
    return actor;
  }

  public Instant now() {
    return now;
  }

  /** Only a commit that changes content has one. */
  public ContentChange.Summary summary() {
    return requireNonNull(summary);
  }

  public AuditTrail events() {
    return events;
  }

  /** For conditional actions, which cannot be staged. */
  public Transaction transaction() {
    return transaction;
  }

  /** An unconditional write, which staging applies after the commit. An item's last one counts. */
  public void write(Write write) {
    writes.put(write.key(), write);
  }

  public void put(Item item) {
    write(Write.put(item));
  }

  public void delete(Key key) {
    write(Write.delete(key));
  }

  public void addHoldings(List<Item> entries) {
    holdings.addAll(entries);
  }

  public void putHead(Item item, Item ifStaged, @Nullable Expression unchanged) {
    head = new Head(item, ifStaged, unchanged);
  }

  /** Runs if a condition fails, before the next attempt. It may refuse. */
  public void onFailure(Consumer<ConditionFailed> remedy) {
    remedies.add(remedy);
  }

  void check(Guard guard) {
    // Holding a widget checks it too, and can be staged.
    if (!guard.equals(held.get(guard.key()))) {
      transaction.check(guard.label(), guard.key(), guard.condition());
    }
  }

  List<Write> writes() {
    return List.copyOf(writes.values());
  }

  /** Everything as one transaction. */
  Transaction unstaged() {
    for (Guard widget : held.values()) {
      // A widget that the change rewrites needs no hold: the new counter fails a delete too.
      if (transaction.keys().contains(widget.key())) {
        transaction.check(widget.label(), widget.key(), widget.condition());
      } else {
        Reservations.hold(transaction, widget);
      }
    }
    writes.values().forEach(write -> transaction.write("content", write));
    holdings.forEach(entry -> transaction.put(Register.LABEL, entry, null));
    return transaction;
  }
}
