package corkboard.index;

import corkboard.access.Caller;
import corkboard.index.ConfirmedPages.ListQuery;
import corkboard.runtime.BoundedCache;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import java.util.List;

/**
 * How many rows each list's last page needed from each of its sources. The next asks for that many
 * at once, and so usually takes one round of Queries in place of several.
 */
public final class ReadSizes {
  private static final int LISTS_REMEMBERED = 4_096;

  private final BoundedCache<List<?>, List<Integer>> sizes =
      new BoundedCache<>(LISTS_REMEMBERED, each -> 1);

  public <T> Page<T> fill(String list, Caller caller, ConfirmedPages<T> pages, SourceMerge merge) {
    ListQuery query = pages.query();
    // A list's later pages share the first one's entry, so the cursor is left out.
    var firstPage = new PageRequest(query.paging().limit(), null);
    var asked = new ListQuery(query.filter(), firstPage, query.order(), query.descending());
    List<?> name = List.of(list, caller.tenant(), caller.userId(), asked);
    sizes.get(name).ifPresent(merge::expect);
    Page<T> page = pages.fill(merge);
    sizes.put(name, merge.rowsNeeded());
    return page;
  }
}
