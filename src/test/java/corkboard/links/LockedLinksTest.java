package corkboard.links;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Cost;
import corkboard.testing.TestApp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Labels, locks and the backend's check. */
class LockedLinksTest extends BoardTest {
  private static final String VARIABLES =
      "[{'name':'customer','kind':'choice','default':['globex'],'options':['acme','globex'],'multiple':true},{'name':'search','kind':'text'},{'name':'zone','kind':'text','default':'UTC','constant':true}]";
  private static final String ACME = "{'label':'For Acme','locked':{'customer':['acme']}}";

  private String board;

  @BeforeEach
  void makeBoard() {
    board =
        "/v1/dashboards/"
            + owner
                .post(
                    "/v1/dashboards",
                    json("{'title':'A','variables':%s,'widgets':[{'type':'note'}]}", VARIABLES))
                .expect(201)
                .id();
  }

  @Test
  void eachVisitorSeesTheirOwnLockAndNoOtherCustomer() {
    String acme = token(board, ACME);
    String globex = token(board, "{'locked':{'customer':['globex']}}");

    for (int cached = 0; cached < 2; cached++) {
      assertThat(visit(globex).json().get("locked")).isEqualTo(json("{'customer':['globex']}"));
      assertThat(visit(acme).text()).contains("acme").doesNotContain("globex", "For Acme");
    }
    assertThat(visit(acme).json().get("open")).isEqualTo(json("['search']"));
    app.anonymous()
        .with("If-None-Match", visit(acme).header("ETag"))
        .get("/v1/shared/" + globex)
        .expect(200);
    assertThat(owner.all(board + "/links").get(0).get("label").asText()).isEqualTo("For Acme");
  }

  @Test
  void noEditOfTheVariablesWidensALink() {
    String token = token(board, ACME);
    overwriting(owner)
        .patch(
            board,
            json(
                "{'variables':[{'name':'client','kind':'choice','options':['acme','globex']},{'name':'search','kind':'text','constant':true}]}"))
        .expect(200);

    for (Answer answer : List.of(visit(token), check("/admin", token).expect(200))) {
      assertThat(answer.json().get("locked")).isEqualTo(json("{'customer':['acme']}"));
      assertThat(answer.json().get("open")).isEmpty();
      assertThat(answer.text()).doesNotContain("globex");
    }
  }

  @Test
  void anImportedConfigDoesNotShowAVariableUnderItsFormerName() {
    JsonNode file =
        json(
            "{'title':'G','panels':[],'templating':{'list':[{'type':'custom','name':'customer','query':'acme,globex'}]}}");
    String imported = "/v1/dashboards/" + owner.post("/v1/imports/grafana", file).expect(201).id();
    overwriting(owner)
        .patch(
            imported,
            json("{'variables':[{'name':'client','kind':'choice','options':['acme','globex']}]}"))
        .expect(200);

    assertThat(visit(token(imported, "{'locked':{'client':'acme'}}")).text())
        .doesNotContain("globex");
  }

  @Test
  void anImportedConfigDoesNotShowWhatALockHides() {
    String file =
        "{'title':'G','panels':[],'templating':{'list':[{'type':'custom','name':'%s','query':'acme,globex'}]}}";
    String imported =
        "/v1/dashboards/"
            + owner.post("/v1/imports/grafana?key=g", json(file, "customer")).expect(201).id();
    String locked = token(imported, "{'locked':{'customer':'acme'}}");

    assertThat(visit(locked).text()).doesNotContain("globex");
    String unlocked = token(imported, "{}");
    assertThat(visit(unlocked).json().get("config").toString()).contains("globex");
    owner.post("/v1/imports/grafana?key=g", json(file, "client")).expect(200);
    assertThat(visit(locked).text()).contains("client").doesNotContain("globex");
    assertThat(visit(unlocked).text()).contains("client").doesNotContain("globex");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'nobody':'a'",
        "'customer':[]",
        "'customer':null",
        "'customer':['initech']",
        "'customer':'acme'",
        "'search':['a']",
        "'zone':'CET'"
      })
  void anUnfitLockIsRefusedByName(String lock) {
    assertThat(owner.post(board + "/links", json("{'locked':{%s}}", lock)).expect(400).text())
        .contains(lock.split("'", -1)[1]);
  }

  @Test
  void theCheckAnswersExactlyWhileTheLinkOpens() {
    JsonNode link = owner.post(board + "/links", json(ACME)).expect(201).json();
    String token = link.get("token").asText();

    Cost cost =
        app.measure(
            () ->
                assertThat(
                        ((ObjectNode) check("/admin", token).expect(200).json())
                            .<ObjectNode>without("variables"))
                    .isEqualTo(
                        json(
                            "{'tenant':'default','linkId':%s,'dashboardId':'%s','createdBy':'owner','expiresAt':null,'locked':{'customer':['acme']},'open':['search']}",
                            link.get("id"), idIn(board))));
    assertThat(cost.operations()).containsExactly("GetItem", "Query", "BatchGetItem");
    assertThat(cost.itemsRead()).isEqualTo(7);
    check("/admin/tenants/default", token).expect(200);
    check("/admin/tenants/other", token).expect(404);
    check("/admin", "unknown").expect(404);
    owner.post("/admin/links/check", Map.of("token", token)).expect(403);
    for (String pause : List.of("{'suspended':true}", "{'allowLinks':false}")) {
      policy(pause).expect(200);
      check("/admin", token).expect(404);
      policy("{'suspended':null,'allowLinks':null}").expect(200);
    }
    owner.delete(board).expect(204);
    check("/admin", token).expect(404);
    owner.post("/v1/trash/" + idIn(board) + "/restore", null).expect(200);
    check("/admin", token).expect(200);
    owner.delete(board + "/links/" + link.get("id").asText()).expect(204);
    check("/admin", token).expect(404);
  }

  @Test
  void thePolicyLimitsANewLinksLife() {
    app.user("admin", "corkboard-admins")
        .patch("/v1/policy", json("{'maxLinkDays':7}"))
        .expect(200);
    Instant limit = app.clock().instant().plus(Duration.ofDays(7));

    assertThat(
            owner
                .post(board + "/links", Map.of("expiresAt", limit.plusSeconds(600).toString()))
                .expect(400)
                .text())
        .contains("maxLinkDays");
    String token = token(board, "{}");
    assertThat(Instant.parse(visit(token).json().get("expiresAt").asText()))
        .isBetween(limit.minusSeconds(1), limit.plusSeconds(600));
    app.clock().advance(Duration.ofDays(8));
    check("/admin", token).expect(404);
    policy("{'maxLinkDays':0}").expect(400);
  }

  @Test
  void locksSurviveAnExport() {
    String token = token(board, ACME);

    try (TestApp other = TestApp.start()) {
      other
          .backend()
          .post(
              "/admin/tenants/default/import",
              onePage(app.backend().all("/admin/tenants/default/export")))
          .expect(200);
      assertThat(other.anonymous().get("/v1/shared/" + token).expect(200).json())
          .isEqualTo(visit(token).json());
      assertThat(other.user("owner").all(board + "/links")).isEqualTo(owner.all(board + "/links"));
    }
  }

  private String token(String dashboard, String body) {
    return owner.post(dashboard + "/links", json(body)).expect(201).json().get("token").asText();
  }

  private Answer visit(String token) {
    return app.anonymous().get("/v1/shared/" + token).expect(200);
  }

  private Answer check(String prefix, String token) {
    return app.backend().post(prefix + "/links/check", Map.of("token", token));
  }

  private Answer policy(String patch) {
    return app.backend().patch("/admin/tenants/default/v1/policy", json(patch));
  }
}
