package corkboard.crashes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.hostile.HostileTest;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.Slow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change that is too large for one transaction, against its library widget's owners. */
class PlacingRaceTest extends HostileTest {
  /** A library widget that is on no live dashboard, and a request that puts it on one. */
  private record Scene(String widget, Supplier<Answer> placing) {}

  private int serial;

  @ParameterizedTest
  @ValueSource(strings = {"document", "restore"})
  @Slow
  void anUnforcedDeleteAndAPlacingNeverBothSucceed(String way) {
    for (boolean deleteIsRival : List.of(true, false)) {
      atEveryCall(
          call -> {
            Scene scene = scene(way);
            Answer[] answers = new Answer[2];
            Runnable delete = () -> answers[0] = owner.delete(scene.widget);
            Runnable place = () -> answers[1] = scene.placing.get();
            if (!(deleteIsRival ? meetsAt(call, delete, place) : meetsAt(call, place, delete))) {
              return false;
            }

            if (answers[0].status() == 409) {
              assertThat(placed(answers[1].expect(200))).contains(scene.widget);
            } else {
              answers[0].expect(204);
              assertThat(answers[1].status() == 409 || !placed(answers[1]).contains(scene.widget))
                  .isTrue();
            }
            return true;
          });
    }
  }

  @Test
  void aDeleteSeesAPlacingThatDiedAfterItsCommitAndIgnoresOneThatDiedBefore() {
    atEveryCall(
        call -> {
          Scene scene = scene("document");
          boolean died = diesAt(call, () -> scene.placing.get().expect(200));

          int status = owner.delete(scene.widget).status();

          boolean committed =
              !owner.get("/v1/documents/d" + serial).json().get("widgets").isEmpty();
          assertThat(status).isEqualTo(committed ? 409 : 204);
          return died;
        });
  }

  @Test
  void aCopyKeepsItsWidgetFromBeingDeletedOnceTheSourceLetsGo() {
    atEveryCall(
        call -> {
          String source = BoardTest.dashboard(owner, "Source", 52);
          String widget = BoardTest.libraryWidget(owner, "Shared");
          // After this revocation, taking it off ends no access.
          BoardTest.place(owner, source, widget).expect(200);
          owner.delete(widget + "/grants/dashboard:" + BoardTest.idIn(source)).expect(204);
          Answer[] answers = new Answer[2];

          boolean met =
              meetsAt(
                  call,
                  () -> {
                    owner.delete(source + "/widgets/" + BoardTest.idIn(widget)).expect(204);
                    answers[0] = owner.delete(widget);
                  },
                  () -> answers[1] = owner.post(source + "/copies", null).expect(201));

          if (met && answers[0].status() == 204) {
            assertThat(answers[1].json().get("warnings"))
                .noneMatch(warning -> warning.asText().contains("is not shared"));
          }
          return met;
        });
  }

  @Test
  void anOwnerWhoIsRemovedMeanwhileSharesNothing() {
    Client other = app.user("other");
    atEveryCall(
        call -> {
          Scene scene = scene("restore");
          owner.put(scene.widget + "/grants/user:other", Map.of("role", "owner")).expect(200);
          // After an edit, only the role of owner lets them share it again.
          BoardTest.overwriting(owner).patch(scene.widget, Map.of("title", "Private")).expect(200);
          List<List<String>> grants = new ArrayList<>();
          Runnable look =
              () -> grants.add(BoardTest.texts(other.all(scene.widget + "/grants"), "principal"));

          boolean met =
              meetsAt(
                  call,
                  () -> {
                    other.delete(scene.widget + "/grants/user:owner").expect(204);
                    look.run();
                  },
                  () -> scene.placing.get().expect(200));

          look.run();
          assertThat(grants).containsOnly(grants.get(0));
          return met;
        });
  }

  private Scene scene(String way) {
    String key = "d" + ++serial;
    String url = "/v1/documents/" + key;
    String widget =
        "/v1/widgets/" + owner.post("/v1/widgets", Map.of("type", "t", "libraryKey", key)).id();
    ObjectNode large = BoardTest.withWidgets("Large", 52);
    IntStream.range(0, 52)
        .forEach(i -> ((ObjectNode) large.at("/widgets/" + i)).put("key", "k" + i));
    large.withArray("widgets").addObject().put("key", "shared").put("libraryKey", key);
    if (way.equals("document")) {
      owner.put(url, Map.of("title", "Empty")).expect(201);
      return new Scene(widget, () -> owner.put(url, large));
    }
    String id = owner.put(url, large).expect(201).id();
    owner.put(url, Map.of("title", "Empty")).expect(200);
    return new Scene(
        widget, () -> owner.post("/v1/dashboards/" + id + "/revisions/1/restore", null));
  }

  private List<String> placed(Answer dashboard) {
    return owner.all("/v1/dashboards/" + dashboard.id() + "/widgets?limit=200").stream()
        .map(widget -> "/v1/widgets/" + widget.get("id").asText())
        .toList();
  }
}
