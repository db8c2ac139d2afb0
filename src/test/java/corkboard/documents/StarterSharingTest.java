package corkboard.documents;

import static corkboard.documents.Starter.code;
import static corkboard.documents.Starter.library;
import static corkboard.documents.Starter.listed;
import static corkboard.documents.Starter.release;
import static org.assertj.core.api.Assertions.assertThat;

import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who sees a starter's library widget, once people have had their way with it. */
class StarterSharingTest extends BoardTest {
  private static final String KPI = library("kpi", "'n':1");

  private Starter home;
  private Starter second;
  private String board;
  private String widget;

  @BeforeEach
  void ship() {
    home = new Starter(app, "home");
    second = new Starter(app, "second");
    board = home.ship(release("Home", KPI));
    widget = "/v1/widgets/" + home.widgetId(board, "kpi");
    grant(board, "everyone", "viewer");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStarterThatIsMadeAnewGoesOnMergingItsLibraryWidgets(boolean widgetDeletedToo) {
    owner.delete(board).expect(204);
    if (widgetDeletedToo) {
      owner.delete(widget + "?force=true").expect(204);
    }
    app.backend()
        .put(Starter.BACKEND + home.url(), release("Home", library("kpi", "'n':2")))
        .expect(201);

    assertThat(listed(home.merge(release("Home", library("kpi", "'n':3"))), "conflicts")).isEmpty();
    assertThat(home.widget("kpi").get("config")).isEqualTo(json("{'n':3}"));
    assertThat(home.widget("kpi").get("libraryKey").asText()).isEqualTo("kpi");
  }

  @Test
  void rollingBackAndForwardShowsNobodyWhatWasMadePrivate() {
    String link = "/v1/shared/" + owner.post(board + "/links", null).json().get("token").asText();
    home.remove(board, "kpi");
    writeSecret();

    home.merge(release("Home")).expect(200);
    assertThat(listed(home.merge(release("Home", KPI)), "conflicts"))
        .containsExactly("kpi libraryKey");

    assertThat(app.anonymous().get(link).expect(200).text())
        .contains("\"n\":1")
        .doesNotContain("Secret");
    app.user("viewer").get(widget).expect(404);
  }

  static Stream<Named<Consumer<StarterSharingTest>>> peoplesActs() {
    return Stream.of(
        Named.of("edited", StarterSharingTest::writeSecret),
        Named.of("taken off", test -> test.home.remove(test.board, "kpi")),
        Named.of("unshared", test -> test.revoke(test.widget, "dashboard:" + idIn(test.board))),
        Named.of(
            "unshared from a dashboard of their own",
            test -> {
              String own = test.dashboard(0);
              test.owner.put(own + "/widgets/" + idIn(test.widget), Map.of()).expect(200);
              test.revoke(test.widget, "dashboard:" + idIn(own));
            }),
        Named.of(
            "a grant revoked",
            test -> {
              test.grant(test.widget, "group:ops", "viewer");
              test.revoke(test.widget, "group:ops");
            }));
  }

  @ParameterizedTest
  @MethodSource("peoplesActs")
  void aSecondStarterGetsABoundWidgetThatLaterReleasesUpdate(Consumer<StarterSharingTest> act) {
    act.accept(this);

    Answer made = second.merge(release("Second", KPI)).expect(201);

    assertThat(made.json().get("conflicts"))
        .containsExactly(json("{'widgetKey':'kpi','field':'libraryKey'}"));
    assertThat(second.widget("kpi").has("libraryKey")).isFalse();
    assertThat(listed(second.merge(release("Second", KPI)), "conflicts")).isEmpty();
    second.merge(release("Second", library("kpi", "'n':2"))).expect(200);
    assertThat(second.widget("kpi").get("config")).isEqualTo(json("{'n':2}"));
  }

  static Stream<Named<Consumer<StarterSharingTest>>> laterActs() {
    return Stream.of(
        Named.of("deleted", test -> test.owner.delete(test.widget + "?force=true").expect(204)),
        Named.of(
            "put back",
            test ->
                test.owner
                    .post(test.board + "/widgets/" + idIn(test.widget) + "/restore", null)
                    .expect(200)));
  }

  @ParameterizedTest
  @MethodSource("laterActs")
  void aBoundWidgetStaysInItsPlaceWhateverBecomesOfTheLibraryWidget(
      Consumer<StarterSharingTest> act) {
    home.remove(board, "kpi");
    second.ship(release("Second", KPI));
    act.accept(this);

    Answer again = second.merge(release("Second", KPI));
    Answer next = second.merge(release("Second", library("kpi", "'n':2")));

    assertThat(listed(again, "changes")).isEmpty();
    assertThat(listed(again, "conflicts")).isEmpty();
    assertThat(listed(next, "conflicts")).isEmpty();
    assertThat(second.widget("kpi").has("libraryKey")).isFalse();
    assertThat(second.widget("kpi").get("config")).isEqualTo(json("{'n':2}"));
  }

  @Test
  void anUntouchedOneMovesBetweenStartersAndComesBack() {
    grant(widget, "group:ops", "viewer");
    home.merge(release("Home")).expect(200);
    second.ship(release("Second", KPI));

    assertThat(listed(home.merge(release("Home", KPI)), "conflicts")).isEmpty();
    assertThat(second.widget("kpi").get("libraryKey").asText()).isEqualTo("kpi");
    app.user("viewer").get(widget).expect(200);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aMembersWidgetBlocksNoReleaseAndStaysTheirs(int n) {
    Client member = app.user("member");
    String theirs =
        member
            .post("/v1/widgets", json("{'type':'note','libraryKey':'news','config':{'n':%d}}", n))
            .id();

    Answer merged = home.merge(release("Home", KPI, library("news", "'n':1")));
    home.merge(release("Home", KPI, library("news", "'n':3"))).expect(200);

    assertThat(listed(merged, "conflicts")).containsExactly("news libraryKey");
    assertThat(home.widget("news").get("config")).isEqualTo(json("{'n':3}"));
    assertThat(member.get("/v1/widgets/" + theirs).json().get("version").asInt()).isOne();
    owner.get("/v1/widgets/" + theirs).expect(404);
  }

  @Test
  void aDocumentOverTheTransactionsRealSizeIsRefusedByItsDryRunToo() {
    String[] old =
        IntStream.range(0, 45).mapToObj(i -> library("k" + i, "'n':1")).toArray(String[]::new);
    owner.put("/v1/documents/old", release("Old", old)).expect(201);
    String[] changed =
        IntStream.range(-2, 45).mapToObj(i -> library("k" + i, "'n':2")).toArray(String[]::new);

    for (String query : List.of("?dryRun=true", "")) {
      assertThat(
              code(
                  owner
                      .with("Idempotency-Key", "k")
                      .put("/v1/documents/new" + query, release("New", changed)),
                  400))
          .isEqualTo("limit_exceeded");
    }
  }

  private void writeSecret() {
    overwriting(owner).patch(widget, Map.of("title", "Secret")).expect(200);
  }
}
