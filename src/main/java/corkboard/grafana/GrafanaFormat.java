package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Layout;
import corkboard.documents.DashboardFormat;
import corkboard.documents.Document;
import corkboard.json.StoredJson;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grafana's dashboard JSON. Its import source is a {@link Skeleton}. */
public final class GrafanaFormat implements DashboardFormat {
  /** Grafana overwrites the dashboard that these fields of a file name. */
  private static final List<String> IDENTITY = List.of("uid", "id");

  @Override
  public String name() {
    return "Grafana";
  }

  @Override
  public ImportedFile read(JsonNode file) {
    return GrafanaImport.read(file);
  }

  @Override
  public JsonNode write(Document document) {
    StoredJson stored = document.importSource();
    if (stored == null) {
      throw ErrorCode.NOT_EXPORTABLE.refusal(
          "The dashboard was not imported from Grafana, so it has no Grafana form.");
    }
    JsonNode skeleton = stored.tree();
    Optional<String> fault = Skeleton.fault(skeleton);
    if (fault.isPresent()) {
      throw ErrorCode.NOT_EXPORTABLE.refusal(
          "This dashboard cannot be exported: " + fault.get() + ".");
    }
    ObjectNode dashboard = Nodes.object(document.config().tree());
    Nodes.object(skeleton.path(Skeleton.OVERFLOW)).forEachEntry(dashboard::putIfAbsent);
    HeaderFields.write(document.header(), skeleton, dashboard);
    ExportedWidgets widgets = new ExportedWidgets(skeleton, document.widgets());
    boolean isV2 = Nodes.text(skeleton.path(Skeleton.SCHEMA)).equals(Skeleton.V2);
    new FileVariables(dashboard, isV2).write(document.settings().variables(), skeleton);
    if (isV2) {
      new V2Writer(Nodes.object(skeleton), widgets).write(dashboard);
    } else {
      new ClassicWriter(skeleton, widgets).write(dashboard);
    }
    return skeleton.get(Skeleton.RESOURCE) instanceof ObjectNode resource
        ? resource.set("spec", dashboard)
        : dashboard;
  }

  @Override
  public void check(Document document) {
    StoredJson stored = document.importSource();
    Optional<String> fault = stored == null ? Optional.empty() : Skeleton.fault(stored.tree());
    if (fault.isPresent()) {
      throw Refusal.invalid(fault.get() + ".");
    }
  }

  @Override
  public boolean writesTheSameWith(Document document, StoredJson source) {
    return Skeleton.fault(source.tree()).isEmpty()
        && write(redact(document.withImportSource(source))).equals(write(document));
  }

  @Override
  public Document redact(Document document) {
    return Redaction.redact(document);
  }

  @Override
  public Document unredact(Document sent, @Nullable StoredJson storedSource) {
    return sent.withImportSource(Redaction.unredact(sent, storedSource));
  }

  @Override
  public StoredJson configOfCopy(StoredJson config) {
    return StoredJson.of(Nodes.object(config.tree()).remove(IDENTITY));
  }

  @Override
  public Set<String> variablesIn(StoredJson config) {
    ObjectNode settings = Nodes.object(config.tree());
    return Stream.of(true, false)
        .flatMap(isV2 -> new FileVariables(settings, isV2).names())
        .collect(Collectors.toSet());
  }

  @Override
  public StoredJson configWithout(Set<String> variables, StoredJson config) {
    ObjectNode settings = Nodes.object(config.tree());
    Stream.of(true, false).forEach(isV2 -> new FileVariables(settings, isV2).hide(variables));
    return StoredJson.of(settings);
  }

  /** A resource still says where it belongs, but not which one it is or who manages it. */
  @Override
  public StoredJson sourceOfCopy(StoredJson original) {
    JsonNode skeleton = original.tree();
    Nodes.object(skeleton.path(Skeleton.OVERFLOW)).remove(IDENTITY);
    ObjectNode resource = Nodes.object(skeleton.path(Skeleton.RESOURCE));
    ObjectNode metadata =
        Nodes.object(resource.retain("apiVersion", "kind", "metadata").path("metadata"));
    metadata.retain("namespace", "folder", "labels", "annotations");
    Nodes.object(metadata.path("annotations")).retain("grafana.app/folder");
    Nodes.object(metadata.path("labels")).remove("grafana.app/deprecatedInternalID");
    return StoredJson.of(skeleton);
  }

  @Override
  public Layout completeMoves(Layout before, Layout after) {
    return HeadingKeeper.rowsAndSections(before, after);
  }

  @Override
  public Layout completeDocument(Layout before, Layout after) {
    return HeadingKeeper.sections(before, after);
  }
}
