package corkboard.dashboards;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.commit.UniqueNameStore;
import corkboard.http.Response;
import corkboard.json.Json;
import corkboard.values.Fields;
import corkboard.values.Version;
import corkboard.widgets.WidgetSummary;
import corkboard.widgets.WidgetView;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Widgets in requests and responses. */
public final class WidgetJson {
  public static final Set<String> READ_ONLY =
      Fields.names(
          "id library libraryKey dashboardId key role version createdBy createdAt updatedAt layout layouts draggedAt");

  public static @Nullable String readLibraryKey(Fields fields) {
    return fields.value("libraryKey").isPresent()
        ? fields.text("libraryKey", UniqueNameStore.MAX_KEY_CHARACTERS)
        : null;
  }

  public static ObjectNode write(WidgetView widget) {
    WidgetSummary summary = widget.summary();
    ObjectNode json = Json.object().put("id", summary.id());
    if (widget.config() == null) {
      summary.header().addTo(json);
    } else {
      widget.widget().content().addTo(json);
    }
    json.put("library", widget.isLibrary());
    if (widget.isLibrary()) {
      json.put("libraryKey", widget.libraryKey());
    } else {
      json.put("dashboardId", widget.dashboardId());
    }
    json.put("role", widget.role().text()).put("version", summary.version());
    return summary.authorship().addTo(json);
  }

  public static ObjectNode write(PlacedWidget placed) {
    Slot slot = placed.slot();
    ObjectNode json =
        placed.widget() == null
            ? Json.object().put("id", slot.widgetId()).put("available", false)
            : write(placed.widget()).put("key", slot.key());
    addLayouts(json, slot.layout(), slot.layouts());
    ObjectNode draggedAt = slot.drags().draggedAt();
    return draggedAt.isEmpty() ? json : json.set("draggedAt", draggedAt);
  }

  public static ObjectNode addLayouts(ObjectNode json, ObjectNode layout, ObjectNode layouts) {
    json.set("layout", layout);
    return layouts.isEmpty() ? json : json.set("layouts", layouts);
  }

  /** The ETag of one that the caller may not see covers only its position. */
  public static Response respond(PlacedWidget placed, String dashboardId, boolean created) {
    WidgetView widget = placed.widget();
    Version position = placed.slot().positionVersion(dashboardId);
    return widget == null
        ? Response.ok(write(placed)).withVersions(position)
        : respond(widget, created, write(placed))
            .withVersions(widget.summary().fieldsVersion(), position);
  }

  public static Response respond(WidgetView widget, boolean created) {
    return respond(widget, created, write(widget));
  }

  private static Response respond(WidgetView widget, boolean created, ObjectNode json) {
    return Response.saved(created, "/v1/widgets/" + widget.summary().id(), json)
        .withVersions(widget.summary().fieldsVersion());
  }
}
