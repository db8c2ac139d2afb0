package corkboard.people;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import corkboard.json.Json;
import corkboard.testing.Client;
import corkboard.testing.Cost;
import java.util.List;
import org.junit.jupiter.api.Test;

class SettingsTest extends PeopleTest {
  private static final String THEME = SETTINGS + "/theme";

  @Test
  void anyJsonComesBackEqual() {
    for (String value :
        List.of(
            "null",
            "false",
            "\"\"",
            "\"😀\\ud800\"",
            "1.10",
            "1" + "0".repeat(60),
            "{\"\": [null, {}]}",
            "[".repeat(200) + "]".repeat(200))) {
      owner.put(THEME, "{\"value\": " + value + "}").expect(200);

      assertThat(owner.get(THEME).json().get("value")).isEqualTo(Json.read(value.getBytes(UTF_8)));
    }
    assertThat(owner.put(THEME, "{}").expect(400).text()).contains("value is required");
  }

  @Test
  void allSettingsAreOneQueryAndPrivate() {
    List<String> keys = List.of("#", "-", "TODO#1", "a b", "a/b?c", "theme", "色", "😀");
    keys.forEach(
        key -> owner.put(SETTINGS + "/-?key=" + encoded(key), body("value", key)).expect(200));
    todo("not a setting");

    Cost cost = app.measure(() -> assertThat(each("value", owner.all(SETTINGS))).isEqualTo(keys));

    assertThat(cost).isEqualTo(new Cost(List.of("Query"), keys.size(), 0));
    assertThat(each("key", owner.all(SETTINGS + "?limit=1"))).isEqualTo(keys);
    for (Client other : List.of(viewer, app.userIn("other", "owner"))) {
      assertThat(other.all(SETTINGS)).isEmpty();
      other.get(THEME).expect(404);
      other.delete(THEME).expect(404);
    }
  }

  @Test
  void anEtagDoesNotOutliveItsSetting() {
    Client creator = owner.with("If-Match", "\"0\"");
    Client holder =
        owner.with("If-Match", creator.put(THEME, body("value", 1)).expect(200).header("ETag"));
    creator.put(THEME, body("value", 2)).expect(412);

    owner.delete(THEME).expect(204);
    holder.put(THEME, body("value", 3)).expect(412);
    owner.put(THEME, body("value", 4)).expect(200);
    holder.put(THEME, body("value", 5)).expect(412);

    assertThat(owner.put(THEME, owner.get(THEME).json()).expect(200).json().get("value").asInt())
        .isEqualTo(4);
  }
}
