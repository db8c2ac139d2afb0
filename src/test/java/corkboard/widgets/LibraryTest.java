package corkboard.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.dashboards.DashboardKeys;
import corkboard.table.Item;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LibraryTest extends BoardTest {
  private String board;
  private String library;
  private Client editor;

  @BeforeEach
  void shareABoardWithALibraryWidget() {
    library = libraryWidget(owner, "Revenue");
    board = dashboard(0);
    place(owner, board, library).expect(200);
    grant(board, "user:editor", "editor");
    editor = app.user("editor");
  }

  @Test
  void aSharedDashboardShowsItsOwnersLibraryWidgets() {
    JsonNode shown = editor.all(board + "/widgets").get(0);

    assertThat(shown.get("config")).isEqualTo(json("{'of':'Revenue'}"));
    assertThat(shown.get("role").asText()).isEqualTo("viewer");
    editor.get(library).expect(200);
    assertThat(texts(owner.all(library + "/grants"), "principal"))
        .containsExactly("dashboard:" + idIn(board), "user:owner");
    app.drain();
    assertThat(ids(editor.all("/v1/widgets"))).containsExactly(idIn(library));
  }

  @Test
  void seeingOrPlacingOneNeverLetsYouEditItOrPassItOn() {
    String theirs = dashboard(editor, "Theirs", 0);
    place(editor, theirs, library).expect(200);
    editor.put(theirs + "/grants/user:friend", json("{'role':'editor'}")).expect(200);
    app.drain();

    overwriting(editor).patch(library, json("{'title':'Mine'}")).expect(403);
    editor.put(library + "/grants/everyone", json("{'role':'viewer'}")).expect(403);
    editor.delete(library + "?force=true").expect(403);
    assertThat(editor.all(theirs + "/widgets").get(0).get("title").asText()).isEqualTo("Revenue");
    Client friend = app.user("friend");
    assertThat(friend.all(theirs + "/widgets"))
        .containsExactly(
            json(
                "{'id':'%s','available':false,'layout':{'x':0,'y':0,'w':1,'h':1}}", idIn(library)));
    friend.get(library).expect(404);
    place(friend, theirs, library).expect(404);
    assertThat(friend.all("/v1/widgets")).isEmpty();
    assertThat(friend.all(theirs + "/revisions").toString()).doesNotContain("Revenue");
  }

  @Test
  void anEditShowsOnEveryDashboardAtOnce() {
    String second = dashboard(0);
    place(owner, second, library).expect(200);

    overwriting(owner).patch(library, json("{'config':{'new':true}}")).expect(200);

    assertThat(List.of(board, second))
        .allSatisfy(
            path ->
                assertThat(owner.all(path + "/widgets").get(0).get("config"))
                    .isEqualTo(json("{'new':true}")));
    assertThat(ids(owner.all(library + "/dashboards?limit=1")))
        .containsExactly(idIn(board), idIn(second));
    assertThat(ids(editor.all(library + "/dashboards"))).containsExactly(idIn(board));
  }

  @Test
  void revokingTheDashboardsGrantHoldsAtOnceAndAMoveDoesNotBringItBack() {
    app.drain();
    revoke(library, "dashboard:" + idIn(board));
    overwriting(owner).patch(board + "/layout", json("{'%s':{'x':4}}", idIn(library))).expect(200);

    editor.get(library).expect(404);
    assertThat(editor.all("/v1/widgets")).isEmpty();
    assertThat(editor.all(board + "/widgets").get(0).has("title")).isFalse();
    owner
        .put(grantPath(library, "dashboard:" + idIn(board)), json("{'role':'viewer'}"))
        .expect(400);
  }

  @Test
  void takingItOffRemovesTheGrantAndKeepsTheWidget() {
    editor.delete(board + "/widgets/" + idIn(library)).expect(204);

    editor.get(library).expect(404);
    assertThat(texts(owner.all(library + "/grants"), "principal")).containsExactly("user:owner");
  }

  @Test
  void aDashboardIsAUseUntilItsTimeInTheTrashEnds() {
    owner.delete(library).expect(409);
    owner.delete(board).expect(204);
    assertThat(owner.delete(library).expect(409).text()).contains("in the trash");
    app.clock().advance(Duration.ofDays(31));
    owner.delete(library).expect(204);
  }

  @Test
  void recoveringADashboardNamesTheWidgetsThatItHasLost() {
    owner.delete(board).expect(204);
    owner.delete(library + "?force=true").expect(204);

    assertThat(
            owner
                .post("/v1/trash/" + idIn(board) + "/restore", null)
                .expect(200)
                .json()
                .get("warnings"))
        .singleElement()
        .asString()
        .contains(idIn(library));
  }

  @Test
  void aDashboardsGrantEndsWithItsTimeInTheTrashThoughTtlIsLate() {
    owner.delete(board).expect(204);
    assertThat(owner.all(library + "/grants")).hasSize(2);

    app.clock().advance(Duration.ofDays(31));

    assertThat(texts(owner.all(library + "/grants"), "principal")).containsExactly("user:owner");
    owner.delete(grantPath(library, "dashboard:" + idIn(board))).expect(404);
  }

  @Test
  void aForcedDeleteLeavesItsPlaceAndNoRows() {
    app.drain();
    owner.delete(library + "?force=true").expect(204);

    assertThat(editor.all(board + "/widgets").get(0).get("available").asBoolean(true)).isFalse();
    app.drain();
    assertThat(
            app.scan().stream()
                .map(Item::key)
                .filter(key -> key.toString().contains(idIn(library))))
        .containsExactly(DashboardKeys.widget(idIn(board), idIn(library)));
    editor.delete(board + "/widgets/" + idIn(library)).expect(204);
  }

  @Test
  void itCanBeOnMoreDashboardsThanItCanHaveGrants() {
    String last = board;
    for (int i = 0; i < 205; i++) {
      last = dashboard(0);
      place(owner, last, library).expect(200);
    }
    grant(last, "user:late", "viewer");

    app.user("late").get(library).expect(200);
    assertThat(owner.all(library + "/grants?limit=200")).hasSize(207);
    assertThat(pageSizes(owner, library + "/dashboards?limit=100")).containsExactly(100, 100, 6);
    assertThat(app.user("late").all(library + "/dashboards")).hasSize(1);
  }

  @Test
  void promotingKeepsTheIdAndGivesTheGrantsAskedFor() {
    String bound =
        "/v1/widgets/"
            + editor.post(board + "/widgets", json("{'type':'note','config':{'a':1}}")).id();
    grant(board, "user:viewer", "viewer");
    app.drain();
    String other = dashboard(0);
    assertThat(place(owner, other, bound).expect(409).text()).contains("promote");

    JsonNode promoted =
        owner
            .post(
                bound + "/promote",
                json("{'grants':[{'principal':'user:editor','role':'editor'}]}"))
            .expect(200)
            .json();

    assertThat(promoted.get("library").asBoolean()).isTrue();
    assertThat(texts(owner.all(bound + "/grants"), "principal"))
        .containsExactly("dashboard:" + idIn(board), "user:editor", "user:owner");
    assertThat(ids(app.user("viewer").all("/v1/widgets?limit=1")))
        .containsExactly(idIn(library), idIn(bound));
    assertThat(app.user("viewer").get(bound).json().get("config")).isEqualTo(json("{'a':1}"));
    place(owner, other, bound).expect(200);
  }
}
