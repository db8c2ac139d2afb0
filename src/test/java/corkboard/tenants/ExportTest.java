package corkboard.tenants;

import static corkboard.testing.BoardTest.dashboard;
import static corkboard.testing.BoardTest.idIn;
import static corkboard.testing.BoardTest.ids;
import static corkboard.testing.BoardTest.json;
import static corkboard.testing.BoardTest.libraryWidget;
import static corkboard.testing.BoardTest.overwriting;
import static corkboard.testing.BoardTest.place;
import static corkboard.testing.BoardTest.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.hostile.Fault;
import corkboard.hostile.HostileApp;
import corkboard.json.Json;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Write;
import corkboard.testing.Answer;
import corkboard.testing.Client;
import corkboard.testing.Slow;
import corkboard.widgets.HistoryKeys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An export while the tenant goes on changing. */
class ExportTest extends TransferTest {
  private static final Duration LONG_AGO = Duration.ofMinutes(5);

  @Test
  void itEndsHoweverOftenALargeDashboardChangesAndHasItAsItStoodAtOneMoment() {
    String path = Admin.large(owner, 10);
    List<String> widgets = ids(owner.all(path + "/widgets"));
    Admin.drag(owner, path, widgets.get(0), 1);
    String link = Admin.link(owner, path);
    owner.put("/v1/me/stars/" + idIn(path), null).expect(204);
    List<String> urls = List.of(path, path + "/widgets/", path + "/revisions/");
    List<JsonNode> before = read(owner, urls);

    List<Answer> pages =
        source.export(
            1,
            page -> {
              Admin.drag(owner, path, widgets.get(0), page + 2);
              for (String widget : List.of(widgets.get(0), widgets.get(9))) {
                overwriting(owner)
                    .patch("/v1/widgets/" + widget, Map.of("title", "Edit " + page))
                    .expect(200);
              }
            });
    target.sendAll(pages);

    assertThat(read(ownerThere(), urls)).isEqualTo(before);
    ownerThere().get(path + "/revisions/1").expect(200);
    other.anonymous().get(link).expect(200);
    assertThat(ids(ownerThere().all("/v1/dashboards?starred=true"))).containsExactly(idIn(path));
  }

  @Test
  void itEndsThoughThingsAreCreatedBetweenAllItsPages() {
    Admin.Filled filled = source.fill();

    target.sendAll(
        source.export(
            1, page -> place(owner, dashboard(owner, "New", 1), libraryWidget(owner, "New"))));

    ownerThere().get(filled.dashboard()).expect(200);
  }

  @Test
  void aDashboardStartsAgainIfItsStoredCopyHasExpired() {
    String path = Admin.large(owner, 4);

    List<Answer> pages =
        source.export(
            1,
            page -> {
              if (page == 0) {
                overwriting(owner).patch(path, Map.of("title", "A day later")).expect(200);
                product.pass(Duration.ofHours(25));
                product.expire();
              }
            });
    target.sendAll(pages);

    assertThat(ownerThere().get(path).json()).isEqualTo(owner.get(path).json());
    assertThat(ownerThere().all(path + "/widgets")).isEqualTo(owner.all(path + "/widgets"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"stays", "is placed on the other", "is taken off"})
  @Slow
  void aWidgetThatIsPromotedBetweenAnyTwoPagesImportsWhole(String then) {
    for (int promotedFrom = 0; promotedFrom < 2; promotedFrom++) {
      int from = promotedFrom;
      atEveryPage(
          then.length() + "-" + from,
          at -> {
            libraryWidget(owner, "Old");
            List<String> boards = List.of(dashboard(owner, "A", 1), dashboard(owner, "B", 1));
            String id = ids(owner.all(boards.get(from) + "/widgets")).get(0);
            String widget = "/v1/widgets/" + id;
            boards.forEach(
                board ->
                    owner.put(board + "/grants/user:viewer", Map.of("role", "viewer")).expect(200));
            product.pass(LONG_AGO);

            List<Answer> pages =
                source.export(
                    1,
                    page -> {
                      if (page == at) {
                        owner.post(widget + "/promote", null).expect(200);
                        if (then.equals("is placed on the other")) {
                          place(owner, boards.get(1 - from), widget).expect(200);
                        } else if (then.equals("is taken off")) {
                          owner.delete(boards.get(from) + "/widgets/" + id).expect(204);
                        }
                        product.pass(LONG_AGO);
                      }
                    });
            target.sendAll(pages);

            assertThat(ownerThere().get(widget).expect(200).json().get("config"))
                .isEqualTo(json("{'n':0}"));
            for (String board : boards) {
              List<JsonNode> shown = target.user("viewer").all(board + "/widgets");
              assertThat(shown).allMatch(each -> each.has("config"));
              assertThat(ids(ownerThere().all(widget + "/dashboards")).contains(idIn(board)))
                  .isEqualTo(ids(shown).contains(id));
            }
            return pages.size();
          });
    }
  }

  @Test
  void dashboardsThatEnterAndLeaveTheTrashBetweenAnyTwoPagesAreAllThere() {
    atEveryPage(
        "trash",
        at -> {
          Swap swap = swap();
          List<Answer> pages =
              source.export(
                  1,
                  page -> {
                    if (page == at) {
                      swap.run();
                    }
                  });
          swap.assertAllIn(pages);
          return pages.size();
        });
  }

  @Test
  void soAreThoseFromFormat1ThatMoveBetweenTwoCallsOfOnePage() {
    atEveryCall(
        call -> {
          useTenant("call" + call);
          Swap swap = swap();
          List<Answer> pages = new ArrayList<>();
          boolean met = meetsAt(call, swap::run, () -> pages.addAll(source.export(200)));
          swap.assertAllIn(pages);
          return met && call < 8;
        });
  }

  @Test
  void aLibraryKeyThatPassesToAnotherWidgetMeanwhileDoesNotStopTheImport() {
    String path = dashboard(owner, "Board", 0);
    JsonNode body = json("{'type':'note','libraryKey':'k'}");
    String first = "/v1/widgets/" + owner.post("/v1/widgets", body).expect(201).id();

    List<Answer> pages =
        source.export(
            1,
            page -> {
              if (page == 0) {
                owner.delete(first).expect(204);
                place(owner, path, owner.post("/v1/widgets", body).expect(201).id()).expect(200);
              }
            });

    assertThat(pages.stream().map(page -> target.send(page).expect(200).text()))
        .filteredOn(answer -> answer.contains("without its key 'k'"))
        .hasSize(1);
    assertThat(texts(ownerThere().all(path + "/widgets"), "type")).containsExactly("note");
  }

  @Test
  void itNeedsNothingOfTheIndex() {
    product.index().freeze();
    Admin.Filled filled = source.fill();

    target.sendAll(source.export(3));
    product.index().catchUp();
    product.stream().drain();
    other.drain();

    List<String> urls =
        List.of(
            "/v1/dashboards/",
            "/v1/dashboards?starred=true/",
            "/v1/widgets/",
            "/v1/trash/",
            "/v1/me/todos/",
            filled.library() + "/revisions/",
            filled.link());
    assertThat(read(ownerThere(), urls)).isEqualTo(read(owner, urls));
  }

  @Test
  void aGrafanaSkeletonThatOutgrowsAPageAsTextCanBeImported() {
    ObjectNode file = Json.object().put("title", "Quotes");
    file.putArray("panels");
    file.putArray("rows").addObject().put("title", "\"".repeat(1_200_000));
    String path = "/v1/dashboards/" + owner.post("/v1/imports/grafana", file).expect(201).id();

    target.sendAll(source.export(200));

    assertThat(ownerThere().get(path + "/exports/grafana").json()).isEqualTo(file);
  }

  @Test
  @Slow
  void fourMegabytesGoOutAndBackWhileDynamoDbThrottlesAndMisbehaves() {
    String path = Admin.large(owner, 16);
    Admin.Filled filled = source.fill();
    List<String> urls =
        List.of(
            path + "/widgets/", filled.dashboard() + "/revisions/", filled.link(), "/v1/me/todos/");
    List<JsonNode> before = read(owner, urls);
    product.dynamo().limitPartitions();
    product.dynamo().inject(HostileApp.ROUGH);

    List<Answer> pages = source.export(200);
    source.erase();
    product.stream().drain();
    owner.get(path).expect(404);
    source.sendAll(pages);

    assertThat(read(owner, urls)).isEqualTo(before);
  }

  @Test
  void anEmptyPageFromDynamoDbIsNotTakenForTheLast() {
    Admin.Filled filled = source.fill();
    List<String> urls =
        new ArrayList<>(List.of(filled.dashboard() + "/revisions/", "/v1/me/todos/"));
    // Each dashboard is one more chance for an empty page to fall between two links.
    for (int i = 0; i < 8; i++) {
      String path = dashboard(owner, "Board " + i, 0);
      urls.addAll(List.of(Admin.link(owner, path), Admin.link(owner, path)));
    }
    List<JsonNode> before = read(owner, urls);
    product.dynamo().inject(Map.of(Fault.SHORT_PAGE, 1.0, Fault.EMPTY_PAGE, 0.8));

    target.sendAll(source.export(200));

    assertThat(read(ownerThere(), urls)).isEqualTo(before);
  }

  @Test
  void anEntryWhoseUndosWerePrunedBetweenPagesIsLeftOut() {
    String path = dashboard(owner, "Board", 0);
    overwriting(owner).patch(path, Map.of("title", "Renamed")).expect(200);
    Key key = Keys.dashboard(idIn(path));

    List<Answer> pages =
        source.export(
            1,
            page -> {
              // As after 1,000 more changes, once pruning has deleted the first undos.
              Item head =
                  app.table().get(key).orElseThrow().toBuilder()
                      .number("historyEntry", 1_002)
                      .build();
              app.table()
                  .writeAll(
                      List.of(
                          Write.put(head),
                          Write.delete(HistoryKeys.undo(idIn(path), 2, 2, "header"))));
            });
    target.sendAll(pages);

    assertThat(ownerThere().all(path + "/revisions")).isEmpty();
  }

  @Test
  void aCursorGivesNothingOfAnotherTenant() {
    source.fill();
    Admin.large(owner, 4);
    Admin stranger = new Admin(app, "stranger");

    for (Answer page : source.export(1)) {
      if (page.nextCursor() != null) {
        assertThat(stranger.page(200, page.nextCursor()).items()).isEmpty();
      }
    }
  }

  /** Two live and two trashed dashboards that change places. One of each kind has the same key. */
  private final class Swap {
    private final List<String> live = new ArrayList<>();
    private final List<String> trashed = new ArrayList<>();

    void run() {
      live.forEach(id -> owner.delete("/v1/dashboards/" + id).expect(204));
      trashed.forEach(id -> owner.post("/v1/trash/" + id + "/restore", null).expect(200));
    }

    void assertAllIn(List<Answer> pages) {
      target.sendAll(pages);
      other.drain();
      List<String> found = new ArrayList<>(ids(ownerThere().all("/v1/dashboards")));
      found.addAll(ids(ownerThere().all("/v1/trash")));
      assertThat(found).hasSize(4).containsAll(live).containsAll(trashed);
    }
  }

  private Swap swap() {
    Swap swap = new Swap();
    for (String key : List.of("a", "b")) {
      JsonNode document = json("{'title':'t','widgets':[]}");
      String id = owner.put("/v1/documents/" + key, document).expect(201).id();
      owner.delete("/v1/dashboards/" + id).expect(204);
      swap.trashed.add(id);
      swap.live.add(owner.put("/v1/documents/" + key, document).expect(201).id());
    }

    return swap;
  }

  /** Runs a trial in a new tenant for each gap between pages. It returns how many pages it saw. */
  private void atEveryPage(String name, IntUnaryOperator trial) {
    atEveryCall(
        page -> {
          useTenant(name + "-" + page);
          return page + 2 < trial.applyAsInt(page);
        });
  }

  /** A URL that ends in a slash stands for all the items of that list. */
  private static List<JsonNode> read(Client client, List<String> urls) {
    return urls.stream()
        .map(
            url ->
                url.endsWith("/")
                    ? Json.array().addAll(client.all(url.substring(0, url.length() - 1)))
                    : client.get(url).expect(200).json())
        .toList();
  }
}
