package corkboard.markers;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first check: who has acted to let whom read what. It records only acknowledged acts, and
 * forgets one that is withdrawn. It allows more than the product does, since it ignores what each
 * role may do and {@code inherits}.
 */
final class Ledger {
  record Grant(Person by, String role, @Nullable String label, Instant until) {
    static Grant of(Person by, String role) {
      return new Grant(by, role, null, Instant.MAX);
    }

    boolean isWithin(Grant other) {
      List<String> roles = List.of("viewer", "editor", "owner");
      return roles.indexOf(role) <= roles.indexOf(other.role) && !until.isAfter(other.until);
    }
  }

  record Link(Person by, Thing dashboard, String id, String token) {}

  private record Placing(Thing widget, Thing dashboard) {}

  final List<Link> standingLinks = new ArrayList<>();
  private final Supplier<Instant> clock;
  private final Collection<Thing> things;
  private final Map<Thing, Map<String, Grant>> grants = new HashMap<>();

  /** The things that each marker has been put in, by someone who wrote it or could read it. */
  private final Map<String, Set<Thing>> homes = new HashMap<>();

  private final Map<String, Set<Thing>> labels = new HashMap<>();

  /** Each standing placing, with the widget's markers that whoever placed it could not pass on. */
  private final Map<Placing, Set<String>> withheld = new HashMap<>();

  private final Map<Person, Set<String>> couldEverRead = new EnumMap<>(Person.class);

  Ledger(Supplier<Instant> clock, Collection<Thing> things) {
    this.clock = clock;
    this.things = things;
  }

  // Acts.

  /** By principal. Remove one to withdraw it. */
  Map<String, Grant> grantsOn(Thing thing) {
    return grants.computeIfAbsent(thing, none -> new TreeMap<>());
  }

  void grant(Thing thing, String principal, Grant grant) {
    Grant old = grantsOn(thing).get(principal);
    // Relabelling or narrowing a folder's grant that reaches you does not withdraw its giver's act.
    boolean stands =
        thing.kind == Thing.Kind.FOLDER
            && old != null
            && grant.by.answersTo(principal)
            && grant.isWithin(old);
    grantsOn(thing)
        .put(principal, stands ? new Grant(old.by, grant.role, grant.label, grant.until) : grant);
    if (grant.label != null) {
      labels.computeIfAbsent(grant.label, none -> new HashSet<>()).add(thing);
    }
  }

  /** The backend makes a library widget on behalf of its dashboard's owners. */
  void giveToOwnersOf(Thing dashboard, Thing widget) {
    grantsOn(dashboard).entrySet().stream()
        .filter(each -> each.getValue().role.equals("owner"))
        .forEach(each -> grant(widget, each.getKey(), each.getValue()));
  }

  /** Writing into a library widget is also an act for the dashboards that it is on. */
  void put(Write write, String marker, Thing thing) {
    if (mayPassOn(write, marker)) {
      homes.computeIfAbsent(marker, none -> new HashSet<>()).add(thing);
      withheld.forEach(
          (placing, markers) -> {
            if (placing.widget.equals(thing)) {
              markers.remove(marker);
            }
          });
    }
  }

  void place(Write write, Thing widget, Thing dashboard) {
    Set<String> markers = new HashSet<>(homes.keySet());
    markers.removeIf(marker -> !homes.get(marker).contains(widget) || mayPassOn(write, marker));
    withheld.merge(
        new Placing(widget, dashboard),
        markers,
        (earlier, now) -> {
          now.retainAll(earlier);
          return now;
        });
  }

  /** A restore is a new act for the library widgets that stay, unless their grant was revoked. */
  void placeAgain(Write write, Thing dashboard) {
    dashboard.shown.stream()
        .filter(widget -> withheld.containsKey(new Placing(widget, dashboard)))
        .forEach(widget -> place(write, widget, dashboard));
  }

  void unplace(Thing widget, Thing dashboard) {
    withheld.remove(new Placing(widget, dashboard));
  }

  /** Call after each act. A link goes with its maker's access, or they could let themselves in. */
  void settle() {
    standingLinks.removeIf(link -> !admits(link.by, link.dashboard));
    for (Person person : Person.values()) {
      couldEverRead.computeIfAbsent(person, none -> new HashSet<>()).addAll(readableBy(person));
    }
  }

  private boolean mayPassOn(Write write, String marker) {
    return write.isRollout()
        ? Markers.isShipped(marker)
        : Markers.in(write.body()).contains(marker)
            || couldEverRead.getOrDefault(write.by(), Set.of()).contains(marker);
  }

  // What follows from them.

  Set<String> readableBy(Person person) {
    Set<String> markers = contentOf(thing -> admits(person, thing));
    labels.forEach(
        (label, on) -> {
          if (on.stream().anyMatch(thing -> mayKnowWhoReaches(person, thing))) {
            markers.add(label);
          }
        });
    return markers;
  }

  Set<String> readableBy(Link link) {
    return contentOf(thing -> thing.equals(link.dashboard) && standingLinks.contains(link));
  }

  boolean admits(Person person, Thing thing) {
    return holds(person, thing, grant -> true);
  }

  boolean owns(Person person, Thing thing) {
    return holds(person, thing, grant -> grant.role.equals("owner"));
  }

  /** The owners of what is in a folder are meant to know who else reaches it. */
  private boolean mayKnowWhoReaches(Person person, Thing thing) {
    return admits(person, thing)
        || things.stream().anyMatch(each -> each.isWithin(thing) && owns(person, each));
  }

  private Set<String> contentOf(Predicate<Thing> admitted) {
    Set<Thing> open = things.stream().filter(admitted).collect(Collectors.toSet());
    Set<String> markers = new HashSet<>(homes.keySet());
    markers.removeIf(
        marker ->
            Collections.disjoint(homes.get(marker), open)
                && withheld.entrySet().stream()
                    .noneMatch(
                        each ->
                            open.contains(each.getKey().dashboard)
                                && homes.get(marker).contains(each.getKey().widget)
                                && !each.getValue().contains(marker)));
    return markers;
  }

  private boolean holds(Person person, Thing thing, Predicate<Grant> enough) {
    // Making a folder inside another is no act of letting yourself in.
    boolean needsOthers =
        thing.kind == Thing.Kind.FOLDER && thing.folder != null && !admits(person, thing.folder);
    return person == Person.ADMIN
        || person == Person.BACKEND
        || (thing.folder != null && holds(person, thing.folder, enough))
        || grantsOn(thing).entrySet().stream()
            .filter(each -> person.answersTo(each.getKey()))
            .map(Map.Entry::getValue)
            .filter(
                grant -> grant.until.isAfter(clock.get()) && !(needsOthers && grant.by == person))
            .anyMatch(enough);
  }
}
