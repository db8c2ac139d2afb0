package corkboard.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import corkboard.access.Caller;
import corkboard.access.Principal;
import corkboard.commit.UniqueNameStore;
import corkboard.index.IndexKeys;
import corkboard.links.LinkItems;
import corkboard.people.PersonKeys;
import corkboard.people.PersonalKind;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.tenants.TenantKeys;
import corkboard.widgets.HistoryKeys;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeysTest {
  private static final String D = "01J00000000000000000000005";
  private static final String W = "7ZZZZZZZZZZZZZZZZZZZZZZZZZ";
  private static final List<String> AWKWARD =
      List.of("a", "a#b", "a%23b", "#", "%", "a#", "#b", "b", "a#d#b");

  @Test
  void theKeysThatOthersRelyOnKeepTheirShape() {
    PersonKeys ann = new PersonKeys("acme", "ann");

    assertThat(Keys.dashboard("D")).isEqualTo(new Key("d#D", "d#D"));
    assertThat(DashboardKeys.widget("D", "W")).isEqualTo(new Key("d#D", "w#W"));
    assertThat(List.of(ann.of(PersonalKind.PROFILE, "ann"), ann.post("P"), ann.todo("T")))
        .containsExactly(
            new Key("USER#acme#ann", "#METADATA#"),
            new Key("USER#acme#ann", "POST#P"),
            new Key("USER#acme#ann", "TODO#T"));
  }

  @Test
  void anOpenReadsTheHeadFirstAndStopsAfterTheWidgets() {
    List<Key> opened =
        List.of(
            Keys.dashboard(D),
            DashboardKeys.config(D),
            DashboardKeys.layout(D),
            DashboardKeys.widget(D, W));
    List<Key> beyond = List.of(LinkItems.ownersKey(D, W), new PersonKeys("acme", "ann").starrer(D));

    assertThat(opened)
        .extracting(Key::sk)
        .isSorted()
        .allMatch(DashboardKeys.headThenWidgets(D)::contains);
    assertThat(DashboardKeys.headThenWidgets(D).contains(DashboardKeys.importSource(D).sk()))
        .isFalse();
    assertThat(DashboardKeys.whole(D).contains(DashboardKeys.importSource(D).sk())).isTrue();
    assertThat(beyond).extracting(Key::sk).noneMatch(DashboardKeys.whole(D)::contains);
  }

  @Test
  void nothingPrivateSortsAmongAPersonsPublicItems() {
    PersonKeys ann = new PersonKeys("acme", "ann");
    Range visible = ann.profileThenPosts();

    assertThat(List.of(ann.of(PersonalKind.PROFILE, "ann"), ann.post(W)))
        .extracting(Key::sk)
        .allMatch(visible::contains);
    assertThat(
            List.of(
                ann.todo(D),
                ann.of(PersonalKind.SETTING, "#"),
                ann.star(D),
                ann.usage(),
                Keys.idempotencyRecord(ann.tenant(), ann.userId(), "0")))
        .extracting(Key::sk)
        .noneMatch(visible::contains);
  }

  @Test
  void noTwoNamesShareAKeyAndEachCanBeReadBack() {
    List<String> partitions = new ArrayList<>();
    for (String tenant : AWKWARD) {
      assertThat(Keys.tenantOf(IndexKeys.directory(tenant))).isEqualTo(tenant);
      assertThat(IndexKeys.idInSection(new TenantKeys("acme").person(tenant).sk()))
          .isEqualTo(tenant);
      for (String name : AWKWARD) {
        partitions.addAll(
            List.of(
                new PersonKeys(tenant, name).partition(),
                IndexKeys.visibleTo(tenant, Principal.group(name)),
                UniqueNameStore.documentName(tenant, name).pk(),
                UniqueNameStore.libraryName(tenant, name).pk()));
      }
    }

    assertThat(partitions).doesNotHaveDuplicates();
  }

  @Test
  void theLongestNameFitsASortKey() {
    Key name =
        UniqueNameStore.documentName(
            "#".repeat(Caller.MAX_TENANT_BYTES), "😀".repeat(UniqueNameStore.MAX_KEY_CHARACTERS));

    assertThat(name.pk().getBytes(UTF_8).length).isLessThanOrEqualTo(2_048);
    assertThat(name.sk().getBytes(UTF_8).length).isLessThanOrEqualTo(1_024);
  }

  @Test
  void numbersSortAsNumbers() {
    assertThat(
            Stream.of(2L, 10L, 999L, 1_000L)
                .map(number -> HistoryKeys.entry(D, number).sk())
                .toList())
        .isSorted();
    assertThat(HistoryKeys.revisionOfUndo(HistoryKeys.undo(D, 3, 12, W))).isEqualTo(12);
  }

  @Test
  void aCursorSkipsEveryRowOfItsOwnIdInEitherDirection() {
    List<String> rows =
        Stream.of("4", "5", "5", "6")
            .map(last -> D.substring(0, 25) + last)
            .flatMap(
                id ->
                    Stream.of(
                        IndexKeys.widgetIndexKey(id, null, false),
                        IndexKeys.widgetIndexKey(id, W, false)))
            .toList();

    assertThat(
            rows.stream()
                .filter(IndexKeys.sectionAfter("p", Keys.WIDGET, D, false)::contains)
                .map(IndexKeys::idInSection))
        .containsOnly(D.substring(0, 25) + "6")
        .hasSize(2);
    assertThat(
            rows.stream()
                .filter(IndexKeys.sectionAfter("p", Keys.WIDGET, D, true)::contains)
                .map(IndexKeys::idInSection))
        .containsOnly(D.substring(0, 25) + "4")
        .hasSize(2);
    assertThat(IndexKeys.seenThrough(IndexKeys.widgetIndexKey(W, D, true))).isEqualTo(D);
    assertThat(IndexKeys.seenThrough(IndexKeys.widgetIndexKey(W, null, true))).isNull();
    assertThat(IndexKeys.seenThrough(IndexKeys.dashboardIndexKey(D, false))).isNull();
  }

  @Test
  void openTodosSortByDueDateWithUndatedOnesLast() {
    Instant due = Instant.parse("2027-03-01T09:00:00Z");

    assertThat(
            List.of(
                PersonKeys.dueOrder(due, W),
                PersonKeys.dueOrder(due.plusMillis(500), D),
                PersonKeys.dueOrder(null, D)))
        .isSorted();
    assertThat(PersonKeys.todoIn(PersonKeys.dueOrder(due, W))).contains(W);
  }
}
