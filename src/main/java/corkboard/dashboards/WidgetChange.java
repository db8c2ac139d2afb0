package corkboard.dashboards;

import corkboard.widgets.DashboardWidget;
import corkboard.widgets.Reference;
import corkboard.widgets.Widget;
import org.jspecify.annotations.Nullable;

/** What a change does to one widget. A null side means that it was, or is, not on the dashboard. */
public record WidgetChange(
    String id, @Nullable DashboardWidget before, @Nullable DashboardWidget after) {
  public boolean promotes() {
    return before instanceof Widget && after instanceof Reference;
  }

  public boolean overwrites() {
    return before != null && after != null;
  }

  /** The bytes that it adds to the dashboard's content. */
  public int growth() {
    return size(after) - size(before);
  }

  private static int size(@Nullable DashboardWidget widget) {
    if (widget instanceof Reference reference) {
      return reference.keyBytes();
    }
    return widget instanceof Widget bound ? bound.content().jsonSize() : 0;
  }
}
