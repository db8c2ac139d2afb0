package corkboard.bench;

import static corkboard.testing.BoardTest.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.DashboardKeys;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/** Opening an imported Grafana dashboard, and saving to it. */
final class Opens {
  private static final int ROUNDS = 1_000;

  private Opens() {}

  static void run(Path file) throws IOException {
    Rig rig = new Rig();
    Client owner = rig.user("owner");
    byte[] bytes = Files.readAllBytes(file);
    String id = owner.post("/v1/imports/grafana", bytes).expect(201).id();
    rig.index(id);
    String path = "/v1/dashboards/" + id;
    String token = Rig.token("owner");
    String url = path + "?include=widgets&limit=200";
    Rig.Event open = Rig.event(token, client -> client.get(url));
    QueryRequest sameItems =
        QueryRequest.builder()
            .tableName(rig.tableName)
            .consistentRead(true)
            .keyConditionExpression("PK = :pk AND SK < :end")
            .expressionAttributeValues(
                Map.of(":pk", AttributeValue.fromS("d#" + id), ":end", AttributeValue.fromS("x")))
            .build();
    Capacity.Used used = rig.used(open);
    if (used.items() != rig.client.query(sameItems).count()) {
      throw new IllegalArgumentException(file + " does not open in one page.");
    }

    Runnable bare = () -> rig.client.query(sameItems);
    Supplier<Runnable> first = rig.coldSender(open);
    Report.pairedAfresh("First open, against the bare Query", ROUNDS, first, bare, 1.4);
    Report.atMost("Calls for the first open", used.calls(), 1);
    Report.paired("Unchanged open, against the bare Query", ROUNDS, rig.sender(open), bare, 0.4);
    Rig.Event gzipped = Rig.event(token, client -> client.with("Accept-Encoding", "gzip").get(url));
    Report.paired("The same, gzipped", ROUNDS, rig.sender(gzipped), bare, 0.4);
    Report.atMost("Read units for an unchanged open", rig.used(open).readUnits(), 2);
    String tag = owner.get(url).header("ETag");
    Rig.Event watch = Rig.event(token, client -> client.with("If-None-Match", tag).get(url));
    Capacity.Used watched = rig.used(watch);
    Report.atMost("Items read for a 304", watched.items(), 1);
    Report.atMost("Read units for a 304", watched.readUnits(), 2);
    Report.ratio(
        "Read units for the first open, against plain JSON",
        used.readUnits(),
        plainReadUnits(id, Json.read(bytes)),
        "units",
        0.6);

    List<JsonNode> widgets = owner.all(path + "/widgets?limit=200");
    JsonNode widget = widgets.get(widgets.size() / 2);
    String widgetId = widget.get("id").asText();
    double[] firstMillis =
        Stream.generate(first).limit(ROUNDS / 5).mapToDouble(Report::millis).toArray();
    Prices.report("first opens", used, Report.median(firstMillis));
    Prices.report(rig, "unchanged opens", open);
    Prices.report(rig, "304s", watch);
    ObjectNode config = (ObjectNode) widget.get("config");
    Prices.report(
        rig,
        "widget saves",
        round ->
            save(token, "/v1/widgets/" + widgetId, Map.of("config", config.put("round", round))));
    Report.note(
        "What a new title adds, for each principal",
        "%d write units for its packed row"
            .formatted(
                2
                    * (rig
                                .client
                                .query(
                                    query ->
                                        query
                                            .tableName(rig.tableName)
                                            .keyConditionExpression("PK = :pk")
                                            .scanIndexForward(false)
                                            .limit(1)
                                            .expressionAttributeValues(
                                                Map.of(":pk", AttributeValue.fromS("v#" + id))))
                                .items()
                                .stream()
                                .mapToInt(row -> new Item(row).size())
                                .sum()
                            / 1024
                        + 1)));
    Prices.report(
        rig,
        "layout saves",
        round -> save(token, path + "/layout", json("{'%s':{'x':1,'y':%d}}", widgetId, round)));
  }

  private static Rig.Event save(String token, String url, Object body) {
    return Rig.event(token, client -> BoardTest.overwriting(client).patch(url, body));
  }

  /**
   * The baseline: an item for each panel, holding its keys and its compact JSON, and nothing else.
   */
  private static int plainReadUnits(String id, JsonNode file) {
    return Capacity.readUnits(
        file.path("panels")
            .valueStream()
            .flatMap(
                panel ->
                    Stream.concat(
                        Stream.of(panel.<ObjectNode>deepCopy().<JsonNode>without("panels")),
                        panel.path("panels").valueStream()))
            .mapToInt(
                panel ->
                    DashboardKeys.widget(id, id).asItem().toBuilder()
                        .text("panel", StoredJson.of(panel).text())
                        .build()
                        .size())
            .sum());
  }
}
