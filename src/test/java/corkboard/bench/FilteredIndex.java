package corkboard.bench;

import corkboard.dashboards.DashboardKeys;
import corkboard.table.Table;
import corkboard.table.Write;
import corkboard.values.Ids;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/** The baseline for lists: every widget's summary in one GSI, and a filter on who may read it. */
final class FilteredIndex {
  private static final String NAME = "bench-filtered-" + UUID.randomUUID();

  private final DynamoDbClient client = Rig.client();
  private final Table table = new Table(client, NAME);
  private final Ids ids = new Ids(Clock.systemUTC());

  FilteredIndex() {
    client.createTable(
        create ->
            create
                .tableName(NAME)
                .billingMode("PAY_PER_REQUEST")
                .attributeDefinitions(
                    a -> a.attributeName("PK").attributeType("S"),
                    a -> a.attributeName("SK").attributeType("S"),
                    a -> a.attributeName("tenant").attributeType("S"))
                .keySchema(
                    k -> k.attributeName("PK").keyType("HASH"),
                    k -> k.attributeName("SK").keyType("RANGE"))
                .globalSecondaryIndexes(
                    index ->
                        index
                            .indexName("widgets")
                            .projection(all -> all.projectionType("ALL"))
                            .keySchema(
                                k -> k.attributeName("tenant").keyType("HASH"),
                                k -> k.attributeName("SK").keyType("RANGE"))));
  }

  void addDashboard(int widgets, List<String> readers) {
    String id = ids.next();
    Instant now = Instant.now();
    table.writeAll(
        IntStream.range(0, widgets)
            .mapToObj(
                i ->
                    Write.put(
                        DashboardKeys.widget(id, ids.next()).asItem().toBuilder()
                            .text("tenant", "default")
                            .text("type", "note")
                            .text("title", "Widget " + i)
                            .number("version", 1)
                            .text("createdBy", "owner")
                            .time("createdAt", now)
                            .time("updatedAt", now)
                            .texts("readers", readers)
                            .build()))
            .toList());
  }

  /** It is charged only as far as the page's last item, as if it had guessed its Limit exactly. */
  Capacity.Used page(String principal, int size) {
    QueryRequest all =
        QueryRequest.builder()
            .tableName(NAME)
            .indexName("widgets")
            .keyConditionExpression("tenant = :tenant")
            .expressionAttributeValues(Map.of(":tenant", AttributeValue.fromS("default")))
            .build();
    QueryRequest filtered =
        all.toBuilder()
            .filterExpression("contains(readers, :me)")
            .expressionAttributeValues(
                Map.of(
                    ":tenant",
                    AttributeValue.fromS("default"),
                    ":me",
                    AttributeValue.fromS(principal)))
            .build();
    Map<String, AttributeValue> last =
        client.queryPaginator(filtered).items().stream().skip(size - 1L).findFirst().orElseThrow();
    int calls = 0;
    int items = 0;
    double units = 0;
    for (QueryResponse page : client.queryPaginator(all)) {
      int end = page.items().indexOf(last);
      List<Map<String, AttributeValue>> read =
          end < 0 ? page.items() : page.items().subList(0, end + 1);
      calls++;
      items += read.size();
      units += Capacity.readUnits(Capacity.bytes(read)) * 0.5;
      if (end >= 0) {
        break;
      }
    }
    return new Capacity.Used(calls, items, units, 0);
  }
}
