package corkboard.stored;

import static org.assertj.core.api.Assertions.assertThat;

import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Items of older formats that the dumps lack, before and after the migration has stored them. */
class OlderItemsTest extends BoardTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anImportThatFormat1RememberedIsReplayed(boolean migrated) {
    Client retrying = owner.with("Idempotency-Key", "once");
    Object file = json("{'title':'Old','panels':[]}");
    String id = retrying.post("/v1/imports/grafana", file).expect(201).id();
    rewrite("input", 1, item -> item.text("resource", id), migrated);

    Answer again = retrying.post("/v1/imports/grafana", file).expect(201);

    assertThat(again.id()).isEqualTo(id);
    owner
        .with("If-Match", again.header("ETag"))
        .patch("/v1/dashboards/" + id, json("{'title':'New'}"))
        .expect(200);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWidgetThatFormat2TookOffIsSharedAgainOnlyByItsOwner(boolean migrated) {
    String path = dashboard(0);
    String widget = idIn(libraryWidget(owner, "Shared"));
    grant(path, "user:editor", "editor");
    place(owner, path, "/v1/widgets/" + widget).expect(200);
    Client editor = app.user("editor");
    editor.delete(path + "/widgets/" + widget).expect(204);
    rewrite("formerlyShared", 2, item -> item.texts("formerlyShared", List.of(widget)), migrated);

    editor.post(path + "/revisions/2/restore", null).expect(200);
    editor.get("/v1/widgets/" + widget).expect(404);
    owner.post(path + "/revisions/2/restore", null).expect(200);
    editor.get("/v1/widgets/" + widget).expect(200);
  }

  /** Leaves the one item that has this attribute as an older format stored it. */
  private void rewrite(
      String attribute, int format, UnaryOperator<Item.Builder> old, boolean migrated) {
    List<Item> items = app.scan().stream().filter(item -> item.has(attribute)).toList();
    assertThat(items).hasSize(1);
    app.table()
        .putAll(List.of(old.apply(items.get(0).toBuilder().number(Item.FORMAT, format)).build()));
    if (migrated) {
      app.table().deleteAll(List.of(Keys.migration()));
      app.functions().migrate();
    }
  }
}
