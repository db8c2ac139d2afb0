package corkboard.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.local.Route;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.Cost;
import corkboard.testing.TestApp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** ETags, create-only writes, saves that change nothing, and unknown query parameters. */
class PreconditionsTest extends BoardTest {
  /** A write that can be sent again and again, each time with new content. */
  private record Save(String method, String url, IntFunction<Object> body) {
    Answer send(Client client, int content) {
      return client.send(method, url, body.apply(content));
    }
  }

  private List<Save> saves() {
    String path = dashboard(2);
    List<String> ids = widgetIds(path);
    IntFunction<Object> titled = n -> json("{'title':'t%d'}", n);
    IntFunction<Object> placed = n -> json("{'layout':{'x':%d,'y':0}}", n);
    String todo = owner.post("/v1/me/todos", json("{'text':'t'}")).id();
    return List.of(
        new Save("PATCH", path, titled),
        new Save("PATCH", path + "/layout", n -> json("{'%s':{'x':%d,'y':0}}", ids.get(0), n)),
        new Save("PUT", path + "/widgets/" + ids.get(1), placed),
        new Save("PATCH", "/v1/widgets/" + ids.get(0), titled),
        new Save("PATCH", libraryWidget(owner, "Shared"), titled),
        new Save(
            "PUT",
            "/v1/documents/doc",
            n -> json("{'title':'t','widgets':[{'key':'a','type':'t%d'}]}", n)),
        new Save("PUT", "/v1/me", n -> json("{'displayName':'t%d'}", n)),
        new Save("PUT", "/v1/me/settings/theme", n -> json("{'value':%d}", n)),
        new Save("PATCH", "/v1/me/todos/" + todo, n -> json("{'text':'t%d'}", n)));
  }

  @Test
  void aWriteAnswersTheEtagThatItTakesNext() {
    for (Save save : saves()) {
      Client client = overwriting(owner);
      for (int content = 1; content <= 3; content++) {
        Answer answer = save.send(client, content);
        assertThat(answer.status()).as("%s", answer).isIn(200, 201);
        if (content > 1) {
          save.send(client, 9).expect(412);
        }
        client = holding(answer);
      }
    }
  }

  @Test
  void noEtagFitsALaterVersionOfAnything() {
    List<Save> saves = saves();
    List<Client> holders = new ArrayList<>();
    for (int content = 1; content <= 4; content++) {
      for (Save save : saves) {
        Answer answer = save.send(overwriting(owner), content);
        holders.forEach(holder -> save.send(holder, 9).expect(412));
        holders.add(holding(answer));
      }
    }
  }

  @Test
  void anOpensEtagMovesWidgetsUntilAColleagueHas() {
    String path = dashboard(2);
    String id = widgetIds(path).get(0);
    // The version is now 2, which is what the colleague's move makes layoutVersion.
    overwriting(owner).patch(path, json("{'title':'Renamed'}")).expect(200);
    Answer firstPage = owner.get(path + "?include=widgets&limit=1");
    Client opened = holding(firstPage);
    Client withoutWidgets = holding(owner.get(path));

    opened.patch(path + "/layout", json("{'%s':{'x':1}}", id)).expect(200);

    String next = firstPage.json().at("/widgets/nextCursor").asText();
    Client laterPage = holding(owner.get(path + "?include=widgets&cursor=" + next));
    for (Client stale : List.of(opened, withoutWidgets, laterPage)) {
      Answer refused = stale.patch(path + "/layout", json("{'%s':{'x':2}}", id)).expect(412);
      assertThat(refused.json().get("layoutVersion").asInt()).isEqualTo(2);
    }
    opened.patch(path, json("{'title':'Its own fields are as it read them'}")).expect(200);
  }

  @Test
  void takingAWidgetOffHeedsItsEtag() {
    String path = dashboard(0);
    Answer added = owner.post(path + "/widgets", json("{'type':'note'}")).expect(201);
    Answer edited =
        holding(added).patch("/v1/widgets/" + added.id(), json("{'title':'New'}")).expect(200);

    holding(added).delete(path + "/widgets/" + added.id()).expect(412);
    holding(edited).delete(path + "/widgets/" + added.id()).expect(204);
  }

  @Test
  void aStaleMoveDoesNotBringBackAWidgetThatWasTakenOff() {
    String path = dashboard(0);
    String placing = path + "/widgets/" + idIn(libraryWidget(owner, "Shared"));
    JsonNode at = json("{'layout':{'x':1,'y':0}}");
    Answer placed = owner.with("If-None-Match", "*").put(placing, at).expect(200);
    Answer opened = owner.get(path + "?include=widgets");
    owner.delete(placing).expect(204);

    holding(placed).put(placing, at).expect(412);
    holding(opened).put(placing, at).expect(412);
    assertThat(widgetIds(path)).isEmpty();
    holding(owner.get(path + "?include=widgets")).put(placing, at).expect(200);
  }

  @Test
  void theFirstCatalogCanBePutAsCreateOnly() {
    Client creating = app.backend().with("If-None-Match", "*");
    JsonNode catalog = json("{'types':{'note':{'title':'Note'}}}");

    creating.put("/admin/catalog", catalog).expect(200);
    creating.put("/admin/catalog", catalog).expect(412);
  }

  @Test
  void whatAListGaveCanBeSentBack() {
    String path = dashboard(0);
    JsonNode listed = owner.all("/v1/dashboards").get(0);
    overwriting(owner).patch(path, listed).expect(200);

    JsonNode grant = owner.all(path + "/grants?inherited=true").get(0);
    owner.put(path + "/grants/user:owner", grant).expect(200);
  }

  @Test
  void aDocumentsEtagDoesNotFitTheNextDashboardWithItsKey() {
    Answer first = owner.put("/v1/documents/home", json("{'title':'First'}")).expect(201);
    owner.delete("/v1/dashboards/" + first.id()).expect(204);
    holding(first).put("/v1/documents/home", json("{'title':'Stale'}")).expect(412);
    owner.put("/v1/documents/home", json("{'title':'Second'}")).expect(201);

    holding(first).put("/v1/documents/home", json("{'title':'Stale'}")).expect(412);
  }

  @Test
  void aSaveThatChangesNothingWritesNothingButStillChecksIfMatch() {
    for (Save save : saves()) {
      Client stale = holding(save.send(overwriting(owner), 1));
      Answer current = save.send(stale, 2).expect(200);

      Cost cost =
          app.measure(
              () -> {
                Answer again = save.send(holding(current), 2).expect(200);
                assertThat(again.json()).isEqualTo(current.json());
                assertThat(again.header("ETag")).isEqualTo(current.header("ETag"));
              });

      assertThat(cost.itemsWritten()).as(save.url()).isZero();
      save.send(stale, 2).expect(412);
    }
  }

  @Test
  void anotherOrderOfKeysIsNoChangeButAnotherDigitIs() {
    String path = dashboard(0);
    Function<String, Integer> versionAfter =
        config ->
            overwriting(owner)
                .patch(path, "{\"config\":" + config.replace('\'', '"') + "}")
                .json()
                .get("version")
                .asInt();

    assertThat(
            Stream.of("{'a':1.0,'b':2}", "{'b':2,'a':1.0}", "{'a':1.00,'b':2}").map(versionAfter))
        .containsExactly(2, 2, 3);
  }

  @Test
  void restoringWhatIsThereAlreadyMakesNoRevision() {
    String path = dashboard(1);
    overwriting(owner).patch(path, json("{'title':'Renamed'}")).expect(200);
    Answer restored = owner.post(path + "/revisions/1/restore", null).expect(200);

    Answer again = holding(restored).post(path + "/revisions/1/restore", null).expect(200);

    assertThat(again.json().get("revision").asInt()).isEqualTo(3);
  }

  @Test
  void ifNoneMatchStarCreatesAndNeverReplaces() {
    String path = dashboard(0);
    Client creator = owner.with("If-None-Match", "*");
    for (Save save :
        List.of(
            new Save("PUT", "/v1/documents/doc", n -> json("{'title':'t%d'}", n)),
            new Save(
                "POST", "/v1/imports/grafana?key=ops", n -> json("{'title':'t%d','panels':[]}", n)),
            new Save("PUT", "/v1/me", n -> json("{'displayName':'t%d'}", n)),
            new Save("PUT", "/v1/me/settings/theme", n -> json("{'value':%d}", n)),
            new Save(
                "PUT", path + "/grants/everyone", n -> json("{'role':'viewer','label':'%d'}", n)),
            new Save(
                "PUT",
                path + "/widgets/" + idIn(libraryWidget(owner, "Shared")),
                n -> json("{'layout':{'x':%d}}", n)))) {
      save.send(owner.with("If-None-Match", "\"1\""), 1).expect(400);
      assertThat(save.send(creator, 1).status()).isIn(200, 201);

      assertThat(app.measure(() -> save.send(creator, 2).expect(412)).itemsWritten()).isZero();
    }
  }

  @Test
  void everyRouteRefusesAnUnknownQueryParameterByName() {
    for (Route route : TestApp.TEMPLATE.routes()) {
      String path =
          route
              .path()
              .replace(
                  "{proxy+}",
                  route.method().equals("POST")
                      ? "dashboards"
                      : route.method().equals("PUT") ? "documents/a" : "widgets/a")
              .replaceAll("\\{\\w+}", "a");
      Client client = path.startsWith("/admin") ? app.backend() : owner;

      assertThat(client.send(route.method(), path + "?dry_run=true", null).expect(400).text())
          .contains("'dry_run'");
    }
    assertThat(app.scan()).isEmpty();
  }

  @Test
  void aNameInTheQueryIsRefusedUnlessThePathLeavesItsPlaceOpen() {
    owner.put("/v1/documents/a?key=b", json("{'title':'t'}")).expect(400);
    owner.put("/v1/me?userId=other", json("{'displayName':'t'}")).expect(400);
    app.backend().get("/admin/tenants/default/v1/dashboards?userId=owner").expect(400);

    owner.put("/v1/documents/-?key=a%2Fb&", json("{'title':'t'}")).expect(201);
  }

  private Client holding(Answer answer) {
    return owner.with("If-Match", answer.header("ETag"));
  }
}
