package corkboard.backend;

import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import java.util.List;
import java.util.Map;

/** The GSI1 partition that leads to all that a tenant stores, so that no job needs a Scan. */
final class Directory {
  private final Table table;
  private final String partition;

  Directory(Table table, String tenant) {
    this.table = table;
    this.partition = Keys.directory(tenant);
  }

  /** The first entries in a section, or in all of them, that sort after a position. */
  List<Item> entries(String section, String after, int count) {
    String from = after.isEmpty() ? section : after + "\u0000";
    Range range =
        section.isEmpty() && after.isEmpty()
            ? Range.partition(partition)
            : Range.between(partition, from, Keys.endOf(section));
    return table.first(range.on(Range.Index.GSI1), null, count);
  }

  /** The items that entries stand for, as they are now, in order. An entry can outlive its item. */
  List<Item> items(List<Item> entries) {
    Map<Key, Item> items = table.getAll(entries.stream().map(Item::key).toList());
    return entries.stream()
        .map(entry -> items.get(entry.key()))
        .filter(item -> item != null && partition.equals(item.optionalText(Item.GSI1_PK)))
        .distinct()
        .toList();
  }

  static String position(Item entry) {
    return entry.text(Item.GSI1_SK);
  }

  /** Bound widgets are most of a directory, and come with their dashboards. */
  static boolean isBoundWidget(Item entry) {
    return position(entry).startsWith(Keys.WIDGET) && !position(entry).endsWith("#");
  }
}
