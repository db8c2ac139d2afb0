package corkboard.dashboards;

import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;

/**
 * The keys of a dashboard's partition, d#D. In sort order it has the head, the config, the layout
 * and the widgets, and then under "x#" what an open skips: the import source, links and stars.
 */
public final class DashboardKeys {
  private DashboardKeys() {}

  public static Key config(String id) {
    return new Key(Keys.DASHBOARD + id, Keys.DASHBOARD + id + "#config");
  }

  public static Key layout(String id) {
    return new Key(Keys.DASHBOARD + id, Keys.DASHBOARD + id + "#layout");
  }

  public static Key widget(String dashboardId, String widgetId) {
    return new Key(Keys.DASHBOARD + dashboardId, Keys.WIDGET + widgetId);
  }

  public static Key importSource(String id) {
    return new Key(Keys.DASHBOARD + id, "x#grafana");
  }

  public static Range headThenWidgets(String id) {
    return Range.between(Keys.DASHBOARD + id, Keys.DASHBOARD, "w$");
  }

  public static Range whole(String id) {
    return Range.between(Keys.DASHBOARD + id, Keys.DASHBOARD, importSource(id).sk());
  }

  public static Range widgets(String dashboardId) {
    return Range.prefix(Keys.DASHBOARD + dashboardId, Keys.WIDGET);
  }

  public static Range widgets(String dashboardId, String firstId, String lastId) {
    return Range.between(Keys.DASHBOARD + dashboardId, Keys.WIDGET + firstId, Keys.WIDGET + lastId);
  }

  public static Range partition(String id) {
    return Range.partition(Keys.DASHBOARD + id);
  }

  // What an export keeps of a dashboard between its pages.

  public static Range exportPlans(String id) {
    return Range.partition(Keys.EXPORT_PLAN + id);
  }

  public static Key exportPlan(String dashboardId, String name, int piece) {
    return new Key(
        exportPlans(dashboardId).pk(), exportPlan(dashboardId, name).from() + Keys.padded(piece));
  }

  public static Range exportPlan(String dashboardId, String name) {
    return Range.prefix(exportPlans(dashboardId).pk(), "plan#" + name + "#");
  }
}
