package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Header;
import corkboard.dashboards.Settings;
import corkboard.documents.DashboardFormat;
import corkboard.documents.Document;
import corkboard.documents.DocumentWidget;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Digests;
import corkboard.values.Fields;
import corkboard.values.Warning;
import corkboard.variables.Variables;
import corkboard.widgets.WidgetContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A Grafana file as a document, with what was not understood in it. Its tree is left as it is. */
record GrafanaImport(JsonNode file, boolean isV2, Document document, List<Warning> warnings)
    implements DashboardFormat.ImportedFile {

  /** Throws a {@link Refusal} for what is no dashboard, or is over a limit. */
  static GrafanaImport read(JsonNode file) {
    return read(file, LinkedLibraryPanels.NONE);
  }

  static GrafanaImport read(JsonNode file, LinkedLibraryPanels shown) {
    Warnings warnings = new Warnings();
    DashboardFile found = DashboardFile.find(file, warnings);
    if (hasReplacementCharacter(file)) {
      warnings.add(
          "lost_character",
          "The file has \uFFFD where a character was lost. API Gateway does that to a file sent as JSON or text that is not UTF-8; save it as UTF-8 and import it again.");
    }
    boolean isV2 = found.isV2();
    ObjectNode skeleton = Skeleton.start(isV2 ? Skeleton.V2 : Skeleton.CLASSIC);
    Nodes.setOrRemove(skeleton, Skeleton.RESOURCE, found.resource());
    Header header = HeaderFields.read(found.dashboard(), skeleton, warnings);
    Variables variables = new FileVariables(found.dashboard(), isV2).read(skeleton, warnings);

    // Each reader takes out of the settings what it has turned into widgets.
    ObjectNode settings = Nodes.without(found.dashboard()).remove(HeaderFields.FIELDS);
    ImportedWidgets widgets = new ImportedWidgets(warnings);
    LibraryReader library = new LibraryReader(found, shown, widgets, warnings);
    if (isV2) {
      new V2Reader(widgets, library, warnings).read(settings, skeleton);
    } else {
      new ClassicReader(widgets, library, warnings).read(settings, skeleton);
    }
    if (!library.notes.isEmpty()) {
      skeleton.set(Skeleton.LIBRARY, library.notes);
    }
    moveOverflow(settings, skeleton, warnings);
    var config = Fields.stored(settings, "A setting of the dashboard", StoredJson.MAX_CONFIG_BYTES);
    Document document =
        new Document(
            header, new Settings(config, variables), widgets.made(), Skeleton.stored(skeleton));
    return new GrafanaImport(file, isV2, document, warnings.list());
  }

  @Override
  public DashboardFormat.Draft draftOver(Document dashboard, String importer) {
    // A library panel that the dashboard shows already needs no model in the file. If the file
    // lacks one, it is read again with that knowledge.
    LinkedLibraryPanels shown = LinkedLibraryPanels.of(dashboard);
    boolean hasModels =
        LinkedLibraryPanels.of(document).slots().keySet().containsAll(shown.slots().keySet());
    GrafanaImport read = hasModels ? this : read(file, shown);
    Document sent = read.document;

    Map<String, String> predecessors = PanelMatcher.keys(sent, dashboard);
    Map<String, String> libraryKeys = new HashMap<>();
    dashboard.widgets().forEach(widget -> libraryKeys.put(widget.key(), widget.libraryKey()));
    List<DocumentWidget> widgets = new ArrayList<>();
    for (DocumentWidget widget : sent.widgets()) {
      String key = widget.libraryKey();
      if (key != null) {
        String earlier = libraryKeys.get(predecessors.get(widget.key()));
        key = earlier != null ? earlier : "grafana-" + Digests.of(key, importer);
      }
      widgets.add(widget.showing(key, widget.content()));
    }
    Set<String> referable =
        shown.slots().values().stream().map(Skeleton::keyOf).collect(Collectors.toSet());
    return new DashboardFormat.Draft(
        sent.withWidgets(widgets), predecessors, referable, this::likeness, read.warnings);
  }

  /** An export gives a panel an id, and in v2 the fields that every panel must have. */
  private String likeness(WidgetContent content) {
    ObjectNode config = Nodes.without(content.config().tree(), "id", "type", "title", "gridPos");
    return content
        .with(
            StoredJson.of(
                isV2 ? V2Panels.complete(V2Panels.specOf(config), Json.object()) : config))
        .digest();
  }

  private static boolean hasReplacementCharacter(JsonNode node) {
    return node.isContainerNode()
        ? node.valueStream().anyMatch(GrafanaImport::hasReplacementCharacter)
        : Nodes.text(node).indexOf('\uFFFD') >= 0;
  }

  /** The largest settings go first, so that as many as possible can still be edited. */
  private static void moveOverflow(ObjectNode settings, ObjectNode skeleton, Warnings warnings) {
    int excess = Json.bytes(settings).length - StoredJson.MAX_CONFIG_BYTES;
    if (excess <= 0) {
      return;
    }
    record Setting(String name, int bytes) {}
    List<Setting> bySize = new ArrayList<>();
    for (Map.Entry<String, JsonNode> field : settings.properties()) {
      int withBraces = Json.bytes(Json.object().set(field.getKey(), field.getValue())).length;
      bySize.add(new Setting(field.getKey(), withBraces - 2));
    }
    bySize.sort(Comparator.comparingInt(Setting::bytes).reversed().thenComparing(Setting::name));
    for (int i = 0; excess > 0; i++) {
      Setting setting = bySize.get(i);
      Nodes.child(skeleton, Skeleton.OVERFLOW).set(setting.name, settings.remove(setting.name));
      excess -= setting.bytes + 1;
      warnings.add(
          "setting_too_large",
          "The setting '{name}' does not fit in the dashboard's config; the export keeps it.",
          setting.name);
    }
  }
}
