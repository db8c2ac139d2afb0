package corkboard.modeltest;

import static corkboard.modeltest.BoardRules.path;
import static corkboard.modeltest.Views.object;
import static corkboard.modeltest.Views.with;

import corkboard.modeltest.Operation.Reply;
import corkboard.modeltest.World.Board;
import corkboard.modeltest.World.PublicLink;
import corkboard.modeltest.World.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Grants and public links. */
final class SharingRules {
  private static final String THROUGH = "dashboard:";

  private SharingRules() {}

  /** Stands for the middle of an hour; the driver puts the real time in its place. */
  static String time(int lastHour) {
    return lastHour == World.NEVER ? null : "@hour" + lastHour;
  }

  static List<Map<String, Object>> json(Map<String, Share> shares) {
    return shares.entrySet().stream()
        .map(given -> with(json(given.getValue()), "principal", given.getKey()))
        .toList();
  }

  private static Map<String, Object> json(Share share) {
    return object("role", share.rank().text(), "expiresAt", time(share.lastHour()));
  }

  /** The creator is an owner; what the backend creates needs one named. */
  static void start(Rights rights, String name, Map<String, Share> asked) {
    rights.world().shares.put(name, first(rights, asked));
  }

  /** The grants that something new would start with, if the caller may make it. */
  static Map<String, Share> first(Rights rights, Map<String, Share> asked) {
    Map<String, Share> shares = new TreeMap<>(asked);
    if (!rights.actor().isBackend()) {
      shares.put(rights.actor().principal(), new Share(Rank.OWNER, World.NEVER, 0));
    }
    shares.replaceAll((principal, share) -> share.givenBy(rights.actor()));
    Refusal.unless(hasOwner(shares), 400);
    PolicyRules.need(rights, "create");
    if (shares.containsKey("everyone")) {
      PolicyRules.need(rights, "shareWithEveryone");
    }
    return shares;
  }

  static Operation grant(Actor actor, String name, String principal, Share share) {
    return Operation.of(
        "grant",
        actor,
        "PUT " + grantPath(name, principal),
        json(share),
        rights -> {
          change(
              rights,
              name,
              shares -> {
                Share old = shares.get(principal);
                if (principal.equals("everyone")
                    && (old == null
                        || !old.rank().atLeast(share.rank())
                        || old.lastHour() < share.lastHour())) {
                  PolicyRules.need(rights, "shareWithEveryone");
                }
                boolean staysItsGivers =
                    Rights.isFolder(name)
                        && old != null
                        && actor.answersTo(principal)
                        && old.rank().atLeast(share.rank())
                        && old.lastHour() >= share.lastHour();
                give(
                    shares,
                    principal,
                    staysItsGivers ? share.givenBy(old.by()) : share.givenBy(actor));
              });
          return Reply.ok(object("principal", principal, "role", share.rank().text()));
        });
  }

  /**
   * A grant whose role changes is still the same grant. Giving it again changes nothing, unless
   * someone else gives what a person had given themselves.
   */
  static void give(Map<String, Share> shares, String principal, Share share) {
    Share old = shares.getOrDefault(principal, share);
    boolean same =
        old.rank() == share.rank()
            && old.lastHour() == share.lastHour()
            && !principal.equals("user:" + old.by());
    shares.put(
        principal,
        new Share(share.rank(), share.lastHour(), old.serial(), (same ? old : share).by()));
  }

  static Operation revoke(Actor actor, String name, String principal) {
    return Operation.of(
        "revoke",
        actor,
        "DELETE " + grantPath(name, principal),
        null,
        rights -> {
          change(rights, name, shares -> Refusal.unless(shares.remove(principal) != null, 404));
          if (rights.world().tiles.containsKey(name)) {
            rights.world().narrowed.add(name);
          }
          return Reply.NO_CONTENT;
        });
  }

  static Operation unshare(Actor actor, String widget, String board) {
    return Operation.of(
        "revoke a dashboard's grant",
        actor,
        "DELETE " + grantPath(widget, THROUGH + board),
        null,
        rights -> {
          World world = rights.world();
          Refusal.unless(rights.widget(widget, Rank.OWNER).library(), 409);
          Refusal.unless(
              world.boards.containsKey(board) && Rights.sharedOn(world, board, widget), 404);
          world.boards.get(board).spots.compute(widget, (same, spot) -> spot.sharing(false));
          world.boards.get(board).onceShared.remove(widget);
          world.narrowed.add(widget);
          return Reply.NO_CONTENT;
        });
  }

  static Operation grants(Actor actor, String name) {
    return Operation.of(
        "list grants",
        actor,
        "GET " + path(name) + "/grants?limit=200",
        null,
        rights -> {
          World world = rights.world();
          rights.need(name, Rank.EDITOR);
          String holder = world.shares.containsKey(name) ? name : world.tiles.get(name).home();
          List<Map<String, Object>> shown = new ArrayList<>();
          world
              .shares
              .get(holder)
              .forEach(
                  (principal, share) ->
                      shown.add(object("principal", principal, "role", share.rank().text())));
          if (rights.on(name) == Rank.OWNER) {
            world.boards.keySet().stream()
                .filter(board -> Rights.sharedOn(world, board, name))
                .forEach(
                    board -> shown.add(object("principal", THROUGH + board, "role", "viewer")));
          }
          return Reply.ok(Views.items(shown.stream()));
        });
  }

  static Operation link(Actor actor, String board, String name, int lastHour) {
    return link(actor, board, name, lastHour, Map.of());
  }

  /** Its label is a word that no visitor may see. */
  static Operation link(
      Actor actor, String board, String name, int lastHour, Map<String, String> locked) {
    String token = "@k" + name.substring(2);
    return Operation.creating(
        "create link",
        actor,
        path(board) + "/links",
        object("expiresAt", time(lastHour), "label", labelOf(name), "locked", locked),
        name,
        rights -> {
          rights.need(board, Rank.OWNER);
          PolicyRules.need(rights, "link");
          World world = rights.world();
          Set<Set<String>> grounds = actor.administers() ? null : world.groundsFor(board, actor);
          Variable.Locks locks =
              Variable.Locks.of(locked, world.boards.get(board).content.variables());
          Integer days = PolicyRules.of(world, actor.tenant()).maxLinkDays();
          int latest = days == null ? World.NEVER : world.hour + 24 * days - 1;
          Refusal.unless(lastHour == World.NEVER || lastHour <= latest, 400);
          world.links.put(
              name,
              new PublicLink(board, token, actor, Math.min(lastHour, latest), grounds, locks));
          if (grounds != null && grounds.stream().flatMap(Set::stream).anyMatch(Rights::isFolder)) {
            world.endingLater.add(name);
          }
        },
        rights -> {
          rights.need(board, Rank.OWNER);
          Refusal.unless(rights.world().links.containsKey(name), 404);
          return object("id", name, "token", token, "label", labelOf(name));
        });
  }

  static Operation unlink(Actor actor, String board, String name) {
    return Operation.of(
        "delete link",
        actor,
        "DELETE " + path(board) + "/links/" + name,
        null,
        rights -> {
          rights.need(board, Rank.OWNER);
          PublicLink link = rights.world().links.get(name);
          Refusal.unless(link != null && link.board().equals(board), 404);
          rights.world().links.remove(name);
          return Reply.NO_CONTENT;
        });
  }

  static Operation links(Actor actor, String board) {
    return Operation.of(
        "list links",
        actor,
        "GET " + path(board) + "/links?limit=200",
        null,
        rights -> {
          rights.need(board, Rank.OWNER);
          return Reply.ok(
              Views.items(
                  rights.world().links.entrySet().stream()
                      .filter(link -> link.getValue().board().equals(board))
                      .map(link -> object("id", link.getKey(), "label", labelOf(link.getKey())))));
        });
  }

  static Operation follow(String token) {
    return Operation.of(
        "follow link",
        null,
        "GET /v1/shared/" + token + "?limit=200",
        null,
        rights -> {
          World world = rights.world();
          PublicLink link = opening(world, token);
          Board board = world.boards.get(link.board());
          Map<String, Object> shown = link.locks().terms(board.content.variables());
          shown.putAll(Views.content(board.content));
          Stream<Map<String, Object>> widgets =
              Views.slots(
                  world.edition(link.board()),
                  name ->
                      world.tiles.containsKey(name) && board.spots.get(name).shared()
                          ? Views.content(world.tiles.get(name).content())
                          : null);
          return Reply.ok(
              with(
                  shown,
                  "widgets",
                  Views.items(widgets.map(slot -> with(slot, "draggedAt", Match.ABSENT)))));
        });
  }

  /** The app's backend asks, for all tenants if {@code tenant} is null. */
  static Operation check(String token, String tenant) {
    String line = "POST /admin" + (tenant == null ? "" : "/tenants/" + tenant) + "/links/check";
    return Operation.of(
        "check link",
        null,
        line,
        object("token", token),
        rights -> {
          PublicLink link = opening(rights.world(), token);
          Board board = rights.world().boards.get(link.board());
          Refusal.unless(tenant == null || tenant.equals(board.tenant), 404);

          return Reply.ok(
              with(
                  link.locks().terms(board.content.variables()),
                  "tenant",
                  board.tenant,
                  "linkId",
                  "@l" + token.substring(2),
                  "dashboardId",
                  link.board(),
                  "createdBy",
                  link.creator().author()));
        });
  }

  private static PublicLink opening(World world, String token) {
    PublicLink link = world.links.get("@l" + token.substring(2));
    Board board = link == null ? null : world.boards.get(link.board());
    Refusal.unless(
        board != null
            && board.live()
            && PlanRules.of(world, board.tenant).equals(PlanRules.Plan.INITIAL),
        404);
    return link;
  }

  static String labelOf(String link) {
    return "s" + link.substring(2) + "x";
  }

  private static void change(Rights rights, String name, Consumer<Map<String, Share>> change) {
    rights.need(name, Rank.OWNER);
    Refusal.unless(rights.world().shares.containsKey(name), 409);
    Map<String, Share> shares = new TreeMap<>(rights.world().shares.get(name));
    change.accept(shares);
    Refusal.unless(hasOwner(shares), 409);
    rights.world().shares.put(name, shares);
    rights.world().followOwners();
  }

  /** How many of a dashboard's library widgets its viewers do not see. */
  static int hiddenOn(World world, String board) {
    return (int)
        world.boards.get(board).spots.entrySet().stream()
            .filter(
                placed -> {
                  World.Tile tile = world.tiles.get(placed.getKey());
                  return tile == null
                      || (tile.library()
                          && !placed.getValue().shared()
                          && !world.shares.get(placed.getKey()).containsKey("everyone"));
                })
            .count();
  }

  /** Who owns a library widget that the backend makes on this dashboard. */
  static Map<String, Share> ownersOf(World world, String board) {
    Map<String, Share> shares = new TreeMap<>(world.shares.get(board));
    shares.values().removeIf(share -> share.rank() != Rank.OWNER);
    return shares;
  }

  static boolean hasOwner(Map<String, Share> shares) {
    return shares.values().stream().anyMatch(share -> share.rank() == Rank.OWNER);
  }

  private static String grantPath(String name, String principal) {
    return path(name) + "/grants/" + principal.replace(" ", "%20");
  }
}
