package corkboard.dashboards;

import corkboard.access.AccessPolicy;
import corkboard.access.Grant;
import corkboard.access.Permit;
import corkboard.commit.Change;
import corkboard.commit.Changes;
import corkboard.commit.Plan;
import corkboard.commit.Reservations;
import corkboard.json.StoredJson;
import corkboard.widgets.LibraryChange;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.LibraryWrites;
import corkboard.widgets.WidgetStore;
import corkboard.widgets.WidgetTypes;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToLongBiFunction;

/** Starts changes to dashboards and library widgets. Each needs a {@link Permit}. */
public final class DashboardChanges extends Changes {
  /**
   * What other features keep in step with a dashboard, in the same commit.
   *
   * @param history adds the change's undos to the plan, and returns the number of the newest entry
   * @param readHistoryAhead takes the id of a dashboard whose newest entry a change may extend
   * @param links ends those that lose their last owner grant
   */
  public record Followers(
      ToLongBiFunction<DashboardDiff, Plan> history,
      Consumer<String> readHistoryAhead,
      BiConsumer<DashboardDiff, Plan> links) {}

  final WidgetStore widgets;
  final Followers followers;
  final Reservations reservations;

  public DashboardChanges(
      Changes changes, WidgetStore widgets, Reservations reservations, Followers followers) {
    super(changes);
    this.widgets = widgets;
    this.reservations = reservations;
    this.followers = followers;
  }

  public WidgetTypes types() {
    return widgets.types();
  }

  public DashboardChange toDashboard(Permit<? extends Snapshot> permit) {
    return new DashboardChange(this, permit, now());
  }

  public WholeDashboardChange toWholeDashboard(Permit<Snapshot.Whole> permit) {
    return new WholeDashboardChange(this, permit, now());
  }

  public WholeDashboardChange newDashboard(
      Permit<AccessPolicy.Creation> permit, List<Grant> asked) {
    WholeDashboardChange change = newStarter(permit, asked);
    change.heedLimit();
    return change;
  }

  /**
   * A new dashboard that the backend's merge makes, which its own limit on dashboards never
   * refuses.
   */
  public WholeDashboardChange newStarter(Permit<AccessPolicy.Creation> permit, List<Grant> asked) {
    Instant now = now();
    WholeDashboardChange change =
        new WholeDashboardChange(
            this, permit.about(Snapshot.blank(newId(), permit.caller(), now)), now);
    change.create(asked);
    return change;
  }

  public LibraryChange toLibraryWidget(Permit<LibraryWidget> permit) {
    return new LibraryChange(this, permit, reservations);
  }

  public Change newLibraryWidget(
      Permit<AccessPolicy.Creation> permit, LibraryWidget widget, StoredJson config) {
    Change change = new Change(this, permit);
    change.add(LibraryWrites.create(widget, config, null));
    change.creates(widget.grants());
    return change;
  }
}
