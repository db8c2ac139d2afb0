package corkboard.modeltest;

import static corkboard.modeltest.Cast.ANALYST;
import static corkboard.modeltest.Cast.LEAD;
import static org.assertj.core.api.Assertions.assertThat;

import corkboard.hostile.Fault;
import corkboard.hostile.Interruption;
import corkboard.testing.NeedsEngine;
import corkboard.testing.Slow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs other requests at each call of a request in turn, and holds the answers to the model. */
@NeedsEngine
class RaceTest {
  private static final int MAX_CALLS = 30;

  record Race(Operation operation, List<Operation> rivals) {
    Race(Operation operation, Operation... rivals) {
      this(operation, List.of(rivals));
    }
  }

  private interface Act {
    Operation on(Scene scene, String board, String widget);
  }

  private final Trial trial = new Trial(1);
  private final Fresh fresh = new Fresh();

  @AfterEach
  void close() {
    trial.close();
  }

  static Stream<Named<Function<Scene, Operation>>> reads() {
    return Stream.of(
        Named.of("open", s -> BoardRules.open(ANALYST, s.board)),
        Named.of("open from the cache", s -> after(1, s, BoardRules.open(ANALYST, s.board))),
        Named.of("open with an ETag", s -> after(2, s, BoardRules.open(ANALYST, s.board))),
        Named.of("pages of widgets", s -> BoardRules.widgets(ANALYST, s.board, 2)),
        Named.of("get bound", s -> WidgetRules.get(ANALYST, s.bound)),
        Named.of("get library", s -> WidgetRules.get(ANALYST, s.library)),
        Named.of("list dashboards", s -> BoardRules.list(ANALYST, "", 200)),
        Named.of("list widgets", s -> WidgetRules.list(ANALYST, "", 200)),
        Named.of("where used", s -> WidgetRules.whereUsed(ANALYST, s.library, 200)),
        Named.of("export", s -> DocumentRules.get(ANALYST, s.key)),
        Named.of("revisions", s -> HistoryRules.list(ANALYST, s.board)),
        Named.of("revision", s -> HistoryRules.get(ANALYST, s.board, 1)),
        Named.of("copy", s -> BoardRules.copy(ANALYST, s.board, s.fresh.name('d'), Map.of())));
  }

  private static Operation after(int times, Scene scene, Operation read) {
    IntStream.range(0, times).forEach(time -> scene.given(read));
    return read;
  }

  @ParameterizedTest
  @MethodSource("reads")
  @Slow
  void whatIsSavedAfterAGrantIsRemovedIsNeverShown(Function<Scene, Operation> read) {
    Function<Scene, Race> race =
        s -> new Race(read.apply(s), s.revoke(s.board), s.replacement(LEAD, "a"));

    atEveryCall(race, Interruption.Rival::new);
    atEveryCall(race, (call, rivals) -> new Interruption.Tear(call, rivals, item -> item > 0));
  }

  @Test
  void norThroughARevokedLinkOrAnUnsharedWidget() {
    atEveryCall(
        s -> {
          String link = s.link();
          return new Race(
              SharingRules.follow("@k" + link.substring(2)),
              SharingRules.unlink(LEAD, s.board, link),
              s.replacement(LEAD, "a"));
        },
        Interruption.Rival::new);
    for (Function<Scene, Operation> read :
        List.<Function<Scene, Operation>>of(
            s -> SharingRules.follow("@k" + s.link().substring(2)),
            s -> BoardRules.open(ANALYST, s.board),
            s -> WidgetRules.get(ANALYST, s.library))) {
      atEveryCall(
          s ->
              new Race(
                  read.apply(s), SharingRules.unshare(LEAD, s.library, s.board), s.edit(s.library)),
          Interruption.Rival::new);
    }
  }

  @Test
  void whatWasOverwrittenBeforeAGrantIsNeverShown() {
    for (Function<Scene, Operation> read :
        List.<Function<Scene, Operation>>of(
            s -> WidgetRules.get(ANALYST, s.library), s -> WidgetRules.list(ANALYST, "", 200))) {
      atEveryCall(
          s -> {
            s.given(s.revoke(s.board));
            return new Race(
                read.apply(s),
                s.edit(s.library),
                SharingRules.grant(LEAD, s.board, "user:analyst", fresh.share(Rank.VIEWER)));
          },
          Interruption.Rival::new);
    }
  }

  @Test
  void aWidgetIsNotListedOnADashboardThatItHasLeft() {
    atEveryCall(
        s ->
            new Race(
                WidgetRules.whereUsed(LEAD, s.library, 200),
                WidgetRules.takeOff(LEAD, s.board, s.library),
                BoardRules.edit(LEAD, s.board, s.fresh.content(), "red", null)),
        Interruption.Rival::new);
  }

  /** The items are the dashboard, its config, its layout and three widgets. */
  @ParameterizedTest
  @ValueSource(strings = {"a", "b"})
  void halfATransactionIsNeverShown(String keys) {
    Scene scene = new Scene(trial, fresh, 2, Rank.VIEWER);
    for (int odd = 0; odd < 6; odd++) {
      for (boolean oddIsNew : List.of(true, false)) {
        int position = odd;
        trial.forgetOpens();
        trial.race(
            BoardRules.open(ANALYST, scene.board),
            List.of(scene.replacement(LEAD, keys.equals("a") ? "a" : keys + fresh.number())),
            rivals -> new Interruption.Tear(0, rivals, item -> (item == position) == oddIsNew));
      }
    }

    assertThat(trial.product.faults().of(Fault.TORN_READ)).isEqualTo(12);
  }

  static Stream<Named<Function<Scene, Race>>> writes() {
    return Stream.of(
        revoked("edit", s -> BoardRules.edit(ANALYST, s.board, s.fresh.content(), "red", null)),
        revoked("edit widget", s -> WidgetRules.edit(ANALYST, s.bound, s.fresh.content(), null)),
        revoked("move", s -> BoardRules.move(ANALYST, s.board, Map.of(s.bound, 0), Set.of(), null)),
        revoked(
            "add", s -> WidgetRules.add(ANALYST, s.board, s.fresh.name('w'), s.fresh.content(), 0)),
        revoked("take off", s -> WidgetRules.takeOff(ANALYST, s.board, s.bound)),
        revoked("promote", s -> WidgetRules.promote(ANALYST, s.bound, Map.of())),
        revoked(
            "grant",
            s -> SharingRules.grant(ANALYST, s.board, "everyone", s.fresh.share(Rank.OWNER))),
        revoked("link", s -> SharingRules.link(ANALYST, s.board, s.fresh.name('l'), World.NEVER)),
        revoked("trash", s -> BoardRules.trash(ANALYST, s.board)),
        revoked("restore", s -> HistoryRules.restore(ANALYST, s.board, 1)),
        revoked("undo", s -> s.undoAfterRemoval(ANALYST, s.bound)),
        revoked("undo and share again", s -> s.undoAfterRemoval(ANALYST, s.library)),
        revoked("document", s -> s.replacement(ANALYST, "a")),
        loose("edit library", (s, w) -> WidgetRules.edit(ANALYST, w, s.fresh.content(), null)),
        loose(
            "restore library",
            (s, w) -> {
              s.given(s.edit(w));
              return HistoryRules.restoreVersion(ANALYST, w, 1);
            }),
        loose(
            "share again",
            (s, w) -> {
              s.given(WidgetRules.place(ANALYST, s.board, w, 0));
              s.given(WidgetRules.takeOff(ANALYST, s.board, w));
              return HistoryRules.restore(ANALYST, s.board, 2);
            }),
        loose(
            "undo as its owner",
            (s, w) -> {
              s.given(WidgetRules.place(ANALYST, s.board, w, 0));
              s.given(WidgetRules.takeOff(LEAD, s.board, w));
              return HistoryRules.undoRemoval(ANALYST, s.board, w, null);
            }),
        loose("delete library", (s, w) -> WidgetRules.delete(ANALYST, w, true)),
        loose("place", (s, w) -> WidgetRules.place(ANALYST, s.board, w, 0)),
        loose(
            "place again",
            (s, w) -> {
              s.given(WidgetRules.place(ANALYST, s.board, w, 0));
              return WidgetRules.place(ANALYST, s.board, w, 1);
            }),
        loose(
            "copy widget",
            (s, w) -> WidgetRules.addFrom(ANALYST, s.board, s.fresh.name('w'), w, 0)));
  }

  @ParameterizedTest
  @MethodSource("writes")
  @Slow
  void aWriteNeverOutlivesTheGrantThatAllowedIt(Function<Scene, Race> race) {
    atEveryCall(race, Interruption.Rival::new);
  }

  static Stream<Named<Function<Scene, Operation>>> inFolders() {
    return Stream.of(
        Named.of("open", s -> BoardRules.open(ANALYST, s.board)),
        Named.of("get library", s -> WidgetRules.get(ANALYST, s.library)),
        Named.of("edit widget", s -> WidgetRules.edit(ANALYST, s.bound, s.fresh.content(), null)),
        Named.of("link", s -> SharingRules.link(ANALYST, s.board, s.fresh.name('l'), World.NEVER)),
        Named.of(
            "follow",
            s -> {
              String link = s.fresh.name('l');
              s.given(SharingRules.link(ANALYST, s.board, link, World.NEVER));
              return SharingRules.follow("@k" + link.substring(2));
            }));
  }

  @ParameterizedTest
  @MethodSource("inFolders")
  void nothingOutlivesAFolderBeingMovedAwayFromItsGrant(Function<Scene, Operation> request) {
    atEveryCall(
        s -> {
          String lower = s.fileUnder(Rank.OWNER);
          return new Race(
              request.apply(s),
              FolderRules.edit(LEAD, lower, null, true),
              s.replacement(LEAD, "a"));
        },
        Interruption.Rival::new);
  }

  @Test
  void aFoldersNewGrantShowsNothingThatWasOverwrittenBeforeIt() {
    atEveryCall(
        s -> {
          String folder = s.folder(null);
          s.given(FolderRules.file(LEAD, s.board, folder));
          s.given(s.revoke(s.board));
          return new Race(
              BoardRules.open(ANALYST, s.board),
              s.edit(s.bound),
              SharingRules.grant(LEAD, folder, "user:analyst", fresh.share(Rank.VIEWER)));
        },
        Interruption.Rival::new);
  }

  static Stream<Named<Function<Scene, Race>>> collisions() {
    return Stream.of(
        Named.of(
            "two folders move into each other",
            s -> {
              String one = s.folder(null);
              String other = s.folder(null);
              return new Race(
                  FolderRules.edit(LEAD, one, other, true),
                  FolderRules.edit(LEAD, other, one, true));
            }),
        Named.of(
            "two moves would make a fifth level",
            s -> {
              String moved = s.folder(null);
              String below = s.folder(moved);
              String second = s.folder(s.folder(null));
              return new Race(
                  FolderRules.edit(LEAD, moved, second, true),
                  FolderRules.edit(LEAD, s.folder(null), below, true));
            }),
        Named.of(
            "a folder is deleted as a dashboard enters",
            s -> {
              String folder = s.folder(null);
              return new Race(
                  FolderRules.delete(LEAD, folder), FolderRules.file(LEAD, s.board, folder));
            }),
        Named.of(
            "a dashboard enters as its folder is deleted",
            s -> {
              String folder = s.folder(null);
              return new Race(
                  FolderRules.file(LEAD, s.board, folder), FolderRules.delete(LEAD, folder));
            }),
        Named.of(
            "two edits of one version",
            s ->
                new Race(
                    WidgetRules.edit(ANALYST, s.bound, s.fresh.content(), 1),
                    WidgetRules.edit(LEAD, s.bound, s.fresh.content(), 1))),
        Named.of(
            "the last two owners remove each other",
            s -> new Race(SharingRules.revoke(ANALYST, s.board, "user:lead"), s.revoke(s.board))),
        Named.of(
            "a request and its own retry",
            s -> {
              Operation add =
                  WidgetRules.add(LEAD, s.board, s.fresh.name('w'), s.fresh.content(), 0);
              return new Race(add, add);
            }),
        Named.of(
            "a delete and a placing",
            s -> {
              String widget = s.loose(Rank.VIEWER);
              return new Race(
                  WidgetRules.delete(LEAD, widget, false),
                  WidgetRules.place(ANALYST, s.board, widget, 0));
            }),
        Named.of(
            "a delete and a restore",
            s -> {
              s.given(WidgetRules.takeOff(LEAD, s.board, s.library));
              return new Race(
                  WidgetRules.delete(LEAD, s.library, false),
                  HistoryRules.restore(LEAD, s.board, 1));
            }),
        Named.of(
            "a restore and a delete",
            s -> {
              s.given(WidgetRules.takeOff(LEAD, s.board, s.library));
              return new Race(
                  HistoryRules.restore(LEAD, s.board, 1),
                  WidgetRules.delete(LEAD, s.library, false));
            }),
        Named.of(
            "a delete and an undo",
            s ->
                new Race(
                    WidgetRules.delete(LEAD, s.library, false),
                    s.undoAfterRemoval(ANALYST, s.library))),
        Named.of(
            "an undo and a delete",
            s ->
                new Race(
                    s.undoAfterRemoval(ANALYST, s.library),
                    WidgetRules.delete(LEAD, s.library, false))),
        Named.of(
            "an undo and an edit of its widget",
            s -> new Race(s.undoAfterRemoval(ANALYST, s.library), s.edit(s.library))),
        Named.of(
            "an undo and its own retry",
            s -> {
              Operation undo = s.undoAfterRemoval(ANALYST, s.bound);
              return new Race(undo, undo);
            }),
        Named.of(
            "a document and an edit of a library widget that it has as it was",
            s -> {
              DocumentRules.Part part = s.fresh.part("lib-" + s.fresh.number());
              Supplier<Operation> put =
                  () ->
                      DocumentRules.put(
                          LEAD, s.key, s.fresh.name('d'), s.fresh.content(), "red", List.of(part));
              s.given(put.get());
              return new Race(put.get(), s.edit(s.libraryWidget(part.key())));
            }),
        Named.of(
            "an import and a delete of the library panel that another's import made",
            s -> {
              List<DocumentRules.Part> panels = List.of(s.fresh.part("lib-" + s.fresh.number()));
              Function<String, GrafanaRules.Import> file =
                  key ->
                      new GrafanaRules.Import(
                          key, "user:lead", "update", s.fresh.content(), panels);
              Actor backend = Actor.backendOf(LEAD.tenant());
              String leads = s.fresh.name('d');
              s.given(GrafanaRules.load(backend, s.fresh.name('d'), file.apply(null)));
              s.given(GrafanaRules.load(LEAD, leads, file.apply("file-" + s.key)));
              return new Race(
                  GrafanaRules.load(backend, s.fresh.name('d'), file.apply("file-" + s.key)),
                  WidgetRules.delete(LEAD, s.onlyWidgetOf(leads), true));
            }),
        shipped("an edit", Scene.LARGE, (s, home, widget) -> s.edit(widget)),
        shipped(
            "a revocation",
            Scene.LARGE,
            (s, home, widget) -> SharingRules.unshare(LEAD, widget, home)),
        shipped("a removal", 0, (s, home, widget) -> WidgetRules.takeOff(LEAD, home, widget)),
        Named.of(
            "a delete and a return from the trash",
            s -> {
              s.given(BoardRules.trash(LEAD, s.board));
              return new Race(
                  WidgetRules.delete(LEAD, s.library, false), BoardRules.untrash(LEAD, s.board));
            }));
  }

  @ParameterizedTest
  @MethodSource("collisions")
  @Slow
  void twoWritesEndAsIfOneCameFirst(Function<Scene, Race> race) {
    atEveryCall(race, Interruption.Rival::new);
  }

  private static Named<Function<Scene, Race>> revoked(
      String name, Function<Scene, Operation> write) {
    return Named.of(name, s -> new Race(write.apply(s), s.revoke(s.board)));
  }

  private static Named<Function<Scene, Race>> loose(
      String name, BiFunction<Scene, String, Operation> write) {
    return Named.of(
        name,
        s -> {
          String widget = s.loose(Rank.OWNER);
          return new Race(write.apply(s, widget), s.revoke(widget));
        });
  }

  /**
   * A merge brings a starter's library widget to a second starter, as its owner acts and then looks
   * who sees it.
   */
  private static Named<Function<Scene, Race>> shipped(String name, int size, Act act) {
    return Named.of(
        "a merge of " + size + " more widgets and " + name,
        s -> {
          DocumentRules.Part part = s.fresh.part("lib-" + s.fresh.number());
          String home = s.fresh.name('d');
          s.given(s.ship(home, part, 0));
          String widget = s.libraryWidget(part.key());
          return new Race(
              s.ship(s.fresh.name('d'), part, size),
              act.on(s, home, widget),
              SharingRules.grants(LEAD, widget));
        });
  }

  /** From the second call on, or for a tear the first: before that there is no race. */
  private void atEveryCall(
      Function<Scene, Race> setUp, BiFunction<Integer, Runnable, Interruption> how) {
    int first = how.apply(0, () -> {}) instanceof Interruption.Tear ? 0 : 1;
    boolean met = true;
    for (int call = first; met; call++) {
      assertThat(call).isLessThan(MAX_CALLS);
      Scene scene = new Scene(trial, fresh, 2, Rank.OWNER);
      trial.product.stream().drain();
      Race race = setUp.apply(scene);
      int at = call;
      met = trial.race(race.operation(), race.rivals(), rivals -> how.apply(at, rivals));
      assertThat(met || call > first).as("the request makes several calls").isTrue();
      trial.play(BoardRules.trash(Actor.backendOf(LEAD.tenant()), scene.board));
    }
    trial.inspect();
  }
}
