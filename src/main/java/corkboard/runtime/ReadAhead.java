package corkboard.runtime;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A read that a request starts early, beside its other calls, for code further on to take. It lasts
 * for one attempt, and is taken at most once. Its taker must allow for a value that is as old as
 * the attempt.
 */
public final class ReadAhead<T> {

  public void start(String subject, Supplier<T> read) {
    Attempt.current()
        .readsAhead
        .computeIfAbsent(List.of(this, subject), name -> Parallel.start(read));
  }

  /** Empty if none was started. */
  @SuppressWarnings("unchecked")
  public Optional<T> take(String subject) {
    return Optional.ofNullable(Attempt.current().readsAhead.remove(List.of(this, subject)))
        .map(started -> (T) Parallel.await(started));
  }
}
