package corkboard.index;

import corkboard.access.Principal;
import corkboard.table.Keys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a write asks of the stream consumer, in the {@code work} attribute of the item that it
 * writes. It says only where to look: the consumer works from current state, so records may repeat
 * or come late. A write that asks nothing has no such attribute, and the stream's filter then
 * starts no function.
 *
 * @param spans inclusive ranges of visibility rows' sort keys, from each start to its end. On a
 *     folder, two more ranges say which of its children have yet to be asked for those rows
 * @param widgetIds widgets whose rows are rewritten for every principal, without reading any
 * @param prune whether to delete history entries past the number kept
 */
public record ReindexRequest(
    SortedMap<String, String> spans, SortedSet<String> widgetIds, boolean prune) {
  public static final String ATTRIBUTE = "work";

  /** More than this many are no cheaper to rewrite than to compare with all the rows. */
  private static final int MAX_WIDGETS = 10;

  private static final String PRUNE = "prune";

  /** Wakes the consumer, which finishes a pending change whatever else it is asked. */
  public static final ReindexRequest NONE =
      new ReindexRequest(new TreeMap<>(), new TreeSet<>(), false);

  public static final ReindexRequest PRUNING =
      new ReindexRequest(new TreeMap<>(), new TreeSet<>(), true);
  public static final ReindexRequest EVERYTHING =
      span(Keys.DASHBOARD, Keys.endOf(Keys.WIDGET)).and(PRUNING);
  public static final ReindexRequest OWN_ROWS = span(Keys.DASHBOARD, Keys.endOf(Keys.DASHBOARD));

  /** A folder's children are all asked for their own rows before any is asked for its widgets'. */
  public enum Pass {
    OWN_ROWS("first#"),
    WIDGET_ROWS("then#");

    private final String section;

    Pass(String section) {
      this.section = section;
    }

    public ReindexRequest from(String childId) {
      return span(section + childId, Keys.endOf(section));
    }
  }

  public static ReindexRequest widgetsOf(Principal principal) {
    String prefix = IndexKeys.widgetRowPrefix(principal);
    return span(prefix, prefix + Keys.endOf(""));
  }

  public static ReindexRequest span(String from, String to) {
    return new ReindexRequest(new TreeMap<>(Map.of(from, to)), new TreeSet<>(), false);
  }

  public static ReindexRequest widgets(Collection<String> ids) {
    return ids.size() > MAX_WIDGETS
        ? EVERYTHING
        : new ReindexRequest(new TreeMap<>(), new TreeSet<>(ids), false);
  }

  public ReindexRequest and(ReindexRequest other) {
    SortedSet<String> ids = new TreeSet<>(widgetIds);
    ids.addAll(other.widgetIds);
    if (ids.size() > MAX_WIDGETS) {
      return EVERYTHING;
    }
    SortedMap<String, String> all = new TreeMap<>(spans);
    other.spans.forEach((from, to) -> all.merge(from, to, ReindexRequest::later));
    TreeMap<String, String> joined = new TreeMap<>();
    for (Map.Entry<String, String> span : all.entrySet()) {
      String from = span.getKey();
      boolean overlaps = !joined.isEmpty() && joined.lastEntry().getValue().compareTo(from) >= 0;
      joined.merge(overlaps ? joined.lastKey() : from, span.getValue(), ReindexRequest::later);
    }
    return new ReindexRequest(joined, ids, prune || other.prune);
  }

  /** The part that asks for the dashboard's or the folder's own rows. */
  public ReindexRequest ownRows() {
    return within(Keys.DASHBOARD);
  }

  public ReindexRequest widgetRows() {
    return within(Keys.WIDGET);
  }

  /** All that it asks of a dashboard, apart from its own rows. */
  public ReindexRequest exceptOwnRows() {
    return new ReindexRequest(widgetRows().spans, widgetIds, prune);
  }

  /** The id from which a folder's children are still to be asked: empty for all of them. */
  public Optional<String> nextChild(Pass pass) {
    return within(pass.section).spans.keySet().stream().findFirst().map(Keys::lastId);
  }

  private ReindexRequest within(String section) {
    String end = Keys.endOf(section);
    SortedMap<String, String> inside = new TreeMap<>();
    spans.forEach(
        (from, to) -> {
          if (from.compareTo(end) < 0 && to.compareTo(section) > 0) {
            inside.put(later(from, section), to.compareTo(end) < 0 ? to : end);
          }
        });
    return new ReindexRequest(inside, new TreeSet<>(), false);
  }

  public boolean spansWidgetRows() {
    return !widgetRows().isEmpty();
  }

  public boolean isEmpty() {
    return equals(NONE);
  }

  /** Words such as "rows:d#,d$ widget:01H… prune". */
  public String text() {
    List<String> words = new ArrayList<>();
    spans.forEach((from, to) -> words.add("rows:" + from + "," + to));
    widgetIds.forEach(id -> words.add("widget:" + id));
    if (prune) {
      words.add(PRUNE);
    }
    return words.isEmpty() ? "look" : String.join(" ", words);
  }

  public static ReindexRequest parse(String text) {
    ReindexRequest request = NONE;
    for (String word : text.split(" ", -1)) {
      String[] parts = word.split("[:,]", -1);
      request =
          request.and(
              switch (parts[0]) {
                case "rows" -> span(parts[1], parts[2]);
                case "widget" -> widgets(List.of(parts[1]));
                case PRUNE -> PRUNING;
                default -> NONE;
              });
    }
    return request;
  }

  private static String later(String one, String other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
