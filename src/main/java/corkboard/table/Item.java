package corkboard.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import corkboard.json.StoredJson;
import corkboard.json.Times;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An item's attributes, or those of a map inside one. A {@link Schema} maps them to a record. */
public record Item(Map<String, AttributeValue> attributes) {
  public static final String PK = "PK";
  public static final String SK = "SK";
  public static final String GSI1_PK = "GSI1PK";
  public static final String GSI1_SK = "GSI1SK";
  public static final String LSI1_SK = "LSI1SK";
  public static final String TTL = "ttl";
  public static final String KIND = "kind";
  public static final String FORMAT = "format";

  /** The format that this version writes, and the newest that it reads. */
  public static final int CURRENT_FORMAT = 3;

  /** Starts an item of the table. */
  public static Builder at(Key key) {
    return new Builder(key.attributes()).number(FORMAT, CURRENT_FORMAT);
  }

  /** Starts a map to put inside an item. */
  public static Builder map() {
    return new Builder(Map.of());
  }

  /** Refuses what a newer release wrote: writing it back would drop what is not understood. */
  static Item read(Map<String, AttributeValue> attributes) {
    Item item = new Item(attributes);
    if (item.has(FORMAT) && item.number(FORMAT) > CURRENT_FORMAT) {
      throw new IllegalStateException(
          "An item has format " + item.number(FORMAT) + ", which needs a newer Corkboard.");
    }
    return item;
  }

  public Builder toBuilder() {
    return new Builder(attributes);
  }

  public Key key() {
    return new Key(text(PK), text(SK));
  }

  public boolean has(String name) {
    return attributes.containsKey(name);
  }

  public boolean isKind(String kind) {
    return kind.equals(optionalText(KIND));
  }

  public String text(String name) {
    return requireNonNull(value(name).s(), name);
  }

  public @Nullable String optionalText(String name) {
    return has(name) ? text(name) : null;
  }

  public long number(String name) {
    return Long.parseLong(value(name).n());
  }

  public long numberOr(String name, long absent) {
    return has(name) ? number(name) : absent;
  }

  public boolean flag(String name) {
    return has(name) && value(name).bool();
  }

  public Instant time(String name) {
    return Instant.parse(text(name));
  }

  public byte[] bytes(String name) {
    return value(name).b().asByteArrayUnsafe();
  }

  public StoredJson json(String name) {
    return StoredJson.fromDeflated(bytes(name));
  }

  public @Nullable StoredJson optionalJson(String name) {
    return has(name) ? json(name) : null;
  }

  public List<String> texts(String name) {
    return has(name)
        ? value(name).l().stream().map(each -> requireNonNull(each.s(), name)).toList()
        : List.of();
  }

  public Item nested(String name) {
    return new Item(value(name).m());
  }

  public List<Item> nestedList(String name) {
    return has(name)
        ? value(name).l().stream().map(value -> new Item(value.m())).toList()
        : List.of();
  }

  /** DynamoDB deletes expired items days late, so every reader asks. */
  public boolean pastTtl(Instant now) {
    return has(TTL) && number(TTL) <= now.getEpochSecond();
  }

  /** Bytes by DynamoDB's rules for limits and capacity. */
  public int size() {
    int size = 0;
    for (Map.Entry<String, AttributeValue> attribute : attributes.entrySet()) {
      size += attribute.getKey().getBytes(UTF_8).length + size(attribute.getValue());
    }
    return size;
  }

  private static int size(AttributeValue value) {
    return switch (value.type()) {
      case S -> value.s().getBytes(UTF_8).length;
      case B -> value.b().asByteArrayUnsafe().length;
      case N -> (value.n().length() + 1) / 2 + 1;
      case M -> 3 + value.m().size() + new Item(value.m()).size();
      case L -> 3 + value.l().size() + value.l().stream().mapToInt(Item::size).sum();
      default -> 1;
    };
  }

  private AttributeValue value(String name) {
    return requireNonNull(attributes.get(name), name);
  }

  /** Leaves out null, false and empty values, which read back the same and cost nothing. */
  public static final class Builder {
    private final Map<String, AttributeValue> attributes;

    private Builder(Map<String, AttributeValue> start) {
      attributes = new HashMap<>(start);
    }

    public Builder text(String name, @Nullable String value) {
      return set(name, value == null ? null : AttributeValue.fromS(value));
    }

    public Builder number(String name, long value) {
      return set(name, AttributeValue.fromN(Long.toString(value)));
    }

    public Builder flag(String name, boolean value) {
      return set(name, value ? AttributeValue.fromBool(true) : null);
    }

    public Builder time(String name, @Nullable Instant value) {
      return text(name, Times.formatOrNull(value));
    }

    public Builder bytes(String name, byte @Nullable [] value) {
      return set(
          name, value == null ? null : AttributeValue.fromB(SdkBytes.fromByteArrayUnsafe(value)));
    }

    public Builder json(String name, @Nullable StoredJson value) {
      return bytes(name, value == null ? null : value.deflated());
    }

    public Builder texts(String name, Collection<String> values) {
      return list(name, values.stream().map(AttributeValue::fromS).toList());
    }

    public Builder nested(String name, Item value) {
      return set(name, AttributeValue.fromM(value.attributes));
    }

    public <T> Builder with(Schema<T> schema, T value) {
      attributes.putAll(schema.toAttributes(value));
      return this;
    }

    public Builder nestedList(String name, Collection<Item> values) {
      return list(
          name, values.stream().map(value -> AttributeValue.fromM(value.attributes)).toList());
    }

    /** Rounds up, so that DynamoDB never deletes an item before its time. */
    public Builder ttl(@Nullable Instant expiresAt) {
      return expiresAt == null
          ? set(TTL, null)
          : number(TTL, expiresAt.plusMillis(999).getEpochSecond());
    }

    public Builder indexedAt(Key globalIndexKey) {
      return text(GSI1_PK, globalIndexKey.pk()).text(GSI1_SK, globalIndexKey.sk());
    }

    public Item build() {
      return new Item(Map.copyOf(attributes));
    }

    private Builder list(String name, List<AttributeValue> values) {
      return set(name, values.isEmpty() ? null : AttributeValue.fromL(values));
    }

    private Builder set(String name, @Nullable AttributeValue value) {
      attributes.compute(name, (unused, old) -> value);
      return this;
    }
  }
}
