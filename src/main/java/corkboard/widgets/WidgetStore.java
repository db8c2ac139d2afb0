package corkboard.widgets;

import static java.util.Objects.requireNonNull;

import corkboard.runtime.BoundedCache;
import corkboard.runtime.Conflict;
import corkboard.runtime.Parallel;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.table.Transaction;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The access patterns that read a widget's partition, w#W. */
public final class WidgetStore {
  private static final int PLACEMENTS_PER_CALL = 100;

  private static final int LOCATIONS_REMEMBERED = 10_000;

  private final BoundedCache<String, WidgetLocation> boundAt =
      new BoundedCache<>(LOCATIONS_REMEMBERED, location -> 1);
  private final Table table;

  private final WidgetTypes types;

  public WidgetStore(Table table, WidgetTypes types) {
    this.types = types;
    this.table = table;
  }

  public WidgetTypes types() {
    return types;
  }

  /** GetItem {@code PK = w#W, SK = w#W}. */
  public Optional<WidgetLocation> locate(String id) {
    Optional<WidgetLocation> found = table.get(Keys.widget(id)).map(WidgetItems::toLocation);
    found
        .filter(WidgetLocation.BoundTo.class::isInstance)
        .ifPresent(bound -> boundAt.put(id, bound));
    return found;
  }

  /** Where this function last found it bound. It only suggests. */
  public Optional<WidgetLocation> lastBoundAt(String id) {
    return boundAt.get(id);
  }

  /** Without its config. Empty for a bound widget. */
  public Optional<LibraryWidget> libraryWidget(String id) {
    return locate(id).filter(LibraryWidget.class::isInstance).map(LibraryWidget.class::cast);
  }

  /**
   * One batch, by id. A dashboard can still refer to a deleted widget whose id an import has given
   * to another tenant, so that tenant's counts as missing.
   */
  public Map<String, LibraryWidget> libraryWidgets(String tenant, Collection<String> ids) {
    return libraryWidgetsIn(tenant, table.getAll(keys(ids)));
  }

  /** A batch can miss a widget whose transaction is under way, so a snapshot confirms absence. */
  public Set<String> deletedAmong(String tenant, Collection<String> ids) {
    Set<String> absent = new HashSet<>(ids);
    absent.removeAll(libraryWidgets(tenant, ids).keySet());
    for (List<String> chunk : Parallel.chunks(absent, Transaction.MAX_ACTIONS)) {
      absent.removeAll(libraryWidgetsIn(tenant, table.snapshot(keys(chunk))).keySet());
    }
    return absent;
  }

  /** A batch of {@code PK = w#W, SK = w#W#config}. A config of any other version is a conflict. */
  public Map<String, Widget> withConfigs(Collection<LibraryWidget> heads) {
    var configs =
        table.getAll(heads.stream().map(head -> LibraryItems.configKey(head.id())).toList());
    Map<String, Widget> widgets = new HashMap<>();
    for (LibraryWidget head : heads) {
      Item config = configs.get(LibraryItems.configKey(head.id()));
      if (config == null || config.number(WidgetItems.VERSION) != head.summary().version()) {
        throw new Conflict("a library widget's config");
      }
      widgets.put(
          head.id(), types.current(new Widget(head.summary(), WidgetItems.CONFIG.read(config))));
    }
    return widgets;
  }

  public Widget withConfig(LibraryWidget head) {
    return requireNonNull(withConfigs(List.of(head)).get(head.id()));
  }

  /** Query {@code PK = w#W, begins_with(SK, w#W#on#)}: its dashboards' ids, 100 at a time. */
  public Iterable<List<String>> placements(String widgetId, @Nullable String afterDashboardId) {
    Item after =
        afterDashboardId == null
            ? null
            : LibraryItems.placementKey(widgetId, afterDashboardId).asItem();
    Range all = LibraryItems.placementKeys(widgetId);
    return () -> table.calls(all, after, PLACEMENTS_PER_CALL).map(WidgetStore::sortIds).iterator();
  }

  /** The ids of the first few dashboards that the widget is on. */
  public List<String> firstPlacements(String widgetId, int count) {
    return sortIds(table.first(LibraryItems.placementKeys(widgetId), null, count));
  }

  private static List<String> sortIds(List<Item> items) {
    return items.stream().map(item -> Keys.sortId(item.key())).toList();
  }

  private static List<Key> keys(Collection<String> ids) {
    return ids.stream().map(Keys::widget).toList();
  }

  private static Map<String, LibraryWidget> libraryWidgetsIn(String tenant, Map<Key, Item> items) {
    return items.values().stream()
        .filter(item -> item.isKind(LibraryItems.KIND) && item.text("tenant").equals(tenant))
        // A method reference would build the schema even when there are no library widgets.
        .map(item -> LibraryItems.HEAD.read(item))
        .collect(Collectors.toMap(LibraryWidget::id, widget -> widget));
  }
}
