package corkboard.index;

import static corkboard.table.Keys.DASHBOARD;
import static corkboard.table.Keys.LINKS_MADE;
import static corkboard.table.Keys.ROWS;
import static corkboard.table.Keys.TRASH;
import static corkboard.table.Keys.WIDGET;
import static corkboard.table.Keys.endOf;
import static corkboard.table.Keys.escape;
import static corkboard.table.Keys.lastId;
import static corkboard.table.Keys.unescape;
import static java.util.Objects.requireNonNullElse;

import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.values.Digests;
import org.jspecify.annotations.Nullable;

/** Keys of the visibility rows, and of GSI1. */
public final class IndexKeys {
  /** The partition of GSI1 that lists the tenants. */
  private static final String TENANTS = "tenants#";

  /** The section of a GSI1 partition for dashboards that are in a folder. */
  public static final String FILED = "filed#";

  /** The section for library widgets, so that a list of the library reads no bound widget's row. */
  public static final String LIBRARY = "library#";

  // Visibility rows. A dashboard's own sort before its widgets', and so are written first.

  public static Key dashboardRow(String dashboardId, Principal principal, SortOrder order) {
    return new Key(ROWS + dashboardId, DASHBOARD + Digests.of(principal.text()) + suffix(order));
  }

  /** What the sort keys of one principal's widget rows begin with; the widget's id follows. */
  public static String widgetRowPrefix(Principal principal) {
    return WIDGET + Digests.of(principal.text()) + "#";
  }

  /** The source is the dashboard or library widget whose grants the row stands for. */
  public static Key widgetRow(String sourceId, String prefix, String widgetId) {
    return new Key(ROWS + sourceId, prefix + widgetId);
  }

  public static Range rows(String sourceId) {
    return Range.partition(ROWS + sourceId);
  }

  public static Range rows(String sourceId, String from, String to) {
    return Range.between(ROWS + sourceId, from, to);
  }

  // GSI1.

  /** The partition that suggests what a principal can see. */
  public static String visibleTo(String tenant, Principal principal) {
    return "p#" + escape(tenant) + "#" + escape(principal.text());
  }

  /**
   * What a principal can see, in any order. Each order has a partition of its own, with the same
   * sections.
   */
  public static String visibleTo(String tenant, Principal principal, SortOrder order) {
    return visibleTo(tenant, principal) + suffix(order);
  }

  /** The partition that has a principal's {@link PackedRows}. */
  static String packedFor(String tenant, Principal principal) {
    return visibleTo(tenant, principal) + "#packed";
  }

  /** The section of a GSI1 partition for the folders in a folder. Null is the top level. */
  public static String subfolderRows(@Nullable String parentId) {
    return "in#" + requireNonNullElse(parentId, "") + "#";
  }

  /** The partition that has a tenant's profiles, by name. */
  public static String profiles(String tenant) {
    return "n#" + escape(tenant);
  }

  public static Key linkMadeBy(Person maker, String linkId) {
    return new Key(visibleTo(maker.tenant(), maker.principal()), LINKS_MADE + linkId);
  }

  /** The partition that has all of a tenant's dashboards and widgets, for its admins' lists. */
  public static String directory(String tenant) {
    return "t#" + escape(tenant);
  }

  public static String dashboardIndexKey(String dashboardId, boolean trashed) {
    return (trashed ? TRASH : DASHBOARD) + dashboardId;
  }

  /** A widget's index key names the dashboard that it is seen through, if any. */
  public static String widgetIndexKey(
      String widgetId, @Nullable String dashboardId, boolean inLibrarySection) {
    return (inLibrarySection ? LIBRARY : WIDGET)
        + widgetId
        + "#"
        + requireNonNullElse(dashboardId, "");
  }

  /** The id in a sort key of GSI1 or of the register, such as "d#D" or "w#W#D". */
  public static String idInSection(String sortKey) {
    return unescape(sortKey.split("#", -1)[1]);
  }

  public static boolean isOfWidget(String sortKey) {
    return sortKey.startsWith(WIDGET) || sortKey.startsWith(LIBRARY);
  }

  /** The dashboard that a {@link #widgetIndexKey} names, if that is what this is. */
  public static @Nullable String seenThrough(String sortKey) {
    return isOfWidget(sortKey) && !sortKey.endsWith("#") ? lastId(sortKey) : null;
  }

  /** The rows by which a principal sees one library widget. */
  public static Range rowsForWidget(String tenant, Principal principal, String widgetId) {
    return Range.prefix(visibleTo(tenant, principal), widgetIndexKey(widgetId, null, true))
        .on(Range.Index.GSI1);
  }

  /** One section of a GSI1 partition, past every key of a position, which ends in an id. */
  public static Range sectionAfter(
      String partition, String section, @Nullable String position, boolean descending) {
    // "$" follows "#" and precedes every digit of an id.
    String end = endOf(section);
    Range down =
        Range.between(partition, section, position == null ? end : section + justBelow(position));
    Range up = Range.between(partition, section + (position == null ? "" : position + "$"), end);
    return (descending ? down.reversed() : up).on(Range.Index.GSI1);
  }

  /** Every section of a user's own partition of GSI1, past a sort key unless that is empty. */
  public static Range everythingVisibleTo(Person person, String sortKey) {
    String partition = visibleTo(person.tenant(), person.principal());
    String from = sortKey.isEmpty() ? DASHBOARD : sortKey + "$";
    return Range.between(partition, from, endOf("")).on(Range.Index.GSI1);
  }

  public static Key inDirectory(String tenant, String sortKey) {
    return new Key(directory(tenant), sortKey);
  }

  public static Key inTenantList(String tenant) {
    return new Key(TENANTS, Keys.TENANT + tenant);
  }

  public static Range tenantsAfter(@Nullable String tenant) {
    String from = inTenantList(tenant == null ? "" : tenant + "\u0000").sk();
    return Range.between(TENANTS, from, endOf(Keys.TENANT)).on(Range.Index.GSI1);
  }

  /** Sorts after every key of a lower id, and before every key of this one. */
  private static String justBelow(String id) {
    int last = id.length() - 1;
    return id.substring(0, last) + (char) (id.charAt(last) - 1) + "~";
  }

  private static String suffix(SortOrder order) {
    return switch (order) {
      case CREATED -> "";
      case TITLE -> "#title";
      case UPDATED -> "#updated";
    };
  }
}
