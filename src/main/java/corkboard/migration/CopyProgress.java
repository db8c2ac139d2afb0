package corkboard.migration;

import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;

import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Schema;
import corkboard.table.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far scripts/restore has got with filling a table. It is an item of that table, written in the
 * same transaction as each batch, so it is never ahead of the data or behind it.
 *
 * @param sourceCreatedAt tells the source from a later table of the same name
 * @param step rises with each write, which is conditional on it
 * @param after the last item of the source that this pass has dealt with
 */
public record CopyProgress(
    String source, String sourceCreatedAt, long step, Pass pass, @Nullable Key after) {
  public static final String STEP = "step";

  /**
   * Each pass scans the source. Nothing can be reached, by a request or by the stream consumer,
   * before all that it leads to is there.
   */
  public enum Pass {
    /** What is reached through another item: configs, widgets, history, staged parts. */
    CONTENTS,
    /** What is reached by its own id or name, and so has the same partition and sort key. */
    ENTRY_POINTS,
    /** Dashboards' heads. They come last, since reading a pending one applies its staged parts. */
    DASHBOARDS,
    /** Puts back the work attributes, held back until now so that the consumer would not start. */
    WORK,
    FINISHED
  }

  private static final Schema<CopyProgress> SCHEMA =
      Schema.of(CopyProgress.class)
          .add("source", TEXT, CopyProgress::source)
          .add("sourceCreatedAt", TEXT, CopyProgress::sourceCreatedAt)
          .add(STEP, NUMBER, CopyProgress::step)
          .add("pass", TEXT.as(Pass::valueOf, Enum::name), CopyProgress::pass)
          .add("after", Key.NESTED.optional(), CopyProgress::after)
          .build(v -> new CopyProgress(v.next(), v.next(), v.next(), v.next(), v.next()));

  public static CopyProgress start(String source, String sourceCreatedAt) {
    return new CopyProgress(source, sourceCreatedAt, 0, Pass.CONTENTS, null);
  }

  public static Optional<CopyProgress> in(Table table) {
    return table.get(Keys.copyProgress()).map(SCHEMA::read);
  }

  public static boolean isUnfinished(Table table) {
    return in(table).filter(copy -> !copy.isFinished()).isPresent();
  }

  public boolean isFinished() {
    return pass == Pass.FINISHED;
  }

  public CopyProgress past(Key key) {
    return new CopyProgress(source, sourceCreatedAt, step + 1, pass, key);
  }

  public CopyProgress nextPass() {
    Pass next =
        switch (pass) {
          case CONTENTS -> Pass.ENTRY_POINTS;
          case ENTRY_POINTS -> Pass.DASHBOARDS;
          case DASHBOARDS -> Pass.WORK;
          case WORK, FINISHED -> Pass.FINISHED;
        };
    return new CopyProgress(source, sourceCreatedAt, step + 1, next, null);
  }

  public Item toItem() {
    return SCHEMA.write(Keys.copyProgress(), this).build();
  }
}
