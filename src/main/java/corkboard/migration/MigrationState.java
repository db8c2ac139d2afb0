package corkboard.migration;

import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXTS;

import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Schema;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.values.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far the migration to today's format has got. Requests ask here whether their answers would be
 * complete.
 */
public final class MigrationState {
  private static final String LABEL = "migration";
  private static final String STEP = "step";

  /**
   * @param step counts the saves, so that of two runs at once only one records each step
   * @param after where the pass's Scan goes on, or null at its start
   * @param foundAny whether this pass has had anything to do, so that another must follow
   * @param waitingJobs those that this pass has met, which are woken once it is done
   */
  record Progress(
      long step, boolean done, @Nullable Key after, boolean foundAny, List<String> waitingJobs) {
    static final Schema<Progress> SCHEMA =
        Schema.of(Progress.class)
            .add(STEP, NUMBER, Progress::step)
            .add("done", FLAG, Progress::done)
            .add("after", Key.NESTED.optional(), Progress::after)
            .add("foundAny", FLAG, Progress::foundAny)
            .add("waitingJobs", TEXTS, Progress::waitingJobs)
            .build(v -> new Progress(v.next(), v.next(), v.next(), v.next(), v.next()));
  }

  private final Table table;
  private volatile boolean seenDone;

  public MigrationState(Table table) {
    this.table = table;
  }

  public boolean isDone() {
    return read().done;
  }

  /**
   * For what would be incomplete: sorted or filtered lists, the list of tenants, and walks of a
   * register.
   */
  public void requireDone() {
    if (!isDone()) {
      throw ErrorCode.UNAVAILABLE.refusal(
          "The table is being brought up to date after a deploy, and this answer would be incomplete. Try again shortly.");
    }
  }

  /** Refuses until the migration is done, and reads nothing once this function has seen that. */
  public void requireSeenDone() {
    if (!seenDone) {
      requireDone();
      seenDone = true;
    }
  }

  Progress read() {
    return toProgress(table.getAll(List.of(Keys.migration())).get(Keys.migration()));
  }

  /** Does nothing if another run has saved since {@code next.step} was read. */
  void save(Progress next) {
    Item.Builder item = Progress.SCHEMA.write(Keys.migration(), next).number(STEP, next.step + 1);
    table.commitUnless(
        LABEL,
        new Transaction()
            .put(
                LABEL,
                item.build(),
                next.step == 0 ? Expressions.absent() : Expressions.equal(STEP, next.step)));
  }

  private static Progress toProgress(@Nullable Item item) {
    if (item == null || item.number(Item.FORMAT) < Item.CURRENT_FORMAT) {
      return new Progress(item == null ? 0 : item.number(STEP), false, null, false, List.of());
    }
    return Progress.SCHEMA.read(item);
  }
}
