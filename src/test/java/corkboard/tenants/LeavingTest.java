package corkboard.tenants;

import static corkboard.testing.BoardTest.dashboard;
import static corkboard.testing.BoardTest.idIn;
import static corkboard.testing.BoardTest.ids;
import static corkboard.testing.BoardTest.json;
import static corkboard.testing.BoardTest.libraryWidget;
import static corkboard.testing.BoardTest.overwriting;
import static corkboard.testing.BoardTest.texts;
import static corkboard.testing.BoardTest.withWidgets;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.app.TestWiring;
import corkboard.hostile.HostileTest;
import corkboard.json.Json;
import corkboard.local.RepairCommand;
import corkboard.people.PersonKeys;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Write;
import corkboard.testing.Answer;
import corkboard.testing.Client;
import corkboard.testing.Cost;
import corkboard.testing.Slow;
import corkboard.values.Digests;
import corkboard.widgets.LibraryItems;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Offboarding and erasure, while tokens are still valid and GSI1 stands still. */
class LeavingTest extends HostileTest {
  private static final String OWNED = "'grants':[{'principal':'user:leaver','role':'owner'}]";

  /** A tenant in which the leaver owns a dashboard through a group, and so keeps access to it. */
  private record Scene(Admin admin, String board, String bound, String library) {
    Client leaver() {
      return admin.user("leaver", "team").with("Idempotency-Key", UUID.randomUUID().toString());
    }

    Client owner() {
      return admin.user("owner");
    }

    Client backend() {
      return admin.app().backend();
    }
  }

  /** Every way to store something by or for the leaver. */
  enum Create {
    DASHBOARD(s -> s.leaver().post("/v1/dashboards", withWidgets("New", 1))),
    STAGED_DASHBOARD(s -> s.leaver().post("/v1/dashboards", withWidgets("New", 60))),
    COPY(s -> s.leaver().post(s.board + "/copies", null)),
    GRAFANA(s -> s.leaver().post("/v1/imports/grafana", json("{'title':'t','panels':[]}"))),
    DOCUMENT(s -> s.leaver().put("/v1/documents/new", json("{'title':'t','widgets':[]}"))),
    LIBRARY_WIDGET(s -> s.leaver().post("/v1/widgets", json("{'type':'t'}"))),
    LIBRARY_WIDGET_IN_A_DOCUMENT(
        s ->
            s.leaver()
                .put(
                    "/v1/documents/board",
                    json("{'title':'t','widgets':[{'key':'a','libraryKey':'a','type':'t'}]}"))),
    BOUND_WIDGET(s -> s.leaver().post(s.board + "/widgets", json("{'type':'t'}"))),
    PROMOTE(s -> s.leaver().post(s.bound + "/promote", null)),
    LINK(s -> s.leaver().post(s.board + "/links", null)),
    STAR(s -> s.leaver().put("/v1/me/stars/" + idIn(s.board), null)),
    PROFILE(s -> s.leaver().put("/v1/me", json("{'displayName':'Me'}"))),
    POST(s -> s.leaver().post("/v1/me/posts", json("{'title':'t'}"))),
    TODO(s -> s.leaver().post("/v1/me/todos", json("{'text':'t'}"))),
    SETTING(s -> s.leaver().put("/v1/me/settings/new", json("{'value':1}"))),
    GRANT(s -> s.owner().put(s.board + "/grants/user:leaver", json("{'role':'viewer'}"))),
    WIDGET_GRANT(s -> s.owner().put(s.library + "/grants/user:leaver", json("{'role':'viewer'}"))),
    DASHBOARD_FOR_THEM(s -> s.owner().post("/v1/dashboards", json("{'title':'t',%s}", OWNED))),
    WIDGET_FOR_THEM(
        s -> s.backend().post(s.admin.path() + "/v1/widgets", json("{'type':'t',%s}", OWNED))),
    PROMOTE_FOR_THEM(s -> s.owner().post(s.bound + "/promote", json("{%s}", OWNED))),
    FOLDER(s -> s.leaver().post("/v1/folders", json("{'title':'t'}")));

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Scene, Answer> send;

    Create(Function<Scene, Answer> send) {
      this.send = send;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyCreateGets409WhileTheJobRunsAndNotAfter(boolean erasing) {
    Scene scene = scene("doomed");
    Scene neighbour = scene("doomed-2");
    String job = start(scene, erasing);
    List<Item> before = app.scan();

    for (Create create : Create.values()) {
      assertThat(create.send.apply(scene).expect(409).text())
          .contains(erasing ? "being erased" : "being offboarded");
    }

    assertThat(app.scan()).isEqualTo(before);
    Create.DASHBOARD.send.apply(neighbour).expect(201);
    scene.owner().post("/v1/dashboards", withWidgets("Theirs", 1)).expect(erasing ? 409 : 201);
    Admin.drag(scene.leaver(), scene.board, idIn(scene.bound), 1);
    finish(scene.admin, job);
    // A token from before the end is still refused, for a day.
    app.clock().advance(Duration.ofSeconds(1));
    Client old =
        app.withClaims(
            Map.of(
                "tenant",
                "doomed",
                "sub",
                "leaver",
                "iat",
                app.clock().instant().getEpochSecond() - 60));
    Client undated =
        app.withClaims(Map.of("tenant", "doomed", "sub", "leaver", "iat", NullNode.getInstance()));
    for (Client stale : List.of(old, undated)) {
      stale.post("/v1/dashboards", withWidgets("New", 0)).expect(409);
      stale.post("/v1/widgets", json("{'type':'t'}")).expect(409);
      stale.post("/v1/folders", json("{'title':'t'}")).expect(409);
      stale.put("/v1/me/settings/new", json("{'value':1}")).expect(409);
    }
    assertThat(ids(app.backend().all("/admin/tenants")).contains("doomed")).isEqualTo(!erasing);
    Client fresh = app.signedInAgain("doomed", "leaver");
    dashboard(fresh, "New", 0);
    fresh.post("/v1/me/todos", json("{'text':'t'}")).expect(201);
    old.post("/v1/me/todos", json("{'text':'t'}")).expect(409);
    app.clock().advance(Duration.ofHours(24));
    dashboard(old, "A day later", 0);
  }

  @Test
  void aCreateByTheBackendLiftsAnErasuresBlock() {
    Admin admin = new Admin(app, "doomed");
    admin.fill();
    app.clock().advance(Duration.ofSeconds(2));
    finish(admin, admin.erase());
    admin.user("owner").post("/v1/dashboards", withWidgets("New", 0)).expect(409);

    app.backend()
        .with("Corkboard-Act-As", "{\"sub\":\"ann\"}")
        .post(admin.path() + "/v1/dashboards", withWidgets("New", 0))
        .expect(201);

    dashboard(admin.user("owner"), "Allowed", 0);
  }

  @Test
  void offboardingTakesThePersonOutOfThePolicyAndEndsNoLink() {
    Admin admin = new Admin(app, "default");
    String link = Admin.link(owner, dashboard(owner, "Board", 0));
    overwriting(app.backend())
        .patch(
            admin.path() + "/v1/policy",
            json("{'link':['user:leaver'],'create':['user:leaver','group:team']}"))
        .expect(200);

    finish(admin, admin.offboard("leaver", "user:heir"));

    JsonNode policy = owner.get("/v1/policy").expect(200).json();
    assertThat(policy.get("link")).isEmpty();
    assertThat(policy.get("create")).isEqualTo(json("['group:team']"));
    app.anonymous().get(link).expect(200);

    String url = admin.path() + "/v1/policy";
    ObjectNode read = (ObjectNode) app.backend().get(url).json();
    app.backend().patch(url, read.put("maxLinkDays", 30)).expect(200);
    app.anonymous().get(link).expect(200);
    app.backend().patch(url, json("{'link':[]}")).expect(200);
    app.anonymous().get(link).expect(404);
  }

  /** The job starts, and gets as far as it can without ending, between two calls of the create. */
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_NONE,
      names = {"COPY|GRAFANA|DOCUMENT|PROFILE|SETTING", ".*_FOR_THEM"})
  @Slow
  void aCreateThatWasUnderWayLeavesNothingBehindTheJob(Create create) {
    product.index().freeze();
    for (boolean erasing : List.of(false, true)) {
      atEveryCall(
          call -> {
            Scene scene = scene("doomed-" + erasing + call);
            Admin admin = scene.admin;
            if (create == Create.POST) {
              // A person's first item takes another path.
              app.table()
                  .deleteAll(
                      List.of(
                          new TenantKeys(admin.tenant()).person("leaver"),
                          new PersonKeys(admin.tenant(), "leaver").usage()));
            }
            List<String> jobs = new ArrayList<>();
            boolean met =
                meetsAt(
                    call,
                    () -> {
                      // One job does all its work, while a second keeps the tenant closed.
                      jobs.add(start(scene, erasing));
                      jobs.add(start(scene, erasing));
                      runAlone(jobs.get(0));
                    },
                    () -> assertThat(create.send.apply(scene).status()).isLessThan(500));
            if (met) {
              assertThat(admin.state(jobs.get(0))).isEqualTo("done");
              if (erasing) {
                // A folder's rows go when the stream brings its removal.
                assertThat(app.stored())
                    .filteredOn(
                        item -> create != Create.FOLDER || !item.key().pk().startsWith(Keys.ROWS))
                    .extracting(Item::key)
                    .containsExactly(new TenantKeys(admin.tenant()).state());
              } else if (create != Create.BOUND_WIDGET) {
                assertNothingOfTheLeaver(scene);
              }
            }
            jobs.add(admin.erase());
            jobs.forEach(this::runAlone);
            return met;
          });
    }
  }

  @Test
  @Slow
  void erasureNeedsNothingOfTheIndex() {
    product.index().freeze();
    Admin admin = new Admin(app, "doomed");
    Admin.Filled filled = admin.fill();
    Client user = admin.user("owner");
    admin.user("fan", "team").put("/v1/me/stars/" + idIn(filled.dashboard()), null).expect(204);
    app.backend()
        .with("Idempotency-Key", "k")
        .post(admin.path() + "/v1/widgets", json("{'type':'t',%s}", OWNED))
        .expect(201);
    // Requests that die at every call leave staged parts, and changes that are still pending.
    atEveryCall(
        call -> {
          ObjectNode document = Json.object().put("title", "Staged");
          ArrayNode widgets = document.putArray("widgets");
          for (int i = 0; i < 30; i++) {
            widgets.add(json("{'key':'k%d','libraryKey':'k%d-%d','type':'t'}", i, call, i));
          }
          return diesAt(call, () -> user.put("/v1/documents/d" + call, document).expect(201));
        });
    Admin.large(user, 4);
    List<Answer> upToAFirstPart = pagesUpToTheFirstPartOfADashboard(admin);

    finish(admin, admin.erase());
    assertOnlyJobsAreLeft();

    admin.sendAll(upToAFirstPart);
    finish(admin, admin.erase());
    assertOnlyJobsAreLeft();
  }

  /** The first id is what the second becomes in a key, and a step takes 100 people. */
  @Test
  void anErasureDoesNotTakeOnePersonForAnother() {
    Admin admin = new Admin(app, "doomed");
    List<String> people = new ArrayList<>(List.of("a%23b", "a#b"));
    IntStream.range(0, 99).forEach(i -> people.add("z" + i));
    people.forEach(id -> admin.user(id).put("/v1/me", json("{'bio':'Mine'}")).expect(200));

    runAlone(admin.erase());

    assertOnlyJobsAreLeft();
  }

  @Test
  void offboardingNeedsNothingOfTheIndex() {
    product.index().freeze();
    Scene scene = scene("default");
    for (Create create : Create.values()) {
      if (create != Create.LIBRARY_WIDGET_IN_A_DOCUMENT && create != Create.PROMOTE_FOR_THEM) {
        assertThat(create.send.apply(scene).status()).isLessThan(300);
      }
    }
    String theirs = dashboard(scene.leaver(), "Theirs", 0);

    finish(scene.admin, start(scene, false));

    assertNothingOfTheLeaver(scene);
    assertThat(scene.admin.user("heir").get(theirs).json().get("role").asText()).isEqualTo("owner");
  }

  @Test
  void offboardingReadsWhatThePersonHoldsAndNothingElseOfTheTenant() {
    Admin admin = new Admin(app, "default");
    IntStream.range(0, 40).forEach(i -> dashboard(owner, "Other", 0));
    ObjectNode crowded = withWidgets("Crowded", 0);
    IntStream.range(0, 30)
        .forEach(
            i ->
                crowded
                    .withArrayProperty("grants")
                    .add(json("{'principal':'user:%s','role':'owner'}", i == 0 ? "leaver" : i)));
    List<String> held =
        List.of(
            "/v1/dashboards/" + owner.post("/v1/dashboards", crowded).expect(201).id(),
            dashboard(admin.user("leaver"), "Theirs", 0));
    product.stream().drain();
    String job = admin.offboard("leaver", "user:heir");

    Cost cost = app.measure(() -> runAlone(job));

    assertThat(cost.itemsRead()).isLessThan(80);
    held.forEach(
        path ->
            assertThat(texts(admin.user("heir").all(path + "/grants"), "principal"))
                .contains("user:heir")
                .doesNotContain("user:leaver"));
    assertThat(app.scan().toString()).doesNotContain("held#" + Digests.of("user:leaver"));
  }

  @Test
  void aPendingChangeThatMakesTheLeaversLibraryWidgetsIsFound() {
    Admin admin = new Admin(app, "default");
    atEveryCall(
        call -> {
          String path = "/v1/documents/d" + call;
          owner
              .put(
                  path, json("{'title':'t','grants':[{'principal':'group:team','role':'editor'}]}"))
              .expect(201);
          ObjectNode document = Json.object().put("title", "Staged");
          IntStream.range(0, 20)
              .forEach(
                  i ->
                      document
                          .withArrayProperty("widgets")
                          .add(json("{'key':'k%d','libraryKey':'k%d-%d','type':'t'}", i, call, i)));
          boolean died =
              diesAt(
                  call, () -> admin.user("leaver" + call, "team").put(path, document).expect(200));

          runAlone(admin.offboard("leaver" + call, "user:heir"));

          owner.get(path).expect(200);
          assertThat(app.scan())
              .filteredOn(item -> item.isKind(LibraryItems.KIND))
              .noneMatch(item -> item.toString().contains("user:leaver"));
          return died;
        });
  }

  @Test
  void anHeirWhoLeavesTooPassesEverythingOn() {
    Admin admin = new Admin(app, "default");
    String path = dashboard(admin.user("first"), "Board", 0);
    String first = admin.offboard("first", "user:second");
    String second = admin.offboard("second", "user:third");
    app.backend().delete(admin.path() + "/users/third?transferTo=user:first").expect(409);

    runAlone(second);

    assertThat(List.of(admin.state(first), admin.state(second))).containsOnly("done");
    assertThat(texts(admin.user("third").all(path + "/grants"), "principal"))
        .containsExactly("user:third");
    assertThat(app.table().get(new TenantKeys("default").state()).orElseThrow().has("jobs"))
        .isFalse();
  }

  @Test
  void anOffboardingAndAnErasureAtOnceBothEnd() {
    Admin admin = new Admin(app, "doomed");
    admin.fill();
    dashboard(admin.user("owner"), "Takes two steps", 800);
    product.stream().drain();

    String erasure = admin.erase();
    finish(admin, admin.offboard("owner", "user:heir"));

    assertThat(admin.state(erasure)).isEqualTo("done");
    assertOnlyJobsAreLeft();
  }

  @Test
  void aJobThatFailsOpensItsTenant() {
    Admin admin = new Admin(app, "default");
    Item head = app.table().get(Keys.dashboard(idIn(dashboard(owner, "Damaged", 0)))).orElseThrow();
    product.stream().drain();
    app.table().writeAll(List.of(Write.put(head.toBuilder().text("title", null).build())));

    List<String> jobs = List.of(admin.erase(), admin.offboard("owner", "user:heir"));
    product.stream().drain();

    assertThat(jobs).extracting(admin::state).containsOnly("failed");
    dashboard(owner, "New", 0);
  }

  @Test
  void aRepairEndsJobsWhoseRecordsWereLostAndForgetsOneThatIsGone() {
    Admin doomed = new Admin(app, "doomed");
    doomed.fill();
    String job = doomed.erase();
    String torn = new Admin(app, "default").offboard("owner", "user:heir");
    app.table().writeAll(List.of(Write.delete(Keys.job(idIn(torn)))));
    Client colleague = app.user("colleague");
    colleague.delete(libraryWidget(colleague, "Never purged")).expect(204);

    assertThat(RepairCommand.run(app.client(), app.tableName(), app.clock())).isEmpty();

    assertThat(doomed.state(job)).isEqualTo("done");
    // The other tenant's events have reached its log.
    assertThat(app.scan()).noneMatch(item -> item.isKind("outbox"));
    assertThat(app.stored())
        .extracting(item -> item.key().pk())
        .allMatch(partition -> partition.matches("[et]#default.*"));
    dashboard(owner, "No longer leaving", 0);
  }

  @Test
  void theLargestCommitHasRoomForTheTenantAndTheRegister() {
    ObjectNode document = Json.object().put("title", "Full");
    ArrayNode widgets = document.putArray("widgets");
    for (int i = 0; i < 88; i++) {
      widgets.add(json("{'key':'k%d','libraryKey':'k%d','type':'t'}", i, i));
    }
    for (String key : List.of("placed", "edited")) {
      owner.post("/v1/widgets", Map.of("type", "t", "libraryKey", key)).expect(201);
    }
    widgets.add(json("{'key':'placed','libraryKey':'placed'}"));
    widgets.add(json("{'key':'edited','libraryKey':'edited','type':'t','title':'New'}"));

    String id =
        owner.with("Idempotency-Key", "k").put("/v1/documents/full", document).expect(201).id();

    assertThat(owner.all("/v1/dashboards/" + id + "/widgets")).hasSize(90);
  }

  @Test
  void anExportLeavesNoCopyBehindAnErasure() {
    atEveryCall(
        call -> {
          Admin admin = new Admin(app, "doomed" + call);
          Admin.large(admin.user("owner"), 4);
          boolean met = meetsAt(call, () -> finish(admin, admin.erase()), () -> admin.page(1, ""));
          if (met) {
            assertOnlyJobsAreLeft();
          }
          return met;
        });
  }

  private Scene scene(String tenant) {
    Admin admin = new Admin(app, tenant);
    Client leaver = admin.user("leaver");
    leaver
        .delete(
            "/v1/me/todos/"
                + leaver.post("/v1/me/todos", json("{'text':'Registers them'}")).expect(201).id())
        .expect(204);
    Client user = admin.user("owner");
    String board =
        "/v1/dashboards/"
            + user.put(
                    "/v1/documents/board",
                    json(
                        "{'title':'t','widgets':[{'key':'b','type':'t'}],'grants':[{'principal':'group:team','role':'owner'}]}"))
                .expect(201)
                .id();
    String bound = "/v1/widgets/" + ids(user.all(board + "/widgets")).get(0);
    return new Scene(admin, board, bound, libraryWidget(user, "Shared"));
  }

  private static String start(Scene scene, boolean erasing) {
    return erasing ? scene.admin.erase() : scene.admin.offboard("leaver", "user:heir");
  }

  private void finish(Admin admin, String job) {
    product.stream().drain();
    assertThat(admin.state(job)).isEqualTo("done");
  }

  /** Takes one job's steps, and delivers no stream record. */
  private void runAlone(String job) {
    JobRunner runner = runner();
    for (int steps = 0; runner.step(idIn(job)); steps++) {
      assertThat(steps).isLessThan(100);
    }
  }

  private JobRunner runner() {
    return TestWiring.of(app).jobRunner();
  }

  private static List<Answer> pagesUpToTheFirstPartOfADashboard(Admin admin) {
    List<Answer> pages = new ArrayList<>(List.of(admin.page(200, "")));
    while (pages.get(pages.size() - 1).items().stream()
        .noneMatch(record -> record.get("parts").asInt() > 1)) {
      pages.add(admin.page(200, requireNonNull(pages.get(pages.size() - 1).nextCursor())));
    }
    assertThat(pages.get(pages.size() - 1).nextCursor()).isNotNull();
    return pages;
  }

  private void assertOnlyJobsAreLeft() {
    assertThat(app.stored()).isEmpty();
    assertThat(app.scan().toString()).doesNotContain("doomed", "RUNNING", "FAILED");
  }

  /** Their id stays only in createdBy and history. Visibility rows follow from the stream. */
  private void assertNothingOfTheLeaver(Scene scene) {
    assertThat(app.scan())
        .filteredOn(item -> !item.key().pk().startsWith(Keys.ROWS))
        .allSatisfy(item -> assertThat(item.toString()).doesNotContain("user:leaver", "#leaver"));
    assertThat(scene.owner().all(scene.board + "/links")).isEmpty();
  }
}
