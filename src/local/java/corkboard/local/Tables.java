package corkboard.local;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.LocalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.Projection;
import software.amazon.awssdk.services.dynamodb.model.ResourceInUseException;

/** Plays CloudFormation for the template's table. */
public final class Tables {
  private Tables() {}

  /** Answers whether the table is new. */
  public static boolean createIfAbsent(DynamoDbClient client, Template template, String name) {
    JsonNode table = template.properties("Table");
    try {
      client.createTable(request(table, name));
    } catch (ResourceInUseException e) {
      return false;
    }
    client.waiter().waitUntilTableExists(describe -> describe.tableName(name));
    String ttl = table.at("/TimeToLiveSpecification/AttributeName").asText();
    client.updateTimeToLive(
        update ->
            update
                .tableName(name)
                .timeToLiveSpecification(on -> on.attributeName(ttl).enabled(true)));
    return true;
  }

  public static String streamArn(DynamoDbClient client, String name) {
    String arn =
        client.describeTable(describe -> describe.tableName(name)).table().latestStreamArn();
    if (arn == null) {
      throw new IllegalStateException("The engine's table " + name + " has no stream");
    }
    return arn;
  }

  private static CreateTableRequest request(JsonNode table, String name) {
    return CreateTableRequest.builder()
        .tableName(name)
        .billingMode(table.path("BillingMode").asText())
        .attributeDefinitions(each(table, "AttributeDefinitions", Tables::attribute))
        .keySchema(each(table, "KeySchema", Tables::key))
        .globalSecondaryIndexes(each(table, "GlobalSecondaryIndexes", Tables::globalIndex))
        .localSecondaryIndexes(each(table, "LocalSecondaryIndexes", Tables::localIndex))
        .streamSpecification(
            stream ->
                stream
                    .streamEnabled(true)
                    .streamViewType(table.at("/StreamSpecification/StreamViewType").asText()))
        .build();
  }

  private static AttributeDefinition attribute(JsonNode attribute) {
    return AttributeDefinition.builder()
        .attributeName(attribute.path("AttributeName").asText())
        .attributeType(attribute.path("AttributeType").asText())
        .build();
  }

  private static KeySchemaElement key(JsonNode key) {
    return KeySchemaElement.builder()
        .attributeName(key.path("AttributeName").asText())
        .keyType(key.path("KeyType").asText())
        .build();
  }

  private static GlobalSecondaryIndex globalIndex(JsonNode index) {
    return GlobalSecondaryIndex.builder()
        .indexName(index.path("IndexName").asText())
        .keySchema(each(index, "KeySchema", Tables::key))
        .projection(projection(index.path("Projection")))
        .build();
  }

  private static LocalSecondaryIndex localIndex(JsonNode index) {
    return LocalSecondaryIndex.builder()
        .indexName(index.path("IndexName").asText())
        .keySchema(each(index, "KeySchema", Tables::key))
        .projection(projection(index.path("Projection")))
        .build();
  }

  private static Projection projection(JsonNode projection) {
    List<String> attributes = each(projection, "NonKeyAttributes", JsonNode::asText);
    return Projection.builder()
        .projectionType(projection.path("ProjectionType").asText())
        .nonKeyAttributes(attributes.isEmpty() ? null : attributes)
        .build();
  }

  private static <T> List<T> each(JsonNode parent, String name, Function<JsonNode, T> read) {
    return parent.path(name).valueStream().map(read).toList();
  }
}
