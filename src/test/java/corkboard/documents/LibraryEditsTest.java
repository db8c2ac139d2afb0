package corkboard.documents;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A document never replaces a library widget's edit that its sender had not read. */
class LibraryEditsTest extends BoardTest {
  private static final String HOME = "/v1/documents/home";

  private String path;
  private String widget;

  @BeforeEach
  void putDocument() {
    path = "/v1/dashboards/" + owner.put(HOME, document("Home", "First")).expect(201).id();
    widget = widget(path, 0);
  }

  @Test
  void anEditSinceTheReadGets412WhicheverResponseGaveTheEtag() {
    List<String> tags =
        List.of(
            owner.get(HOME).header("ETag"),
            owner.put(HOME, document("Home", "First")).header("ETag"),
            owner.get(path + "?include=widgets").header("ETag"),
            owner.get(path).header("ETag"),
            owner.post(path + "/revisions/1/restore", null).header("ETag"),
            "\"1\"");
    rename("Edited");

    for (String tag : tags) {
      owner.with("If-Match", tag).put(HOME, document("Renamed", "First")).expect(412);
    }

    assertThat(title()).isEqualTo("Edited");
    owner.with("If-Match", tags.get(0)).put(HOME, document("Home", "Edited")).expect(412);
  }

  @Test
  void aSaveThatChangesNothingGivesNoEtagForAnEditThatItsCallerHasNotSeen() {
    rename("Edited");
    JsonNode onlyNamed = json("{'title':'Home','widgets':[{'key':'a','libraryKey':'shared'}]}");
    String unseen = atRevision(1).put(HOME, onlyNamed).expect(200).header("ETag");
    owner.with("If-Match", unseen).put(HOME, document("Home", "First")).expect(412);

    String seen = atRevision(1).put(HOME, document("Home", "Edited")).expect(200).header("ETag");
    owner.with("If-Match", seen).put(HOME, document("Home", "First")).expect(200);
  }

  @Test
  void aRetriedRestoreRepeatsItsWarnings() {
    owner.delete(widget + "?force=true").expect(204);
    Client retrying = owner.with("Idempotency-Key", "once");
    JsonNode first = retrying.post(path + "/revisions/1/restore", null).expect(200).json();

    assertThat(first.get("warnings")).hasSize(1);
    assertThat(retrying.post(path + "/revisions/1/restore", null).expect(200).json())
        .isEqualTo(first);
  }

  @Test
  void aFreshEtagChangesItAgainAndAgain() {
    rename("Edited");
    String tag = owner.get(path + "?include=widgets").header("ETag");
    for (String title : List.of("Second", "Third")) {
      Client holder = owner.with("If-Match", tag);
      tag = holder.put(HOME, document("Home", title)).expect(200).header("ETag");
      holder.put(HOME, document("Home", "Rival")).expect(412);
    }

    assertThat(owner.get(HOME).header("ETag")).isEqualTo(tag);
    assertThat(title()).isEqualTo("Third");
  }

  @Test
  void aBareRevisionWorksWhereItCannotLoseAnEdit() {
    atRevision(1).put(HOME, document("Two", "Second")).expect(200);
    atRevision(2).put(HOME, document("Two", "Third")).expect(200);
    // That made no revision, so 2 no longer says which content its holder has read.
    atRevision(2).put(HOME, document("Two", "Rival")).expect(412);
    atRevision(2).put(HOME, document("Three", "Third")).expect(200);
    rename("Edited");
    app.clock().advance(Duration.ofMinutes(2));
    overwriting(owner).patch(path, Map.of("title", "Four")).expect(200);

    atRevision(4).put(HOME, document("Five", "Fifth")).expect(200);
  }

  @Test
  void aWidgetThatTheReadDidNotShowIsNotOverwritten() {
    Client holder =
        owner.with(
            "If-Match", owner.put("/v1/documents/other", Map.of("title", "Other")).header("ETag"));

    assertThat(holder.put("/v1/documents/other", document("Other", "Mine")).expect(412).text())
        .contains("'shared'");
    owner.with("If-None-Match", "*").put("/v1/documents/new", document("New", "Mine")).expect(412);

    holder.put("/v1/documents/other", document("Other", "First")).expect(200);
  }

  @Test
  void aRetryUnderItsIdempotencyKeyLeavesLaterEditsAlone() {
    Client retrying = owner.with("Idempotency-Key", "once");
    owner
        .post("/v1/imports/grafana?key=home", json("{'title':'Imported','panels':[]}"))
        .expect(200);
    List<Supplier<Answer>> writes =
        List.of(
            // This one changes nothing, and must be remembered all the same.
            () ->
                retrying.post(
                    "/v1/imports/grafana?key=home", json("{'title':'Imported','panels':[]}")),
            () -> retrying.put(HOME, document("Put", "First")),
            () -> retrying.post(path + "/revisions/1/restore", null));
    for (Supplier<Answer> write : writes) {
      write.get().expect(200);
      overwriting(owner).patch(path, Map.of("title", "Later")).expect(200);

      Answer replay = write.get().expect(200);

      assertThat(owner.get(path).json().get("title").asText()).isEqualTo("Later");
      owner.with("If-Match", replay.header("ETag")).put(HOME, Map.of("title", "Next")).expect(412);
    }
  }

  @Test
  void whatALargeDocumentOverwritesCanBeUndone() {
    IntFunction<ObjectNode> many =
        round -> {
          ObjectNode document = Json.object().put("title", "Many");
          for (int i = 0; i < 45; i++) {
            document
                .withArray("widgets")
                .add(json("{'key':'k%d','libraryKey':'k%d','type':'round %d'}", i, i, round));
          }
          return document;
        };
    owner.put(HOME, many.apply(1)).expect(200);
    owner.put(HOME, many.apply(2)).expect(200);

    for (String id : widgetIds(path)) {
      assertThat(
              owner
                  .post("/v1/widgets/" + id + "/revisions/1/restore", null)
                  .json()
                  .get("type")
                  .asText())
          .isEqualTo("round 1");
    }
    assertThat(app.scan()).noneMatch(item -> item.key().sk().matches(".*(reserved|permit)#.*"));
  }

  private Client atRevision(int revision) {
    return owner.with("If-Match", "\"" + revision + "\"");
  }

  private void rename(String title) {
    overwriting(owner).patch(widget, Map.of("title", title)).expect(200);
  }

  private String title() {
    return owner.get(widget).json().get("title").asText();
  }

  private static JsonNode document(String title, String widgetTitle) {
    return json(
        "{'title':'%s','widgets':[{'key':'a','libraryKey':'shared','type':'note','title':'%s'}]}",
        title, widgetTitle);
  }
}
