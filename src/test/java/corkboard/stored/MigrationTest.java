package corkboard.stored;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.app.TestWiring;
import corkboard.dashboards.DashboardKeys;
import corkboard.hostile.Died;
import corkboard.index.PackedRows;
import corkboard.local.RepairCommand;
import corkboard.migration.Migration;
import corkboard.migration.MigrationState;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.tenants.TenantKeys;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.OnBothEngines;
import corkboard.testing.TestApp;
import corkboard.values.Ids;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Scan that brings an older table up to date, and what requests get meanwhile. */
@OnBothEngines
class MigrationTest extends BoardTest {
  private static final String OVERVIEW = "01MB5CSDA8Z8B8N6MBHGDAK9D1";
  private static final String IMPORTED = "01MB5CSEB7XKM4VX459HC3EQP9";
  private static final String PENDING = "01MB5CSG297D9V2WEMJRKSS7TA";
  private static final String LIBRARY = "01MB5CSD6V6PB4JBAZA3NYP2ST";
  private static final String NOTE = "01MB5CSDAQV0RWR1S9K91CJF9J";
  private static final String TENANT = "/admin/tenants/default";

  private final AtomicInteger callsUntilDeath = new AtomicInteger(-1);
  private Client admin;

  @Override
  protected TestApp.Options options() {
    return TestApp.options()
        .onAnswer(
            answer -> {
              if (callsUntilDeath.getAndDecrement() == 0) {
                throw new Died();
              }
            });
  }

  private void load(String format) throws IOException {
    Dump.load(Dump.FOLDER.resolve(format), app);
    // The records that loading made would index some of it, which a deployment does not.
    app.feeder().skipToEnd();
    admin = app.user("boss", "corkboard-admins");
  }

  @Test
  void whatWouldBeIncompleteGets503UntilItEndsAndTheRestWorks() throws IOException {
    load("format-1");
    Migration migration = TestWiring.of(app).migration(20);

    for (int step = 0; !new MigrationState(app.table()).isDone(); step++) {
      assertThat(step).isLessThan(50);
      assertThat(admin.get("/v1/dashboards?sort=title").expect(503).header("Retry-After"))
          .isNotNull();
      List.of("/v1/widgets?q=note", "/v1/users").forEach(url -> owner.get(url).expect(503));
      List.of(TENANT + "/export", "/admin/tenants")
          .forEach(url -> app.backend().get(url).expect(503));
      app.backend().delete(TENANT).expect(503);
      assertThat(ids(owner.all("/v1/dashboards"))).containsExactlyInAnyOrder(OVERVIEW, IMPORTED);
      overwriting(owner)
          .patch("/v1/dashboards/" + OVERVIEW, Map.of("description", "Step " + step))
          .expect(200);
      assertThat(migration.step()).isTrue();
    }

    app.drain();
    assertThat(found(admin, "sort=title")).containsExactly(IMPORTED, PENDING, OVERVIEW);
    assertThat(app.backend().all("/admin/tenants"))
        .containsExactly(json("{'id':'default','dashboards':3,'suspended':false}"));
  }

  @Test
  void itCanDieAfterAnyCallAndGoOn() throws IOException {
    load("format-1");

    // Each run gets one call further than the last, so every call is the last of some run.
    int runs = 0;
    for (boolean done = false; !done; runs++) {
      assertThat(runs).isLessThan(500);
      callsUntilDeath.set(runs);
      try {
        app.functions().migrate();
        done = true;
      } catch (Died expected) {
        app.functions().restart();
      }
    }
    callsUntilDeath.set(-1);

    assertThat(runs).isGreaterThan(10);
    assertEverythingIsFound();
  }

  @Test
  void format2KeepsItsPlainListsMeanwhileAndGetsTodaysRows() throws IOException {
    load("format-2");

    List<JsonNode> widgets = owner.all("/v1/widgets");
    assertThat(owner.all("/v1/dashboards")).isNotEmpty();
    owner.get("/v1/dashboards?sort=title").expect(503);
    app.backend().get(TENANT + "/export").expect(503);
    app.functions().migrate();

    assertThat(owner.all("/v1/widgets")).isEqualTo(widgets);
    assertThat(owner.all("/v1/widgets?library=true"))
        .isNotEmpty()
        .isEqualTo(widgets.stream().filter(widget -> widget.get("library").asBoolean()).toList());
    assertThat(app.scan())
        .filteredOn(item -> item.has(Item.GSI1_PK) && item.text(Item.GSI1_PK).endsWith("#title"))
        .isNotEmpty()
        .allMatch(row -> row.number(Item.FORMAT) == Item.CURRENT_FORMAT);

    assertThat(app.scan())
        .extracting(item -> item.key().sk())
        .doesNotContain("tenant", "tenants#", "fence", "index");
  }

  @ParameterizedTest
  @ValueSource(strings = {"format-1", "format-2", "format-3"})
  void everyWidgetGetsIntoAPackedRowAndEveryHolderIntoTheRegister(String format)
      throws IOException {
    load(format);

    app.functions().migrate();

    Map<Key, Item> items = app.scan().stream().collect(Collectors.toMap(Item::key, item -> item));
    assertThat(items.values())
        .filteredOn(
            item ->
                item.has(Item.GSI1_SK)
                    && item.key().pk().startsWith(Keys.ROWS)
                    && item.text(Item.GSI1_SK).startsWith(Keys.WIDGET))
        .isNotEmpty()
        .allMatch(row -> PackedRows.covers(items.get(PackedRows.beside(row.key())), row));
    app.backend().delete("/admin/tenants/default/users/owner?transferTo=user:heir").expect(202);
    app.drain();
    assertThat(app.scan())
        .filteredOn(item -> "default".equals(item.optionalText("tenant")) && item.has("grants"))
        .isNotEmpty()
        .noneMatch(item -> item.toString().contains("user:owner"));
  }

  @Test
  void whatAnOldFunctionWritesBehindTheScanIsFoundByTheNextPass() throws IOException {
    load("format-1");
    List<Item> original = app.table().first(DashboardKeys.whole(IMPORTED), null, 100);
    Migration migration = TestWiring.of(app).migration(1_000);
    migration.step();

    app.table()
        .putAll(
            original.stream().map(item -> copy(item, Ids.lowestAt(Instant.EPOCH), false)).toList());
    app.functions().migrate();

    assertThat(admin.all("/v1/dashboards?sort=title")).hasSize(4);
  }

  @Test
  void anErasureThatAnOldReleaseBeganClosesItsTenantWaitsAndThenMissesNothing() throws IOException {
    String job = app.backend().delete(TENANT).expect(202).header("Location");
    app.table().deleteAll(List.of(new TenantKeys("default").state()));
    load("format-1");

    assertThat(TestWiring.of(app).jobRunner().step(idIn(job))).isTrue();
    app.drain();
    owner.post("/v1/dashboards", withWidgets("New", 0)).expect(409);
    owner.get("/v1/dashboards/" + OVERVIEW).expect(200);
    app.functions().migrate();
    app.drain();

    assertThat(app.backend().get(job).json().get("state").asText()).isEqualTo("done");
    assertThat(app.stored()).isEmpty();
  }

  @Test
  void aPolicyWhoseLinkListWasEmptyHasEndedItsLinks() throws IOException {
    load("format-2");
    String link =
        Dump.read(Dump.FOLDER.resolve("format-2")).answers().findValuesAsText("url").stream()
            .filter(url -> url.startsWith("/v1/shared/"))
            .findFirst()
            .orElseThrow();
    app.anonymous().get(link).expect(200);
    Item policy = app.table().get(new TenantKeys("default").state()).orElseThrow();
    app.table().putAll(List.of(policy.toBuilder().texts("link", List.of()).build()));

    app.functions().migrate();
    overwriting(admin).patch("/v1/policy", Map.of("link", List.of("everyone"))).expect(200);

    app.anonymous().get(link).expect(404);
  }

  @Test
  void aDamagedDashboardDoesNotHoldItUp() throws IOException {
    load("format-1");
    Ids ids = new Ids(app.clock());
    List<Item> items = app.table().first(DashboardKeys.whole(IMPORTED), null, 100);
    for (int i = 0; i < 25; i++) {
      String id = ids.next();
      boolean damaged = i == 20;
      app.table().putAll(items.stream().map(item -> copy(item, id, damaged)).toList());
    }

    app.functions().migrate();
    app.drain();

    assertThat(admin.all("/v1/dashboards?sort=title")).hasSize(28);
    assertThat(app.logs()).anyMatch(line -> line.contains("\"setAside\":true"));
  }

  @Test
  void aRepairFinishesIt() throws IOException {
    load("format-1");

    assertThat(RepairCommand.run(app.client(), app.tableName(), app.clock())).isEmpty();

    assertEverythingIsFound();
  }

  private void assertEverythingIsFound() {
    Client viewer = app.user("viewer", "ops");
    assertThat(found(admin, "sort=title")).containsExactly(IMPORTED, PENDING, OVERVIEW);
    assertThat(found(admin, "sort=updatedAt&order=desc"))
        .containsExactly(PENDING, IMPORTED, OVERVIEW);
    assertThat(found(owner, "sort=title")).containsExactly(IMPORTED, OVERVIEW);
    assertThat(found(owner, "sort=title&starred=true")).containsExactly(OVERVIEW);
    for (Client client : List.of(viewer, admin)) {
      assertThat(found(client, "tag=A&createdBy=owner&sort=updatedAt")).containsExactly(OVERVIEW);
      assertThat(found(client, "createdBy=viewer")).isEmpty();
      assertThat(ids(client.all("/v1/widgets?q=note"))).containsExactly(NOTE);
      assertThat(ids(client.all("/v1/widgets?q=users"))).containsExactly(LIBRARY);
    }
    assertThat(ids(viewer.all("/v1/users?q=edit"))).containsExactly("auth0|#é");
  }

  private static Item copy(Item item, String id, boolean withoutWidgetTypes) {
    Item.Builder copy = item.toBuilder().text("work", null);
    for (String key : List.of(Item.PK, Item.SK, Item.GSI1_SK)) {
      copy.text(key, item.has(key) ? item.text(key).replace(IMPORTED, id) : null);
    }
    return (withoutWidgetTypes ? copy.text("type", null) : copy).build();
  }

  private static List<String> found(Client client, String query) {
    return ids(client.all("/v1/dashboards?limit=1&" + query));
  }
}
