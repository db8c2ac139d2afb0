package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Layout;
import corkboard.documents.DocumentWidget;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Fields;
import corkboard.values.Refusal;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetHeader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the widgets of one import, in either schema: their keys, types, titles and limits. */
final class ImportedWidgets {
  private static final String UNKNOWN_TYPE = "unknown";

  /** The type of a library panel whose model is not in the file. */
  static final String LIBRARY_TYPE = "library-panel";

  private static final int MAX_ID = 100;

  private final Warnings warnings;
  private final List<DocumentWidget> made = new ArrayList<>();
  private final Set<String> keys = new HashSet<>();
  private final Map<String, Integer> repeats = new HashMap<>();
  private int bottom;

  ImportedWidgets(Warnings warnings) {
    this.warnings = warnings;
  }

  List<DocumentWidget> made() {
    return List.copyOf(made);
  }

  /** The first line below every panel so far. */
  int bottom() {
    return bottom;
  }

  /** Refuses before any work is spent on the panels. */
  static void checkCount(long panels) {
    if (panels > Layout.MAX_WIDGETS) {
      throw Refusal.overLimit("The dashboard has", panels, " panels", Layout.MAX_WIDGETS);
    }
  }

  /**
   * Starts a panel's slot. If its key is taken, its title is added, since that survives a
   * reordering.
   */
  ObjectNode slot(String name, JsonNode panel, Box box) {
    String key = name;
    if (!keys.add(key)) {
      String titled = name + "." + slugOf(panel);
      key = titled;
      while (!keys.add(key)) {
        key = titled + "." + (repeats.merge(titled, 1, Integer::sum) + 1);
      }
    }
    ObjectNode slot = Json.object().put(Skeleton.KEY, key);
    JsonNode id = panel.path("id");
    if (id.isNumber() || (id.isTextual() && id.textValue().length() <= MAX_ID)) {
      slot.set(Skeleton.ID, id);
    }
    bottom = Math.max(bottom, box.bottom());
    return slot.set(Skeleton.PLACED_AT, box.json());
  }

  /** Everyone sees keys, so a library panel's is made from its uid and not from its title. */
  static String slugOf(JsonNode panel) {
    String title = Texts.fitOr(panel.path("title"), 200, "untitled");
    return Texts.slug(Texts.fitOr(panel.at("/libraryPanel/uid"), 200, title));
  }

  /** Adds a bound widget with the panel's title, and notes in the slot what does not fit. */
  void addBound(
      ObjectNode slot, JsonNode panel, JsonNode type, ObjectNode config, ObjectNode layout) {
    String name = name(slot, panel);
    String title = Texts.fit(panel.path("title"), WidgetHeader.MAX_TITLE);
    warnings.addIfUnfit(panel.path("title"), "title", name, WidgetHeader.MAX_TITLE);
    boolean stub = panel.path("libraryPanel").isObject();
    String shownType = Texts.fitOr(type, WidgetHeader.MAX_TYPE, stub ? LIBRARY_TYPE : UNKNOWN_TYPE);
    if (stub && !LibraryReader.hasOwnModel(panel)) {
      warnings.add(
          "library_panel_without_model",
          "The file has no model for the library {panel}, only a reference to it.",
          name);
    } else if (!warnings.addIfUnfit(type, "type", name, WidgetHeader.MAX_TYPE)
        && !shownType.equals(type.textValue())) {
      warnings.add(
          "panel_without_type",
          "The {panel} has no type; it is shown as '{type}'.",
          name,
          shownType);
    }
    OriginalValues.keep(slot, "title", panel.get("title"), Nodes.ofText(title));
    OriginalValues.keep(slot, "type", type.isMissingNode() ? null : type, Nodes.ofText(shownType));
    StoredJson stored = Fields.stored(config, "The " + name, StoredJson.MAX_CONFIG_BYTES);
    add(slot, null, new WidgetContent(shownType, title, stored), layout);
  }

  void add(
      JsonNode slot, @Nullable String libraryKey, @Nullable WidgetContent content, ObjectNode at) {
    made.add(new DocumentWidget(Skeleton.keyOf(slot), libraryKey, content, at, Json.object()));
  }

  void warnOfPosition(ObjectNode slot, JsonNode panel) {
    warnings.add(
        "position_off_grid",
        "The position of {panel} is not on the grid; the export keeps it until the widget is moved.",
        name(slot, panel));
  }

  private static String name(JsonNode slot, JsonNode panel) {
    String key = Skeleton.keyOf(slot);
    String title = Texts.fitOr(panel.path("title"), WidgetHeader.MAX_TITLE, "");
    return title.isEmpty()
        ? "panel " + Warnings.quote(key)
        : "panel " + Warnings.quote(title) + " (" + key + ")";
  }
}
