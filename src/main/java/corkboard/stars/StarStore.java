package corkboard.stars;

import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;

import corkboard.access.Person;
import corkboard.people.PersonKeys;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Schema;
import corkboard.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A star is in its person's partition. A copy with the dashboard lets export and purge find it
 * without GSI1.
 */
public record StarStore(Table table) {
  public static final String KIND = "star";

  /** Most people have fewer, so one small Query finds all that a page of dashboards needs. */
  private static final int FEW_STARS = 25;

  /** What both of a star's items hold. The rest is in their keys. */
  private record Given(String user, long since, Map<String, Long> sinceByFolder) {
    static final Schema<Given> SCHEMA =
        Schema.of(Given.class)
            .add("user", TEXT, Given::user)
            .add("since", NUMBER, Given::since)
            .add("sinceByFolder", NUMBER.byName(), Given::sinceByFolder)
            .build(v -> new Given(v.next(), v.next(), v.next()));
  }

  /** Query {@code PK = USER#T#user, begins_with(SK, STAR#)}. */
  public List<Star> stars(
      Person person, @Nullable String afterDashboardId, boolean descending, int count) {
    PersonKeys keys = PersonKeys.of(person);
    Item after = afterDashboardId == null ? null : keys.star(afterDashboardId).asItem();
    return table.first(descending ? keys.stars().reversed() : keys.stars(), after, count).stream()
        .map(item -> toStar(person, item))
        .toList();
  }

  /**
   * The person's stars on these dashboards, by id: a Query between the first and the last, then if
   * that has many, a batch.
   */
  public Map<String, Star> starsOn(Person person, NavigableSet<String> dashboardIds) {
    if (dashboardIds.isEmpty()) {
      return Map.of();
    }
    PersonKeys keys = PersonKeys.of(person);
    Range range = keys.stars(dashboardIds.first(), dashboardIds.last());
    List<Item> items = new ArrayList<>(table.first(range, null, FEW_STARS));
    if (items.size() == FEW_STARS) {
      var rest = dashboardIds.tailSet(Keys.sortId(items.get(FEW_STARS - 1).key()), false);
      items.addAll(table.getAll(rest.stream().map(keys::star).toList()).values());
    }
    return items.stream()
        .map(item -> toStar(person, item))
        .collect(Collectors.toMap(Star::dashboardId, star -> star));
  }

  public static List<Item> toItems(Star star) {
    Person person = star.person();
    PersonKeys keys = PersonKeys.of(person);
    Given given = new Given(person.userId(), star.since(), star.sinceByFolder());
    return List.of(
        Given.SCHEMA.write(keys.star(star.dashboardId()), given).text(Item.KIND, KIND).build(),
        Given.SCHEMA
            .write(keys.starrer(star.dashboardId()), given)
            .text("tenant", person.tenant())
            .build());
  }

  /** Reads either of a star's two items. */
  public static Star toStar(String tenant, String dashboardId, Item item) {
    Given given = Given.SCHEMA.read(item);
    return new Star(new Person(tenant, given.user), dashboardId, given.since, given.sinceByFolder);
  }

  private static Star toStar(Person person, Item item) {
    return toStar(person.tenant(), Keys.sortId(item.key()), item);
  }
}
