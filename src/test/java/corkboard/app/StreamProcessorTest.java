package corkboard.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.DashboardKeys;
import corkboard.index.Backlog;
import corkboard.index.IndexKeys;
import corkboard.index.ReindexRequest;
import corkboard.index.VisibilityWriter;
import corkboard.local.RepairCommand;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Write;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.Cost;
import corkboard.testing.OnBothEngines;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@OnBothEngines
class StreamProcessorTest extends BoardTest {
  /** Its events leave the outbox and join the log, whose end moves. */
  private static final int WRITES_TO_LOG_A_COMMIT = 3;

  @Test
  void addingOneWidgetCostsRowsForThatWidgetOnly() {
    String path = dashboard(100);
    grant(path, "group:a", "viewer");
    grant(path, "group:b", "viewer");
    app.drain();
    owner.post(path + "/widgets", json("{'type':'note'}")).expect(201);

    Cost cost = app.measure(app::drain);

    // Each of four principals has its row written, and its packed row read and written.
    assertThat(cost.itemsWritten()).isEqualTo(2 * 4 + WRITES_TO_LOG_A_COMMIT);
    assertThat(cost.itemsRead()).isLessThanOrEqualTo(5 + 4 + 2);
  }

  @Test
  void aConfigEditCostsTheConsumerOnlyItsEventAndARunOfMovesDoesNotWakeIt() {
    String path = dashboard(1);
    String widget = widget(path, 0);
    app.drain();
    overwriting(owner).patch(widget, json("{'config':{'a':1}}")).expect(200);
    assertThat(app.measure(app::drain).itemsWritten()).isEqualTo(WRITES_TO_LOG_A_COMMIT);
    overwriting(owner).patch(path + "/layout", json("{'%s':{'x':1}}", idIn(widget))).expect(200);
    app.drain();
    overwriting(owner).patch(path + "/layout", json("{'%s':{'x':2}}", idIn(widget))).expect(200);

    assertThat(app.measure(app::drain).calls()).isZero();
  }

  @Test
  void manyRowsAreWrittenInBoundedSteps() {
    ObjectNode body = withWidgets("Wide", 40);
    ArrayNode grants = body.putArray("grants");
    IntStream.range(0, 119)
        .forEach(i -> grants.add(json("{'principal':'user:%d','role':'viewer'}", i)));
    owner.post("/v1/dashboards", body).expect(201);

    // Its own rows, three for each grant and for admins, and the first 200 of its widgets'.
    assertThat(app.measure(() -> app.feeder().step()).itemsWritten() - 3 * 121).isBetween(200, 210);
    app.drain();
    assertThat(rows()).hasSize(121 * (3 + 40 + 1));
  }

  @Test
  void dashboardsOwnRowsGoAheadOfABatchsWidgetRowsAndLargeDashboardsTakeTurns() {
    List<Client> owners = Stream.of("a", "b", "c").map(app::user).toList();
    List<String> paths = owners.stream().map(each -> dashboard(each, "Large", 30)).toList();
    app.drain();
    for (int i = 0; i < 3; i++) {
      for (int viewer = 0; viewer < 20; viewer++) {
        owners.get(i).put(grantPath(paths.get(i), "user:" + viewer), Map.of("role", "viewer"));
      }
    }
    app.feeder().skipToEnd();
    paths.forEach(
        path ->
            new VisibilityWriter(app.table()).requestLater(idIn(path), ReindexRequest.EVERYTHING));
    String small = dashboard(0);
    grant(small, "user:0", "viewer");
    long before = widgetRows(paths.get(2));

    app.feeder().step();

    assertThat(app.user("0").all("/v1/dashboards?sort=title")).hasSize(4);
    assertThat(widgetRows(paths.get(2))).isEqualTo(before);
    for (int reads = 0; reads < 9 && widgetRows(paths.get(2)) == before; reads++) {
      app.feeder().step();
    }
    assertThat(paths).allMatch(path -> widgetRows(path) > before && widgetRows(path) < 22 * 30);
  }

  @Test
  void aTenantsManyDashboardsWaitInItsBacklogAndNotInTheStream() {
    ObjectNode body = withWidgets("Busy", 20);
    IntStream.range(0, 8)
        .forEach(
            i ->
                body.withArrayProperty("grants")
                    .add(json("{'principal':'group:%d','role':'viewer'}", i)));
    IntStream.range(0, 25).forEach(i -> owner.post("/v1/dashboards", body).expect(201));
    app.feeder().skipToEnd();
    app.backend()
        .all("/admin/tenants/default/v1/dashboards")
        .forEach(
            each ->
                new VisibilityWriter(app.table())
                    .requestLater(each.get("id").asText(), ReindexRequest.EVERYTHING));
    app.feeder().step();

    // A budget of 200 rows, ten heads, and the backlog.
    assertThat(app.measure(() -> app.feeder().step()).itemsWritten())
        .isLessThanOrEqualTo(200 + 10 + 1);
    assertThat(app.scan()).anyMatch(item -> item.isKind(Backlog.KIND));
    app.drain();

    assertThat(app.user("member", "7").all("/v1/widgets?limit=200")).hasSize(25 * 20);
    assertThat(app.scan()).noneMatch(item -> item.isKind(Backlog.KIND));
  }

  @Test
  void repairRebuildsWhatLostRecordsLeftWrong() {
    String kept = dashboard(3);
    String library = libraryWidget(owner, "Shared");
    String deleted = libraryWidget(owner, "Deleted");
    String purged = dashboard(2);
    grant(kept, "user:leaver", "viewer");
    place(owner, kept, deleted).expect(200);
    app.drain();

    revoke(kept, "user:leaver");
    grant(kept, "user:joiner", "viewer");
    place(owner, kept, library).expect(200);
    owner.delete(deleted + "?force=true").expect(204);
    owner.delete(purged).expect(204);
    app.clock().advance(Duration.ofDays(31));
    app.expire();
    app.feeder().skipToEnd();
    assertThat(app.user("joiner").all("/v1/widgets")).isEmpty();

    assertThat(RepairCommand.run(app.client(), app.tableName(), app.clock())).isEmpty();

    assertThat(app.user("joiner").all("/v1/widgets")).hasSize(4);
    assertThat(rows()).hasSize(2 * (3 + 4 + 1) + (3 + 3 + 1) + 2);
    assertThat(app.scan().toString()).doesNotContain(idIn(purged)).doesNotContain("user:leaver");
  }

  @Test
  void aDamagedDashboardIsSetAsideAndHoldsUpNoOther() {
    String damaged = dashboard(1);
    Item head = app.table().get(Keys.dashboard(idIn(damaged))).orElseThrow();
    app.table().writeAll(List.of(Write.put(head.toBuilder().text("title", null).build())));
    String incomplete = dashboard(1);
    app.table().writeAll(List.of(Write.delete(DashboardKeys.layout(idIn(incomplete)))));
    dashboard(app.user("other"), "Fine", 1);

    app.drain();

    assertThat(app.user("other").all("/v1/widgets")).hasSize(1);
    assertThat(app.logs())
        .anyMatch(line -> line.contains("\"setAside\":true") && line.contains(idIn(damaged)))
        .anyMatch(line -> line.contains("\"setAside\":true") && line.contains(idIn(incomplete)));
    app.table().writeAll(List.of(Write.delete(Keys.dashboard(idIn(incomplete)))));
    assertThat(RepairCommand.run(app.client(), app.tableName(), app.clock()))
        .singleElement()
        .asString()
        .contains(idIn(damaged));
  }

  private long widgetRows(String path) {
    return app.table().stream(IndexKeys.rows(idIn(path), "w#", "w$"), 1_000).count();
  }

  private List<Item> rows() {
    return app.scan().stream().filter(item -> item.key().pk().startsWith(Keys.ROWS)).toList();
  }
}
