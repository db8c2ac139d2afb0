package corkboard.grafana;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.values.Fields;
import corkboard.values.NotJson;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Kubernetes manifests that carry a dashboard as a string: ConfigMaps, Grafana Operator's and
 * Crossplane's.
 */
final class Manifests {
  private static final String CONFIG_MAP = "ConfigMap";
  private static final String OPERATOR = "GrafanaDashboard";
  private static final String CROSSPLANE_JSON = "/spec/forProvider/configJson";

  /**
   * Fields of the operator's spec that are applied, or only say when and where the operator acts.
   */
  private static final Set<String> KNOWN_FIELDS =
      Fields.names(
          "json datasources uid variables name instanceSelector allowCrossNamespaceImport"
              + " resyncPeriod contentCacheDuration plugins");

  static boolean is(JsonNode node) {
    return List.of(CONFIG_MAP, OPERATOR).contains(Nodes.text(node.path("kind")))
        || (Nodes.text(node.path("kind")).equals("Dashboard")
            && node.at(CROSSPLANE_JSON).isTextual());
  }

  /** The one file inside. */
  static JsonNode open(JsonNode manifest, InputValues inputs, Warnings warnings) {
    return switch (Nodes.text(manifest.path("kind"))) {
      case CONFIG_MAP -> inConfigMap(manifest.path("data"));
      case OPERATOR -> inOperatorSpec(manifest.path("spec"), inputs, warnings);
      default -> parse("The resource's configJson", manifest.at(CROSSPLANE_JSON).asText());
    };
  }

  private static JsonNode inConfigMap(JsonNode data) {
    Map<String, JsonNode> dashboards = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : data.properties()) {
      String name = entry.getKey();
      String text = Nodes.text(entry.getValue());
      // Other entries are settings, such as the YAML that tells Grafana where dashboards are.
      if (name.endsWith(".json") || text.stripLeading().startsWith("{")) {
        JsonNode file = parse("The ConfigMap's " + Warnings.quote(name), text);
        if (DashboardFile.isOne(file)) {
          dashboards.put(name, file);
        }
      }
    }
    if (dashboards.size() != 1) {
      throw DashboardFile.refusal(
          dashboards.isEmpty()
              ? "it is a ConfigMap with no dashboard in its data"
              : "it is a ConfigMap with the dashboards %s; send one at a time"
                  .formatted(Warnings.quote(List.copyOf(dashboards.keySet()))));
    }
    return dashboards.values().iterator().next();
  }

  private static JsonNode inOperatorSpec(JsonNode spec, InputValues inputs, Warnings warnings) {
    String text = Nodes.text(spec.path("json"));
    if (text.isBlank()) {
      throw DashboardFile.refusal(
          "it is a GrafanaDashboard with no spec.json"
              + Stream.of("gzipJson", "jsonnet", "url", "configMapRef", "grafanaCom")
                  .filter(spec::has)
                  .map(source -> "; send the JSON that its spec." + source + " stands for")
                  .findFirst()
                  .orElse(""));
    }
    inputs.addDataSources(spec.path("datasources"));
    JsonNode file = parse("The resource's spec.json", text);
    ObjectNode dashboard =
        Nodes.object(file.path("dashboard").isObject() ? file.path("dashboard") : file);
    if (!Nodes.text(spec.path("uid")).isEmpty()) {
      dashboard.set("uid", spec.path("uid"));
    }
    new FileVariables(dashboard, false).select(Nodes.array(spec.path("variables")), warnings);
    List<String> ignored =
        spec.propertyStream()
            .filter(
                field -> !Nodes.absent(field.getValue()) && !KNOWN_FIELDS.contains(field.getKey()))
            .map(Map.Entry::getKey)
            .toList();
    if (!ignored.isEmpty()) {
      warnings.add(
          "fields_not_applied",
          "These fields of the resource's spec were not applied: {names}.",
          Warnings.quote(ignored));
    }
    return file;
  }

  private static JsonNode parse(String subject, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    try {
      return Json.parse(bytes);
    } catch (IOException e) {
      throw NotJson.refusal(subject, bytes, e);
    }
  }
}
