package corkboard.dashboards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest extends BoardTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'x':2,'y':3,'w':4,'h':5,'i':'a','static':true}|{'x':2,'y':3,'w':4,'h':5,'i':'a','static':true}",
        "{'x':2,'y':0}|{'x':2,'y':0,'w':1,'h':1}",
        "{'y':0,'minW':3,'minH':2}|{'x':0,'y':0,'w':3,'h':2,'minW':3,'minH':2}",
        "{'x':1,'y':null,'w':2,'h':2}|{'x':1,'y':2,'w':2,'h':2}",
        "{'h':1.5}|{'x':0,'y':2,'w':1,'h':1.5}"
      })
  void positionsAreTakenAsGridLibrariesSaveThem(String sent, String stored) {
    String path = dashboard(2);

    Answer added =
        owner.post(path + "/widgets", json("{'type':'note','layout':%s}", sent)).expect(201);

    assertThat(added.json().get("layout")).isEqualTo(json(stored));
    assertThat(owner.all(path + "/widgets").get(2).get("layout")).isEqualTo(json(stored));
  }

  @Test
  void aBreakpointLeavesTheOtherLayoutsAlone() {
    String path = dashboard(2);
    String id = widgetIds(path).get(0);

    owner
        .with("If-Match", "\"1\"")
        .patch(path + "/layout?breakpoint=sm", json("{'%s':{'x':0,'y':7}}", id))
        .expect(200);
    Answer second =
        owner
            .with("If-Match", "\"2\"")
            .patch(path + "/layout?breakpoint=md", json("{'%s':{'x':1,'y':8}}", id))
            .expect(200);

    List<JsonNode> widgets = owner.all(path + "/widgets");
    assertThat(second.json()).isEqualTo(json("{'layoutVersion':3}"));
    assertThat(widgets.get(0).get("layout")).isEqualTo(json("{'x':0,'y':0,'w':1,'h':1}"));
    assertThat(widgets.get(0).get("layouts"))
        .isEqualTo(json("{'sm':{'x':0,'y':7,'w':1,'h':1},'md':{'x':1,'y':8,'w':1,'h':1}}"));
    assertThat(widgets.get(1).has("layouts")).isFalse();
  }

  @Test
  void idsThatAreNotOnTheDashboardAreListedAndNothingMoves() {
    String path = dashboard(1);

    Answer refused =
        overwriting(owner)
            .patch(path + "/layout", json("{'%s':{'x':9},'gone':{'x':1}}", widgetIds(path).get(0)))
            .expect(409);

    assertThat(refused.json().get("widgetIds")).isEqualTo(json("['gone']"));
    assertThat(owner.all(path + "/widgets").get(0).at("/layout/x").asInt()).isZero();
    owner.patch(path + "/layout", json("{}")).expect(428);
  }

  @Test
  void eachCounterCoversItsOwnChanges() {
    String path = dashboard(1);
    String added = owner.post(path + "/widgets", json("{'type':'note'}")).id();
    overwriting(owner).patch("/v1/widgets/" + added, json("{'title':'x'}")).expect(200);
    grant(path, "everyone", "viewer");
    owner.delete(path + "/widgets/" + added).expect(204);

    assertThat(((ObjectNode) owner.get(path).json()).retain("version", "layoutVersion", "revision"))
        .isEqualTo(json("{'version':1,'layoutVersion':3,'revision':4}"));
    owner.get("/v1/widgets/" + added).expect(404);
  }
}
