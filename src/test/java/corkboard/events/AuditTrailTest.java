package corkboard.events;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.local.RepairCommand;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.OnBothEngines;
import corkboard.testing.Slow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnBothEngines
class AuditTrailTest extends BoardTest {
  private static final String TENANT = "/admin/tenants/default";

  private Client admin;
  private String cursor = "";

  @BeforeEach
  void signInAdmin() {
    admin = app.user("admin", "corkboard-admins");
  }

  @Test
  void aDashboardsLifeIsToldInOrderWithoutItsContent() {
    JsonNode body = json("{'title':'Secret','grants':[{'principal':'user:ed','role':'editor'}]}");
    String id = owner.post("/v1/dashboards", body).expect(201).id();
    String path = "/v1/dashboards/" + id;
    overwriting(app.user("ed")).patch(path, Map.of("title", "Secret too")).expect(200);
    String link = owner.post(path + "/links", null).expect(201).id();
    owner.delete(path + "/links/" + link).expect(204);
    revoke(path, "user:ed");
    owner.delete(path).expect(204);
    app.backend().post(TENANT + "/v1/trash/" + id + "/restore", null).expect(200);

    assertThat(news())
        .containsExactly(
            "owner dashboard.created " + id,
            "owner grant.set " + id + " user:ed editor",
            "ed dashboard.changed " + id,
            "owner link.created " + id + " " + link,
            "owner link.revoked " + id + " " + link,
            "owner grant.removed " + id + " user:ed",
            "owner dashboard.trashed " + id + " Secret too",
            "corkboard:backend dashboard.restored " + id);
    assertThat(admin.get("/v1/events").text()).containsOnlyOnce("Secret");
  }

  @Test
  void keysMovesDeletionsAndThePolicySayWhatChanged() {
    String folder = owner.post("/v1/folders", Map.of("title", "Plans")).expect(201).id();
    String board = dashboard(0);
    int before = admin.all("/v1/events").size();
    overwriting(owner).patch(board, Map.of("key", "home")).expect(200);
    overwriting(owner).patch(board, Map.of("folderId", folder)).expect(200);
    overwriting(owner).patch("/v1/folders/" + folder, Map.of("inherits", false)).expect(200);
    overwriting(owner).patch(board, json("{'folderId':null}")).expect(200);
    owner.delete("/v1/folders/" + folder).expect(204);
    admin.patch("/v1/policy", json("{'create':['group:ops']}")).expect(200);

    assertThat(admin.all("/v1/events").stream().skip(before))
        .<JsonNode>map(
            event -> ((ObjectNode) event).remove(List.of("id", "at", "actor", "resourceId")))
        .containsExactly(
            json("{'action':'dashboard.changed'}"),
            json("{'action':'dashboard.moved','from':null,'to':'%s'}", folder),
            json(
                "{'action':'folder.changed','before':{'inherits':true},'after':{'inherits':false}}"),
            json("{'action':'dashboard.moved','from':'%s','to':null}", folder),
            json("{'action':'folder.deleted','title':'Plans'}"),
            json(
                "{'action':'policy.changed','before':{'create':['everyone']},'after':{'create':['group:ops']}}"));
  }

  @Test
  void aLibraryWidgetsEventsIncludeItsGrantsToDashboards() {
    String board = dashboard(0);
    news();
    String widget = libraryWidget(owner, "Chart");
    overwriting(owner).patch(widget, Map.of("title", "Graph")).expect(200);
    place(owner, board, widget).expect(200);
    revoke(widget, "dashboard:" + idIn(board));
    owner.delete(widget + "?force=true").expect(204);

    String id = idIn(widget);
    assertThat(news())
        .containsExactly(
            "owner widget.created " + id,
            "owner widget.changed " + id,
            "owner dashboard.changed " + idIn(board),
            "owner grant.set " + id + " dashboard:" + idIn(board) + " viewer",
            "owner grant.removed " + id + " dashboard:" + idIn(board),
            "owner widget.deleted " + id + " Graph");
  }

  @Test
  void whatIsRefusedOrChangesNothingOrIsPrivateLeavesNoEvent() {
    String path = dashboard(1);
    grant(path, "user:ann", "viewer");
    news();
    grant(path, "user:ann", "viewer");
    overwriting(owner).patch(path, Map.of("title", "Board")).expect(200);
    overwriting(app.user("ann")).patch(path, Map.of("title", "Mine")).expect(403);
    owner.with("If-Match", "9").patch(path, Map.of("title", "Stale")).expect(412);
    owner.post("/v1/me/todos", Map.of("text", "Tidy")).expect(201);
    owner.put("/v1/me/stars/" + idIn(path), null).expect(204);

    assertThat(news()).isEmpty();
  }

  @Test
  void aRunOfDragsIsOneEventAndItsLaterDragsWriteNothingForIt() {
    String path = dashboard(1);
    String widget = widgetIds(path).get(0);
    news();
    List<Integer> written = new ArrayList<>();
    for (int x = 1; x <= 3; x++) {
      JsonNode move = json("{'%s':{'x':%d}}", widget, x);
      written.add(
          app.measure(() -> overwriting(owner).patch(path + "/layout", move).expect(200))
              .itemsWritten());
    }

    assertThat(written).containsExactly(5, 4, 4);
    assertThat(news()).containsExactly("owner dashboard.changed " + idIn(path));
  }

  @Test
  void anOffboardingTellsWhatItTookAwayAndEndsWithItsOwnEvent() {
    String path = dashboard(0);
    String link = owner.post(path + "/links", null).expect(201).id();
    news();
    app.backend().delete(TENANT + "/users/owner?transferTo=user:heir").expect(202);
    app.drain();

    assertThat(news())
        .containsExactly(
            "corkboard:backend grant.set " + idIn(path) + " user:heir owner",
            "corkboard:backend grant.removed " + idIn(path) + " user:owner",
            "corkboard:backend link.revoked " + idIn(path) + " " + link,
            "corkboard:backend user.offboarded owner user:owner");
  }

  @Test
  void aLinkThatEndsWithItsMakersGrantIsRevokedByWhoeverTookThat() {
    String path = dashboard(0);
    grant(path, "user:ann", "owner");
    String link = app.user("ann").post(path + "/links", null).expect(201).id();
    news();
    grant(path, "user:ann", "viewer");

    assertThat(news())
        .containsExactly(
            "owner grant.set " + idIn(path) + " user:ann viewer",
            "owner link.revoked " + idIn(path) + " " + link);
  }

  @Test
  void aGrantSaysWhoLastChangedItAndCanBeSentBack() {
    String path = dashboard(0);
    String url = grantPath(path, "user:ann");
    JsonNode first = owner.put(url, Map.of("role", "viewer")).expect(200).json();
    app.clock().advance(Duration.ofHours(1));

    assertThat(first.get("grantedBy").asText()).isEqualTo("owner");
    assertThat(admin.put(url, first).expect(200).json()).isEqualTo(first);
    JsonNode raised = admin.put(url, Map.of("role", "editor")).expect(200).json();
    assertThat(raised.get("grantedAt").asText()).isGreaterThan(first.get("grantedAt").asText());
    assertThat(texts(owner.all(path + "/grants"), "grantedBy")).containsExactly("admin", "owner");
  }

  @Test
  void onlyTheTenantsAdminsAndTheBackendReadItsEvents() {
    dashboard(0);

    owner.get("/v1/events").expect(403);
    assertThat(app.userIn("other", "admin", "corkboard-admins").all("/v1/events")).isEmpty();
    assertThat(app.backend().all(TENANT + "/v1/events")).hasSize(1);
  }

  @Test
  void filtersAndPagesCutInsideACommit() {
    ObjectNode body = withWidgets("Wide", 0);
    body.set("grants", grants(5, "viewer", 1));
    String wide = owner.post("/v1/dashboards", body).expect(201).id();
    app.clock().advance(Duration.ofDays(40));
    String since = app.clock().instant().toString();
    String later = idIn(dashboard(app.user("ann"), "Later", 0));

    assertThat(pageSizes(admin, "/v1/events?limit=2")).containsExactly(2, 2, 2, 1);
    assertThat(ids(admin.all("/v1/events?limit=2"))).isSorted().doesNotHaveDuplicates();
    assertThat(pageSizes(admin, "/v1/events?limit=5&action=grant.set")).containsExactly(5);
    assertThat(admin.all("/v1/events?resourceId=" + wide)).hasSize(6);
    assertThat(texts(admin.all("/v1/events?actor=ann"), "resourceId")).containsExactly(later);
    assertThat(texts(admin.all("/v1/events?since=" + since), "resourceId")).containsExactly(later);
    assertThat(admin.get("/v1/events?action=grant").expect(400).text()).contains("grant.set");
    assertThat(admin.get("/v1/events?since=today").expect(400).text()).contains("since must be");
    admin.get("/v1/events?cursor=abc").expect(400);
  }

  @Test
  void eventsLastAYearWhetherOrNotTtlHasRun() {
    dashboard(0);
    app.clock().advance(Duration.ofDays(364));
    String kept = idIn(dashboard(0));
    assertThat(admin.all("/v1/events")).hasSize(2);
    app.clock().advance(Duration.ofDays(2));

    assertThat(texts(admin.all("/v1/events"), "resourceId")).containsExactly(kept);
    app.expire();
    assertThat(texts(admin.all("/v1/events"), "resourceId")).containsExactly(kept);
    assertThat(app.scan()).filteredOn(item -> item.isKind("events")).hasSize(1);
  }

  @Test
  void aPageCostsTheSameHoweverLongTheLogIs() {
    String path = dashboard(0);
    IntStream.range(0, 120).forEach(i -> grant(path, "user:" + i, "viewer"));
    app.drain();

    assertThat(app.measure(() -> admin.get("/v1/events?limit=10").expect(200)))
        .satisfies(cost -> assertThat(cost.itemsRead()).isEqualTo(12))
        .satisfies(cost -> assertThat(cost.calls()).isEqualTo(3));
  }

  @Test
  @Slow
  void theEventsOfTheLargestDocumentFitOneItem() {
    ObjectNode document = Json.object().put("title", "Largest");
    document.set("grants", grants(200, "owner", 256));
    ArrayNode widgets = document.putArray("widgets");
    IntStream.range(0, 90)
        .forEach(i -> widgets.add(json("{'key':'w%d','libraryKey':'l%d','type':'note'}", i, i)));
    app.backend().put(TENANT + "/v1/documents/largest", document).expect(201);

    assertThat(app.scan())
        .filteredOn(item -> item.isKind("outbox"))
        .singleElement()
        .satisfies(item -> assertThat(item.number("count")).isEqualTo(91 * 201 + 90))
        .satisfies(item -> assertThat(item.size()).isLessThan(100 * 1024));
    Answer page = admin.get("/v1/events?action=widget.created&limit=200").expect(200);
    assertThat(page.items()).hasSize(90);
    assertThat(page.nextCursor()).as("it stops after 2,000 events").isNotNull();
  }

  @Test
  void erasureTakesThemAndAnImportBringsThemBackUnderTheSameCursor() {
    grant(dashboard(0), "user:ann", "viewer");
    app.clock().advance(Duration.ofDays(40));
    news();
    String unread = idIn(dashboard(0));
    List<JsonNode> records = app.backend().all(TENANT + "/export?limit=1");
    List<JsonNode> events = admin.all("/v1/events");
    dashboard(0);

    app.backend().delete(TENANT).expect(202);
    app.drain();
    assertThat(app.scan()).noneMatch(item -> item.key().pk().startsWith("e#"));

    for (int times = 0; times < 2; times++) {
      app.backend().post(TENANT + "/import", onePage(records)).expect(200);
    }
    assertThat(admin.all("/v1/events")).isEqualTo(events).hasSize(3);
    String next = idIn(dashboard(0));
    assertThat(news())
        .containsExactly("owner dashboard.created " + unread, "owner dashboard.created " + next);
  }

  @Test
  void anOffboardingThatOutlastsAnErasureLeavesNoEvent() {
    dashboard(0);
    app.drain();
    String offboarding =
        app.backend().delete(TENANT + "/users/owner?transferTo=user:heir").expect(202).id();
    app.feeder().skipToEnd();
    app.backend().delete(TENANT).expect(202);
    app.drain();
    assertThat(RepairCommand.run(app.client(), app.tableName(), app.clock())).isEmpty();

    assertThat(app.backend().get("/admin/jobs/" + offboarding).text()).contains("done");
    assertThat(app.scan()).noneMatch(item -> item.key().pk().startsWith("e#"));
  }

  /** The events since the last call, each as one line. */
  private List<String> news() {
    Answer page = admin.get("/v1/events?limit=200&cursor=" + cursor).expect(200);
    assertThat(page.nextCursor()).isNull();
    cursor = page.json().get("resumeCursor").asText();
    return page.items().stream()
        .map(event -> ((ObjectNode) event).remove(List.of("id", "at")))
        .map(event -> String.join(" ", event.valueStream().map(JsonNode::asText).toList()))
        .toList();
  }

  private static ArrayNode grants(int count, String role, int nameLength) {
    ArrayNode grants = Json.array();
    for (int i = 0; i < count; i++) {
      String name = (i + noise(nameLength, i)).substring(0, nameLength);
      grants.addObject().put("principal", "user:" + name).put("role", role);
    }
    return grants;
  }
}
