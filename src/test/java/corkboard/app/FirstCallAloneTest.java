package corkboard.app;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FirstCallAloneTest {
  private final FirstCallAlone gate = new FirstCallAlone();

  @Test
  void otherCallsGoOnceTheFirstIsReadyToSend() {
    begin();
    gate.beforeTransmission(null, null);

    assertThat(begin()).isLessThan(Duration.ofSeconds(1));
  }

  @Test
  void aFirstCallThatIsNeverSentHoldsTheOthersBackOnlyOnce() throws Exception {
    begin();

    assertThat(CompletableFuture.supplyAsync(this::begin).get(30, SECONDS))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    assertThat(begin()).isLessThan(Duration.ofSeconds(1));
  }

  /** Begins a call, and returns how long it was held back. */
  private Duration begin() {
    long started = System.nanoTime();
    gate.beforeExecution(null, null);
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
