package corkboard.dashboards;

import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.index.VisibilityIndex;
import corkboard.runtime.Conflict;
import corkboard.runtime.Parallel;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetLocation;
import corkboard.widgets.WidgetStore;
import corkboard.widgets.WidgetView;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ways in which a caller could see a widget, and puts each to the {@link AccessPolicy}.
 * Seeing a library widget through a dashboard takes two reads, so the first is repeated after the
 * second.
 */
public record WidgetAccess(
    AccessPolicy policy, DashboardStore dashboards, WidgetStore widgets, VisibilityIndex index) {
  /** Up to this many of a widget's dashboards are all tried, with no wait for the index. */
  private static final int FEW_DASHBOARDS = 4;

  record Unconfirmed(Map<String, Permit<LibraryWidget>> visible, Runnable confirm) {
    Map<String, Permit<LibraryWidget>> confirmed() {
      confirm.run();
      return visible;
    }
  }

  public VisibleWidget require(Caller caller, Role needed, String id) {
    return require(caller, needed, id, dashboardId -> {});
  }

  /** {@code onDashboard} is told a bound widget's dashboard just before that is read. */
  VisibleWidget require(Caller caller, Role needed, String id, Consumer<String> onDashboard) {
    Function<WidgetLocation, Optional<VisibleWidget>> there =
        location -> at(caller, id, location, onDashboard);
    Optional<WidgetLocation> last = widgets.lastBoundAt(id);
    var found =
        last.flatMap(there)
            .or(
                () ->
                    widgets
                        .locate(id)
                        .filter(now -> !last.equals(Optional.of(now)))
                        .flatMap(there));
    VisibleWidget visible = found.orElseThrow(() -> Refusal.notFound("widget"));
    visible.permit().require(needed, "widget");
    return visible;
  }

  /** Adds the config, which for a library widget is one more read. */
  public WidgetView view(VisibleWidget visible) {
    Role role = visible.permit().role();
    if (visible instanceof VisibleWidget.Bound bound) {
      return WidgetView.bound(bound.widget(), role, bound.permit().subject().id());
    }
    LibraryWidget widget = ((VisibleWidget.Library) visible).permit().subject();
    return WidgetView.library(widget, role, widgets.withConfig(widget).config());
  }

  /**
   * Goes through a library widget's dashboards until {@code found} has given more than a page, or
   * enough have been examined.
   *
   * @return what it gave, and the id of the last dashboard examined if there may be more
   */
  public <T> Page<T> amongDashboards(
      String widgetId, PageRequest paging, Function<Collection<Dashboard>, Stream<T>> found) {
    List<T> all = new ArrayList<>();
    int examined = 0;
    for (List<String> batch : widgets.placements(widgetId, paging.after())) {
      found.apply(dashboards.heads(batch).values()).forEach(all::add);
      examined += batch.size();
      if (all.size() > paging.limit() || examined >= PageRequest.MAX_ROWS_EXAMINED) {
        return new Page<>(all, batch.get(batch.size() - 1));
      }
    }
    return new Page<>(all, null);
  }

  /**
   * Which of these library widgets, read after the dashboard, its reader may see. By id. It does
   * not wait for the index.
   */
  public Map<String, Permit<LibraryWidget>> onDashboard(
      Permit<? extends Snapshot> dashboard, Collection<LibraryWidget> library) {
    Permit<Dashboard> head = dashboard.about(dashboard.subject().head());
    return unconfirmed(dashboard.caller(), library, id -> head, true).confirmed();
  }

  /**
   * For a list: which of these library widgets the caller may see, in any way. By id.
   *
   * @param likelyOn for a widget's id, a dashboard to try first. It must have been read before the
   *     widget
   */
  public Map<String, Permit<LibraryWidget>> among(
      Caller caller,
      Collection<LibraryWidget> library,
      Function<String, @Nullable Permit<Dashboard>> likelyOn) {
    return unconfirmed(caller, library, likelyOn, false).confirmed();
  }

  /**
   * Which of these library widgets the caller may see. Whoever shows their content must also run
   * the result's check that access to the dashboards has not changed.
   *
   * @param pastTheIndex whether to try all of a widget's dashboards when the index suggests none
   */
  Unconfirmed unconfirmed(
      Caller caller,
      Collection<LibraryWidget> library,
      Function<String, @Nullable Permit<Dashboard>> likelyOn,
      boolean pastTheIndex) {
    Map<String, Permit<LibraryWidget>> visible = new HashMap<>();
    Map<String, Permit<Dashboard>> seenThrough = new HashMap<>();
    List<LibraryWidget> others = new ArrayList<>();
    for (LibraryWidget widget : library) {
      Optional<Permit<LibraryWidget>> permit = policy.libraryWidget(caller, widget);
      Permit<Dashboard> dashboard = likelyOn.apply(widget.id());
      if (permit.isEmpty() && dashboard != null) {
        permit = policy.through(dashboard, widget);
        permit.ifPresent(through -> seenThrough.put(dashboard.subject().id(), dashboard));
      }
      permit.ifPresentOrElse(found -> visible.put(widget.id(), found), () -> others.add(widget));
    }
    Parallel.map(others, widget -> throughAnyDashboard(caller, widget, pastTheIndex))
        .forEach(found -> found.ifPresent(permit -> visible.put(permit.subject().id(), permit)));
    return new Unconfirmed(visible, () -> requireAccessUnchanged(seenThrough));
  }

  /**
   * The dashboards were read before the widgets. If the caller's grant was revoked in between, we
   * may hold content that was saved after the revocation, so check the access stamps again.
   */
  private void requireAccessUnchanged(Map<String, Permit<Dashboard>> read) {
    Supplier<Map<String, Dashboard>> again = () -> dashboards.heads(read.keySet());
    boolean throughFolders = read.values().stream().anyMatch(permit -> permit.restsOn().size() > 1);
    Map<String, Dashboard> heads =
        throughFolders
            ? Parallel.beside(() -> policy.requireFoldersUnchanged(read.values()), again)
            : again.get();
    for (Permit<Dashboard> permit : read.values()) {
      Dashboard now = heads.get(permit.subject().id());
      if (now == null || now.stamps().access() != permit.subject().stamps().access()) {
        throw new Conflict("access to a dashboard");
      }
    }
  }

  private Optional<VisibleWidget> at(
      Caller caller, String id, WidgetLocation location, Consumer<String> onDashboard) {
    if (location instanceof WidgetLocation.BoundTo bound) {
      onDashboard.accept(bound.dashboardId());
      Optional<Permit<Snapshot>> dashboard =
          policy.findDashboard(
              caller, Role.VIEWER, dashboards.withWidgets(bound.dashboardId(), List.of(id)));
      if (dashboard.isPresent()
          && dashboard.get().subject().widgets().get(id) instanceof Widget widget) {
        return Optional.of(new VisibleWidget.Bound(dashboard.get(), widget));
      }
      // It may have been promoted since its pointer was read.
      return widgets.libraryWidget(id).flatMap(promoted -> at(caller, id, promoted, onDashboard));
    }
    LibraryWidget widget = (LibraryWidget) location;
    return policy
        .libraryWidget(caller, widget)
        .or(() -> throughAnyDashboard(caller, widget, true))
        .map(VisibleWidget.Library::new);
  }

  /**
   * Opens and lists stop if the index suggests nothing, so a hidden widget costs them little
   * however often it is placed.
   */
  private Optional<Permit<LibraryWidget>> throughAnyDashboard(
      Caller caller, LibraryWidget widget, boolean pastTheIndex) {
    if (caller.kind() == Caller.Kind.VISITOR || !widget.tenant().equals(caller.tenant())) {
      return Optional.empty();
    }
    List<String> first = widgets.firstPlacements(widget.id(), FEW_DASHBOARDS + 1);
    if (first.size() <= FEW_DASHBOARDS) {
      return throughOneOf(first, caller, widget);
    }
    List<String> likely = index.dashboardsShowing(widget.id(), caller);
    var suggested = throughOneOf(likely, caller, widget);
    if (suggested.isPresent() || (likely.isEmpty() && !pastTheIndex)) {
      return suggested;
    }
    // The index can lag, so only trying every dashboard can show that there is no way.
    for (List<String> ids : widgets.placements(widget.id(), null)) {
      Optional<Permit<LibraryWidget>> permit = throughOneOf(ids, caller, widget);
      if (permit.isPresent()) {
        return permit;
      }
    }
    return Optional.empty();
  }

  private Optional<Permit<LibraryWidget>> throughOneOf(
      List<String> dashboardIds, Caller caller, LibraryWidget widget) {
    for (Permit<Dashboard> dashboard :
        policy.visibleAmong(caller, dashboards.heads(dashboardIds).values()).values()) {
      Optional<Permit<LibraryWidget>> permit = policy.through(dashboard, widget);
      if (permit.isPresent()) {
        // The widget was read before the dashboard. If it was edited and then shared in between,
        // we hold content that the caller was never allowed to see, so check it is unchanged.
        LibraryWidget now =
            widgets.libraryWidgets(caller.tenant(), List.of(widget.id())).get(widget.id());
        if (now == null || !now.summary().equals(widget.summary())) {
          throw new Conflict("a library widget");
        }
        return permit;
      }
    }
    return Optional.empty();
  }
}
