package corkboard.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

public class GrantRulesTest {
  private static final Instant NOW = Instant.parse("2027-03-01T09:00:00Z");
  private static final Principal ANN = Principal.user("ann");
  private static final Principal BOB = Principal.user("bob");
  private static final Caller CREATOR = Caller.user("acme", "ann", Set.of());
  private static final Grants OWNED = Grants.initial(CREATOR, List.of(), NOW);

  @Test
  void aCreatorIsAnOwnerWhateverTheyAskForAndTheBackendMustNameOne() {
    Grants grants =
        Grants.initial(
            CREATOR, List.of(new Grant(ANN, Role.VIEWER, "Ann", NOW.plusSeconds(1), 0)), NOW);

    assertThat(grants.live(NOW))
        .containsExactly(new Grant(ANN, Role.OWNER, "Ann", null, 0).givenBy(CREATOR.userId(), NOW));
    assertRefused(
        ErrorCode.OWNER_REQUIRED,
        () -> Grants.initial(Caller.backend("acme"), List.of(Grant.of(BOB, Role.EDITOR)), NOW));
  }

  @Test
  void anExpiryThatHasPassedIsRefusedByItsPlace() {
    List<Grant> asked =
        List.of(
            Grant.of(Principal.EVERYONE, Role.VIEWER), new Grant(BOB, Role.VIEWER, null, NOW, 0));

    assertThatThrownBy(() -> Grants.initial(CREATOR, asked, NOW))
        .hasMessage("grants[1].expiresAt must be in the future.");
  }

  @Test
  void theLastOwnerCanBeNeitherRemovedNorLowered() {
    assertRefused(ErrorCode.LAST_OWNER, () -> OWNED.without(ANN, NOW));
    assertRefused(ErrorCode.LAST_OWNER, () -> OWNED.with(Grant.of(ANN, Role.EDITOR), 2, NOW));
    assertRefused(ErrorCode.NOT_FOUND, () -> OWNED.without(BOB, NOW));
    assertThat(OWNED.with(Grant.of(BOB, Role.OWNER), 2, NOW).without(ANN, NOW).owners())
        .containsExactly(BOB);
  }

  @Test
  void accessDatesFromItsFirstGrantUnlessThatExpired() {
    Instant end = NOW.plusSeconds(60);
    Grants brief = OWNED.with(new Grant(BOB, Role.VIEWER, null, end, 0), 2, NOW);

    assertThat(brief.with(Grant.of(BOB, Role.EDITOR), 5, NOW).find(BOB, end).map(Grant::since))
        .contains(2L);
    assertThat(brief.with(Grant.of(BOB, Role.EDITOR), 5, end).find(BOB, end).map(Grant::since))
        .contains(5L);
  }

  @Test
  void expiredGrantsMakeRoomUnderTheLimit() {
    Instant end = NOW.plusSeconds(60);
    Grants full =
        Grants.initial(
            CREATOR,
            IntStream.range(1, Grants.MAX_GRANTS)
                .mapToObj(i -> new Grant(Principal.group("g" + i), Role.VIEWER, null, end, 0))
                .toList(),
            NOW);

    assertRefused(ErrorCode.LIMIT_EXCEEDED, () -> full.with(Grant.of(BOB, Role.VIEWER), 2, NOW));
    assertThat(full.with(Grant.of(BOB, Role.VIEWER), 2, end).byPrincipal())
        .containsOnlyKeys(ANN, BOB);
  }

  @Test
  void anHeirInheritsOnlyWhatTheLeaverOwned() {
    Principal heir = Principal.group("ops");
    Grants both = OWNED.with(Grant.of(BOB, Role.EDITOR), 2, NOW);

    assertThat(both.handedOver(BOB, heir, false, 3, NOW).byPrincipal()).containsOnlyKeys(ANN);
    assertThat(both.handedOver(ANN, heir, false, 3, NOW).owners()).containsExactly(heir);
  }

  @Test
  void onlyANewPrincipalOrANewExpiryChangesIndexRows() {
    Grants viewer = OWNED.with(Grant.of(BOB, Role.VIEWER), 2, NOW);

    assertThat(viewer.principalsDifferingFrom(OWNED)).containsExactly(BOB);
    assertThat(viewer.with(Grant.of(BOB, Role.EDITOR), 3, NOW).principalsDifferingFrom(viewer))
        .isEmpty();
    assertThat(
            viewer
                .with(new Grant(BOB, Role.VIEWER, null, NOW.plusSeconds(9), 0), 3, NOW)
                .principalsDifferingFrom(viewer))
        .containsExactly(BOB);
  }

  public static void assertRefused(ErrorCode code, Runnable work) {
    assertThatThrownBy(work::run)
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(code));
  }
}
