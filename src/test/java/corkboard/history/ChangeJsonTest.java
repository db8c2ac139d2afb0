package corkboard.history;

import static org.assertj.core.api.Assertions.assertThat;

import corkboard.commit.ContentChange;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a page gets to write history in another language. */
class ChangeJsonTest {
  @Test
  void everyChangeHasAKindOfItsOwn() {
    Stream<String> sentences =
        Stream.of(ContentChange.values())
            .filter(kind -> kind != ContentChange.VERSION_RESTORED)
            .map(
                kind ->
                    kind.sentence.contains("{title}")
                        ? kind.titled("a widget")
                        : kind.sentence.contains("{format}") ? kind.from(null) : kind.numbered(1))
            .map(ContentChange.Summary::text);

    assertThat(sentences.map(sentence -> ChangeJson.of(sentence).get("kind").asText()))
        .containsExactlyInAnyOrder(
            "created",
            "copied",
            "dashboardEdited",
            "widgetsMoved",
            "libraryWidgetPlaced",
            "libraryWidgetTakenOff",
            "libraryWidgetBroughtBack",
            "edited",
            "joinedLibrary",
            "renamed",
            "widgetAdded",
            "widgetEdited",
            "widgetRemoved",
            "widgetBroughtBack",
            "widgetPromoted",
            "createdFromFile",
            "mergedFromFile",
            "replacedFromFile",
            "restored");
  }

  @Test
  void parametersComeBackAsTheyWere() {
    String title = "the dashboard' to\nthe library";

    assertThat(
            ChangeJson.of(ContentChange.WIDGET_PROMOTED.titled(title).text()).get("title").asText())
        .isEqualTo(title);
    assertThat(ChangeJson.of(ContentChange.WIDGET_ADDED.titled(null).text()))
        .hasToString("{\"kind\":\"widgetAdded\",\"title\":null}");
    assertThat(ChangeJson.of(ContentChange.VERSION_RESTORED.numbered(7).text()))
        .hasToString("{\"kind\":\"restored\",\"revision\":7}");
    assertThat(
            ChangeJson.of(ContentChange.CREATED_FROM_FILE.from("Grafana").text())
                .get("format")
                .asText())
        .isEqualTo("Grafana");
  }
}
