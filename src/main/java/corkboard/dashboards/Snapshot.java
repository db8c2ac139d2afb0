package corkboard.dashboards;

import static java.util.Objects.requireNonNull;

import corkboard.access.Authorship;
import corkboard.access.Caller;
import corkboard.access.FolderPath;
import corkboard.access.Grants;
import corkboard.access.Principal;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Warning;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Reference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A dashboard as it stood at one value of its counter. */
public sealed interface Snapshot {
  /** The bytes of a document's JSON that are neither its header, its content nor its layout. */
  int FIELD_NAME_BYTES = 47;

  /** Has only the widgets that the read asked for. */
  record Partial(
      Dashboard head, Settings settings, Layout layout, Map<String, DashboardWidget> widgets)
      implements Snapshot {}

  /**
   * Has every widget, and the import source: what an imported dashboard keeps of its file, so that
   * it can be exported again.
   */
  record Whole(
      Dashboard head,
      Settings settings,
      Layout layout,
      Map<String, DashboardWidget> widgets,
      @Nullable StoredJson importSource)
      implements Snapshot {}

  Dashboard head();

  Settings settings();

  Layout layout();

  Map<String, DashboardWidget> widgets();

  /** What a dashboard is before the change that creates it. */
  static Whole blank(String id, Caller creator, Instant now) {
    Dashboard head =
        new Dashboard(
            id,
            creator.tenant(),
            null,
            null,
            new Header("", null, List.of()),
            FolderPath.TOP,
            Grants.NONE,
            Set.of(),
            Set.of(),
            List.of(),
            Authorship.of(creator, now),
            new Dashboard.Versions(0, 0, 0, 0),
            new Dashboard.Stamps(0, 0, 0, 0, 0, 0, List.of(), now),
            0,
            new Dashboard.Live(),
            null);
    return new Whole(head, Settings.EMPTY, Layout.EMPTY, Map.of(), null);
  }

  default String id() {
    return head().id();
  }

  default boolean isBlank() {
    return head().counter() == 0;
  }

  default DashboardWidget widget(String widgetId) {
    return requireNonNull(widgets().get(widgetId));
  }

  /** Whether this library widget has the grant "dashboard:id". */
  default boolean shares(String widgetId) {
    return head().shared().contains(widgetId);
  }

  default List<String> libraryIds() {
    return widgets().values().stream()
        .filter(Reference.class::isInstance)
        .map(DashboardWidget::id)
        .toList();
  }

  /** At least the size of its document, when library widgets are named without their content. */
  default long documentBytes() {
    return head().contentBytes()
        + layout().sentBytes()
        + Json.bytes(head().header().addTo(Json.object())).length
        + FIELD_NAME_BYTES;
  }

  static Warning deletedWarning(String widgetId) {
    return Warning.of(
        "library_widget_deleted", "Library widget {widgetId} has been deleted.", widgetId);
  }

  /** A warning for each library widget that viewers will not see, given those that still exist. */
  default List<Warning> unseenLibraryWidgets(Map<String, LibraryWidget> library, Instant now) {
    List<Warning> warnings = new ArrayList<>();
    for (String id : new TreeSet<>(libraryIds())) {
      LibraryWidget widget = library.get(id);
      if (widget == null) {
        warnings.add(deletedWarning(id));
      } else if (!shares(id) && widget.grants().find(Principal.EVERYONE, now).isEmpty()) {
        warnings.add(
            Warning.of(
                "library_widget_not_shared",
                "Library widget {widgetId} is not shared with this dashboard, so its viewers will not see it until its owner places it again.",
                id));
      }
    }
    return warnings;
  }
}
