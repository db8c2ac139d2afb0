package corkboard.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.testing.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A starter's merge, where a widget's type changes or moves on. */
class MergedTypesTest extends CatalogedTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "'libraryKey':'a',"})
  void aReleaseDoesNotGiveAnotherTypeToPeoplesConfig(String library) {
    publish(ALERTS).expect(200);
    String board =
        "/v1/dashboards/" + merge(library + "'type':'alerts','config':{}").expect(201).id();
    overwriting(owner).patch(widget(board, 0), json("{'config':{'query':'Secret'}}")).expect(200);

    JsonNode merged =
        merge(library + "'type':'note','title':'New','config':{'text':'x'}").expect(200).json();

    assertThat(texts(merged.get("conflicts"), "field")).containsExactly("type", "config.text");
    assertThat(content(board))
        .isEqualTo(json("{'type':'alerts','title':'New','config':{'query':'Secret'}}"));
  }

  @Test
  void aReleasesConfigDoesNotGoIntoTheTypeThatPeopleChose() {
    publish(ALERTS).expect(200);
    String board = "/v1/dashboards/" + merge("'type':'alerts','config':{}").expect(201).id();
    overwriting(owner)
        .patch(widget(board, 0), json("{'type':'note','config':{'text':'Mine'}}"))
        .expect(200);

    assertThat(merge("'type':'alerts','title':'New','config':{}").json().get("conflicts"))
        .isEmpty();
    JsonNode merged =
        merge("'type':'alerts','title':'New','config':{'query':'Secret'}").expect(200).json();

    assertThat(texts(merged.get("conflicts"), "field")).containsExactly("config.query");
    assertThat(content(board))
        .isEqualTo(json("{'type':'note','title':'New','config':{'text':'Mine'}}"));
  }

  @Test
  void aWidgetThatPeopleOnlyRenamedTakesTheNewType() {
    String board =
        "/v1/dashboards/" + merge("'type':'alerts','config':{'rows':1}").expect(201).id();
    overwriting(owner).patch(widget(board, 0), json("{'title':'Mine'}")).expect(200);

    assertThat(merge("'type':'note','config':{'text':'x'}").json().get("conflicts")).isEmpty();
    assertThat(content(board))
        .isEqualTo(json("{'type':'note','title':'Mine','config':{'text':'x'}}"));
  }

  @Test
  void aWidgetWithNoConfigIsMigratedFromTheVersionThatItNames() {
    publish("'title':'Alerts'").expect(200);
    String sent = "'type':'alerts','typeVersion':1";
    String board = "/v1/dashboards/" + merge(sent).expect(201).id();
    publish("'migrations':[[{'op':'default','path':'/unit','value':'ms'}]]").expect(200);

    assertThat(merge(sent).expect(200).json().get("changes")).isEmpty();
    assertThat(content(board).get("config")).isEqualTo(json("{'unit':'ms'}"));
    owner.post("/v1/widgets", json("{'type':'alerts','typeVersion':99}")).expect(400);
  }

  private Answer merge(String widget) {
    return app.backend()
        .put(
            "/admin/tenants/default/v1/documents/a?merge=true",
            json(
                "{'title':'A','grants':[{'principal':'user:owner','role':'owner'}],'widgets':[{'key':'a',%s}]}",
                widget));
  }

  private JsonNode content(String board) {
    return ((ObjectNode) owner.get(widget(board, 0)).json()).retain("type", "title", "config");
  }
}
