package corkboard.runtime;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One try at a request. Whatever it has read early or pinned ends with it. */
public final class Attempt {
  /** The reads that a {@link ReadAhead} has started and nothing has taken yet. */
  final Map<Object, CompletableFuture<?>> readsAhead = new ConcurrentHashMap<>();

  /** Null outside a retry loop. */
  final @Nullable Retries loop;

  private final Map<Object, Object> pinned = new ConcurrentHashMap<>();
  private final long beganNanos = System.nanoTime();

  Attempt(@Nullable Retries loop) {
    this.loop = loop;
  }

  public static Attempt current() {
    return Scope.current().attempt();
  }

  /** Gives the same value, on every thread, for the rest of the attempt. */
  public <T> T pin(Class<T> type, Supplier<T> value) {
    return type.cast(pinned.computeIfAbsent(type, none -> value.get()));
  }

  /** Nothing that the attempt has read is older than this. */
  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - beganNanos);
  }

  /** The request's turn at a busy item, if it has waited for one. */
  public Optional<Conflict.Turn> turn() {
    return Optional.ofNullable(loop == null ? null : loop.turn);
  }

  /** Rules out a retry, since this attempt has committed what another would commit again. */
  public void forbidRepeat() {
    if (loop != null) {
      loop.repeatable = false;
    }
  }

  <T> T run(Scope outer, Supplier<T> work) {
    try {
      return new Scope(outer.deadline(), outer.usage(), this).run(work);
    } finally {
      // No call may be under way when Lambda freezes the function.
      readsAhead.values().forEach(unused -> unused.handle((result, failure) -> true).join());
    }
  }
}
