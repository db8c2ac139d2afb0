package corkboard.widgets;

import corkboard.access.SharedAttributes;
import corkboard.commit.Effect;
import corkboard.commit.Reservations;
import corkboard.commit.UniqueNameStore;
import corkboard.commit.WriteQueue;
import corkboard.events.AuditEvent.Action;
import corkboard.json.StoredJson;
import corkboard.table.Keys;
import corkboard.tenants.Holdings;
import corkboard.tenants.Register;
import org.jspecify.annotations.Nullable;

/**
 * The changes to a library widget, as items and events. Each is conditional on the widget that was
 * read.
 */
public final class LibraryWrites {
  private LibraryWrites() {}

  /** {@code madeBy} is the dashboard whose change makes it, if any. */
  public static Effect create(LibraryWidget widget, StoredJson config, @Nullable String madeBy) {
    return plan -> {
      UniqueNameStore.claim(
          plan.transaction(),
          UniqueNameStore.libraryName(widget.tenant(), widget.key()),
          widget.id(),
          madeBy);
      // A staged change may apply these apart, and the widget exists from the moment its head does.
      plan.put(LibraryItems.config(widget, config));
      plan.put(LibraryItems.head(widget, true));
      plan.put(Register.libraryWidget(widget.tenant(), widget.id(), plan.now()));
      plan.addHoldings(Holdings.gained(null, widget));
      plan.events().created(Action.WIDGET_CREATED, widget);
    };
  }

  /** The old config goes into the widget's history. */
  public static Effect edit(
      LibraryWidget before, StoredJson oldConfig, LibraryWidget after, StoredJson config) {
    return plan -> {
      boolean reindex = !before.summary().facets(true).equals(after.summary().facets(true));
      WriteQueue.put(
              plan.transaction(),
              LibraryItems.head(after, reindex),
              SharedAttributes.unchanged(before))
          .put("library config", LibraryItems.config(after, config), null);
      LibraryHistoryStore.record(before, oldConfig, after, plan);
      plan.events().add(Action.WIDGET_CHANGED, after.id());
    };
  }

  /** For a change of neither its content nor its grants. */
  public static Effect update(LibraryWidget before, LibraryWidget after) {
    return plan ->
        WriteQueue.put(
            plan.transaction(),
            LibraryItems.head(after, false),
            SharedAttributes.unchanged(before));
  }

  public static Effect regrant(
      LibraryWidget before, LibraryWidget after, Reservations reservations) {
    return plan -> {
      reservations.settle(before.id());
      WriteQueue.put(
          plan.transaction(),
          LibraryItems.head(after, true),
          LibraryItems.unchangedAndNotHeld(before));
      plan.addHoldings(Holdings.gained(before, after));
      plan.events().regranted(before, after);
    };
  }

  /** Puts an edit wholly before or after a staged change that is about to share the widget. */
  static Effect afterHolds(LibraryWidget widget, Reservations reservations) {
    return plan -> {
      // Only a widget that has been held since its last write can have a reservation.
      if (widget.placings() > 0) {
        reservations.settle(widget.id());
      }
      plan.transaction()
          .check(
              WriteQueue.LABEL, Keys.widget(widget.id()), LibraryItems.unchangedAndNotHeld(widget));
    };
  }

  static Effect delete(LibraryWidget widget, Reservations reservations) {
    return plan -> {
      reservations.settle(widget.id());
      LibraryItems.delete(plan.transaction(), widget);
      plan.events().removed(Action.WIDGET_DELETED, widget.id(), widget.summary().title());
    };
  }
}
