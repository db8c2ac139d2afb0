package corkboard.history;

import corkboard.commit.ContentChange;
import corkboard.widgets.HistoryLimits;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry in a dashboard's history: one revision, or a run of them by one person.
 *
 * @param number its place in the history, counting from 1
 * @param previousAt when the revision before the first was made
 * @param pieces what it overwrote or removed: widgets' ids, and names such as {@link #HEADER}
 * @param promoted the widget that it moved to the library
 */
public record HistoryEntry(
    long number,
    long firstRevision,
    long revision,
    String actor,
    Instant at,
    Instant previousAt,
    String summary,
    Run run,
    List<String> pieces,
    @Nullable String promoted,
    Instant expiresAt) {

  public static final Duration LONGEST_RUN = Duration.ofDays(1);
  public static final String HEADER = "header";
  public static final String LAYOUT = "layout";

  /** A longer pause ends a run of edits, so that each sitting has an entry to go back to. */
  private static final Duration LONGEST_PAUSE_IN_EDITS = Duration.ofMinutes(10);

  /** The kind of change that can share an entry with the next of its kind. */
  public enum Run {
    NONE,
    MOVES,
    /** Of one bound widget's content. */
    EDITS;

    static Run of(ContentChange kind) {
      return switch (kind) {
        case WIDGETS_MOVED -> MOVES;
        case WIDGET_EDITED -> EDITS;
        default -> NONE;
      };
    }
  }

  /** Whether the entry that the next revision would have can be folded into this one instead. */
  public boolean isContinuedBy(HistoryEntry next) {
    return run != Run.NONE
        && run == next.run
        && revision + 1 == next.revision
        && actor.equals(next.actor)
        && pieces.equals(next.pieces)
        && expiresAt.minus(HistoryLimits.TIME_KEPT).plus(LONGEST_RUN).isAfter(next.at)
        && (run == Run.MOVES || at.plus(LONGEST_PAUSE_IN_EDITS).isAfter(next.at));
  }

  public HistoryEntry extendedBy(HistoryEntry next) {
    return new HistoryEntry(
        number,
        firstRevision,
        next.revision,
        actor,
        next.at,
        previousAt,
        next.summary,
        run,
        pieces,
        null,
        expiresAt);
  }
}
