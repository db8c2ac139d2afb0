package corkboard.commit;

import static java.util.Objects.requireNonNull;

import corkboard.runtime.Conflict;
import corkboard.runtime.Parallel;
import corkboard.runtime.Unavailable;
import corkboard.table.ConditionFailed;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.table.Write;
import corkboard.tenants.Holdings;
import corkboard.tenants.Register;
import corkboard.tenants.TenantKeys;
import corkboard.tenants.TenantStore;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/**
 * The one conditional commit. It sends a {@link Plan} as one transaction or, if that does not fit,
 * through {@link Staging}. Only a {@link Change} is given a way to it.
 */
public record Committer(TenantStore tenants, Staging staging) {
  /** Throws {@link Conflict} only when nothing was committed. */
  public void run(Plan plan) {
    Plan.Head head = plan.head;
    try {
      if (head == null) {
        table().commit(plan.unstaged());
      } else if (TransactionBudget.fits(plan, head.item())) {
        table().commit(putHead(plan.unstaged(), head.item(), head.unchanged()));
      } else {
        commitStaged(plan, head);
      }
    } catch (ConditionFailed failure) {
      throw explain(failure, plan);
    }
    WriteQueue.endTurn();
  }

  private void commitStaged(Plan plan, Plan.Head head) {
    String id = Keys.partitionId(head.item().key());
    String tenant = plan.actor().tenant();
    String attempt = tenants.ids().next();
    List<Write> cleanup = new ArrayList<>();
    plan.held
        .keySet()
        .forEach(
            held -> cleanup.add(Write.delete(Reservations.key(Keys.partitionId(held), attempt))));
    if (head.unchanged() == null) {
      Transaction first = new Transaction();
      tenants.check(first, requireNonNull(plan.tenant));
      staging.register(first, tenant, id);
      cleanup.add(Write.delete(new TenantKeys(tenant).staged(id)));
    }
    List<Item> parts = new ArrayList<>();
    try {
      writeHoldings(plan, head);
      new Reservations(table(), staging).reserve(id, attempt, plan);
      parts.addAll(staging.stage(id, attempt, 0, plan.writes()));
      // The cleanup is a later batch, so that the reservations last until the content is applied.
      parts.addAll(staging.stage(id, attempt, 1, cleanup));
      table()
          .commit(
              putHead(
                  plan.transaction(), Staging.pending(head.ifStaged(), attempt), head.unchanged()));
    } catch (Conflict conflict) {
      table().deleteAll(parts.stream().map(Item::key).toList());
      cleanup.add(Write.delete(Reservations.commitToken(id, attempt)));
      table().writeAll(cleanup);
      throw conflict;
    }
    try {
      staging.finish(id, attempt, parts.iterator());
    } catch (Unavailable ignored) {
      // The change has committed. The stream consumer, or the next reader, applies the rest.
    }
  }

  /** Each step has a condition that an erasure breaks, so that none lands behind one. */
  private void writeHoldings(Plan plan, Plan.Head head) {
    Key dashboard = head.item().key();
    Set<Item> entries = new HashSet<>(plan.holdings);
    // The dashboard leads to the library widgets that its pending change has yet to make.
    plan.holdings.forEach(entry -> entries.add(Holdings.alsoOn(dashboard, entry)));
    for (List<Item> some : Parallel.chunks(entries, TransactionBudget.LIBRARY_ACTIONS)) {
      Transaction step = new Transaction();
      some.forEach(entry -> step.put(Register.LABEL, entry, null));
      if (head.unchanged() == null) {
        tenants.check(step, requireNonNull(plan.tenant));
      } else {
        step.check(WriteQueue.LABEL, dashboard, head.unchanged());
      }
      table().commit(step);
    }
  }

  private static Transaction putHead(
      Transaction transaction, Item head, @Nullable Expression unchanged) {
    return unchanged == null
        ? transaction.put("new dashboard", head, Expressions.absent())
        : WriteQueue.put(transaction, head, unchanged);
  }

  /** Turns the failed conditions into what the next attempt needs. */
  private Conflict explain(ConditionFailed failure, Plan plan) {
    // A concurrent request with the same Idempotency-Key may have won. The retry returns its
    // result.
    if (failure.failed(IdempotencyStore.LABEL) || failure.failed(WriteQueue.LABEL)) {
      return WriteQueue.queueing(table(), failure);
    }
    plan.remedies.forEach(remedy -> remedy.accept(failure));
    return failure.failed(UniqueNameStore.LABEL) ? new UniqueNameStore.NameTaken() : failure;
  }

  private Table table() {
    return tenants.table();
  }
}
