package corkboard.events;

import corkboard.json.Times;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.values.Ids;

/**
 * Keys of a tenant's {@link EventLog}. The log has a partition for each month, since the local
 * index caps a partition at 10 GB.
 */
public record EventKeys(String tenant) {
  private static final String MONTH = "month#";
  private static final String WAITING = "new#";

  /** Whether a partition is the one with a tenant's outbox, rather than a month of its log. */
  public static boolean holdsOutbox(String partition) {
    return partition.equals(Keys.EVENTS + Keys.lastId(partition));
  }

  Key inOutbox(String commitId) {
    return new Key(partition(), WAITING + commitId);
  }

  Range outbox() {
    return Range.prefix(partition(), WAITING);
  }

  Key end() {
    return new Key(partition(), "end");
  }

  /** Says that the log has a partition for this month. */
  Key monthMark(String month) {
    return new Key(partition(), MONTH + month);
  }

  Range monthMarksFrom(String month) {
    return Range.between(partition(), MONTH + month, Keys.endOf(MONTH));
  }

  /** A commit's events are stored under the id of the last of them. */
  Key inLog(String lastId) {
    return new Key(month(monthOf(lastId)).pk(), lastId);
  }

  Range month(String month) {
    return Range.partition(partition() + "#" + month);
  }

  /** The commits of one month that have an event after this id. */
  Range monthAfter(String month, String id) {
    return Range.between(month(month).pk(), id + "$", "~");
  }

  /** Such as "2027-03". */
  static String monthOf(String id) {
    return Times.format(Ids.timeOf(id)).substring(0, "yyyy-mm".length());
  }

  private String partition() {
    return Keys.EVENTS + Keys.escape(tenant);
  }
}
