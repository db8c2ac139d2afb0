package corkboard.documents;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentsTest extends BoardTest {
  private static final String URL = "/v1/documents/home";
  private static final String NOTE = "{'key':'note','type':'note','config':{'n':1.50}}";
  private static final String CLOCK =
      "{'key':'clock','libraryKey':'clock','type':'clock','layouts':{'sm':{'w':2}}}";

  @Test
  void getThenPutIntoAnotherTenantGivesTheSameBytes() {
    String path = "/v1/dashboards/" + owner.put(URL, document(NOTE, CLOCK)).expect(201).id();
    owner.post(path + "/widgets", json("{'type':'chart'}")).expect(201);
    place(owner, path, libraryWidget(owner, "Unnamed")).expect(200);
    String deleted = libraryWidget(owner, "Deleted");
    place(owner, path, deleted).expect(200);
    owner.delete(deleted + "?force=true").expect(204);
    Answer original = owner.get(URL).expect(200);
    Client elsewhere = app.userIn("other", "importer");

    elsewhere.put(URL, original.bytes()).expect(201);

    assertThat(elsewhere.get(URL).text())
        .isEqualTo(original.text())
        .doesNotContain(widgetIds(path))
        .doesNotContain("owner");
    assertThat(owner.put(URL, original.bytes()).expect(200).json().get("revision").asInt())
        .isEqualTo(4);
  }

  @Test
  void widgetsKeepTheirIdsByKeyAndAnUnchangedPutWritesNothing() {
    String path =
        "/v1/dashboards/"
            + owner.put(URL, document(NOTE, CLOCK, "{'key':'old','type':'note'}")).id();
    List<String> ids = widgetIds(path);
    JsonNode edited = document("{'key':'new','type':'note'}", CLOCK, NOTE.replace("1.50", "2"));

    assertThat(owner.put(URL, edited).expect(200).json().get("revision").asInt()).isEqualTo(2);

    assertThat(widgetIds(path))
        .hasSize(3)
        .startsWith(ids.get(0), ids.get(1))
        .doesNotContain(ids.get(2));
    assertThat(texts(owner.all(path + "/widgets"), "version")).containsExactly("2", "1", "1");
    assertThat(app.measure(() -> owner.put(URL, edited).expect(200)).itemsWritten()).isZero();
    owner.with("If-Match", "\"1\"").put(URL, document(NOTE)).expect(412);
  }

  @Test
  void documentsThatNameOneLibraryKeyShareOneWidget() {
    String first = "/v1/dashboards/" + owner.put(URL, document(CLOCK)).id();
    String second =
        "/v1/dashboards/"
            + owner
                .put("/v1/documents/other", document("{'key':'c','libraryKey':'clock'}"))
                .expect(201)
                .id();

    owner.put(URL, document(CLOCK.replace("'type':'clock'", "'type':'watch'"))).expect(200);

    assertThat(widgetIds(second)).isEqualTo(widgetIds(first));
    assertThat(texts(owner.all(second + "/widgets"), "type")).containsExactly("watch");
  }

  @Test
  void aDocumentGivesNoAccessThatItsSenderLacks() {
    String path = "/v1/dashboards/" + owner.put(URL, document(NOTE, CLOCK)).id();
    Client other = app.user("other");
    other.get(URL).expect(404);
    other.put(URL, document()).expect(409);
    other.put("/v1/documents/theirs", document(CLOCK)).expect(409);
    grant(path, "user:other", "viewer");
    other.put(URL, document()).expect(403);
    grant(path, "user:other", "editor");
    byte[] before = owner.get(URL).bytes();

    other.put(URL, document(CLOCK.replace("'type':'clock'", "'type':'watch'"))).expect(403);

    assertThat(owner.get(URL).bytes()).isEqualTo(before);
    other.put("/v1/documents/theirs", document(CLOCK)).expect(201);
    assertThat(owner.all(widget(path, 1) + "/grants")).hasSize(2);
  }

  @Test
  void racingPutsMakeOneDashboard() {
    List<Answer> puts = together(6, i -> owner.put(URL, document(NOTE, CLOCK)));

    assertThat(puts).extracting(Answer::status).containsOnly(200, 201).containsOnlyOnce(201);
    assertThat(puts.stream().map(Answer::id).distinct()).hasSize(1);
  }

  @Test
  void theTrashFreesAKeyAndGivesItBackIfItIsStillFree() {
    String first = owner.put(URL, document(NOTE)).id();
    owner.delete("/v1/dashboards/" + first).expect(204);
    owner.get(URL).expect(404);
    assertThat(owner.post("/v1/trash/" + first + "/restore", null).json().get("key").asText())
        .isEqualTo("home");
    owner.delete("/v1/dashboards/" + first).expect(204);
    String second = owner.put(URL, document()).expect(201).id();

    assertThat(owner.post("/v1/trash/" + first + "/restore", null).expect(200).json().has("key"))
        .isFalse();
    assertThat(owner.put(URL, document()).id()).isEqualTo(second);
  }

  @Test
  void repeatedKeysAreRefused() {
    assertThat(owner.put(URL, document(NOTE, NOTE)).expect(400).text())
        .contains("widgets[1].key repeats 'note'");
  }

  private static JsonNode document(String... widgets) {
    return json("{'title':'Home','widgets':[%s]}", String.join(",", widgets));
  }
}
