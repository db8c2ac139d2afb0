package corkboard.index;

import corkboard.access.Caller;
import corkboard.access.Principal;
import corkboard.runtime.BoundedCache;
import corkboard.runtime.Parallel;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The access patterns that read GSI1 for lists. It lags behind the table, so it only suggests. */
public final class VisibilityIndex {
  private static final int PRINCIPALS_AT_ONCE = 16;
  private static final int DASHBOARDS_TO_TRY = 3;
  private static final int PRINCIPALS_REMEMBERED = 4_096;

  /**
   * Bounds a request's memory. A filter that admits this many fills its page from the widgets' own
   * rows.
   */
  private static final int MAX_ADMITTED = 50_000;

  /** A section of a GSI1 partition: the rows whose sort keys have one prefix. */
  public enum Shelf {
    /** Those at the top level, among a principal's rows. In the directory, all dashboards. */
    DASHBOARDS(Keys.DASHBOARD),
    DASHBOARDS_IN_FOLDERS(IndexKeys.FILED),
    FOLDERS(Keys.FOLDER),
    TRASH(Keys.TRASH),
    /** The bound ones, among a principal's rows. In the directory, all widgets. */
    WIDGETS(Keys.WIDGET),
    LIBRARY(IndexKeys.LIBRARY);

    private final String prefix;

    Shelf(String prefix) {
      this.prefix = prefix;
    }
  }

  /** Suggestions in list order after a position: fewer than asked only when there are no more. */
  public interface Source {
    List<Suggestion> after(@Nullable String position, int count);

    /**
     * A source that gives only what the filter admits, if that takes at most so many rows.
     * Otherwise this one.
     */
    default Source narrowed(Filter filter, int maxRows) {
      return this;
    }
  }

  /** Bound widgets have {@link PackedRows} too. */
  private final class BoundWidgets implements Source {
    private final Source rows;
    private final String packedPartition;
    private final Comparator<String> order;

    BoundWidgets(Source rows, String packedPartition, boolean descending) {
      this.rows = rows;
      this.packedPartition = packedPartition;
      order = SortOrder.ofPositions(descending);
    }

    @Override
    public List<Suggestion> after(@Nullable String position, int count) {
      return rows.after(position, count);
    }

    @Override
    public Source narrowed(Filter filter, int maxRows) {
      if (packedRowsAtLeast.get(packedPartition).orElse(0) > maxRows) {
        return rows;
      }
      List<Suggestion> admitted = new ArrayList<>();
      int count = 0;
      for (Item row :
          table.walk(Range.partition(packedPartition).on(Range.Index.GSI1), maxRows + 1)) {
        if (++count > maxRows || admitted.size() > MAX_ADMITTED) {
          packedRowsAtLeast.put(packedPartition, count);
          return rows;
        }
        if (!row.pastTtl(clock.instant())) {
          PackedRows.suggestions(row).filter(filter::admits).forEach(admitted::add);
        }
      }
      admitted.sort(Comparator.comparing(Suggestion::position, order));
      return (after, limit) ->
          admitted.stream()
              .filter(each -> after == null || order.compare(each.position(), after) > 0)
              .limit(limit)
              .toList();
    }
  }

  /**
   * So that a principal who sees too many dashboards does not read their packed rows in vain for
   * each page.
   */
  private final BoundedCache<String, Integer> packedRowsAtLeast =
      new BoundedCache<>(PRINCIPALS_REMEMBERED, count -> 1);

  private final Table table;
  private final Clock clock;

  public VisibilityIndex(Table table, Clock clock) {
    this.table = table;
    this.clock = clock;
  }

  /** The principal whose rows list a folder's dashboards, for anyone who can see the folder. */
  public static Principal viewersOf(String folderId) {
    return new Principal("folder:" + folderId);
  }

  /** Query {@code GSI1PK = p#T#principal, GSI1SK BETWEEN d#cursor AND d$}, or trash# or w#. */
  public Source grantedTo(
      String tenant, Principal principal, Shelf section, SortOrder order, boolean descending) {
    Source rows = source(IndexKeys.visibleTo(tenant, principal, order), section.prefix, descending);
    return section == Shelf.WIDGETS
        ? new BoundWidgets(rows, IndexKeys.packedFor(tenant, principal), descending)
        : rows;
  }

  /**
   * Query {@code GSI1PK = p#T#principal#title}, over in#parent#: a folder's subfolders, by title.
   * Null is the top level.
   */
  public Source subfolders(
      String tenant, Principal principal, @Nullable String parentId, boolean descending) {
    String partition = IndexKeys.visibleTo(tenant, principal, SortOrder.TITLE);
    return source(partition, IndexKeys.subfolderRows(parentId), descending);
  }

  /** Query {@code GSI1PK = t#T}, the tenant's directory: by id, and without facets. */
  public Source everythingIn(String tenant, Shelf section, boolean descending) {
    return source(IndexKeys.directory(tenant), section.prefix, descending);
  }

  /** Query {@code GSI1PK = n#T}, by name. */
  public Source profiles(String tenant) {
    return source(IndexKeys.profiles(tenant), Keys.PERSON, false);
  }

  /**
   * Query {@code GSI1PK = p#T#principal, begins_with(GSI1SK, library#W#)}, until a principal has a
   * row: a few of the dashboards on which the caller sees a library widget, or did.
   */
  public List<String> dashboardsShowing(String widgetId, Caller caller) {
    for (List<Principal> some : Parallel.chunks(caller.principals(), PRINCIPALS_AT_ONCE)) {
      List<Range> ranges =
          some.stream()
              .map(whom -> IndexKeys.rowsForWidget(caller.tenant(), whom, widgetId))
              .toList();
      List<String> found =
          Parallel.map(ranges, range -> table.first(range, null, DASHBOARDS_TO_TRY)).stream()
              .flatMap(List::stream)
              .map(row -> IndexKeys.seenThrough(row.text(Item.GSI1_SK)))
              .filter(Objects::nonNull)
              .limit(DASHBOARDS_TO_TRY)
              .toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private Source source(String partition, String section, boolean descending) {
    return (after, count) -> {
      Range range = IndexKeys.sectionAfter(partition, section, after, descending);
      return table.first(range, null, count).stream().map(row -> suggestion(section, row)).toList();
    };
  }

  private Suggestion suggestion(String section, Item row) {
    String key = row.text(Item.GSI1_SK);
    Facets facets =
        row.has(VisibilityWriter.FACETS)
            ? Facets.SCHEMA.read(row.nested(VisibilityWriter.FACETS))
            : null;
    boolean expired = row.pastTtl(clock.instant());
    if (IndexKeys.isOfWidget(section)) {
      String id = IndexKeys.idInSection(key);
      return new Suggestion(id, id, IndexKeys.seenThrough(key), facets, expired);
    }
    String id = Keys.unescape(Keys.partitionId(row.key()));
    return new Suggestion(key.substring(section.length()), id, null, facets, expired);
  }
}
