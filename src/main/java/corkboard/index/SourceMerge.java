package corkboard.index;

import static java.util.Objects.requireNonNull;

import corkboard.index.ConfirmedPages.ListQuery;
import corkboard.runtime.Parallel;
import corkboard.values.PageRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Merges the index rows of a caller's principals by position, as in a merge sort. A position is
 * handed out only once every unfinished source has been read up to it, and a source is read no
 * further than the page can need.
 */
public final class SourceMerge {
  private static final int SMALLEST_READ = 3;
  private static final int GROWTH = 4;

  /** A page that looks like needing more rows than this asks its sources to filter them. */
  private static final int NARROW_ABOVE_ROWS = 500;

  private static final class Reading {
    VisibilityIndex.Source source;
    boolean narrowed;
    @Nullable String reached;
    final List<String> positions = new ArrayList<>();
    int expected;
    int lastCount;
    boolean finished;

    Reading(VisibilityIndex.Source source, @Nullable String start) {
      this.source = source;
      this.reached = start;
    }
  }

  private final List<Reading> all;
  private final List<Reading> open = new ArrayList<>();
  private final Comparator<String> order;
  private final Filter filter;
  private final TreeMap<String, List<Suggestion>> candidates;
  private final boolean manyRowsPerId;
  private boolean started;

  /** Whether any row has been passed over, after which the rows needed cannot be foreseen. */
  private boolean sparse;

  private int examined;
  private int admitted;
  private @Nullable String lastHandedOut;

  /** Widgets have many rows for an id: one for each dashboard that shows them. */
  public SourceMerge(List<VisibilityIndex.Source> sources, ListQuery query, boolean manyRowsPerId) {
    this.manyRowsPerId = manyRowsPerId;
    sources.forEach(source -> open.add(new Reading(source, query.paging().after())));
    all = List.copyOf(open);
    this.order = SortOrder.ofPositions(query.descending());
    this.filter = query.filter();
    this.candidates = new TreeMap<>(order);
  }

  /**
   * Takes {@link #rowsNeeded} of an earlier merge. It changes how much is read at once, and no
   * result.
   */
  void expect(List<Integer> rows) {
    if (rows.size() == all.size()) {
      IntStream.range(0, all.size()).forEach(i -> all.get(i).expected = rows.get(i));
    }
  }

  /**
   * For each source, its rows up to the last position handed out and one more, or all if the page
   * is short.
   */
  List<Integer> rowsNeeded() {
    String last = lastHandedOut;
    List<Integer> needed = new ArrayList<>();
    for (Reading reading : all) {
      long used =
          reading.positions.stream()
              .filter(at -> last == null || order.compare(at, last) <= 0)
              .count();
      needed.add((int) Math.min(used + 1, reading.positions.size() + (reading.finished ? 1 : 0)));
    }
    return needed;
  }

  /**
   * The next positions with their rows: fewer when the sources end, or enough rows were examined.
   */
  Map<String, List<Suggestion>> next(int count) {
    while (!open.isEmpty() && examined < PageRequest.MAX_ROWS_EXAMINED && ready().size() < count) {
      readMore(count);
    }
    Map<String, List<Suggestion>> batch = new LinkedHashMap<>();
    ready().entrySet().stream()
        .limit(count)
        .forEach(entry -> batch.put(entry.getKey(), entry.getValue()));
    candidates.keySet().removeAll(batch.keySet());
    lastHandedOut = batch.size() < count ? null : Collections.max(batch.keySet(), order);
    return batch;
  }

  boolean hasMore() {
    return !open.isEmpty() || !candidates.isEmpty();
  }

  /** The position up to which every source has been read, or null when they all have ended. */
  @Nullable String frontier() {
    return open.stream().map(reading -> requireNonNull(reading.reached)).min(order).orElse(null);
  }

  private Map<String, List<Suggestion>> ready() {
    if (!started) {
      return Map.of();
    }
    String frontier = frontier();
    return frontier == null ? candidates : candidates.headMap(frontier, true);
  }

  private void readMore(int count) {
    List<Reading> behind = open.stream().filter(reading -> shortfall(reading, count) > 0).toList();
    int fairShare = Math.max(SMALLEST_READ, count / behind.size() + 1);
    int ahead = rowsAhead();
    int allowed = (PageRequest.MAX_ROWS_EXAMINED - examined) / behind.size() + 1;
    for (Reading reading : behind) {
      int wanted = Math.max(fairShare, reading.lastCount * GROWTH);
      if (sparse) {
        wanted =
            Math.max(wanted, shortfall(reading, count) * examined / (admitted + 1) / behind.size());
      }
      // A row past the page tells whether the list ends with it, and saves an empty last page.
      int size =
          Math.min(allowed, sparse ? wanted : Math.min(wanted, shortfall(reading, count) + ahead));
      reading.lastCount = started ? size : Math.max(size, reading.expected);
    }
    boolean narrow =
        sparse && filter.narrows() && count * examined / (admitted + 1) > NARROW_ABOVE_ROWS;
    List<List<Suggestion>> fetched =
        Parallel.map(
            behind,
            reading -> {
              if (narrow && !reading.narrowed) {
                reading.narrowed = true;
                reading.source =
                    reading.source.narrowed(filter, PageRequest.MAX_ROWS_EXAMINED / behind.size());
              }
              return reading.source.after(reading.reached, reading.lastCount);
            });
    for (int i = 0; i < behind.size(); i++) {
      take(behind.get(i), fetched.get(i));
    }
    open.removeIf(reading -> reading.finished);
    started = true;
  }

  /** How many more ids the page would need if no other source had any before this one's next. */
  private int shortfall(Reading reading, int count) {
    return started
        ? count - candidates.headMap(requireNonNull(reading.reached), true).size()
        : count;
  }

  /**
   * How many rows to read past the page. A page may read three items for each widget that it lists.
   * A widget that is alone on its dashboard takes all three (a row, the dashboard and itself), so
   * when all are, there is none to spare.
   */
  private int rowsAhead() {
    long dashboards =
        candidates.values().stream()
            .flatMap(List::stream)
            .map(Suggestion::through)
            .filter(Objects::nonNull)
            .distinct()
            .count();
    return dashboards > 1 && dashboards >= candidates.size() ? 0 : 1;
  }

  private void take(Reading reading, List<Suggestion> rows) {
    for (Suggestion row : rows) {
      reading.reached = row.position();
      reading.positions.add(row.position());
      if (filter.admits(row)) {
        admitted++;
        suggest(row);
      } else {
        sparse = true;
      }
    }
    examined += rows.size();
    reading.finished = rows.size() < reading.lastCount;
    if (manyRowsPerId && !reading.finished) {
      // The next read starts after the last id, and skips any more rows that it has. The only row
      // that is not stale may be among them, so the id is also confirmed without a row.
      suggest(Suggestion.of(requireNonNull(reading.reached)));
    }
  }

  private void suggest(Suggestion row) {
    candidates.computeIfAbsent(row.position(), position -> new ArrayList<>()).add(row);
  }
}
