package corkboard.commit;

import corkboard.runtime.Parallel;
import corkboard.table.Expressions;
import corkboard.table.Guard;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.table.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/**
 * Lets a staged change depend on more library widgets than its commit can check.
 *
 * <p>The change stores a commit token, and leaves a reservation under each widget. Its commit must
 * delete the token. A request that deletes a reserved widget, or changes its grants, first deletes
 * the token itself. If the change had not committed, it now fails and is retried. If it had, the
 * request applies its remaining parts, and so sees where the widget is.
 */
public record Reservations(Table table, Staging staging) {
  private static final Duration KEPT = Duration.ofDays(30);
  private static final String RESERVATION = "#reserved#";
  private static final int PER_CALL = Transaction.MAX_ACTIONS / 2;

  /** Rises whenever a library widget is put on a dashboard. A delete is conditional on it. */
  public static final String PLACINGS = "placings";

  static void hold(Transaction transaction, Guard widget) {
    // The stream has delivered the item's last work attribute already, and would only repeat it.
    Expression count = Expressions.of("ADD #placings :one REMOVE #work", Map.of("one", 1));
    transaction.update(widget.label(), widget.key(), count, widget.condition());
  }

  /** Throws {@link Conflict} if a widget has changed since it was read. */
  void reserve(String dashboardId, String attempt, Plan plan) {
    if (plan.held.isEmpty()) {
      return;
    }
    Instant end = plan.now().plus(KEPT);
    Key token = commitToken(dashboardId, attempt);
    table.putAll(List.of(Item.at(token).ttl(end).build()));
    for (List<Guard> some : Parallel.chunks(plan.held.values(), PER_CALL)) {
      Transaction step = new Transaction();
      for (Guard widget : some) {
        hold(step, widget);
        Item.Builder reservation = Item.at(key(Keys.partitionId(widget.key()), attempt));
        step.put("reservation", reservation.text("dashboard", dashboardId).ttl(end).build(), null);
      }
      table.commit(step);
    }
    plan.transaction().delete("commit token", token, Expressions.present());
  }

  /** Afterwards every change that reserved the widget is either whole or absent for good. */
  public void settle(String widgetId) {
    for (Item reservation : table.walk(keys(widgetId), PER_CALL)) {
      String dashboardId = reservation.text("dashboard");
      Key token = commitToken(dashboardId, Keys.sortId(reservation.key()));
      table.commit(new Transaction().delete("commit token", token, null));
      staging.finishIfPending(dashboardId);
      table.deleteAll(List.of(reservation.key()));
    }
  }

  /** Finishes the changes that have committed, and leaves the others to go on. */
  public void finishCommitted(String widgetId) {
    table
        .walk(keys(widgetId), PER_CALL)
        .forEach(reservation -> staging.finishIfPending(reservation.text("dashboard")));
  }

  static Key key(String widgetId, String attempt) {
    return new Key(Keys.WIDGET + widgetId, Keys.WIDGET + widgetId + RESERVATION + attempt);
  }

  public static Range keys(String widgetId) {
    return Range.prefix(Keys.WIDGET + widgetId, Keys.WIDGET + widgetId + RESERVATION);
  }

  static Key commitToken(String dashboardId, String attempt) {
    return new Key(Keys.stagingPartition(dashboardId, 0), "permit#" + attempt);
  }
}
