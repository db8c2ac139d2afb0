package corkboard.grafana;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.List;

/** The spec of a v2 panel element: where its type is, and what Grafana requires of it. */
final class V2Panels {
  /** In a slot: the required fields that the file did without, so the export does too. */
  static final String LACKS = "lacks";

  /** In a slot: set where the type is vizConfig.kind, as in v2alpha1, and not vizConfig.group. */
  static final String TYPE_IS_KIND = "typeIsKind";

  private static final String VIZ = "vizConfig";

  /** Every field that a spec can have, with the value that fills it in. */
  private static final JsonNode BLANK =
      Json.read(
          """
          {"title": "", "description": "", "links": [], "transparent": false,
           "data": {"kind": "QueryGroup",
                    "spec": {"queries": [], "transformations": [], "queryOptions": {}}},
           "vizConfig": {"kind": "VizConfig", "version": "",
                         "spec": {"options": {}, "fieldConfig": {"defaults": {}, "overrides": []}}}}
          """
              .getBytes(UTF_8));

  static boolean typeIsKind(JsonNode spec) {
    JsonNode viz = spec.path(VIZ);
    return !viz.has("group") && !List.of("", "VizConfig").contains(Nodes.text(viz.path("kind")));
  }

  static String typeField(JsonNode slot) {
    return slot.has(TYPE_IS_KIND) ? "kind" : "group";
  }

  /** The names of the required fields that a spec does not have. */
  static List<String> lacking(JsonNode spec, JsonNode slot) {
    List<String> required =
        slot.has(TYPE_IS_KIND)
            ? List.of("title", "description", "links", "data", "vizConfig.spec")
            : List.of(
                "title",
                "description",
                "links",
                "data",
                "vizConfig.kind",
                "vizConfig.version",
                "vizConfig.spec");
    return required.stream().filter(name -> spec.at(pointer(name)).isMissingNode()).toList();
  }

  /** Fills in what a replaced or new config leaves out. */
  static ObjectNode complete(ObjectNode spec, JsonNode slot) {
    for (String name : lacking(spec, slot)) {
      JsonPointer field = pointer(name);
      if (slot.path(LACKS).valueStream().map(Nodes::text).noneMatch(name::equals)) {
        Nodes.object(spec.at(field.head()))
            .set(field.last().getMatchingProperty(), BLANK.at(field).deepCopy());
      }
    }
    return spec;
  }

  /** A panel's spec has fixed fields, so the rest of a new widget's config becomes its options. */
  static ObjectNode specOf(ObjectNode config) {
    ObjectNode rest = Nodes.without(config, "id", "type", "title", "gridPos");
    JsonNode fieldConfig =
        rest.path("fieldConfig").isObject()
            ? rest.remove("fieldConfig")
            : BLANK.at("/vizConfig/spec/fieldConfig").deepCopy();
    ObjectNode options =
        rest.path("options").isObject() ? Nodes.without(rest.remove("options")) : Json.object();
    ObjectNode spec = Json.object();
    rest.forEachEntry(
        (name, value) -> {
          boolean fits =
              value.getNodeType() == BLANK.path(name).getNodeType()
                  && (!name.equals("data") || value.has("kind"));
          (fits ? spec : options).set(name, value);
        });
    ObjectNode vizSpec = Nodes.child(Nodes.child(spec, VIZ), "spec");
    Nodes.child(vizSpec, "options").setAll(options);
    vizSpec.putIfAbsent("fieldConfig", fieldConfig);
    return spec;
  }

  private static JsonPointer pointer(String name) {
    return JsonPointer.compile("/" + name.replace('.', '/'));
  }
}
