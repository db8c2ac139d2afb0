package corkboard.modeltest;

import static java.util.Objects.requireNonNullElse;

import corkboard.modeltest.DocumentRules.Part;
import corkboard.modeltest.World.Board;
import corkboard.modeltest.World.Share;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws operations: mostly ones that should succeed, and the rest from anyone on anything. */
final class Generator {
  /** Enough bound widgets that a change cannot fit one transaction. */
  private static final int LARGE = 52;

  private static final int CROWDED = 7;
  private static final List<String> TAGS = List.of("red", "blue");
  private static final List<String> DOCUMENT_KEYS = List.of("home", "ops");
  private static final List<String> PART_KEYS = List.of("a", "b", "c", "lib-a", "lib-b");

  private static final int STEPS_IN_A_THEME = 30;

  /** Features meet too rarely by chance, so a run dwells on each of these in turn. */
  private enum Theme {
    NONE,
    STARTERS,
    FOLDERS,
    GRAFANA
  }

  private record Choice(int weight, Supplier<Operation> make) {}

  private final Random random;
  final Fresh fresh = new Fresh();
  private final Map<String, Part> lastParts = new HashMap<>();
  private final Map<String, DocumentRules.Reading> readings = new HashMap<>();
  private final Releases releases;
  private int steps;
  private Theme theme;

  /** What follows on from the last write, such as its undo. Until then the focus stays. */
  private Supplier<Operation> sequel;

  private Predicate<Operation> wanted = any -> true;
  private World world;
  private String board;
  private String widget;
  private String folder;

  Generator(long seed) {
    random = new Random(seed);
    releases = new Releases(random, fresh);
  }

  /** From now on, draws only such operations. Some user's list of dashboards must be one. */
  void keepTo(Predicate<Operation> operations) {
    wanted = operations;
    sequel = null;
  }

  /** Keeps the focus. Without this after time has passed, an expiry could be drawn in the past. */
  void follow(World now) {
    world = now;
  }

  /** Picks the dashboard and the widget that the next operations are about. */
  void focus(World now) {
    world = now;
    if (sequel != null) {
      return;
    }
    List<String> live =
        known(
            world.boards.keySet(),
            name ->
                world.boards.get(name).live()
                    && wanted.test(
                        BoardRules.get(Actor.backendOf(world.boards.get(name).tenant), name)));
    theme = Theme.values()[steps++ / STEPS_IN_A_THEME % Theme.values().length];
    List<String> themed = known(live, this::fitsTheme);
    board =
        oneOf(
            !themed.isEmpty() && chance(0.8)
                ? themed
                : chance(0.88) ? live : known(world.ids.keySet(), Rights::isBoard));
    List<String> placed =
        world.boards.containsKey(board)
            ? known(world.boards.get(board).spots.keySet(), name -> true)
            : List.of();
    List<String> library = known(world.tiles.keySet(), name -> world.tiles.get(name).library());
    List<String> above = known(world.above(board), name -> true);
    folder = above.isEmpty() || chance(0.4) ? anyFolder() : any(above);
    // A theme keeps to the widgets that are on the dashboard.
    double draw = random.nextDouble(themed.contains(board) ? 0.7 : 1);
    widget =
        oneOf(
            draw < 0.3
                ? placed.stream().filter(library::contains).toList()
                : draw < 0.6 ? placed : draw < 0.9 ? library : List.of());
    if (widget.equals(Sender.NOTHING)) {
      widget = oneOf(known(world.ids.keySet(), name -> name.startsWith("@w")));
    }
  }

  private boolean fitsTheme(String name) {
    return switch (theme) {
      case NONE -> false;
      case STARTERS -> releases.ships(world.boards.get(name).key);
      case FOLDERS -> world.above(name).size() > 1;
      case GRAFANA -> world.boards.get(name).file != null;
    };
  }

  /** Now and then has an editor read the dashboard as a document, to put it back later. */
  void readDocument(Trial trial) {
    Actor actor = on(board, Rank.EDITOR);
    if (focused().key != null && !actor.isBackend() && chance(0.3)) {
      trial.read(actor, focused().key).ifPresent(read -> readings.put(read.key(), read));
    }
  }

  Operation next() {
    if (sequel != null) {
      Choice planned = new Choice(1, sequel);
      sequel = null;
      return draw(planned);
    }
    if (chance(theme == Theme.FOLDERS ? 0.08 : 0.01)) {
      return draw(new Choice(1, this::preview));
    }
    double draw = random.nextDouble();
    return draw < 0.08 ? person() : draw < 0.42 ? read() : write();
  }

  Operation read() {
    return draw(
        new Choice(6, () -> BoardRules.open(on(board, Rank.VIEWER), board)),
        new Choice(1, () -> BoardRules.get(on(board, Rank.VIEWER), board)),
        new Choice(2, () -> BoardRules.widgets(on(board, Rank.VIEWER), board, limit())),
        new Choice(5, () -> WidgetRules.get(on(widget, Rank.VIEWER), widget)),
        new Choice(2, () -> WidgetRules.whereUsed(on(widget, Rank.VIEWER), widget, limit())),
        new Choice(
            4,
            () ->
                BoardRules.list(
                    any(Cast.USERS),
                    any(
                        List.of(
                            "",
                            "",
                            "order=desc",
                            "q=rev",
                            "tag=Red",
                            "starred=true",
                            "createdBy=lead",
                            "folderId=none")),
                    limit())),
        new Choice(
            2,
            () ->
                BoardRules.list(
                    any(Cast.EVERYONE), any(List.of("sort=title", "sort=updatedAt")), 200)),
        new Choice(2, () -> BoardRules.list(on(board, Rank.VIEWER), "folderId=" + folder, limit())),
        new Choice(
            2, () -> ListRules.folders(any(Cast.EVERYONE), any(List.of("", "none", folder)), 200)),
        new Choice(1, () -> ListRules.users(any(Cast.EVERYONE), any(List.of("", "1")))),
        new Choice(
            5,
            () ->
                WidgetRules.list(
                    any(Cast.EVERYONE),
                    any(List.of("", "", "order=desc", "q=rev", "library=true")),
                    limit())),
        new Choice(1, () -> BoardRules.listTrash(any(Cast.EVERYONE), limit())),
        new Choice(1, () -> SharingRules.grants(on(board, Rank.EDITOR), board)),
        new Choice(1, () -> SharingRules.grants(on(widget, Rank.EDITOR), widget)),
        new Choice(2, () -> FolderRules.get(on(folder, Rank.VIEWER), folder)),
        new Choice(1, () -> FolderRules.inheritedGrants(on(board, Rank.EDITOR), board)),
        new Choice(1, () -> PolicyRules.get(anyone())),
        new Choice(1, () -> SharingRules.links(on(board, Rank.OWNER), board)),
        new Choice(3, () -> SharingRules.follow("@k" + link().substring(2))),
        new Choice(
            3,
            () ->
                SharingRules.check(
                    "@k" + link().substring(2), chance(0.5) ? null : any(Cast.TENANTS))),
        new Choice(2, () -> HomeRules.get(anyone())),
        new Choice(1, () -> HomeRules.byKey(anyone(), documentKey())),
        new Choice(1, () -> HistoryRules.listVersions(on(widget, Rank.EDITOR), widget)),
        new Choice(
            1, () -> HistoryRules.getVersion(on(widget, Rank.EDITOR), widget, widgetVersion())),
        new Choice(1, () -> HistoryRules.list(on(board, Rank.EDITOR), board)),
        new Choice(3, () -> HistoryRules.get(on(board, Rank.EDITOR), board, revision())),
        new Choice(
            focused().file == null ? 1 : 10,
            () -> GrafanaRules.export(on(board, Rank.VIEWER), board)),
        new Choice(2, () -> DocumentRules.get(on(board, Rank.VIEWER), documentKey())));
  }

  Operation write() {
    return switch (chance(0.7) ? theme : Theme.NONE) {
      case NONE -> anyWrite();
      case STARTERS ->
          draw(
              new Choice(10, this::merge),
              new Choice(1, this::putLibraryKey),
              new Choice(1, this::placeReleased),
              new Choice(2, this::move),
              new Choice(7, this::customize));
      case GRAFANA -> draw(new Choice(3, this::importFile), new Choice(2, this::customize));
      case FOLDERS ->
          draw(
              new Choice(folderRoom() * 3, this::createFolder),
              new Choice(4, this::file),
              new Choice(fitsTheme(board) ? 8 : 0, this::linkOnSelfGivenRole),
              new Choice(2, this::editFolder),
              new Choice(3, () -> grant(folder)),
              new Choice(2, () -> revoke(folder)));
    };
  }

  /** What people do to a dashboard that was shipped to them. */
  private Operation customize() {
    return draw(
        new Choice(4, this::editWidget),
        new Choice(3, this::move),
        new Choice(4, this::takeOff),
        new Choice(1, this::undo),
        new Choice(2, this::editBoard),
        new Choice(1, () -> WidgetRules.delete(on(widget, Rank.OWNER), widget, true)),
        new Choice(1, () -> SharingRules.unshare(on(widget, Rank.OWNER), widget, board)),
        new Choice(1, () -> revoke(widget)),
        new Choice(1, () -> HistoryRules.restore(on(board, Rank.EDITOR), board, revision())));
  }

  private Operation anyWrite() {
    long boards =
        world.boards.values().stream().filter(each -> each.live() && each.key == null).count();
    long library =
        world.tiles.keySet().stream()
            .filter(name -> world.tiles.get(name).library() && !world.origins.containsKey(name))
            .count();
    int grow = boards < 2 ? 30 : boards < CROWDED ? 3 : 0;
    return draw(
        new Choice(grow, this::create),
        new Choice(
            Math.min(grow, 3),
            () -> BoardRules.copy(on(board, Rank.VIEWER), board, fresh.name('d'), shares())),
        new Choice(
            library < CROWDED ? 4 : 0,
            () -> WidgetRules.create(anyone(), fresh.name('w'), fresh.content(), shares())),
        new Choice(4, this::editBoard),
        new Choice(folderRoom() * 6, this::createFolder),
        new Choice(6, this::file),
        new Choice(5, this::editFolder),
        new Choice(1, () -> FolderRules.delete(on(folder, Rank.OWNER), folder)),
        new Choice(4, () -> grant(folder)),
        new Choice(3, () -> revoke(folder)),
        new Choice(2, this::editPolicy),
        new Choice(7, this::editWidget),
        new Choice(3, this::move),
        new Choice(
            4,
            () ->
                WidgetRules.add(
                    on(board, Rank.EDITOR),
                    board,
                    fresh.name('w'),
                    fresh.content(),
                    fresh.number())),
        new Choice(
            2,
            () ->
                WidgetRules.addFrom(
                    on(board, Rank.EDITOR), board, fresh.name('w'), widget, fresh.number())),
        new Choice(
            9, () -> WidgetRules.place(on(board, Rank.EDITOR), board, widget, fresh.number())),
        new Choice(3, this::takeOff),
        new Choice(3, this::undo),
        new Choice(3, () -> WidgetRules.delete(on(widget, Rank.OWNER), widget, chance(0.5))),
        new Choice(
            2,
            () ->
                WidgetRules.promote(
                    on(widget, Rank.OWNER), widget, chance(0.5) ? Map.of() : shares())),
        new Choice(8, () -> grant(board)),
        new Choice(4, () -> grant(widget)),
        new Choice(6, () -> revoke(board)),
        new Choice(3, () -> revoke(widget)),
        new Choice(3, () -> SharingRules.unshare(on(widget, Rank.OWNER), widget, board)),
        new Choice(3, () -> BoardRules.trash(on(board, Rank.OWNER), board)),
        new Choice(2, this::untrash),
        new Choice(3, () -> BoardRules.star(any(Cast.USERS), board)),
        new Choice(1, () -> BoardRules.unstar(any(Cast.USERS), board)),
        new Choice(4, this::lockedLink),
        new Choice(1, () -> SharingRules.unlink(on(board, Rank.OWNER), board, link())),
        new Choice(4, () -> HistoryRules.restore(on(board, Rank.EDITOR), board, revision())),
        new Choice(
            2, () -> HistoryRules.restoreVersion(on(widget, Rank.EDITOR), widget, widgetVersion())),
        new Choice(2, this::merge),
        new Choice(1, this::importFile),
        new Choice(
            1,
            () ->
                StarterRules.rekey(
                    on(board, Rank.OWNER), board, chance(0.2) ? null : any(DOCUMENT_KEYS))),
        new Choice(5, this::putDocument));
  }

  /** Takes access away and then saves something new, or the other way round, or any two writes. */
  List<Operation> rivals() {
    return drawRivals().stream().filter(this::fits).toList();
  }

  private List<Operation> drawRivals() {
    if (chance(0.5)) {
      return chance(0.6) ? List.of(write()) : List.of(write(), write());
    }
    Operation edit = chance(0.7) ? editWidget() : editBoard();
    return chance(0.25)
        ? List.of(edit, grant(board))
        : List.of(
            draw(
                new Choice(3, () -> revoke(board)),
                new Choice(1, () -> revoke(widget)),
                new Choice(1, () -> revoke(folder)),
                new Choice(1, this::editFolder),
                new Choice(1, () -> SharingRules.unshare(on(widget, Rank.OWNER), widget, board))),
            edit);
  }

  /** A create that needs no access, by someone whom a job keeps from creating. */
  Operation createWhile(Leaving leaving) {
    Actor actor =
        any(
            Cast.USERS.stream()
                .filter(user -> user.tenant().equals(leaving.tenant()))
                .filter(user -> leaving.sub() == null || user.sub().equals(leaving.sub()))
                .toList());
    // An erasure removes the policy only at its end, and the model at its start.
    return chance(0.5) && actor.administers()
        ? WidgetRules.create(actor, fresh.name('w'), fresh.content(), shares())
        : PeopleRules.create(actor, "todos", fresh.name('n'), fresh.secret(), World.NEVER);
  }

  JobRules.Job offboarding() {
    Actor leaver = any(Cast.USERS);
    return JobRules.offboard(
        leaver,
        any(Cast.PRINCIPALS.stream().filter(heir -> !heir.equals(leaver.principal())).toList()),
        fresh.number());
  }

  private Operation person() {
    String kind = any(List.of("posts", "todos"));
    String note =
        oneOf(
            known(
                chance(0.8) ? world.notes.keySet() : world.ids.keySet(),
                name -> name.startsWith("@n")));
    World.Note held = world.notes.get(note);
    String heldKind = held == null ? kind : held.kind();
    Actor user = any(Cast.USERS);
    Actor holder =
        held == null || chance(0.3)
            ? user
            : any(Cast.USERS.stream().filter(each -> each.person().equals(held.person())).toList());
    return draw(
        new Choice(1, () -> PeopleRules.putProfile(user, fresh.secret())),
        new Choice(3, () -> PeopleRules.profile(user, any(Cast.USERS).sub())),
        new Choice(
            4, () -> PeopleRules.create(user, kind, fresh.name('n'), fresh.secret(), lastHour())),
        new Choice(2, () -> PeopleRules.edit(holder, heldKind, note, fresh.secret(), lastHour())),
        new Choice(1, () -> PeopleRules.delete(holder, heldKind, note)),
        new Choice(2, () -> PeopleRules.todo(holder, note)),
        new Choice(2, () -> PeopleRules.putSetting(user, any(TAGS), fresh.secret(), lastHour())),
        new Choice(2, () -> PeopleRules.putSetting(user, HomeRules.SETTING, board, lastHour())),
        new Choice(1, () -> PeopleRules.list(user, "todos", "?open=true&limit=" + limit())),
        new Choice(
            2, () -> PeopleRules.list(user, chance(0.3) ? "settings" : kind, "?limit=" + limit())));
  }

  private Operation create() {
    return BoardRules.create(
        anyone(),
        fresh.name('d'),
        fresh.content().with(Variable.draw(random)),
        any(TAGS),
        fresh.contents(chance(0.03) ? LARGE : random.nextInt(4)),
        shares(),
        chance(0.3) ? destination() : null);
  }

  private int folderRoom() {
    return world.folders.values().stream().filter(World.Shelf::live).count() < CROWDED ? 1 : 0;
  }

  /** A mover with no grant on the dashboard itself can lose it by the move. */
  private Operation file() {
    String to = destination();
    return FolderRules.file(
        preferring(
            rights ->
                !rights.actor().administers()
                    && !world.shares.get(board).containsKey(rights.actor().principal()),
            rights ->
                rights.on(board) == Rank.OWNER
                    && (to == null || rights.on(to).atLeast(Rank.EDITOR))),
        board,
        to);
  }

  private Operation preview() {
    boolean ofBoard = chance(0.5);
    Operation move = ofBoard ? file() : editFolder();
    sequel = () -> move;
    return FolderRules.preview(ofBoard ? board : folder, move);
  }

  private Operation linkOnSelfGivenRole() {
    Actor maker =
        member(
            rights ->
                rights.on(board) == Rank.OWNER
                    && rights
                        .reaching(board)
                        .anyMatch(
                            given ->
                                Rights.isFolder(given.on())
                                    && rights.actor().sub().equals(given.share().by())));
    sequel = chance(0.2) ? null : chance(0.7) ? this::preview : () -> revoke(folder);
    return SharingRules.link(maker, board, fresh.name('l'), World.NEVER);
  }

  /** Often followed by an edit of the variables, which must unlock nothing. */
  private Operation lockedLink() {
    Map<String, String> locked = new TreeMap<>();
    Variable.NAMES.stream()
        .filter(name -> chance(0.35))
        .forEach(name -> locked.put(name, any(Variable.OPTIONS)));
    sequel = chance(0.5) ? null : this::editBoard;
    return SharingRules.link(
        on(board, Rank.OWNER),
        board,
        fresh.name('l'),
        chance(0.1) ? world.hour + 30 : lastHour(),
        locked);
  }

  private Operation takeOff() {
    Actor actor =
        preferring(
            rights -> rights.on(widget) != Rank.OWNER,
            rights -> rights.on(board).atLeast(Rank.EDITOR));
    sequel = chance(0.6) ? null : () -> HistoryRules.undoRemoval(actor, board, widget, null);
    return WidgetRules.takeOff(actor, board, widget);
  }

  private Operation undo() {
    List<String> gone =
        known(
            focused().history.stream()
                .flatMap(then -> then.spots().keySet().stream())
                .distinct()
                .toList(),
            name -> !focused().spots.containsKey(name));
    return HistoryRules.undoRemoval(
        on(board, Rank.EDITOR),
        board,
        gone.isEmpty() || chance(0.1) ? widget : any(gone),
        version(focused().layoutVersion));
  }

  private Operation createFolder() {
    String parent = chance(0.7) ? destination() : null;
    return FolderRules.create(
        parent == null ? anyone() : member(rights -> rights.on(parent).atLeast(Rank.EDITOR)),
        fresh.name('f'),
        fresh.secret(),
        parent,
        chance(0.8),
        shares());
  }

  private Operation editFolder() {
    World.Shelf now = world.folders.get(folder);
    return FolderRules.edit(
        member(rights -> rights.on(folder) == Rank.OWNER),
        folder,
        now != null && chance(0.3) ? now.parent() : destination(),
        chance(0.8));
  }

  /** Mostly a policy that allows everything, so that the other operations still succeed. */
  private Operation editPolicy() {
    Actor actor = who(rights -> rights.actor().administers());
    Actor editor = chance(0.4) ? Actor.backendOf(actor.tenant()) : actor;
    Map<String, List<String>> lists = new TreeMap<>();
    PolicyRules.RIGHTS.forEach(
        right ->
            lists.put(
                right,
                chance(0.7)
                    ? List.of("everyone")
                    : chance(0.4) ? List.of() : List.of(any(Cast.PRINCIPALS))));
    List<HomeRules.Entry> home =
        Stream.generate(
                () ->
                    new HomeRules.Entry(
                        any(Cast.PRINCIPALS),
                        chance(0.5)
                            ? documentKey()
                            : oneOf(known(world.boards.keySet(), name -> true))))
            .limit(random.nextInt(4))
            .toList();
    return PolicyRules.edit(
        editor,
        new PolicyRules.Policy(
            lists,
            chance(0.3) ? (Integer) (2 + random.nextInt(4)) : null,
            chance(0.3) ? (Integer) 1 : null,
            home));
  }

  /** Mostly a folder in the focused dashboard's tenant, and sometimes the top level. */
  private String destination() {
    List<String> near =
        known(
            world.folders.keySet(),
            name ->
                world.folders.get(name).live()
                    && world.folders.get(name).tenant().equals(focused().tenant));
    return chance(0.2) ? null : near.isEmpty() || chance(0.2) ? anyFolder() : any(near);
  }

  private String anyFolder() {
    return oneOf(
        known(chance(0.9) ? world.folders.keySet() : world.ids.keySet(), Rights::isFolder));
  }

  private Operation editBoard() {
    return BoardRules.edit(
        on(board, Rank.EDITOR),
        board,
        focused().content != null && chance(0.15) ? focused().content : boardContent(),
        any(TAGS),
        version(focused().version));
  }

  private Operation editWidget() {
    World.Tile tile = world.tiles.get(widget);
    return WidgetRules.edit(
        on(widget, Rank.EDITOR),
        widget,
        tile != null && chance(0.15) ? tile.content() : fresh.content(),
        version(tile == null ? 1 : tile.version()));
  }

  private Operation move() {
    Map<String, Integer> xs = new TreeMap<>();
    String moved = oneOf(known(focused().spots.keySet(), name -> true));
    World.Spot spot = focused().spots.get(moved);
    xs.put(moved, spot != null && chance(0.15) ? spot.x() : fresh.number());
    if (chance(0.3)) {
      xs.put(widget, fresh.number());
    }
    Set<String> pushed = new TreeSet<>();
    if (chance(0.6)) {
      known(focused().spots.keySet(), name -> !xs.containsKey(name) && chance(0.6)).stream()
          .limit(4)
          .forEach(pushed::add);
      pushed.forEach(name -> xs.put(name, fresh.number()));
    }
    return BoardRules.move(
        on(board, Rank.EDITOR), board, xs, pushed, version(focused().layoutVersion));
  }

  /** For an edit. Sometimes only the variables are new. */
  private World.Content boardContent() {
    World.Content now = focused().content;
    return (now != null && chance(0.2) ? now : fresh.content()).with(Variable.draw(random));
  }

  private Operation grant(String name) {
    return SharingRules.grant(on(name, Rank.OWNER), name, any(Cast.PRINCIPALS), share());
  }

  private Operation revoke(String name) {
    List<String> held = List.copyOf(world.shares.getOrDefault(name, Map.of()).keySet());
    return SharingRules.revoke(
        on(name, Rank.OWNER), name, any(held.isEmpty() || chance(0.1) ? Cast.PRINCIPALS : held));
  }

  private Operation untrash() {
    String name = oneOf(known(world.boards.keySet(), each -> !world.boards.get(each).live()));
    return BoardRules.untrash(who(rights -> rights.ownsInTrash(name)), name);
  }

  private Operation putDocument() {
    List<String> keys = new ArrayList<>(PART_KEYS.stream().filter(key -> chance(0.5)).toList());
    if (chance(0.04)) {
      IntStream.range(0, LARGE).forEach(i -> keys.add("z" + i));
    }
    List<Part> parts =
        keys.stream()
            .map(
                key ->
                    lastParts.compute(
                        key, (same, last) -> last == null || chance(0.3) ? fresh.part(key) : last))
            .toList();
    DocumentRules.Reading read = readings.get(documentKey());
    if (read != null && chance(0.4)) {
      return DocumentRules.putBack(read, fresh.name('d'), boardContent(), TAGS.get(0), parts);
    }
    Actor actor = on(board, Rank.EDITOR);
    return DocumentRules.put(
        actor.isBackend() ? any(Cast.USERS) : actor,
        documentKey(),
        fresh.name('d'),
        focused().key != null && chance(0.5) ? focused().content : boardContent(),
        TAGS.get(0),
        parts);
  }

  private Operation placeReleased() {
    List<String> named =
        known(
            world.tiles.keySet(),
            name ->
                releases.names(world.tiles.get(name).libraryKey())
                    && !focused().spots.containsKey(name));
    return WidgetRules.place(
        on(board, Rank.OWNER), board, named.isEmpty() ? widget : any(named), fresh.number());
  }

  private Operation putLibraryKey() {
    Actor member = chance(0.7) ? Cast.LEAD : Cast.GUEST;
    return DocumentRules.put(
        member,
        member.sub(),
        fresh.name('d'),
        fresh.content(),
        TAGS.get(0),
        List.of(releases.libraryPartToCome()));
  }

  private Operation merge() {
    Map<String, Share> shares = shares();
    shares.put(any(Cast.USERS).principal(), fresh.share(Rank.OWNER));
    return orDryRun(
        releases.merge(world, publisher(), own -> chance(0.08) ? documentKey() : own, shares));
  }

  private Operation importFile() {
    Actor actor = publisher();
    UnaryOperator<String> key = own -> chance(0.08) ? null : chance(0.08) ? documentKey() : own;
    String owner =
        chance(actor.isBackend() ? 0.8 : 0.2)
            ? (chance(0.8) ? "group:staff" : any(Cast.PRINCIPALS))
            : null;

    return orDryRun(GrafanaRules.load(actor, fresh.name('d'), releases.file(world, key, owner)));
  }

  /** Mostly the same two, so that what they ship meets what they shipped before. */
  private Actor publisher() {
    return chance(0.55)
        ? Actor.backendOf("north")
        : chance(0.6) ? Cast.LEAD : on(board, Rank.EDITOR);
  }

  private Operation orDryRun(Operation write) {
    return chance(0.1) ? StarterRules.dryRun(write) : write;
  }

  private String documentKey() {
    return requireNonNullElse(focused().key, any(DOCUMENT_KEYS));
  }

  private String link() {
    List<String> here =
        known(world.links.keySet(), name -> world.links.get(name).board().equals(board));
    return oneOf(here.isEmpty() ? known(world.ids.keySet(), name -> name.startsWith("@l")) : here);
  }

  private Board focused() {
    return world.boards.getOrDefault(board, new Board());
  }

  private int revision() {
    return 1 + random.nextInt(focused().history.size() + 1);
  }

  private int widgetVersion() {
    World.Tile tile = world.tiles.get(widget);
    return 1 + random.nextInt(tile == null ? 1 : tile.version() + 1);
  }

  private Integer version(int current) {
    return chance(0.4) ? null : (Integer) (chance(0.85) ? current : current - 1);
  }

  private Map<String, Share> shares() {
    Map<String, Share> shares = new TreeMap<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      shares.put(any(Cast.PRINCIPALS), share());
    }
    return shares;
  }

  private Share share() {
    Rank rank = any(List.of(Rank.VIEWER, Rank.VIEWER, Rank.EDITOR, Rank.EDITOR, Rank.OWNER));
    return new Share(rank, rank == Rank.OWNER ? World.NEVER : lastHour(), fresh.number());
  }

  private int lastHour() {
    return chance(0.3) ? world.hour + random.nextInt(2) : World.NEVER;
  }

  private int limit() {
    return any(List.of(2, 5, 20, 200, 200));
  }

  private Actor on(String name, Rank rank) {
    return who(rights -> rights.on(name).atLeast(rank));
  }

  /** An admin only if nobody else is entitled, since no rule on grants can stop one. */
  private Actor member(Predicate<Rights> entitled) {
    return preferring(rights -> !rights.actor().administers(), entitled);
  }

  private Actor preferring(Predicate<Rights> preferred, Predicate<Rights> entitled) {
    Predicate<Rights> both = entitled.and(preferred);
    return who(
        Cast.USERS.stream().anyMatch(user -> both.test(new Rights(world, user))) ? both : entitled);
  }

  private Actor who(Predicate<Rights> entitled) {
    List<Actor> users =
        Cast.USERS.stream().filter(user -> entitled.test(new Rights(world, user))).toList();
    return users.isEmpty() || chance(0.25) ? anyone() : any(users);
  }

  private Actor anyone() {
    return any(Cast.EVERYONE);
  }

  private List<String> known(Collection<String> names, Predicate<String> such) {
    return names.stream().filter(world.ids::containsKey).filter(such).toList();
  }

  /** Draws again when an operation names something that has no id. */
  private Operation draw(Choice... choices) {
    int total = Arrays.stream(choices).mapToInt(Choice::weight).sum();
    for (int tries = 0; tries < 100; tries++) {
      int left = random.nextInt(total);
      int index = 0;
      while (left >= choices[index].weight()) {
        left -= choices[index++].weight();
      }
      Operation operation = choices[index].make().get();
      if (fits(operation)) {
        return operation;
      }
    }
    return any(
        Cast.USERS.stream()
            .map(user -> BoardRules.list(user, "", limit()))
            .filter(wanted)
            .toList());
  }

  private boolean fits(Operation operation) {
    return Sender.canSend(operation, world) && wanted.test(operation);
  }

  private String oneOf(List<String> names) {
    return names.isEmpty() ? Sender.NOTHING : any(names);
  }

  private <T> T any(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }
}
