package corkboard.tenants;

import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.access.Resource;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.values.Digests;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sections of the {@link Register} that say where each user may hold a grant or a link, so that
 * offboarding reads no more of the tenant than that. An entry is written with what it stands for,
 * or before. It only suggests, so a revocation leaves it, and it goes when the thing or the user
 * does.
 */
public final class Holdings {
  /**
   * More users than this at once get one entry together, which every offboarding reads. A
   * transaction could not hold one each.
   */
  private static final int MAX_AT_ONCE = 25;

  private static final String ANYONE = "anyone";

  /** Dashboards go first, because a pending change to one can still make library widgets. */
  private static final List<Section> SECTIONS =
      List.of(Section.DASHBOARDS, Section.WIDGETS, Section.FOLDERS);

  private Holdings() {}

  /** Entries for those whom a change gives a grant. {@code before} is null for a new thing. */
  public static List<Item> gained(@Nullable Resource before, Resource after) {
    Set<Principal> holders = new HashSet<>(after.grants().byPrincipal().keySet());
    holders.removeAll(before == null ? Set.of() : before.grants().byPrincipal().keySet());
    return of(after.tenant(), after.accessGuard().key(), holders);
  }

  public static List<Item> of(String tenant, Key head, Collection<Principal> holders) {
    List<String> users =
        holders.stream().filter(Principal::isUser).map(user -> Digests.of(user.text())).toList();
    return (users.size() > MAX_AT_ONCE ? List.of(ANYONE) : users)
        .stream()
            .map(holder -> entry(new TenantKeys(tenant).register(), prefix(holder), head))
            .toList();
  }

  /** Makes an entry for another thing, with the holder of this one. */
  public static Item alsoOn(Key head, Item entry) {
    String sortKey = entry.key().sk();
    return entry(entry.key().pk(), prefix(sortKey.split("#", -1)[1]), head);
  }

  /** What an offboarding walks. */
  static List<RegisterReader.Part> partsFor(Person leaver) {
    List<RegisterReader.Part> parts = new ArrayList<>();
    for (Section section : SECTIONS) {
      for (String holder : List.of(Digests.of(leaver.principal().text()), ANYONE)) {
        parts.add(new RegisterReader.Part(section, prefix(holder) + section.prefix));
      }
    }
    return parts;
  }

  static Range heldBy(Person leaver) {
    return new TenantKeys(leaver.tenant()).section(prefix(Digests.of(leaver.principal().text())));
  }

  /**
   * Through GSI1, since a purge comes after the grants have gone. An entry that its lag hides does
   * no harm.
   */
  static Range on(String id) {
    return Range.partition(Keys.HOLDINGS + id).on(Range.Index.GSI1);
  }

  private static Item entry(String register, String prefix, Key head) {
    return Item.at(new Key(register, prefix + head.sk()))
        .indexedAt(new Key(on(Keys.sortId(head)).pk(), prefix))
        .build();
  }

  private static String prefix(String holder) {
    return Keys.HOLDINGS + holder + "#";
  }
}
