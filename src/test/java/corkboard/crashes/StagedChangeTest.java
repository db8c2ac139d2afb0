package corkboard.crashes;

import static corkboard.testing.BoardTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import corkboard.app.TestWiring;
import corkboard.dashboards.DashboardData;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.DashboardKeys;
import corkboard.hostile.HostileTest;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Sweep;
import corkboard.tenants.TenantData;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.OnBothEngines;
import corkboard.widgets.LibraryItems;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What others can meet while a change is committed but only partly applied. */
@OnBothEngines
class StagedChangeTest extends HostileTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aLibraryWidgetNeverExistsWithoutItsConfig(int shift) {
    atEveryCall(
        call -> {
          String tenant = "tenant" + call;
          Client author = app.userIn(tenant, "author");
          // An entry with no content takes one write, which moves where the parts are cut.
          String widgets =
              "{'key':'gap','available':false},".repeat(shift)
                  + IntStream.range(0, 26)
                      .mapToObj(
                          i -> "{'key':'k%d','libraryKey':'k%d','type':'note'}".formatted(i, i))
                      .collect(Collectors.joining(","));

          boolean died =
              diesAt(
                  call,
                  () ->
                      author
                          .put("/v1/documents/home", json("{'title':'t','widgets':[%s]}", widgets))
                          .expect(201));

          List<Item> items = app.scan();
          assertThat(items.stream().map(Item::key))
              .containsAll(
                  items.stream()
                      .filter(item -> item.isKind(LibraryItems.KIND))
                      .map(item -> LibraryItems.configKey(Keys.lastId(item.key().pk())))
                      .toList());
          return died;
        });
  }

  @Test
  void noPartLandsOnADashboardThatErasureHasSwept() {
    TenantData dashboards =
        TestWiring.of(app).tenantData().all().stream()
            .filter(DashboardData.class::isInstance)
            .findFirst()
            .orElseThrow();
    atEveryCall(
        call -> {
          List<String> erased = new ArrayList<>();
          boolean met =
              meetsAt(
                  call,
                  // One step of an erasure, as it is when a busy tenant's other items have to wait.
                  () ->
                      app.scan().stream()
                          .filter(item -> item.isKind(DashboardItems.KIND))
                          .map(DashboardItems.HEAD::read)
                          .filter(head -> head.pending() != null)
                          .forEach(
                              head -> {
                                app.table().putAll(List.of(DashboardItems.erasing(head)));
                                dashboards.purge(
                                    "default", head.id(), new Sweep(app.table(), () -> true));
                                erased.add(head.id());
                              }),
                  () -> BoardTest.dashboard(owner, "Large", 52));

          for (String id : erased) {
            assertThat(app.table().first(DashboardKeys.partition(id), null, 2)).isEmpty();
          }
          return met;
        });
  }
}
