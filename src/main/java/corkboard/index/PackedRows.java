package corkboard.index;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Grant;
import corkboard.access.Resource;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One more row for each principal on a dashboard, which holds the facets of all its bound widgets,
 * compressed. A search that few widgets match reads these in place of a row for each widget.
 */
public final class PackedRows {
  /**
   * What the row has in place of a widget's id. It sorts after every id, so it ends its principal's
   * rows.
   */
  private static final String NAME = "packed";

  private static final String WIDGETS = "widgets";

  /**
   * So that 1,000 widgets always fit one item. Longer facets are left out, and every search then
   * suggests that widget.
   */
  private static final int MAX_BYTES_EACH = 320;

  private PackedRows() {}

  /** The prefix is {@link IndexKeys#widgetRowPrefix}. */
  public static Key key(String dashboardId, String prefix) {
    return IndexKeys.widgetRow(dashboardId, prefix, NAME);
  }

  /** The key of the packed row that stands beside a widget's row. */
  public static Key beside(Key row) {
    return key(Keys.partitionId(row), row.sk().substring(0, row.sk().lastIndexOf('#') + 1));
  }

  /**
   * What a row holds after these widgets have changed. A widget that has no facets here, or a
   * library widget's, is taken out.
   */
  public static StoredJson updated(
      @Nullable Item row, Collection<String> widgetIds, Map<String, Facets> facets) {
    ObjectNode packed = widgetsIn(row).remove(widgetIds);
    for (String id : widgetIds) {
      Optional.ofNullable(facets.get(id))
          .filter(each -> !each.library())
          .ifPresent(each -> packed.set(id, entry(each)));
    }
    // Sorted, so that equal rows are equal bytes.
    return StoredJson.of(Json.read(Json.sortedBytes(packed)));
  }

  /** A dashboard with no bound widget has none. */
  public static Optional<Item> row(
      Resource dashboard, String prefix, Grant grant, StoredJson packed) {
    if (packed.equals(StoredJson.EMPTY)) {
      return Optional.empty();
    }
    String partition = IndexKeys.packedFor(dashboard.tenant(), grant.principal());
    return Optional.of(
        Item.at(key(dashboard.id(), prefix))
            .indexedAt(new Key(partition, Keys.DASHBOARD + dashboard.id()))
            .nested(VisibilityWriter.FACETS, Item.map().json(WIDGETS, packed).build())
            .ttl(grant.expiresAt())
            .build());
  }

  /** Whether a packed row has the same facets as a bound widget's own row. */
  public static boolean covers(@Nullable Item packed, Item widgetRow) {
    Facets facets = Facets.SCHEMA.read(widgetRow.nested(VisibilityWriter.FACETS));
    return entry(facets).equals(widgetsIn(packed).get(Keys.sortId(widgetRow.key())));
  }

  public static Stream<Suggestion> suggestions(Item row) {
    String dashboardId = Keys.partitionId(row.key());
    return widgetsIn(row)
        .propertyStream()
        .map(
            each ->
                new Suggestion(
                    each.getKey(), each.getKey(), dashboardId, toFacets(each.getValue()), false));
  }

  private static ObjectNode widgetsIn(@Nullable Item row) {
    return row == null
        ? Json.object()
        : (ObjectNode) row.nested(VisibilityWriter.FACETS).json(WIDGETS).tree();
  }

  private static JsonNode entry(Facets facets) {
    JsonNode entry = Json.array().add(facets.title()).add(facets.type()).add(facets.createdBy());
    return Json.bytes(entry).length > MAX_BYTES_EACH ? Json.array() : entry;
  }

  private static Facets toFacets(JsonNode entry) {
    return new Facets(
        entry.path(0).textValue(),
        List.of(),
        entry.path(1).textValue(),
        entry.path(2).textValue(),
        false,
        List.of());
  }
}
