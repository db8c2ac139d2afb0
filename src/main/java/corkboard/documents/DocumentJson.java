package corkboard.documents;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.commit.UniqueNameStore;
import corkboard.dashboards.DashboardJson;
import corkboard.dashboards.Header;
import corkboard.dashboards.Layout;
import corkboard.dashboards.Positions;
import corkboard.dashboards.Settings;
import corkboard.dashboards.WidgetJson;
import corkboard.documents.Documents.SavedDocument;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Fields;
import corkboard.values.Refusal;
import corkboard.values.Warning;
import corkboard.widgets.WidgetContent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Documents in requests and responses. Fields have one order, so equal content is equal bytes. */
final class DocumentJson {
  private static final String IMPORT_SOURCE = "grafana";
  private static final Set<String> FIELDS =
      DashboardJson.fieldsAnd("widgets", IMPORT_SOURCE, "grants");
  private static final Set<String> WIDGET_FIELDS =
      WidgetContent.fieldsAnd("key", "libraryKey", "layout", "layouts", "available");

  static Document read(Fields body) {
    body.only(FIELDS, DashboardJson.READ_ONLY);
    Set<String> keys = new HashSet<>();
    Set<String> libraryKeys = new HashSet<>();
    var widgets =
        body.objects(
            "widgets", Layout.MAX_WIDGETS, fields -> readWidget(fields, keys, libraryKeys));
    StoredJson source = body.value(IMPORT_SOURCE).map(StoredJson::of).orElse(null);
    return new Document(Header.read(body), Settings.read(body), widgets, source);
  }

  static ObjectNode write(Document document) {
    ObjectNode json = document.settings().addTo(document.header().addTo(Json.object()));
    json.putArray("widgets").addAll(document.widgets().stream().map(DocumentJson::write).toList());
    return document.importSource() == null
        ? json
        : json.putPOJO(IMPORT_SOURCE, document.importSource());
  }

  static ObjectNode differences(SavedDocument result) {
    ObjectNode json = Json.object();
    json.putArray("changes").addAll(result.changes().stream().map(Difference::toJson).toList());
    json.putArray("conflicts").addAll(result.conflicts().stream().map(Difference::toJson).toList());
    return json;
  }

  static ObjectNode dryRun(SavedDocument result) {
    return addWarnings(differences(result), result);
  }

  static ObjectNode dryRunOfImport(SavedDocument result) {
    String name = result.previousFileName();
    return name == null ? dryRun(result) : dryRun(result).put("previousFileName", name);
  }

  static ObjectNode addWarnings(ObjectNode json, SavedDocument result) {
    List<Warning> warnings = result.saved().warnings();
    return warnings.isEmpty() ? json : Warning.addTo(json, warnings);
  }

  /** The sets hold the keys that earlier widgets have taken. */
  private static DocumentWidget readWidget(
      Fields fields, Set<String> keys, Set<String> libraryKeys) {
    fields.only(WIDGET_FIELDS, WidgetJson.READ_ONLY);
    boolean available = fields.bool("available").orElse(true);
    String libraryKey = available ? WidgetJson.readLibraryKey(fields) : null;
    // A library widget may be named without its content, which then stays as it is.
    boolean hasContent =
        available && (libraryKey == null || WidgetContent.FIELDS.stream().anyMatch(fields::has));
    String key = fields.text("key", UniqueNameStore.MAX_KEY_CHARACTERS);
    WidgetContent content = hasContent ? WidgetContent.read(fields) : null;
    if (!keys.add(key)) {
      throw fields.invalid("key", "repeats " + Refusal.quote(key));
    }
    if (libraryKey != null && !libraryKeys.add(libraryKey)) {
      String cause = ", but a widget is on a dashboard only once";
      throw fields.invalid("libraryKey", "repeats " + Refusal.quote(libraryKey) + cause);
    }
    Positions at = Positions.read(fields);
    return new DocumentWidget(key, libraryKey, content, at.layoutOrBottom(), at.layouts());
  }

  private static ObjectNode write(DocumentWidget widget) {
    ObjectNode json = Json.object().put("key", widget.key());
    if (widget.libraryKey() != null) {
      json.put("libraryKey", widget.libraryKey());
    }
    WidgetContent content = widget.content();
    if (content != null) {
      content.addTo(json);
    } else if (widget.libraryKey() == null) {
      json.put("available", false);
    }
    return WidgetJson.addLayouts(json, widget.layout(), widget.layouts());
  }
}
