package corkboard.modeltest;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that the API remembers, in memory. Things go by names such as {@code @d12}, which
 * {@link Match} ties to the server's ids. Time is counted in whole hours.
 */
final class World {
  static final int NEVER = Integer.MAX_VALUE;
  static final int TRASH_HOURS = 30 * 24;

  /**
   * {@code serial} tells a grant from a later one to the same principal. {@code by} is the user who
   * gave it.
   */
  record Share(Rank rank, int lastHour, int serial, String by) {
    Share(Rank rank, int lastHour, int serial) {
      this(rank, lastHour, serial, null);
    }

    Share givenBy(Actor actor) {
      return givenBy(actor.sub());
    }

    Share givenBy(String sub) {
      return new Share(rank, lastHour, serial, sub);
    }
  }

  /** Who took a shared library widget off, and its version then. */
  record Removal(Actor by, int version) {}

  /** An imported panel's config also holds its id. Only a dashboard has variables, by name. */
  record Content(String title, String config, Integer panelId, Map<String, Variable> variables) {
    Content(String title, String config) {
      this(title, config, null, Map.of());
    }

    Content with(Map<String, Variable> others) {
      return new Content(title, config, panelId, others);
    }
  }

  /** {@code home} is a bound widget's dashboard, and null for a library widget. */
  record Tile(String tenant, String home, Content content, int version, String libraryKey) {
    boolean library() {
      return home == null;
    }

    Tile edited(Content next) {
      return new Tile(tenant, home, next, version + 1, libraryKey);
    }
  }

  /**
   * A widget's place on a dashboard. {@code shared} is its {@code dashboard:} grant. Someone last
   * chose a position at the layoutVersion {@code draggedAt}; {@code pushedFrom} has it, if pushes
   * followed.
   */
  record Spot(int x, boolean shared, String key, Integer draggedAt, Integer pushedFrom) {
    Spot(int x, boolean shared, String key) {
      this(x, shared, key, null, null);
    }

    Spot sharing(boolean next) {
      return new Spot(x, next, key, draggedAt, pushedFrom);
    }

    Spot keyed(String next) {
      return new Spot(x, shared, next, draggedAt, pushedFrom);
    }

    Spot draggedTo(int next, int layoutVersion) {
      return next == x ? this : new Spot(next, shared, key, layoutVersion, null);
    }

    Spot pushedTo(int next) {
      return new Spot(next, shared, key, draggedAt, chosenX());
    }

    int chosenX() {
      return requireNonNullElse(pushedFrom, x);
    }
  }

  /** A dashboard at one revision, with the content of its bound widgets, and no sharing. */
  record Edition(
      Content content,
      String tag,
      List<DocumentRules.Part> file,
      Map<String, Spot> spots,
      Map<String, Tile> bound) {}

  /**
   * Who made a library widget, and what merges have done with it: the version at which it last held
   * just what one was sent, and the dashboards that they shared it with.
   */
  record Origin(String maker, Integer untouched, Set<String> sharedWith) {}

  /** It lasts while all the facts of one of its {@code grounds} do. An admin's has null. */
  record PublicLink(
      String board,
      String token,
      Actor creator,
      int lastHour,
      Set<Set<String>> grounds,
      Variable.Locks locks) {}

  /**
   * {@code parent} is null at the top level. A deleted one is kept, hidden, as long as the trash.
   */
  record Shelf(
      String tenant,
      String title,
      String parent,
      boolean inherits,
      int version,
      int closings,
      int deletedAt) {
    boolean live() {
      return deletedAt == NEVER;
    }
  }

  /** The serials of the grants, and the folders above, at the time when a star was given. */
  record Starred(List<Integer> serials, List<String> folders) {}

  /** A post, todo or setting. */
  record Note(String person, String kind, String text, int lastHour) {}

  static final class Board {
    String tenant;
    Content content;
    String tag;
    String key;
    String folder;
    String creator;
    boolean byAdminOrBackend;
    int version = 1;
    int layoutVersion = 1;
    int trashedAt = NEVER;
    Map<String, Spot> spots = new TreeMap<>();
    List<Edition> history = new ArrayList<>();

    /** The panels that it was imported with, without their content. Null if it was not imported. */
    List<DocumentRules.Part> file;

    /**
     * Library widgets that were taken off while shared, and whose grant nobody has revoked since.
     */
    Map<String, Removal> onceShared = new TreeMap<>();

    boolean live() {
      return trashedAt == NEVER;
    }

    Board copy() {
      Board copy = new Board();
      copy.tenant = tenant;
      copy.content = content;
      copy.tag = tag;
      copy.key = key;
      copy.folder = folder;
      copy.creator = creator;
      copy.byAdminOrBackend = byAdminOrBackend;
      copy.version = version;
      copy.layoutVersion = layoutVersion;
      copy.trashedAt = trashedAt;
      copy.spots = new TreeMap<>(spots);
      copy.history = new ArrayList<>(history);

      copy.file = file;
      copy.onceShared = new TreeMap<>(onceShared);
      return copy;
    }

    List<Object> state() {
      return Arrays.asList(
          tenant,
          content,
          tag,
          key,
          folder,
          creator,
          version,
          layoutVersion,
          trashedAt,
          spots,
          history,
          file,
          onceShared);
    }
  }

  int hour;

  /** Null when no job is running. */
  Leaving leaving;

  /**
   * The job whose end keeps older tokens from creating, until the hour {@code blockedUntil}. Or
   * null.
   */
  Leaving blocked;

  int blockedUntil;

  /**
   * The tenant that is being imported, or null. Its things stay here meanwhile, since all must come
   * back.
   */
  String closed;

  /** The tenants that a function may still take to be suspended, or not to be. */
  final Set<String> justSwitched = new TreeSet<>();

  final Map<String, PlanRules.Plan> plans = new TreeMap<>();

  final Map<String, Board> boards = new TreeMap<>();
  final Map<String, Tile> tiles = new TreeMap<>();

  /** By library widget, then by version: the content that later versions replaced. */
  final Map<String, Map<Integer, Content>> earlier = new TreeMap<>();

  /** By dashboard or library widget, then by principal. */
  final Map<String, Map<String, Share>> shares = new TreeMap<>();

  /** By person and dashboard. */
  final Map<String, Starred> stars = new TreeMap<>();

  final Map<String, Shelf> folders = new TreeMap<>();

  /** By tenant, once it has set one. */
  final Map<String, PolicyRules.Policy> policies = new TreeMap<>();

  /** The links that a folder or the policy may end. The consumer deletes those, a moment later. */
  final Set<String> endingLater = new TreeSet<>();

  /** The links that ended as a grant ran out. Nothing tells the consumer of that. */
  final Set<String> lapsed = new TreeSet<>();

  /** By tenant, and document key or libraryKey: what the last merge was sent. */
  final Map<String, Merge.Base> bases = new TreeMap<>();

  /** By library widget that a document or an import made. */
  final Map<String, Origin> origins = new TreeMap<>();

  /** The library widgets that have had a grant revoked. */
  final Set<String> narrowed = new TreeSet<>();

  /** By library widget that an import made. */
  final Map<String, GrafanaRules.LibraryPanel> panels = new TreeMap<>();

  /** How often each rare rule has applied, for the report. */
  final Map<String, Integer> meetings = new TreeMap<>();

  final Map<String, PublicLink> links = new TreeMap<>();
  final Map<String, Note> notes = new TreeMap<>();
  final Map<String, String> profiles = new TreeMap<>();

  /** What has been created under an Idempotency-Key. */
  final Set<String> made = new TreeSet<>();

  /** Bound widgets that were deleted, and that a restore can bring back. */
  final Set<String> removed = new TreeSet<>();

  /** By tenant: the events that have not been read yet, sorted. */
  final Map<String, List<String>> unreadEvents = new TreeMap<>();

  /** By dashboard: the run of changes that its newest history entry holds, if it holds one. */
  final Map<String, EventRules.Run> runs = new TreeMap<>();

  /** The server's id for each name, once an answer has shown it. */
  final Map<String, String> ids = new TreeMap<>();

  World copy() {
    World copy = new World();
    copy.hour = hour;
    copy.leaving = leaving;
    copy.blocked = blocked;
    copy.blockedUntil = blockedUntil;
    copy.closed = closed;
    copy.justSwitched.addAll(justSwitched);
    copy.plans.putAll(plans);
    boards.forEach((name, board) -> copy.boards.put(name, board.copy()));
    shares.forEach((name, given) -> copy.shares.put(name, new TreeMap<>(given)));
    copy.tiles.putAll(tiles);
    copy.earlier.putAll(earlier);
    copy.stars.putAll(stars);
    copy.folders.putAll(folders);
    copy.policies.putAll(policies);
    copy.endingLater.addAll(endingLater);
    copy.lapsed.addAll(lapsed);
    copy.links.putAll(links);
    copy.bases.putAll(bases);
    copy.origins.putAll(origins);
    copy.narrowed.addAll(narrowed);
    copy.panels.putAll(panels);
    copy.meetings.putAll(meetings);
    copy.notes.putAll(notes);
    copy.profiles.putAll(profiles);
    copy.made.addAll(made);
    copy.removed.addAll(removed);
    copy.unreadEvents.putAll(unreadEvents);
    copy.runs.putAll(runs);
    copy.ids.putAll(ids);
    return copy;
  }

  /** Equal for two worlds that nothing can ever tell apart. */
  List<Object> state() {
    return List.of(
        List.copyOf(boards.keySet()),
        boards.values().stream().map(Board::state).toList(),
        tiles,
        earlier,
        shares,
        stars,
        folders,
        policies,
        plans,
        blocked != null,
        bases,
        origins,
        narrowed,
        panels,
        links,
        notes,
        profiles,
        made,
        removed,
        unreadEvents,
        runs,
        ids);
  }

  void met(String meeting) {
    meetings.merge(meeting, 1, Integer::sum);
  }

  /** Whatever has run out is gone from that moment. */
  void pass(int hours) {
    hour += hours;
    justSwitched.clear();
    if (hour >= blockedUntil) {
      blocked = null;
    }
    shares.values().forEach(given -> given.values().removeIf(share -> share.lastHour() < hour));
    links.values().removeIf(link -> link.lastHour() < hour);
    notes.values().removeIf(note -> note.lastHour() < hour);
    for (String name : List.copyOf(boards.keySet())) {
      if (boards.get(name).trashedAt <= hour - TRASH_HOURS) {
        purge(name);
      }
    }
    for (String name : List.copyOf(folders.keySet())) {
      if (folders.get(name).deletedAt() <= hour - TRASH_HOURS) {
        purge(name);
      }
    }
    Set<String> before = new TreeSet<>(links.keySet());
    followOwners();
    before.removeAll(links.keySet());
    lapsed.addAll(before);
  }

  void purge(String board) {
    boards.remove(board);
    folders.remove(board);
    shares.remove(board);
    tiles.values().removeIf(tile -> board.equals(tile.home()));
    links.values().removeIf(link -> link.board().equals(board));
    stars.keySet().removeIf(star -> star.endsWith(board));
  }

  void editLibraryWidget(String name, Content content) {
    Tile tile = tiles.get(name);
    if (!tile.content().equals(content)) {
      Map<Integer, Content> versions = new TreeMap<>(earlier.getOrDefault(name, Map.of()));
      versions.put(tile.version(), tile.content());
      earlier.put(name, versions);
      tiles.put(name, tile.edited(content));
    }
  }

  /** The folders above a dashboard or folder, nearest first. */
  List<String> above(String name) {
    List<String> chain = new ArrayList<>();
    String parent =
        boards.containsKey(name)
            ? boards.get(name).folder
            : folders.containsKey(name) ? folders.get(name).parent() : null;
    for (; parent != null && folders.containsKey(parent); parent = folders.get(parent).parent()) {
      chain.add(parent);
    }
    return chain;
  }

  /** A grant, and what it is on. */
  record Given(String on, String principal, Share share) {}

  /** Its own grants, and those that come down to it. */
  List<Given> grantsOn(String name) {
    List<Given> all = new ArrayList<>();
    boolean open = true;
    for (String on : Stream.concat(Stream.of(name), above(name).stream()).toList()) {
      for (Map.Entry<String, Share> each : shares.get(on).entrySet()) {
        if (open || each.getValue().rank() == Rank.OWNER) {
          all.add(new Given(on, each.getKey(), each.getValue()));
        }
      }
      open &= !folders.containsKey(on) || folders.get(on).inherits();
    }
    return all;
  }

  /** For each owner grant that gives the maker a dashboard, the facts that their link needs. */
  Set<Set<String>> groundsFor(String board, Actor maker) {
    Set<Set<String>> grounds = new HashSet<>();
    for (Given given :
        new Rights(this, maker)
            .reaching(board)
            .filter(each -> each.share().rank() == Rank.OWNER)
            .toList()) {
      Set<String> facts = new TreeSet<>(Set.of(owning(given)));
      if (Rights.isFolder(given.on()) && maker.sub().equals(given.share().by())) {
        met("folder: a link rests on a self-given role");
        facts.add(given.on() + " in " + folders.get(given.on()).parent());
        above(given.on())
            .forEach(
                folder ->
                    facts.addAll(
                        factsOf(folder, whom -> new Rights(this, maker).holds(folder, whom))));
      }
      grounds.add(facts);
    }
    return grounds;
  }

  /** A link forgets each of its grounds as it goes, and ends with the last. */
  void followOwners() {
    links.replaceAll(
        (name, link) -> {
          if (link.grounds() == null) {
            return link;
          }
          Set<String> facts = new HashSet<>();
          grantsOn(link.board()).stream()
              .filter(given -> given.share().rank() == Rank.OWNER)
              .forEach(given -> facts.add(owning(given)));
          above(link.board()).forEach(folder -> facts.addAll(factsOf(folder, any -> true)));
          var left = link.grounds().stream().filter(facts::containsAll).collect(Collectors.toSet());
          if (left.isEmpty() && link.grounds().stream().anyMatch(ground -> ground.size() > 1)) {
            met("folder: a link on a self-given role ends");
          }
          return new PublicLink(
              link.board(), link.token(), link.creator(), link.lastHour(), left, link.locks());
        });
    links.values().removeIf(link -> link.grounds() != null && link.grounds().isEmpty());
  }

  private static String owning(Given given) {
    return given.on() + " owned by " + given.principal();
  }

  private List<String> factsOf(String folder, Predicate<String> principals) {
    Shelf shelf = folders.get(folder);
    return Stream.concat(
            Stream.of(folder + " in " + shelf.parent(), folder + " closed " + shelf.closings()),
            shares.get(folder).keySet().stream()
                .filter(principals)
                .map(whom -> folder + " open to " + whom))
        .toList();
  }

  /** Records a dashboard's content as its next revision. */
  void revise(String name) {
    boards.get(name).history.add(edition(name));
  }

  Edition edition(String name) {
    Board board = boards.get(name);
    Edition edition =
        new Edition(board.content, board.tag, board.file, new TreeMap<>(), new TreeMap<>());
    board.spots.forEach(
        (widget, spot) -> {
          edition.spots().put(widget, spot.sharing(false));
          if (tiles.containsKey(widget) && !tiles.get(widget).library()) {
            edition.bound().put(widget, tiles.get(widget));
          }
        });
    return edition;
  }

  /** A bound widget goes with its place. */
  void takeOff(Actor actor, String board, String widget) {
    if (boards.get(board).spots.remove(widget).shared() && tiles.containsKey(widget)) {
      boards.get(board).onceShared.put(widget, new Removal(actor, tiles.get(widget).version()));
    }
    if (tiles.containsKey(widget) && !tiles.get(widget).library()) {
      tiles.remove(widget);
      removed.add(widget);
    }
  }
}
