package corkboard.widgets;

import static corkboard.access.SharedAttributes.AUTHORSHIP;
import static corkboard.table.Codec.INTEGER;
import static corkboard.table.Codec.JSON;
import static corkboard.table.Codec.NUMBER;

import corkboard.index.IndexKeys;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Schema;
import corkboard.tenants.IdOwners;

/**
 * How a dashboard's widgets are stored: each one's item, and the item that leads back from its id.
 */
public final class WidgetItems {
  public static final String POINTER = "pointer";

  /** The attribute by which a pointer names its dashboard. */
  public static final String DASHBOARD = "dashboard";

  static final String VERSION = "version";
  static final String CONFIG_JSON = "config";
  private static final String REFERENCE_KIND = "reference";

  private record Config(StoredJson json, int typeVersion) {}

  static final Schema<StoredJson> CONFIG =
      Schema.of(Config.class)
          .add(CONFIG_JSON, JSON, Config::json)
          .add("typeVersion", INTEGER.omitting(1), config -> Math.max(1, config.typeVersion))
          .build(v -> new Config(v.next(), v.next()))
          .as(
              StoredJson.class,
              config -> config.json.forTypeVersion(Math.max(1, config.typeVersion)),
              json -> new Config(json, json.typeVersion()));

  public static final Schema<WidgetSummary> SUMMARY =
      Schema.of(WidgetSummary.class)
          .idFromKey()
          .flatten(WidgetHeader.SCHEMA, WidgetSummary::header)
          .add(VERSION, NUMBER, WidgetSummary::version)
          .flatten(AUTHORSHIP, WidgetSummary::authorship)
          .build(v -> new WidgetSummary(v.next(), v.next(), v.next(), v.next()));

  private static final Schema<Widget> WIDGET =
      Schema.of(Widget.class)
          .flatten(SUMMARY, Widget::summary)
          .flatten(CONFIG, Widget::config)
          .build(v -> new Widget(v.next(), v.next()));

  private static final Schema<Reference> REFERENCE =
      Schema.of(Reference.class)
          .idFromKey()
          .add(VERSION, NUMBER.orElse(1L), Reference::version)
          .add("keyBytes", INTEGER.orElse(0), Reference::keyBytes)
          .build(v -> new Reference(v.next(), v.next(), v.next()));

  private WidgetItems() {}

  public static Item.Builder write(Key key, DashboardWidget widget) {
    return widget instanceof Widget bound
        ? WIDGET.write(key, bound)
        : REFERENCE.write(key, (Reference) widget).text(Item.KIND, REFERENCE_KIND);
  }

  public static DashboardWidget read(Item item) {
    return isReference(item) ? REFERENCE.read(item) : WIDGET.read(item);
  }

  public static boolean isReference(Item widget) {
    return widget.isKind(REFERENCE_KIND);
  }

  /** A bound widget's pointer, or a library widget's placement. */
  public static Item backlink(String tenant, String dashboardId, DashboardWidget widget) {
    Item.Builder item = Item.at(backlinkKey(dashboardId, widget));
    if (widget instanceof Reference) {
      return item.build();
    }
    return item.text(Item.KIND, POINTER)
        .text(DASHBOARD, dashboardId)
        .indexedAt(
            IndexKeys.inDirectory(
                tenant, IndexKeys.widgetIndexKey(widget.id(), dashboardId, false)))
        .build();
  }

  public static Key backlinkKey(String dashboardId, DashboardWidget widget) {
    return widget instanceof Reference
        ? LibraryItems.placementKey(widget.id(), dashboardId)
        : Keys.widget(widget.id());
  }

  /** Reads the item under a widget's id. */
  static WidgetLocation toLocation(Item item) {
    return item.isKind(POINTER)
        ? new WidgetLocation.BoundTo(IdOwners.tenantOf(item), item.text(DASHBOARD))
        : LibraryItems.HEAD.read(item);
  }
}
