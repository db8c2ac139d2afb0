package corkboard.modeltest;

import static org.assertj.core.api.Assertions.assertThat;

import corkboard.hostile.Fault;
import corkboard.modeltest.RandomRun.Mode;
import corkboard.testing.NeedsEngine;
import corkboard.testing.OnBothEngines;
import corkboard.testing.Slow;
import org.junit.jupiter.api.Test;

/** The quick set of random runs. {@link LongRun} is the long one. */
@NeedsEngine
@OnBothEngines
class ModelTest {
  private final Report report = new Report();

  @Test
  void theProductAnswersAsTheModelDoes() {
    RandomRun.run(Mode.CALM, 1, 600, report);
  }

  @Test
  @Slow
  void andStillDoesOnAHostileDynamoDb() {
    RandomRun.run(Mode.HOSTILE, 2, 600, report);
    RandomRun.run(Mode.HOSTILE, 3, 600, report);

    assertThat(report.operations.counts())
        .containsKeys(
            "while suspended: 403",
            "offboard: 202",
            "erase tenant: 202",
            "import a page again: 200",
            "publish a catalog: 200");
    // Configs are small here; HostileDynamoTest fills a megabyte.
    assertThat(Fault.values())
        .filteredOn(fault -> report.faults.of(fault) == 0)
        .as("faults that never struck")
        .isSubsetOf(
            Fault.MEGABYTE_PAGE,
            Fault.HOT_PARTITION,
            Fault.TRANSACTION_IN_PROGRESS,
            Fault.LATE_TTL);
  }

  @Test
  void andWithSeveralRequestsAtOnce() {
    RandomRun.run(Mode.THREADS, 4, 300, report);
  }
}
