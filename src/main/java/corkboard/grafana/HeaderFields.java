package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Header;
import corkboard.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** A dashboard's title, description and tags, which every schema keeps in the same fields. */
final class HeaderFields {
  static final List<String> FIELDS = List.of("title", "description", "tags");
  private static final String UNTITLED = "Untitled dashboard";

  /** Grafana refuses a dashboard with a longer tag. */
  private static final int MAX_TAG_BYTES = 50;

  static Header read(ObjectNode dashboard, ObjectNode skeleton, Warnings warnings) {
    JsonNode title = dashboard.path("title");
    JsonNode description = dashboard.path("description");
    warnings.addIfUnfit(title, "title", "the dashboard", Header.MAX_TITLE);
    warnings.addIfUnfit(description, "description", "the dashboard", Header.MAX_DESCRIPTION);
    Header header =
        new Header(
            Texts.fitOr(title, Header.MAX_TITLE, UNTITLED),
            Texts.fit(description, Header.MAX_DESCRIPTION),
            tags(dashboard.path("tags"), warnings));
    ObjectNode shown = json(header);
    for (String field : FIELDS) {
      OriginalValues.keep(skeleton, field, dashboard.get(field), shown.get(field));
    }
    if (!forGrafana(header.tags()).equals(header.tags())) {
      OriginalValues.note(skeleton, "tags", dashboard.get("tags"), shown.get("tags"));
    }
    return header;
  }

  static void write(Header header, JsonNode skeleton, ObjectNode dashboard) {
    ObjectNode current = json(header);
    for (String field : FIELDS) {
      OriginalValues.write(skeleton, field, current.get(field), dashboard);
    }
    if (!OriginalValues.shown(skeleton, "tags").equals(current.get("tags"))) {
      dashboard.set("tags", Json.array(forGrafana(header.tags())));
    }
  }

  private static List<String> forGrafana(List<String> tags) {
    return tags.stream().map(tag -> Texts.fitBytes(tag, MAX_TAG_BYTES)).distinct().toList();
  }

  private static ObjectNode json(Header header) {
    ObjectNode json = Json.object().put("title", header.title());
    Nodes.setOrRemove(json, "description", Nodes.ofText(header.description()));
    return json.set("tags", Json.array(header.tags()));
  }

  private static List<String> tags(JsonNode inFile, Warnings warnings) {
    List<String> tags =
        (inFile.isArray() ? inFile.valueStream() : Stream.of(inFile))
            .map(tag -> Texts.fitOr(tag, Header.MAX_TAG, ""))
            .filter(tag -> !tag.isEmpty())
            .distinct()
            .limit(Header.MAX_TAGS)
            .toList();
    if (!Nodes.absent(inFile) && !inFile.equals(Json.array(tags))) {
      warnings.add(
          "tags_unfit",
          "The tags are not up to {count} distinct texts of 1 to {limit} characters; the export keeps the originals.",
          Header.MAX_TAGS,
          Header.MAX_TAG);
    }
    return tags;
  }
}
