package corkboard.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import corkboard.index.Repair;
import corkboard.local.Restore;
import corkboard.testing.BoardTest;
import corkboard.testing.TestApp;
import java.util.List;
import org.junit.jupiter.api.Test;

class RestoreTest extends BoardTest {
  @Test
  void aCopyIntoAnEmptyTableAnswersTheSameAndOneIntoAUsedTableIsRefused() {
    String path = dashboard(3);
    place(owner, path, libraryWidget(owner, "Shared")).expect(200);
    grant(path, "everyone", "viewer");

    try (TestApp target = TestApp.start()) {
      Restore.copy(app.client(), app.tableName(), target.tableName());
      assertThat(new Repair(target.client(), target.tableName(), target.clock()).run()).isEmpty();

      app.drain();
      for (String url : List.of("/v1/widgets", path + "/widgets")) {
        assertThat(target.user("member").all(url))
            .hasSize(4)
            .isEqualTo(app.user("member").all(url));
      }
      assertThatThrownBy(() -> Restore.copy(app.client(), app.tableName(), target.tableName()))
          .hasMessageContaining("not empty");
    }
  }
}
