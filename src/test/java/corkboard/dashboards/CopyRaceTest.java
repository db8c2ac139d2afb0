package corkboard.dashboards;

import static org.assertj.core.api.Assertions.assertThat;

import corkboard.hostile.HostileTest;
import corkboard.testing.BoardTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyRaceTest extends HostileTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCopyHoldsEveryEditMadeBeforeItCommits(boolean wholeDashboard) {
    atEveryCall(
        call -> {
          String source = BoardTest.dashboard(owner, "Source", 1);
          String target = BoardTest.dashboard(owner, "Target", 0);
          String widget = owner.all(source + "/widgets").get(0).get("id").asText();
          List<String> copies = new ArrayList<>();

          boolean met =
              meetsAt(
                  call,
                  () ->
                      BoardTest.overwriting(owner)
                          .patch("/v1/widgets/" + widget, Map.of("title", "Edited"))
                          .expect(200),
                  () ->
                      copies.add(
                          (wholeDashboard
                                  ? owner.post(source + "/copies", null)
                                  : owner.post(target + "/widgets", Map.of("from", widget)))
                              .expect(201)
                              .header("Location")));

          assertThat(
                  BoardTest.texts(
                      owner.all((wholeDashboard ? copies.get(0) : target) + "/widgets"), "title"))
              .containsExactly(met ? "Edited" : "Widget 0");
          return met;
        });
  }
}
