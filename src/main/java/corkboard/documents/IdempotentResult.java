package corkboard.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.dashboards.Dashboards.SavedDashboard;
import corkboard.documents.Documents.SavedDocument;
import corkboard.json.Json;
import corkboard.values.Warning;
import java.util.List;

/** What the idempotency record of a saved document or file holds. */
final class IdempotentResult {
  /** Longer lists are left out, since the record is one item. */
  private static final int MAX_LIST_BYTES = 100 * 1024;

  private final String[] parts;

  IdempotentResult(String text) {
    parts = text.split(" ", 4);
  }

  static String text(SavedDocument result) {
    SavedDashboard saved = result.saved();
    String outcome = saved.created() ? "created" : "replaced";
    String text = String.join(" ", saved.dashboard().head().id(), outcome, saved.versionTag());
    ArrayNode lists = Json.array();
    for (List<Difference> list : List.of(result.changes(), result.conflicts())) {
      ArrayNode json = Json.array().addAll(list.stream().map(Difference::toJson).toList());
      lists.add(Json.bytes(json).length > MAX_LIST_BYTES ? Json.array() : json);
    }
    return lists.valueStream().allMatch(JsonNode::isEmpty) ? text : text + " " + lists;
  }

  String dashboardId() {
    return parts[0];
  }

  /**
   * Answers with the tag that the first request got: a fresh one would cover later edits, which the
   * caller has not read.
   */
  SavedDocument replay(DashboardView now, List<Warning> warnings) {
    SavedDashboard saved = new SavedDashboard(now, parts[1].equals("created"), warnings, parts[2]);
    JsonNode lists = parts.length == 4 ? Json.read(parts[3].getBytes(UTF_8)) : Json.array();
    return new SavedDocument(saved, differences(lists.path(0)), differences(lists.path(1)), null);
  }

  private static List<Difference> differences(JsonNode list) {
    return list.valueStream().map(Difference::fromJson).toList();
  }
}
