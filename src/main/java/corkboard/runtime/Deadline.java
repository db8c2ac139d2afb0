package corkboard.runtime;

import java.time.Duration;
import java.util.function.Supplier;

/**
 * When a request or a batch of stream records stops retrying. It comes from Lambda's remaining
 * time, and all of the request's calls and threads share it.
 */
public final class Deadline {
  /** For each step of an operator's command, which Lambda does not time. */
  private static final Duration OUTSIDE_LAMBDA = Duration.ofSeconds(20);

  /** A call that starts at the deadline may still take this long. */
  private static final Duration LAST_CALL = Duration.ofSeconds(2);

  private final long endNanos;

  private Deadline(Duration left) {
    endNanos = System.nanoTime() + left.toNanos();
  }

  /** Ends early enough for a last call and for the answer, so that the function never times out. */
  static Deadline before(Duration timeLeft) {
    return new Deadline(timeLeft.minus(LAST_CALL.multipliedBy(2)));
  }

  /** Gives part of a request a deadline of its own. */
  public static <T> T within(Duration timeLeft, Supplier<T> work) {
    Scope outer = Scope.current();
    return new Scope(before(timeLeft), outer.usage(), outer.attempt()).run(work);
  }

  public static Deadline current() {
    return Scope.current().deadline();
  }

  static Deadline outsideLambda() {
    return new Deadline(OUTSIDE_LAMBDA);
  }

  public boolean hasPassed() {
    return System.nanoTime() - endNanos > 0;
  }

  /** How long a call that starts now may take, the SDK's own retries included. */
  public Duration timeForCall() {
    return LAST_CALL.plusNanos(Math.max(0, endNanos - System.nanoTime()));
  }
}
