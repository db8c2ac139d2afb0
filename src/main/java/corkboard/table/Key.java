package corkboard.table;

import static corkboard.table.Codec.TEXT;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A partition key and a sort key, of the table or of an index. */
public record Key(String pk, String sk) {
  /** For keeping a key inside another item. */
  public static final Codec<Key> NESTED =
      Codec.nested(
          Schema.of(Key.class)
              .add(Item.PK, TEXT, Key::pk)
              .add(Item.SK, TEXT, Key::sk)
              .build(v -> new Key(v.next(), v.next())));

  /** For ExclusiveStartKey, and for an item that is missing. */
  public Item asItem() {
    return new Item(attributes());
  }

  public Map<String, AttributeValue> attributes() {
    return Map.of(Item.PK, AttributeValue.fromS(pk), Item.SK, AttributeValue.fromS(sk));
  }

  // A record's own equals and hashCode are generated on first use, which slows a start.

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && pk.equals(key.pk) && sk.equals(key.sk);
  }

  @Override
  public int hashCode() {
    return 31 * pk.hashCode() + sk.hashCode();
  }
}
