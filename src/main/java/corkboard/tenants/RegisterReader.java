package corkboard.tenants;

import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Walks a tenant's {@link Register}. */
public record RegisterReader(Table table) {
  /**
   * One thing's entry. It can outlive the thing, whose id may since have gone to another tenant.
   */
  record Listing(Item entry) {
    String id() {
      return Keys.unescape(Keys.sortId(entry.key()));
    }
  }

  /** Entries that begin with a prefix, and list things of one section. */
  record Part(Section section, String prefix) {
    Part(Section section) {
      this(section, section.prefix);
    }
  }

  /**
   * Query {@code PK = reg#T}, a call at a time: what follows an id, or everything if the id is
   * empty. Ids come highest first, so a walk does not chase what is created meanwhile.
   */
  Stream<List<Listing>> after(String tenant, Part part, String id, int perCall) {
    boolean bases = part.section == Section.BASES;
    String partition = bases ? Keys.mergeBases(tenant) : new TenantKeys(tenant).register();
    Range range = Range.prefix(partition, part.prefix).reversed();
    Item start = id.isEmpty() ? null : new Key(partition, part.prefix + Keys.escape(id)).asItem();
    return (bases ? table.readingOnly(List.of()) : table)
        .calls(range, start, perCall)
        .map(entries -> entries.stream().map(Listing::new).toList());
  }

  /** Those of these library widgets that joined the library from a time on, in order. */
  public List<String> joinedSince(String tenant, List<String> widgetIds, Instant time) {
    List<Key> keys =
        widgetIds.stream().map(id -> new TenantKeys(tenant).entry(Section.WIDGETS, id)).toList();
    return table.getAll(keys).values().stream()
        .filter(item -> Register.addedSince(item, time))
        .map(item -> Keys.sortId(item.key()))
        .sorted()
        .toList();
  }
}
