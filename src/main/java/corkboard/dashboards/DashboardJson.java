package corkboard.dashboards;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.dashboards.DashboardViewer.OpenDashboard;
import corkboard.dashboards.Dashboards.SavedDashboard;
import corkboard.http.PageJson;
import corkboard.http.Response;
import corkboard.json.Json;
import corkboard.values.Fields;
import corkboard.values.Version;
import corkboard.values.Warning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Dashboards in requests and responses. */
public final class DashboardJson {
  public static final Set<String> READ_ONLY =
      Fields.names(
          "id key role starred version layoutVersion revision createdBy createdAt updatedAt warnings warningDetails changes conflicts");

  /** The fields of a request that takes a dashboard's header and settings, and these. */
  public static Set<String> fieldsAnd(String... others) {
    Set<String> names = new HashSet<>(List.of(others));
    names.addAll(Header.FIELDS);
    names.addAll(Settings.FIELDS);
    return names;
  }

  public static ObjectNode write(DashboardView view) {
    Dashboard head = view.head();
    ObjectNode json = head.header().addTo(Json.object().put("id", head.id()));
    json.put("folderId", head.folderPath().folderId());
    json.put("role", view.role().text()).put("version", head.versions().version());
    json.put("layoutVersion", head.versions().layoutVersion())
        .put("revision", head.versions().revision());
    if (head.key() != null) {
      json.put("key", head.key());
    }
    head.authorship().addTo(json);
    return view.settings() == null ? json : view.settings().addTo(json);
  }

  public static ObjectNode write(OpenDashboard opened) {
    return write(opened.dashboard())
        .set("widgets", PageJson.write(opened.widgets(), WidgetJson::write));
  }

  public static Response respond(DashboardView view, boolean created) {
    return respond(view, created, write(view)).withVersions(view.head().fieldsVersion());
  }

  public static Response respond(SavedDashboard saved) {
    return respond(saved, Warning.addTo(Json.object(), saved.warnings()));
  }

  public static Response respond(SavedDashboard saved, ObjectNode moreFields) {
    ObjectNode json = write(saved.dashboard()).setAll(moreFields);
    return respond(saved.dashboard(), saved.created(), json).withETag(saved.versionTag());
  }

  /** A later page says nothing of the widgets on earlier ones, so only the first covers them. */
  static List<Version> versionsShown(OpenDashboard opened, boolean firstPage) {
    Dashboard head = opened.dashboard().head();
    List<Version> versions = new ArrayList<>(List.of(head.fieldsVersion()));
    if (firstPage) {
      versions.addAll(List.of(head.layoutVersion(), head.contentVersion()));
    }
    if (firstPage && opened.widgets().next() == null) {
      versions.add(PlacedWidget.libraryVersion(opened.widgets().items()));
    }
    return versions;
  }

  private static Response respond(DashboardView view, boolean created, ObjectNode json) {
    return Response.saved(created, "/v1/dashboards/" + view.head().id(), json);
  }
}
