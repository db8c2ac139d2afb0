package corkboard.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.enhanced.dynamodb.TableSchema;
import software.amazon.awssdk.enhanced.dynamodb.mapper.ImmutableAttribute;
import software.amazon.awssdk.enhanced.dynamodb.mapper.StaticImmutableTableSchema;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Declares once how a record is stored, as one of the enhanced client's static {@link
 * TableSchema}s. That needs a builder for each immutable class. Here an array serves them all, so a
 * declaration lists the record's components in their order.
 */
public final class Schema<T> {
  public interface Getter<T, V> {
    @Nullable V get(T from);
  }

  private record Attribute<T, V>(String name, Codec<V> codec, Getter<T, V> getter) {
    <O> Attribute<O, V> inside(Getter<O, T> outer) {
      return new Attribute<>(
          name,
          codec,
          whole -> {
            T part = outer.get(whole);
            return part == null ? null : getter.get(part);
          });
    }
  }

  /** Makes a value from those of its attributes, which begin at an index. */
  private interface Maker<V> {
    @Nullable V from(Object[] values, int first);
  }

  private final Class<T> type;
  private final List<Attribute<T, ?>> attributes;
  private final Maker<T> maker;

  /** Made on first use, since many schemas are only part of another. */
  private volatile @Nullable TableSchema<T> tableSchema;

  private Schema(Class<T> type, List<Attribute<T, ?>> attributes, Maker<T> maker) {
    this.type = type;
    this.attributes = attributes;
    this.maker = maker;
  }

  public static <T> Builder<T> of(Class<T> type) {
    return new Builder<>(type);
  }

  /** The item, to which the caller adds any index keys and TTL. */
  public Item.Builder write(Key key, T value) {
    return Item.at(key).with(this, value);
  }

  /** Throws if a required attribute is missing, or if one has another type. */
  public T read(Item item) {
    return tableSchema().mapToItem(item.attributes(), true);
  }

  public List<String> attributeNames() {
    return attributes.stream().map(Attribute::name).toList();
  }

  /** For a value that is stored as another. */
  public <U> Schema<U> as(Class<U> other, Function<T, U> reading, Getter<U, T> writing) {
    return new Schema<>(
        other,
        attributes.stream().<Attribute<U, ?>>map(each -> each.inside(writing)).toList(),
        (values, first) -> reading.apply(maker.from(values, first)));
  }

  /** Null if it has none of its attributes. */
  public Schema<T> optional() {
    return new Schema<>(
        type,
        attributes,
        (values, first) ->
            Arrays.stream(values, first, first + attributes.size()).allMatch(Objects::isNull)
                ? null
                : maker.from(values, first));
  }

  Map<String, AttributeValue> toAttributes(T value) {
    return tableSchema().itemToMap(value, true);
  }

  private TableSchema<T> tableSchema() {
    TableSchema<T> known = tableSchema;
    if (known == null) {
      var builder =
          StaticImmutableTableSchema.builder(type, Object[].class)
              .newItemBuilder(() -> new Object[attributes.size()], values -> maker.from(values, 0));
      IntStream.range(0, attributes.size())
          .forEach(index -> builder.addAttribute(declared(attributes.get(index), index)));
      known = builder.build();
      tableSchema = known;
    }
    return known;
  }

  @SuppressWarnings({
    "unchecked",
    "NullAway"
  }) // The client takes null for an attribute that is left out.
  private <V> ImmutableAttribute<T, Object[], V> declared(Attribute<T, V> attribute, int index) {
    return ImmutableAttribute.builder(type, Object[].class, (Class<V>) Object.class)
        .name(attribute.name)
        .attributeConverter(attribute.codec)
        .getter(attribute.getter::get)
        .setter((values, value) -> values[index] = value)
        .build();
  }

  /**
   * Gives a record's components in the order of their declaration. Reflection would be slow to
   * start.
   */
  public static final class Values {
    private final Iterator<Maker<?>> components;
    private final Object[] values;
    private final int first;

    private Values(Iterator<Maker<?>> components, Object[] values, int first) {
      this.components = components;
      this.values = values;
      this.first = first;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public <V> V next() {
      return (V) components.next().from(values, first);
    }
  }

  /** Takes one call for each of the record's components, in order. */
  public static final class Builder<T> {
    private final Class<T> type;
    private final List<Attribute<T, ?>> attributes = new ArrayList<>();
    private final List<Maker<?>> components = new ArrayList<>();

    private Builder(Class<T> type) {
      this.type = type;
    }

    public <V> Builder<T> add(String name, Codec<V> codec, Getter<T, V> getter) {
      int index = attributes.size();
      attributes.add(new Attribute<>(name, codec, getter));
      components.add(
          (values, first) ->
              values[first + index] == null ? codec.whenMissing(name) : values[first + index]);
      return this;
    }

    /** A component that this schema reads, and something else writes. */
    public Builder<T> readOnly(String name, Codec<?> codec) {
      return add(name, codec, item -> null);
    }

    /** The id that the item's sort key ends with. */
    public Builder<T> idFromKey() {
      return readOnly(Item.SK, Codec.TEXT.as(Keys::lastId, id -> id));
    }

    /** A component whose attributes stand beside the record's own. */
    public <V> Builder<T> flatten(Schema<V> part, Getter<T, V> getter) {
      int index = attributes.size();
      part.attributes.forEach(each -> attributes.add(each.inside(getter)));
      components.add((values, first) -> part.maker.from(values, first + index));
      return this;
    }

    /** The function passes {@link Values#next} to the record's constructor for each component. */
    public Schema<T> build(Function<Values, T> constructor) {
      return new Schema<>(
          type,
          attributes,
          (values, first) -> constructor.apply(new Values(components.iterator(), values, first)));
    }
  }
}
