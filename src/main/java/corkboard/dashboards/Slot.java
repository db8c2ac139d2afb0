package corkboard.dashboards;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.values.Version;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A widget's place: by default, and by breakpoint. The key names the widget in documents. */
public record Slot(
    String widgetId, String key, ObjectNode layout, ObjectNode layouts, Drags drags) {
  public static final String DEFAULT_POSITION = "layout";
  public static final String AT_BREAKPOINT = "layouts.";

  public Slot(String widgetId, String key, ObjectNode layout, ObjectNode layouts) {
    this(widgetId, key, layout, layouts, Drags.NONE);
  }

  /** The name of the position at a breakpoint, or of the default one. */
  public static String positionName(@Nullable String breakpoint) {
    return breakpoint == null ? DEFAULT_POSITION : AT_BREAKPOINT + breakpoint;
  }

  /** By name: "layout", and "layouts.sm" and so on. */
  public Map<String, ObjectNode> positions() {
    Map<String, ObjectNode> positions = new LinkedHashMap<>(Map.of(DEFAULT_POSITION, layout));
    layouts.forEachEntry(
        (breakpoint, at) -> positions.put(positionName(breakpoint), (ObjectNode) at));
    return positions;
  }

  public Slot forWidget(String otherId) {
    return new Slot(otherId, key, layout, layouts);
  }

  public Version positionVersion(String dashboardId) {
    return Version.ofState(Version.Part.POSITION, dashboardId + widgetId + layout + layouts);
  }

  Slot with(Drags recorded) {
    return new Slot(widgetId, key, layout, layouts, recorded);
  }

  /** The layout at a breakpoint, or else the default one. */
  public ObjectNode at(@Nullable String breakpoint) {
    return breakpoint != null && layouts.get(breakpoint) instanceof ObjectNode own ? own : layout;
  }

  public Slot moved(@Nullable String breakpoint, ObjectNode position) {
    return breakpoint == null
        ? new Slot(widgetId, key, position, layouts)
        : new Slot(widgetId, key, layout, layouts.deepCopy().set(breakpoint, position));
  }
}
