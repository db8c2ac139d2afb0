package corkboard.index;

import corkboard.values.Page;
import corkboard.values.PageRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Fills one page from a walk that passes over some things, under the limits that lists have. */
public final class PageFiller<T> {
  /** A page of an export must fit well within the body of an import. */
  private static final int MAX_BYTES = 2 * 1024 * 1024;

  private final int limit;
  private final ToIntFunction<T> sizeOf;
  private final List<T> items = new ArrayList<>();
  private int bytes;
  private int examined;
  private @Nullable String position;

  public PageFiller(int limit, ToIntFunction<T> sizeOf) {
    this.limit = limit;
    this.sizeOf = sizeOf;
  }

  /**
   * Takes what was found at a position, which may be nothing. False when the page has no room, and
   * then the next page starts with it.
   */
  public boolean offer(Optional<T> found, String at) {
    int size = found.map(sizeOf::applyAsInt).orElse(0);
    boolean overflows = !items.isEmpty() && bytes + size > MAX_BYTES;
    if (examined == PageRequest.MAX_ROWS_EXAMINED
        || (found.isPresent()
            && (items.size() == limit || bytes >= PageRequest.FULL_BYTES || overflows))) {
      return false;
    }
    found.ifPresent(items::add);
    bytes += size;
    examined++;
    position = at;
    return true;
  }

  /**
   * How many rows to read next; 0 when the page must end. It grows with the rows that were passed
   * over, so a long run of them is crossed in a few calls.
   */
  public int rowsWanted() {
    int wanted = limit + 1 - items.size() + 3 * (examined - items.size());
    return bytes >= PageRequest.FULL_BYTES
        ? 0
        : Math.min(wanted, PageRequest.MAX_ROWS_EXAMINED - examined);
  }

  /** Unless the page is the last, its cursor is the last position that it took. */
  public Page<T> page(boolean isLast) {
    return new Page<>(items, isLast ? null : position);
  }
}
