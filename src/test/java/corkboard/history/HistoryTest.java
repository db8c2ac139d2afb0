package corkboard.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Write;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.Cost;
import corkboard.testing.Slow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryTest extends BoardTest {
  @Test
  void everyRevisionCanBeLookedAtAndBroughtBack() {
    String path = dashboard(3);
    List<String> ids = widgetIds(path);
    String library = libraryWidget(owner, "Shared");
    Client client = overwriting(owner);
    List<JsonNode> states = new ArrayList<>(List.of(open(path)));
    for (Supplier<Answer> change :
        List.<Supplier<Answer>>of(
            () -> client.patch(path, json("{'title':'Renamed','config':{'a':1}}")),
            () -> client.patch("/v1/widgets/" + ids.get(0), json("{'config':{'edited':true}}")),
            () -> client.patch(path + "/layout", json("{'%s':{'x':5}}", ids.get(1))),
            () -> client.patch(path + "/layout?breakpoint=sm", json("{'%s':{'x':6}}", ids.get(1))),
            () -> owner.delete(path + "/widgets/" + ids.get(0)),
            () -> owner.post(path + "/widgets", json("{'type':'chart'}")),
            () -> place(owner, path, library),
            () -> client.patch(path, json("{'tags':['t']}")))) {
      assertThat(change.get().status()).isLessThan(300);
      states.add(open(path));
    }

    for (int n = 1; n <= states.size(); n++) {
      ObjectNode then = (ObjectNode) owner.get(path + "/revisions/" + n).expect(200).json();
      assertThat(then.<JsonNode>without("updatedAt"))
          .isEqualTo(((ObjectNode) states.get(n - 1).deepCopy()).without("updatedAt"));
    }
    for (int n = states.size(); n >= 1; n--) {
      assertThat(
              owner
                  .post(path + "/revisions/" + n + "/restore", null)
                  .expect(200)
                  .json()
                  .get("warnings"))
          .isEmpty();
      assertThat(content(open(path))).isEqualTo(content(states.get(n - 1)));
    }
    assertThat(owner.get("/v1/widgets/" + ids.get(0)).expect(200).json().get("version").asInt())
        .isGreaterThan(2);
    owner.get(path + "/revisions/99").expect(404);
  }

  @Test
  void aRunOfMovesByOnePersonIsOneEntry() {
    String path = dashboard(1);
    String id = widgetIds(path).get(0);
    grant(path, "user:editor", "editor");
    int x = 0;
    for (String who : List.of("owner", "owner", "owner", "editor", "editor")) {
      overwriting(app.user(who))
          .patch(path + "/layout", json("{'%s':{'x':%d}}", id, ++x))
          .expect(200);
    }

    List<JsonNode> entries = owner.all(path + "/revisions?limit=2");

    assertThat(texts(entries, "revision")).containsExactly("6", "4", "1");
    assertThat(texts(entries, "actor")).containsExactly("editor", "owner", "owner");
    assertThat(texts(entries, "summary"))
        .containsExactly("Moved widgets", "Moved widgets", "Created");
  }

  @Test
  void aRunOfEditsToOneWidgetIsOneEntryWhoseRevisionsCanEachBeBroughtBack() {
    String path = dashboard(2);
    String typedIn = widget(path, 0);
    grant(path, "user:editor", "editor");
    for (String title : List.of("R", "Re", "Rev")) {
      overwriting(owner).patch(typedIn, json("{'title':'%s'}", title)).expect(200);
    }
    app.clock().advance(Duration.ofMinutes(11));
    overwriting(owner).patch(typedIn, json("{'title':'After a pause'}")).expect(200);
    overwriting(owner).patch(widget(path, 1), json("{'title':'Other widget'}")).expect(200);
    overwriting(app.user("editor"))
        .patch(widget(path, 1), json("{'title':'Other person'}"))
        .expect(200);

    List<JsonNode> entries = owner.all(path + "/revisions");
    assertThat(texts(entries, "revision")).containsExactly("7", "6", "5", "4", "1");
    assertThat(entries.get(3).get("firstRevision").asInt()).isEqualTo(2);
    assertThat(entries.get(3).get("summary").asText()).isEqualTo("Edited 'Rev'");
    List<String> titles = List.of("Widget 0", "R", "Re", "Rev");
    for (int n = 1; n <= titles.size(); n++) {
      owner.post(path + "/revisions/" + n + "/restore", null).expect(200);
      assertThat(owner.get(typedIn).json().get("title").asText()).isEqualTo(titles.get(n - 1));
    }
  }

  @Test
  void editingOneWidgetOfFiveHundredWritesHistoryForThatWidgetOnly() {
    String path = dashboard(500);
    String widget = widget(path, 250);

    Cost cost =
        app.measure(() -> overwriting(owner).patch(widget, json("{'title':'x'}")).expect(200));

    assertThat(cost.itemsWritten()).isEqualTo(5);
    assertThat(
            app.scan().stream()
                .filter(item -> item.key().pk().startsWith("h#"))
                .mapToInt(Item::size)
                .sum())
        .isLessThan(1_000);
  }

  @Test
  void aRestoreTooLargeForOneTransactionKeepsIds() {
    owner
        .put(
            "/v1/documents/big",
            json(
                "{'title':'Big','widgets':[%s]}",
                IntStream.range(0, 150)
                    .mapToObj("{'key':'k%d','type':'note'}"::formatted)
                    .collect(Collectors.joining(","))))
        .expect(201);
    String path =
        "/v1/dashboards/"
            + owner.put("/v1/documents/big", json("{'title':'Empty'}")).expect(200).id();
    List<String> then = ids(owner.get(path + "/revisions/1?limit=200").json().at("/widgets/items"));

    owner.post(path + "/revisions/1/restore", null).expect(200);

    assertThat(widgetIds(path)).hasSize(150).isEqualTo(then);
    owner.get("/v1/widgets/" + then.get(149)).expect(200);
  }

  @Test
  void aDeletedLibraryWidgetIsNamedInAWarning() {
    String path = dashboard(1);
    String library = libraryWidget(owner, "Gone");
    place(owner, path, library).expect(200);
    owner.delete(path + "/widgets/" + idIn(library)).expect(204);
    owner.delete(library).expect(204);

    Answer restored = owner.post(path + "/revisions/2/restore", null).expect(200);

    assertThat(restored.json().get("warnings")).singleElement().asString().contains(idIn(library));
    assertThat(widgetIds(path)).hasSize(1);
  }

  @Test
  void aRestoreNeverTakesAnIdThatIsInUseElsewhere() {
    String path = dashboard(1);
    String id = widgetIds(path).get(0);
    owner.delete("/v1/widgets/" + id).expect(204);
    Item elsewhere =
        Item.at(Keys.widget(id))
            .text(Item.KIND, "pointer")
            .text("dashboard", "0".repeat(26))
            .build();
    app.table().writeAll(List.of(Write.put(elsewhere)));

    owner.post(path + "/revisions/1/restore", null).expect(200);

    assertThat(widgetIds(path)).singleElement().isNotEqualTo(id);
    assertThat(app.scan()).contains(elsewhere);
  }

  @Test
  void anEditorsRestoreBringsBackNeitherGrantsNorLibraryContent() {
    String path = dashboard(1);
    String promoted = widget(path, 0);
    String library = libraryWidget(owner, "Shared");
    grant(path, "user:editor", "editor");
    place(owner, path, library).expect(200);
    owner.post(promoted + "/promote", null).expect(200);
    overwriting(owner).patch(promoted, json("{'title':'Newer'}")).expect(200);
    owner.delete(path + "/widgets/" + idIn(library)).expect(204);
    Client editor = app.user("editor");
    assertThat(editor.get(path + "/revisions/2").text()).doesNotContain("Shared");

    editor.post(path + "/revisions/2/restore", null).expect(200);

    assertThat(texts(editor.all(path + "/widgets"), "title")).containsExactly("Newer", "");
    editor.get(library).expect(404);
  }

  @Test
  void historyLastsNinetyDaysAndTheNextChangeCanStillBeUndone() {
    String path = dashboard(0);
    overwriting(owner).patch(path, json("{'title':'Second'}")).expect(200);
    app.clock().advance(Duration.ofDays(91));
    assertThat(owner.all(path + "/revisions")).isEmpty();
    overwriting(owner).patch(path, json("{'title':'Third'}")).expect(200);

    owner.get(path + "/revisions/1").expect(404);
    app.expire();
    assertThat(
            owner
                .post(path + "/revisions/2/restore", null)
                .expect(200)
                .json()
                .get("title")
                .asText())
        .isEqualTo("Second");
  }

  @Test
  @Slow
  void onlyTheLastThousandEntriesAreKept() {
    String path = dashboard(0);
    for (int revision = 2; revision <= 1_050; revision++) {
      overwriting(owner).patch(path, json("{'description':'%d'}", revision)).expect(200);
    }
    app.drain();

    assertThat(owner.all(path + "/revisions?limit=200")).hasSize(1_000);
    assertThat(owner.get(path + "/revisions/51").json().get("description").asText())
        .isEqualTo("51");
    owner.get(path + "/revisions/50").expect(404);
    assertThat(app.scan().stream().filter(item -> item.key().pk().startsWith("h#"))).hasSize(2_000);
  }

  private JsonNode open(String path) {
    return owner.get(path + "?include=widgets").json();
  }

  private static JsonNode content(JsonNode opened) {
    ObjectNode content =
        ((ObjectNode) opened.deepCopy()).retain("title", "tags", "config", "widgets");
    content
        .at("/widgets/items")
        .forEach(
            widget -> ((ObjectNode) widget).remove(List.of("version", "updatedAt", "draggedAt")));
    return content;
  }
}
