package corkboard.runtime;

import org.jspecify.annotations.Nullable;

/**
 * What this attempt read has changed, or was changing. Its change has not committed, so {@link
 * Retries} reads again and decides again.
 */
public class Conflict extends RuntimeException {
  /** The requests that wait for an item which others keep changing. */
  public interface Queue {
    /**
     * Returns when it is this request's turn. If it has that turn already, it gives it back at
     * once.
     */
    Turn awaitTurn(@Nullable Turn held);
  }

  /** A request's place at the front of a queue. Ending it twice does no harm. */
  public interface Turn {
    void end();
  }

  final @Nullable Queue queue;

  public Conflict(String what) {
    this(what, null);
  }

  public Conflict(String what, @Nullable Queue queue) {
    super(what, null, false, false);
    this.queue = queue;
  }
}
