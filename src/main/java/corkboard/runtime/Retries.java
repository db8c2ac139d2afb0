package corkboard.runtime;

import corkboard.values.Entropy;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one retry loop of a request or a stream task. Code below it throws {@link Conflict} and never
 * loops by itself, so that every attempt reads, authorizes and decides afresh.
 */
public final class Retries {
  private static final int FIRST_PAUSE_MILLIS = 8;
  private static final int LONGEST_PAUSE_MILLIS = 500;

  volatile boolean repeatable = true;
  volatile Conflict.@Nullable Turn turn;

  private Retries() {}

  public static <T> T retryOnConflict(Supplier<T> attempt) {
    return retryOnConflict(Integer.MAX_VALUE, attempt);
  }

  /** Gives up with {@link Unavailable} after so many attempts, or at the deadline. */
  public static <T> T retryOnConflict(int maxAttempts, Supplier<T> attempt) {
    Scope scope = Scope.current();
    if (scope.attempt().loop != null) {
      throw new IllegalStateException("Retry loops must not nest.");
    }
    Retries loop = new Retries();
    try {
      return scope.run(() -> loop.run(scope, maxAttempts, attempt));
    } finally {
      Optional.ofNullable(loop.turn).ifPresent(Conflict.Turn::end);
    }
  }

  private <T> T run(Scope scope, int maxAttempts, Supplier<T> attempt) {
    boolean refusedLastTime = false;
    for (int attempts = 1; ; attempts++) {
      try {
        return new Attempt(this).run(scope, attempt);
      } catch (Conflict conflict) {
        if (refusedLastTime && conflict instanceof RetryOnceThenRefuse again) {
          throw again.refusal;
        }
        refusedLastTime = conflict instanceof RetryOnceThenRefuse;
        if (attempts == maxAttempts || scope.deadline().hasPassed() || !repeatable) {
          throw new Unavailable("Still contended: " + conflict.getMessage(), conflict);
        }
        Conflict.Turn before = turn;
        turn = conflict.queue == null ? before : conflict.queue.awaitTurn(before);
        if (Objects.equals(turn, before)) {
          pause(attempts - 1);
        }
      }
    }
  }

  /** Waits a random time below a ceiling that doubles, so that rivals drift apart. */
  public static void pause(int failures) {
    int ceiling = Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(failures, 10));
    sleep(Entropy.SOURCE.nextInt(ceiling));
  }

  public static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Unavailable("Interrupted", e);
    }
  }
}
