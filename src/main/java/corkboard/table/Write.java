package corkboard.table;

import org.jspecify.annotations.Nullable;

/** A put or, without an item, a delete. It has no condition of its own. */
public record Write(Key key, @Nullable Item item) {
  public static Write put(Item item) {
    return new Write(item.key(), item);
  }

  public static Write delete(Key key) {
    return new Write(key, null);
  }

  /** Bytes that it takes in a transaction or a staged part, with room for framing. */
  public int size() {
    return (item == null ? new Item(key.attributes()) : item).size() + 32;
  }
}
