package corkboard.crashes;

import static corkboard.testing.BoardTest.dashboard;
import static corkboard.testing.BoardTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.hostile.Fault;
import corkboard.hostile.HostileApp;
import corkboard.hostile.HostileTest;
import corkboard.hostile.Interruption;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.Slow;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The writes and reads that the model leaves out: Grafana files, and a tenant's import. */
class ImportsTest extends HostileTest {
  private static final String ADMIN = "/admin/tenants/default";

  @Test
  void aGrafanaImportIsWholeOrAbsentAndARetryMakesOne() {
    JsonNode file = grafana("Board", 52);
    atEveryCall(
        call -> {
          Client importer = app.user("importer" + call).with("Idempotency-Key", "k");

          boolean died = diesAt(call, () -> importer.post("/v1/imports/grafana", file).expect(201));

          product.stream().drain();
          importer
              .all("/v1/dashboards")
              .forEach(
                  made ->
                      assertThat(export(importer, made.get("id").asText()).json()).isEqualTo(file));
          String id = importer.post("/v1/imports/grafana", file).expect(201).id();
          product.stream().drain();
          assertThat(BoardTest.ids(importer.all("/v1/dashboards"))).containsExactly(id);
          assertThat(export(importer, id).json()).isEqualTo(file);
          return died;
        });
  }

  @Test
  void aGrafanaExportHoldsNothingSavedAfterTheGrantWasRemoved() {
    product.dynamo().inject(Map.of(Fault.SHORT_PAGE, 1.0));
    atEveryCall(
        call -> {
          String url = "/v1/imports/grafana?key=k" + call;
          String id = owner.post(url, grafana("Open", 3)).expect(201).id();
          String grant = "/v1/dashboards/" + id + "/grants/user:reader";
          owner.put(grant, json("{'role':'viewer'}")).expect(200);
          return meetsAt(
              call,
              () -> {
                owner.delete(grant).expect(204);
                owner.post(url, grafana("Secret", 3)).expect(200);
              },
              () -> {
                Answer answer = export(app.user("reader"), id);
                assertThat(answer.status()).isIn(200, 404);
                assertThat(answer.text()).doesNotContain("Secret");
              });
        });
  }

  @Test
  @Slow
  void aTenantsImportLeavesEachDashboardWholeOrAbsentAndCanBeSentAgain() {
    String path = dashboard(owner, "Board", 2);
    BoardTest.place(owner, path, BoardTest.libraryWidget(owner, "Shared")).expect(200);
    owner.post(path + "/links", null).expect(201);
    owner.post("/v1/me/todos", json("{'text':'Move house'}")).expect(201);
    product.stream().drain();
    Answer page = app.backend().get(ADMIN + "/export?limit=200").expect(200);
    assertThat(page.nextCursor()).isNull();
    JsonNode opened = owner.get(path + "?include=widgets").json();

    atEveryCall(
        call -> {
          try (HostileApp target = HostileApp.start(1)) {
            Client backend = target.app().backend();
            Client there = target.app().user("owner");

            boolean died =
                target
                    .dynamo()
                    .interrupt(
                        new Interruption.Death(call),
                        () -> backend.post(ADMIN + "/import", page.bytes()).expect(200));

            Answer meanwhile = there.get(path + "?include=widgets");
            if (meanwhile.status() != 404) {
              assertThat(meanwhile.json()).isEqualTo(opened);
            }
            backend.post(ADMIN + "/import", page.bytes()).expect(200);
            target.stream().drain();
            for (String list :
                List.of("/v1/widgets", "/v1/me/todos", path + "/links", path + "/revisions")) {
              assertThat(there.all(list)).as(list).isEqualTo(owner.all(list));
            }
            return died;
          }
        });
  }

  private static Answer export(Client client, String id) {
    return client.get("/v1/dashboards/" + id + "/exports/grafana");
  }

  private static JsonNode grafana(String title, int panels) {
    return json(
        "{'title':'%s','panels':[%s]}",
        title,
        IntStream.range(0, panels)
            .mapToObj(
                i ->
                    "{'id':%d,'type':'stat','title':'%s','gridPos':{'x':0,'y':%d,'w':6,'h':1}}"
                        .formatted(i + 1, title, i))
            .collect(Collectors.joining(",")));
  }
}
