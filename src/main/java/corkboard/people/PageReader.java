package corkboard.people;

import corkboard.http.Page;
import corkboard.http.Paging;
import corkboard.json.Json;
import corkboard.table.Item;
import corkboard.table.Range;
import corkboard.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Fills one page from a range in which some rows, such as expired ones, are not to be shown. */
final class PageReader {
  private PageReader() {}

  /**
   * @param first the range's first slice, of more rows than the page holds if there are that many
   * @param position the attribute that a cursor carries
   */
  static <T extends Content> Page<Entry<T>> fill(
      Table table,
      Range range,
      Table.Slice first,
      int limit,
      String position,
      Function<Item, Optional<Entry<T>>> shown) {
    List<Entry<T>> entries = new ArrayList<>();
    String reached = null;
    int bytes = 0;
    int examined = 0;
    Table.Slice slice = first;
    while (true) {
      for (Item row : slice.items()) {
        Optional<Entry<T>> entry = shown.apply(row);
        if (entry.isPresent()) {
          if (entries.size() == limit || bytes >= Paging.FULL_BYTES) {
            return new Page<>(entries, reached);
          }
          entries.add(entry.get());
          // Escaped or inflated, an entry can be many times the size of its item.
          bytes += Json.bytes(entry.get().toJson()).length;
        }
        reached = row.text(position);
        examined++;
      }
      if (slice.resumeAfter() == null) {
        return new Page<>(entries, null);
      }
      if (bytes >= Paging.FULL_BYTES || examined >= Paging.MAX_ROWS_EXAMINED) {
        return new Page<>(entries, reached);
      }
      // Asking for more each time crosses a long run of hidden rows in a few calls.
      int wanted = limit + 1 - entries.size() + 3 * (examined - entries.size());
      slice =
          table.query(
              range, slice.resumeAfter(), Math.min(wanted, Paging.MAX_ROWS_EXAMINED - examined));
    }
  }
}
