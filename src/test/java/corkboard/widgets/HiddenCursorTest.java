package corkboard.widgets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import corkboard.table.Item;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.values.Ids;
import corkboard.values.PageRequest;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HiddenCursorTest extends BoardTest {
  @Test
  void whereUsedNamesNoHiddenDashboardWhenItStopsEarly() {
    String widget = libraryWidget(owner, "Everywhere");
    Ids ids = new Ids(app.clock());
    List<String> hidden =
        Stream.generate(ids::next).limit(PageRequest.MAX_ROWS_EXAMINED + 1).toList();
    app.table()
        .putAll(
            hidden.stream()
                .map(id -> Item.at(LibraryItems.placementKey(idIn(widget), id)).build())
                .toList());
    app.clock().advance(Duration.ofSeconds(1));
    String visible = dashboard(0);
    place(owner, visible, widget).expect(200);

    for (String list : List.of(widget + "/dashboards", widget + "/grants")) {
      Answer first = owner.get(list).expect(200);
      String position = new String(Base64.getUrlDecoder().decode(first.nextCursor()), UTF_8);

      assertThat(first.items()).isEmpty();
      assertThat(hidden).noneMatch(position::contains);
      assertThat(owner.all(list).toString()).contains(idIn(visible));
      owner.get(list + "?cursor=" + first.nextCursor().substring(0, 40)).expect(400);
    }
  }
}
