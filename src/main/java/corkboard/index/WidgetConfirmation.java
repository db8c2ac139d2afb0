package corkboard.index;

import static java.util.Objects.requireNonNull;

import corkboard.dashboards.Dashboard;
import corkboard.dashboards.Stores;
import corkboard.sharing.Caller;
import corkboard.sharing.Role;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.LostRace;
import corkboard.table.Parallel;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.MemberSummary;
import corkboard.widgets.Reference;
import corkboard.widgets.Sight;
import corkboard.widgets.WidgetSummary;
import corkboard.widgets.WidgetView;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Turns the widgets that rows suggest into those that the caller really may see. */
final class WidgetConfirmation {
  private final Stores stores;
  private final Sight sight;

  WidgetConfirmation(Stores stores) {
    this.stores = stores;
    this.sight = new Sight(stores);
  }

  /** Keeps the candidates' order. Reads library widgets, then dashboards, then their members. */
  List<WidgetView> confirm(Caller caller, Map<String, List<Row>> candidates, boolean adjacent) {
    Map<String, LibraryWidget> library =
        stores
            .library()
            .byIds(
                candidates.entrySet().stream()
                    .filter(entry -> entry.getValue().stream().anyMatch(Row::suggestsLibraryWidget))
                    .map(Map.Entry::getKey)
                    .toList());
    Map<String, WidgetView> seen = new HashMap<>();
    library
        .values()
        .forEach(
            widget ->
                sight
                    .direct(caller, widget)
                    .ifPresent(direct -> seen.put(widget.id(), direct.summary())));

    Set<String> direct = Set.copyOf(seen.keySet());

    Map<String, SortedSet<String>> idsByDashboard = new HashMap<>();
    candidates.values().stream()
        .flatMap(List::stream)
        .filter(row -> row.through() != null && !seen.containsKey(row.id()))
        .forEach(
            row ->
                idsByDashboard
                    .computeIfAbsent(requireNonNull(row.through()), id -> new TreeSet<>())
                    .add(row.id()));
    Instant now = stores.clock().instant();
    Map<Dashboard, SortedSet<String>> wanted = new HashMap<>();
    sight
        .visible(caller, idsByDashboard.keySet(), now)
        .forEach((id, head) -> wanted.put(head, requireNonNull(idsByDashboard.get(id))));
    Map<Key, MemberSummary> members = stores.dashboards().membersOf(wanted, adjacent);

    Set<String> doubtful = new HashSet<>(library.keySet());
    wanted.forEach(
        (head, ids) -> {
          Role role = head.roleOf(caller, now).orElseThrow();
          for (String id : ids) {
            MemberSummary member = members.get(Keys.member(head.id(), id));
            LibraryWidget widget = library.get(id);
            if (member instanceof WidgetSummary bound) {
              seen.put(id, WidgetView.listed(bound, role, head.id()));
            } else if (widget != null && new Reference(id, true).equals(member)) {
              seen.put(id, WidgetView.library(widget, Role.VIEWER, null));
            } else if (member != null) {
              doubtful.add(id);
            }
          }
        });

    // These rows' paths failed, but a library widget may have others: try them all before dropping
    // it.
    doubtful.removeAll(seen.keySet());
    Parallel.map(doubtful, id -> sight.find(caller, id))
        .forEach(
            found ->
                found
                    .map(Sight.Seen::summary)
                    .ifPresent(view -> seen.put(view.summary().id(), view)));
    requireCurrent(
        seen.values().stream()
            .filter(view -> view.isLibrary() && !direct.contains(view.summary().id()))
            .toList());
    return candidates.keySet().stream().filter(seen::containsKey).map(seen::get).toList();
  }

  /**
   * These were read before the dashboards that give sight of them, and so perhaps before the grant
   * was given. A title that was replaced in between was never the caller's to see.
   */
  private void requireCurrent(List<WidgetView> views) {
    Map<String, LibraryWidget> current =
        stores.library().byIds(views.stream().map(view -> view.summary().id()).toList());
    for (WidgetView view : views) {
      LibraryWidget widget = current.get(view.summary().id());
      if (widget == null || widget.summary().version() != view.summary().version()) {
        throw new LostRace("a library widget");
      }
    }
  }
}
