package corkboard.dashboards;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.IdempotencyKey;
import corkboard.access.Role;
import corkboard.commit.ContentChange;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import corkboard.values.Refusal;
import corkboard.values.Version;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetView;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Putting widgets on a dashboard, moving them, and taking them off. All of it needs an editor. */
public record Placing(
    AccessPolicy policy,
    WidgetAccess access,
    DashboardChanges changes,
    DashboardStore dashboards,
    ImportedContent format) {
  /** A new bound widget's content: its own, or another widget's with some fields replaced. */
  public sealed interface Source {}

  public record Fresh(WidgetContent content) implements Source {}

  public record CopyOf(String widgetId, UnaryOperator<WidgetContent> patch) implements Source {}

  public PlacedWidget add(
      Caller caller, String id, Source source, Positions at, @Nullable IdempotencyKey key) {
    changes.readTenantAhead(caller);
    changes.readEarlierResultAhead(key);
    DashboardChange change = begin(caller, id);
    String earlier = changes.earlierResult(key).orElse(null);
    if (earlier != null) {
      Snapshot now = begin(caller, id, earlier).before();
      requireOn(now, earlier);
      WidgetView view = access.view(access.require(caller, Role.VIEWER, earlier));
      return new PlacedWidget(now.layout().slot(earlier), view);
    }
    Widget widget = change.addBound(contentOf(source, change));
    Layout placed =
        arrange(
            change,
            change
                .before()
                .layout()
                .with(widget.id(), at.sizedAs(changes.types().type(widget.summary().type()))));
    change.refuseIfLeaving();
    change.remember(key, widget.id());
    change.commit(ContentChange.WIDGET_ADDED.titled(widget.summary().title()));
    return new PlacedWidget(
        placed.slot(widget.id()), WidgetView.bound(widget, change.view().role(), id));
  }

  /** Places a library widget (at the bottom, if it has no layout), or moves any widget. */
  public PlacedWidget place(
      Caller caller, String dashboardId, String widgetId, Positions at, ExpectedVersion expected) {
    DashboardChange change = begin(caller, dashboardId, widgetId);
    Snapshot before = change.before();
    VisibleWidget visible = access.require(caller, Role.VIEWER, widgetId);
    boolean isOn = before.widgets().containsKey(widgetId);
    if (isOn) {
      checkPosition(expected, before, widgetId);
    } else if (visible instanceof VisibleWidget.Bound) {
      throw ErrorCode.WIDGET_IS_BOUND.refusal(
          "The widget is bound to another dashboard; promote it to the library first.");
    } else {
      // Otherwise a stale move would bring back a widget that someone has taken off.
      expected.checkForCreate(before.head().layoutVersion());
    }
    WidgetView view = access.view(visible);
    Layout old = before.layout();
    Layout placed = arrange(change, isOn ? old.moved(widgetId, at) : old.with(widgetId, at));
    if (visible instanceof VisibleWidget.Library library) {
      // Placing it again lets its owner share it with the dashboard.
      if (!isOn || (library.permit().allows(Role.OWNER) && !before.shares(widgetId))) {
        change.place(library.permit());
      } else {
        change.dependOn(library);
      }
    }
    change.commit(
        isOn
            ? ContentChange.WIDGETS_MOVED.summary()
            : ContentChange.LIBRARY_WIDGET_PLACED.summary());
    return new PlacedWidget(placed.slot(widgetId), view);
  }

  /**
   * Sets positions at one breakpoint, or the default ones. Returns the layout's new version.
   *
   * @param dragged the widgets that the person moved; the rest were pushed along. Null if the
   *     request does not say
   */
  public Version move(
      Caller caller,
      String dashboardId,
      ExpectedVersion expected,
      Map<String, ObjectNode> positions,
      @Nullable String breakpoint,
      @Nullable Set<String> dragged) {
    changes.followers.readHistoryAhead().accept(dashboardId);
    DashboardChange change = begin(caller, dashboardId);
    expected.check(change.before().head().layoutVersion());
    Layout moved =
        completed(change.before(), change.before().layout().moved(positions, breakpoint));
    Set<String> here = Set.of(Slot.positionName(breakpoint));
    change.setLayout(moved, id -> dragged == null ? null : dragged.contains(id) ? here : Set.of());
    change.commit(ContentChange.WIDGETS_MOVED.summary());
    return change.view().head().layoutVersion();
  }

  public void takeOff(
      Caller caller, String dashboardId, String widgetId, ExpectedVersion expected) {
    DashboardChange change = begin(caller, dashboardId, widgetId);
    Snapshot before = change.before();
    requireOn(before, widgetId);
    // A bound widget's content goes with it; of a library widget, only its position does.
    if (before.widget(widgetId) instanceof Widget widget) {
      expected.check(widget.summary().fieldsVersion(), before.head().contentVersion());
    } else {
      checkPosition(expected, before, widgetId);
    }
    commitRemoval(change, widgetId);
  }

  static void commitRemoval(DashboardChange change, String widgetId) {
    change.remove(List.of(widgetId));
    change.setLayout(change.before().layout().without(widgetId));
    change.commit(
        change.before().widget(widgetId) instanceof Widget widget
            ? ContentChange.WIDGET_REMOVED.titled(widget.summary().title())
            : ContentChange.LIBRARY_WIDGET_TAKEN_OFF.summary());
  }

  private DashboardChange begin(Caller caller, String dashboardId, String... widgetIds) {
    var read = dashboards.withWidgets(dashboardId, List.of(widgetIds));
    return changes.toDashboard(policy.dashboard(caller, Role.EDITOR, read));
  }

  private WidgetContent contentOf(Source source, DashboardChange change) {
    if (source instanceof CopyOf copy) {
      VisibleWidget original = access.require(change.actor(), Role.VIEWER, copy.widgetId);
      change.dependOn(original);
      return changes.types().patched(access.view(original).widget().content(), copy.patch);
    }
    return changes.types().checked(null, changes.types().accepted(((Fresh) source).content));
  }

  /** Sets the layout, and returns it as it will be saved. */
  private Layout arrange(DashboardChange change, Layout asked) {
    change.setLayout(completed(change.before(), asked));
    return change.layout();
  }

  private Layout completed(Snapshot before, Layout asked) {
    return before.head().wasImported() ? format.completeMoves(before.layout(), asked) : asked;
  }

  private static void checkPosition(ExpectedVersion expected, Snapshot dashboard, String widgetId) {
    expected.check(
        dashboard.head().layoutVersion(),
        dashboard.layout().slot(widgetId).positionVersion(dashboard.id()));
  }

  private static void requireOn(Snapshot dashboard, String widgetId) {
    if (!dashboard.widgets().containsKey(widgetId)) {
      throw Refusal.notFound("widget");
    }
  }
}
