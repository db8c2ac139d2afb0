package corkboard.table;

import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A partition key and a sort key, of the table or of an index. */
public record Key(String pk, String sk) {
  public Map<String, AttributeValue> attributes() {
    return Map.of(Item.PK, AttributeValue.fromS(pk), Item.SK, AttributeValue.fromS(sk));
  }
}
