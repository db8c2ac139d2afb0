package corkboard.catalog;

import static java.util.Objects.requireNonNull;

import corkboard.json.StoredJson;
import corkboard.runtime.Conflict;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.values.Fields;
import java.io.ByteArrayOutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog, in the partition catalog#. It can be larger than an item, so it is stored in pieces,
 * and a small head says which are current.
 */
public record CatalogStore(Table table, Clock clock) {
  private static final int PIECE_BYTES = 350 * 1024;
  private static final String DIGEST = "digest";
  private static final String LABEL = "catalog";

  /** Reads the head, and then the pieces unless the head is that of the catalog already known. */
  Catalog read(Catalog known) {
    Item head = table.getAll(List.of(Keys.catalog())).get(Keys.catalog());
    if (head == null || isHeadOf(known, head)) {
      return head == null ? Catalog.NONE : known;
    }
    List<Key> keys = piecesOf(head);
    Map<Key, Item> pieces = table.getAll(keys);
    if (pieces.size() < keys.size()) {
      throw new Conflict("the catalog, which has just been replaced");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    keys.forEach(key -> bytes.writeBytes(requireNonNull(pieces.get(key)).bytes("bytes")));
    return Catalog.read(
        Fields.of(StoredJson.fromDeflated(bytes.toByteArray()).tree(), ""),
        head.number("version"),
        head.text(DIGEST));
  }

  static boolean isHeadOf(Catalog catalog, @Nullable Item head) {
    return head == null
        ? catalog.version() == 0
        : head.number("version") == catalog.version() && head.text(DIGEST).equals(catalog.digest());
  }

  /**
   * The pieces go first, with a TTL in case the head never follows. Its transaction takes that off,
   * and deletes the old ones.
   */
  void replace(Catalog before, Catalog after) {
    byte[] bytes = StoredJson.of(after.toJson()).deflated();
    Item head =
        Item.at(Keys.catalog())
            .number("version", after.version())
            .text(DIGEST, after.digest())
            .number("pieces", (bytes.length + PIECE_BYTES - 1) / PIECE_BYTES)
            .build();
    var unchanged =
        before.version() == 0
            ? Expressions.absent()
            : Expressions.equal("version", before.version());
    Transaction transaction = new Transaction().put(LABEL, head, unchanged);
    int start = 0;
    for (Key key : piecesOf(head)) {
      byte[] part = Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + PIECE_BYTES));
      start += PIECE_BYTES;
      Instant now = clock.instant();
      Item piece = Item.at(key).bytes("bytes", part).ttl(now.plus(Duration.ofDays(1))).build();
      table.commitUnless(
          LABEL, new Transaction().put(LABEL, piece, Expressions.absentOrExpired(now)));
      transaction.update(
          LABEL, key, Expressions.of("REMOVE #ttl", Map.of()), Expressions.present());
    }
    table
        .get(Keys.catalog())
        .filter(old -> isHeadOf(before, old))
        .ifPresent(old -> piecesOf(old).forEach(key -> transaction.delete(LABEL, key, null)));
    table.commit(transaction);
  }

  private static List<Key> piecesOf(Item head) {
    String prefix = "piece#" + head.number("version") + "#" + head.text(DIGEST) + "#";
    return IntStream.range(0, (int) head.number("pieces"))
        .mapToObj(i -> new Key(head.key().pk(), prefix + i))
        .toList();
  }
}
