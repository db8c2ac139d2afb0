package corkboard.widgets;

import corkboard.dashboards.Access;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.Stores;
import corkboard.http.Problem;
import corkboard.sharing.Caller;
import corkboard.sharing.Role;
import corkboard.table.Attempts;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.LostRace;
import corkboard.table.Parallel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a caller may see a widget, on strongly consistent reads. A library widget's item
 * is always read before the dashboard that gives sight of it, so what is shown was saved before a
 * moment at which the grant still stood.
 */
public final class Sight {
  /** A widget that the caller may see. */
  public sealed interface Seen {
    Role role();

    /** The widget as lists show it. */
    WidgetView summary();
  }

  public record Bound(Snapshot snapshot, Widget widget) implements Seen {
    @Override
    public Role role() {
      return snapshot.role();
    }

    @Override
    public WidgetView summary() {
      return WidgetView.listed(widget.summary(), role(), snapshot.id());
    }
  }

  /**
   * A library widget that the caller may see.
   *
   * @param through the dashboard that gives sight of it, when its own grants do not
   */
  public record Library(LibraryWidget widget, Role role, @Nullable Dashboard through)
      implements Seen {
    @Override
    public WidgetView summary() {
      return WidgetView.library(widget, role, null);
    }
  }

  private final Stores stores;

  public Sight(Stores stores) {
    this.stores = stores;
  }

  public Seen require(Caller caller, String id) {
    return Attempts.untilWon(() -> find(caller, id)).orElseThrow(() -> Problem.notFound("widget"));
  }

  public Optional<Seen> find(Caller caller, String id) {
    Optional<Item> item = stores.library().itemById(id);
    if (item.isEmpty()) {
      return Optional.empty();
    }
    Optional<String> dashboardId = WidgetItems.boundTo(item.get());
    if (dashboardId.isEmpty()) {
      return of(caller, LibraryItems.toWidget(item.get())).map(Seen.class::cast);
    }
    Optional<Snapshot> snapshot =
        stores
            .dashboards()
            .findWithMembers(
                dashboardId.get(), Access.as(caller, Role.VIEWER, stores.clock()), List.of(id));
    if (snapshot.isPresent() && snapshot.get().members().get(id) instanceof Widget widget) {
      return Optional.of(new Bound(snapshot.get(), widget));
    }
    // It may have been promoted since its pointer was read.
    return stores.library().byId(id).flatMap(widget -> of(caller, widget));
  }

  /** By its own grants, or else through any dashboard that it is shared with. */
  public Optional<Library> of(Caller caller, LibraryWidget widget) {
    Optional<Library> direct = direct(caller, widget);
    if (direct.isPresent() || !widget.tenant().equals(caller.tenant())) {
      return direct;
    }
    for (List<Placement> batch : stores.library().placementBatches(widget.id(), null)) {
      for (Dashboard dashboard :
          visible(
                  caller,
                  batch.stream().filter(Placement::shared).map(Placement::dashboardId).toList(),
                  stores.clock().instant())
              .values()) {
        Map<Key, MemberSummary> members =
            stores
                .dashboards()
                .membersOf(Map.of(dashboard, new TreeSet<>(Set.of(widget.id()))), false);
        if (members.containsValue(new Reference(widget.id(), true))) {
          return Optional.of(new Library(widget, Role.VIEWER, dashboard));
        }
      }
    }
    return Optional.empty();
  }

  public Optional<Library> direct(Caller caller, LibraryWidget widget) {
    return widget
        .directRoleOf(caller, stores.clock().instant())
        .map(role -> new Library(widget, role, null));
  }

  /**
   * Which of these widgets, read after the snapshot, its reader may see. Someone who came by a link
   * has no caller, and sees only those shared with the dashboard.
   */
  public Map<String, Library> onDashboard(
      @Nullable Caller caller, Snapshot snapshot, Collection<LibraryWidget> widgets) {
    Map<String, Library> seen = new HashMap<>();
    List<LibraryWidget> unshared = new ArrayList<>();
    boolean reliesOnSnapshot = false;
    for (LibraryWidget widget : widgets) {
      Optional<Library> direct = caller == null ? Optional.empty() : direct(caller, widget);
      if (direct.isPresent()) {
        seen.put(widget.id(), direct.get());
      } else if (snapshot.shares(widget.id()) && widget.tenant().equals(snapshot.head().tenant())) {
        seen.put(widget.id(), new Library(widget, Role.VIEWER, snapshot.head()));
        reliesOnSnapshot = true;
      } else {
        unshared.add(widget);
      }
    }
    if (reliesOnSnapshot
        && stores
            .dashboards()
            .head(snapshot.id())
            .filter(now -> now.stamps().access() == snapshot.head().stamps().access())
            .isEmpty()) {
      throw new LostRace("access to the dashboard");
    }
    if (caller != null) {
      Parallel.map(unshared, widget -> of(caller, widget))
          .forEach(found -> found.ifPresent(library -> seen.put(library.widget().id(), library)));
    }
    return seen;
  }

  /** Those of these dashboards that the caller may see. */
  public Map<String, Dashboard> visible(
      Caller caller, Collection<String> dashboardIds, Instant now) {
    Map<String, Dashboard> heads = new TreeMap<>(stores.dashboards().heads(dashboardIds));
    heads.values().removeIf(head -> head.roleOf(caller, now).isEmpty());
    return heads;
  }
}
