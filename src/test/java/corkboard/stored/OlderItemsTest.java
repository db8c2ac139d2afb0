package corkboard.stored;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.runtime.Parallel;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.tenants.ExportRecord;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.TestApp;
import java.util.ArrayList;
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

  @ParameterizedTest
  @ValueSource(ints = {1, 200})
  void aLinkOfFormat1ThatAGroupOwnsMovesWithItsTenant(int recordsOnAPage) {
    String path = dashboard(0);
    grant(path, "group:ops", "owner");
    String token =
        app.user("member", "ops")
            .post(path + "/links", null)
            .expect(201)
            .json()
            .get("token")
            .asText();
    List<ExportRecord> records = new ArrayList<>();
    for (JsonNode json : app.backend().all("/admin/tenants/default/export")) {
      ExportRecord record = ExportRecord.read(json, "");
      records.add(
          record.kind().equals("links")
              ? record.with(
                  record.items().stream()
                      .map(
                          link ->
                              link.toBuilder()
                                  .texts("owners", List.of())
                                  .number(Item.FORMAT, 1)
                                  .build())
                      .toList())
              : record);
    }

    try (TestApp other = TestApp.start()) {
      var pages = Parallel.chunks(records, recordsOnAPage);
      for (int i = 0; i < pages.size(); i++) {
        ObjectNode page =
            onePage(pages.get(i).stream().<JsonNode>map(ExportRecord::toJson).toList());
        other
            .backend()
            .post(
                "/admin/tenants/default/import",
                page.put("nextCursor", i + 1 < pages.size() ? "more" : null))
            .expect(200);
      }

      other.anonymous().get("/v1/shared/" + token).expect(200);
      other.backend().delete("/admin/tenants/default" + grantPath(path, "group:ops")).expect(204);
      other.anonymous().get("/v1/shared/" + token).expect(404);
    }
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
