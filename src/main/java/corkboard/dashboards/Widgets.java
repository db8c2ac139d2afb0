package corkboard.dashboards;

import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.Grant;
import corkboard.access.Grants;
import corkboard.access.IdempotencyKey;
import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.commit.Change;
import corkboard.commit.ContentChange;
import corkboard.commit.UniqueNameStore;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.widgets.LibraryChange;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetStore;
import corkboard.widgets.WidgetView;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What can be done to a widget by its id alone, whether it is bound or in the library. */
public record Widgets(
    AccessPolicy policy,
    WidgetAccess access,
    DashboardChanges changes,
    DashboardStore dashboards,
    WidgetStore widgets) {
  /** Makes a library widget. */
  public WidgetView create(
      Caller caller,
      WidgetContent sent,
      @Nullable String libraryKey,
      List<Grant> grants,
      @Nullable IdempotencyKey key) {
    changes.readTenantAhead(caller);
    Optional<String> earlier = changes.earlierResult(key);
    if (earlier.isPresent()) {
      return get(caller, earlier.get());
    }
    Permit<AccessPolicy.Creation> permit = policy.toCreate(caller);
    WidgetContent content = changes.types().checked(null, changes.types().accepted(sent));
    Widget made = Widget.create(changes.newId(), content, caller, changes.now());
    Grants initial = Grants.initial(caller, grants, changes.now());
    LibraryWidget widget = LibraryWidget.of(made, caller.tenant(), libraryKey, initial);
    Change change = changes.newLibraryWidget(permit, widget, content.config());
    change.remember(key, widget.id());
    try {
      change.commit(ContentChange.CREATED.summary());
    } catch (UniqueNameStore.NameTaken e) {
      throw ErrorCode.KEY_TAKEN.refusal(
          "libraryKey " + Refusal.quote(widget.key()) + " is taken in this tenant.");
    }
    return WidgetView.library(widget, permit.role(), content.config());
  }

  public WidgetView get(Caller caller, String id) {
    return access.view(access.require(caller, Role.VIEWER, id));
  }

  public WidgetView edit(
      Caller caller, String id, ExpectedVersion expected, UnaryOperator<WidgetContent> patch) {
    VisibleWidget visible =
        access.require(caller, Role.EDITOR, id, changes.followers.readHistoryAhead());
    WidgetView old = access.view(visible);
    expected.check(old.summary().fieldsVersion());
    WidgetContent content = changes.types().patched(old.widget().content(), patch);
    if (content.equals(old.widget().content())) {
      return old;
    }
    if (visible instanceof VisibleWidget.Bound bound) {
      DashboardChange change = changes.toDashboard(bound.permit());
      Widget edited = bound.widget().edited(content, change.now());
      change.put(edited);
      change.commit(ContentChange.WIDGET_EDITED.titled(content.title()));
      return WidgetView.bound(edited, old.role(), change.before().id());
    }
    LibraryChange change = changes.toLibraryWidget(((VisibleWidget.Library) visible).permit());
    LibraryWidget edited = change.edit(old.widget(), content, ContentChange.EDITED.summary());
    change.commit(ContentChange.EDITED.summary());
    return WidgetView.library(edited, old.role(), content.config());
  }

  /** A bound widget is its editors' to delete, and a library widget its owners'. */
  public void delete(Caller caller, String id, boolean force, ExpectedVersion expected) {
    VisibleWidget visible = access.require(caller, Role.VIEWER, id);
    if (visible instanceof VisibleWidget.Bound bound) {
      DashboardChange change = changes.toDashboard(bound.permit().require(Role.EDITOR, "widget"));
      expected.check(bound.widget().summary().fieldsVersion());
      Placing.commitRemoval(change, id);
    } else if (visible instanceof VisibleWidget.Library library) {
      var change = changes.toLibraryWidget(library.permit().require(Role.OWNER, "widget"));
      expected.check(library.permit().subject().summary().fieldsVersion());
      change.delete();
      if (!force) {
        change.add(plan -> requireOnNoDashboard(id));
      }
      change.commit();
    }
  }

  /** Moves a bound widget to the library. Whoever sees its dashboard goes on seeing it. */
  public WidgetView promote(
      Caller caller, String id, List<Grant> grants, ExpectedVersion expected) {
    if (!(access.require(caller, Role.OWNER, id) instanceof VisibleWidget.Bound bound)) {
      throw ErrorCode.WIDGET_IN_LIBRARY.refusal("The widget is already in the library.");
    }
    Widget widget = bound.widget();
    expected.check(widget.summary().fieldsVersion());
    DashboardChange change = changes.toDashboard(bound.permit());
    Grants own = change.grants().forNewWidget(caller, grants, change.now());
    LibraryWidget promoted =
        LibraryWidget.of(widget, caller.tenant(), null, own)
            .withContent(widget, caller, ContentChange.JOINED_LIBRARY.summary());
    change.create(promoted, widget.config());
    change.commit(ContentChange.WIDGET_PROMOTED.titled(widget.summary().title()));
    return WidgetView.library(promoted, bound.permit().role(), widget.config());
  }

  /** The dashboards that a widget is on, among those that the caller may see. */
  public Page<DashboardView> whereUsed(Caller caller, String id, PageRequest paging) {
    if (access.require(caller, Role.VIEWER, id) instanceof VisibleWidget.Bound bound) {
      Dashboard head = bound.permit().subject().head();
      boolean passed = paging.after() != null && paging.after().compareTo(head.id()) >= 0;
      return new Page<>(
          passed ? List.of() : List.of(new DashboardView(head, bound.permit().role(), null)), null);
    }
    Page<DashboardView> found =
        access.amongDashboards(
            id,
            paging,
            heads ->
                policy.visibleAmong(caller, heads).values().stream()
                    .flatMap(permit -> ifStillOn(permit, id).stream()));
    Function<DashboardView, String> position = view -> view.head().id();
    Page<DashboardView> page =
        Page.cut(found.items(), paging.limit(), position, view -> view.head().header().size());
    return found.next() == null || page.next() != null
        ? page
        : Page.stopped(found.items(), paging.limit(), position, found.next());
  }

  /**
   * The placements were read before the heads, so the widget may have been taken off in between. If
   * a head does not name it, one snapshot of the head and the widget's item decides.
   */
  private Optional<DashboardView> ifStillOn(Permit<Dashboard> dashboard, String widgetId) {
    Dashboard head = dashboard.subject();
    if (head.libraryIds().anyMatch(widgetId::equals)) {
      return Optional.of(DashboardView.listed(dashboard));
    }
    return policy
        .findDashboard(
            dashboard.caller(), Role.VIEWER, dashboards.withWidgets(head.id(), List.of(widgetId)))
        .filter(now -> now.subject().widgets().containsKey(widgetId))
        .map(now -> new DashboardView(now.subject().head(), now.role(), null));
  }

  /** The delete's own condition keeps this true: it fails if the widget is placed from now on. */
  private void requireOnNoDashboard(String widgetId) {
    for (List<String> batch : widgets.placements(widgetId, null)) {
      for (Dashboard head : dashboards.heads(batch).values()) {
        // A pending change may be taking the widget off.
        dashboards.requireApplied(head);
        if (!head.isGone(changes.now())) {
          throw ErrorCode.WIDGET_IN_USE.refusal(
              head.isLive()
                  ? "The widget is on a dashboard. Take it off first, or delete it with ?force=true."
                  : "The widget is on a dashboard in the trash, which would come back without it. To delete it anyway, add ?force=true.");
        }
      }
    }
  }
}
