package corkboard.index;

/** How many more visibility rows may be written before the stream's other records get a turn. */
public final class RowBudget {
  /** A few seconds' worth of retries. More would hold up the other items in the stream's shard. */
  public static final int MAX_ATTEMPTS = 20;

  /** With fewer than one batch of writes left, reading a dashboard for them is not worth it. */
  private static final int LEAST = 25;

  private int left;

  private RowBudget(int rows) {
    left = rows;
  }

  /**
   * For one tenant's widget rows in one batch of records. The next batch waits until it is spent.
   */
  public static RowBudget small() {
    return new RowBudget(200);
  }

  /** For a dashboard's own rows, and for work that no stream record waits behind. */
  public static RowBudget large() {
    return new RowBudget(2_000);
  }

  public boolean isSpent() {
    return left < LEAST;
  }

  public int left() {
    return left;
  }

  public void spend(int rows) {
    left -= rows;
  }
}
