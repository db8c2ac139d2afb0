package corkboard.dashboards;

import static corkboard.dashboards.Desk.OWNER;
import static corkboard.dashboards.Desk.grant;
import static corkboard.dashboards.Desk.note;
import static corkboard.dashboards.Desk.refusal;
import static corkboard.dashboards.Desk.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import corkboard.access.Caller;
import corkboard.access.Principal;
import corkboard.access.Role;
import corkboard.commit.ContentChange;
import corkboard.commit.Plan;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.runtime.Conflict;
import corkboard.runtime.Retries;
import corkboard.runtime.Unavailable;
import corkboard.table.Keys;
import corkboard.testing.ApiTest;
import corkboard.values.ErrorCode;
import corkboard.variables.Variables;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.WidgetContent;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DashboardChangeTest extends ApiTest {
  private static final Caller EDITOR = user("editor");

  private Desk desk;
  private Snapshot board;

  @BeforeEach
  void makeBoard() {
    desk = new Desk(app.table());
    board = desk.dashboard(grant("user:editor", Role.EDITOR), grant("user:viewer", Role.VIEWER));
  }

  @Test
  void aCommitCarriesTheGuardsOfEveryPermitThatItUsed() {
    Snapshot source = desk.dashboard(grant("everyone", Role.VIEWER));
    DashboardChange change = desk.change(EDITOR, board);
    change.dependOn(desk.permit(EDITOR, source));
    change.setOwnFields(new Header("Renamed", null, List.of()), Settings.EMPTY);

    change.commit(ContentChange.RENAMED.titled("Renamed"));

    Plan plan = desk.commits.get(0);
    assertThat(plan.transaction().keys())
        .contains(Keys.dashboard(board.id()), Keys.dashboard(source.id()));
    assertThat(plan.summary().text()).isEqualTo("Renamed to 'Renamed'");
  }

  @Test
  void aChangeThatChangesNothingHasNoEffects() {
    DashboardChange change = desk.change(OWNER, board);
    change.setOwnFields(
        board.head().header(), new Settings(StoredJson.of(Json.object()), Variables.NONE));
    change.setLayout(Layout.of(List.of()));
    change.grant(grant("user:editor", Role.EDITOR));

    change.commit(ContentChange.DASHBOARD_EDITED.summary());

    assertThat(desk.commits).isEmpty();
    assertThat(change.view().head().versions()).isEqualTo(board.head().versions());
  }

  @Test
  void eachVersionCoversOnlyItsOwnPart() {
    Snapshot added =
        desk.after(
            board,
            change ->
                change.setLayout(
                    board
                        .layout()
                        .with(
                            change.addBound(note("A")).id(), new Positions(null, Json.object()))));
    Snapshot renamed =
        desk.after(
            added, change -> change.setOwnFields(new Header("B", null, List.of()), Settings.EMPTY));
    Snapshot granted = desk.after(renamed, change -> change.grant(grant("everyone", Role.VIEWER)));

    assertThat(Stream.of(board, added, renamed, granted).map(DashboardChangeTest::versions))
        .containsExactly("1 1 1", "1 2 2", "2 2 3", "2 2 3");
    assertThat(Stream.of(board, added, renamed, granted).map(each -> each.head().counter()))
        .containsExactly(1L, 2L, 3L, 4L);
    assertThat(Stream.of(added, renamed, granted).map(each -> each.head().stamps().access()))
        .containsExactly(1L, 1L, 4L);
  }

  @Test
  void aPermitThatIsTooWeakIsRefusedEvenIfTheRuleForgotToAsk() {
    DashboardChange change = desk.change(EDITOR, board);

    assertThat(
            Stream.<Runnable>of(
                    () -> desk.change(user("viewer"), board),
                    () -> change.grant(grant("user:editor", Role.OWNER)),
                    () -> change.revoke(Principal.user("viewer")),
                    () -> change.setStatus(new Dashboard.Trashed(Desk.NOW)),
                    () -> change.setKey("home"))
                .map(Desk::refusal))
        .containsOnly(ErrorCode.ROLE_TOO_LOW);
  }

  @Test
  void onlyItsOwnerSharesALibraryWidgetAndRevokingEndsThat() {
    LibraryWidget widget = desk.libraryWidget(OWNER, grant("user:editor", Role.EDITOR));
    DashboardChange byEditor = desk.change(EDITOR, board);
    byEditor.place(desk.policy.libraryWidget(EDITOR, widget).orElseThrow());
    Snapshot shared =
        desk.after(
            board, change -> change.place(desk.policy.libraryWidget(OWNER, widget).orElseThrow()));
    Dashboard revoked = desk.after(shared, change -> change.stopSharing(widget)).head();

    assertThat(byEditor.after().shares(widget.id())).isFalse();
    assertThat(shared.shares(widget.id())).isTrue();
    assertThat(revoked.shared()).isEmpty();
    assertThat(revoked.formerlyShared()).isEmpty();
    assertThat(revoked.stamps().access()).isEqualTo(revoked.counter());
  }

  @Test
  void thereIsRoomForNinetyLibraryWidgets() {
    DashboardChange change = desk.change(OWNER, board);
    int placed = 0;
    for (; placed < 200 && change.hasRoomFor(1); placed++) {
      change.place(desk.policy.libraryWidget(OWNER, desk.libraryWidget(OWNER)).orElseThrow());
    }

    assertThat(placed).isEqualTo(90);
  }

  @Test
  void contentPastTheLimitIsRefusedBeforeAnythingIsSent() {
    DashboardChange change = desk.change(OWNER, board);
    StoredJson large = StoredJson.of(Json.object().put("text", "x".repeat(250_000)));
    IntStream.range(0, 17).forEach(i -> change.addBound(new WidgetContent("note", null, large)));

    assertThat(refusal(() -> change.commit(ContentChange.DASHBOARD_EDITED.summary())))
        .isEqualTo(ErrorCode.TOO_LARGE);
    assertThat(desk.commits).isEmpty();
  }

  @Test
  void aConflictAfterACallersCommitDoesNotRepeatIt() {
    Supplier<Void> request =
        () -> {
          DashboardChange change = desk.change(OWNER, board);
          change.addBound(note("Once"));
          change.commit(ContentChange.WIDGET_ADDED.titled("Once"));
          throw new Conflict("a later read");
        };

    assertThatThrownBy(() -> Retries.retryOnConflict(3, request)).isInstanceOf(Unavailable.class);
    assertThat(desk.commits).hasSize(1);
  }

  private static String versions(Snapshot dashboard) {
    Dashboard.Versions versions = dashboard.head().versions();
    return versions.version() + " " + versions.layoutVersion() + " " + versions.revision();
  }
}
