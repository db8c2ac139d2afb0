package corkboard.people;

import static corkboard.people.PersonalKind.POST;
import static corkboard.people.PersonalKind.PROFILE;
import static corkboard.people.PersonalKind.TODO;

import corkboard.access.Person;
import corkboard.json.Times;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.values.Ids;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keys in a person's partition. The profile and the posts sort first and together, so one range
 * holds all that is public and nothing that is private.
 */
public record PersonKeys(String tenant, String userId) {
  private static final String STAR = "STAR#";
  private static final String USAGE = "USAGE#";

  /** Stands where a due time would, and sorts after every one. */
  private static final String UNDATED = "undated";

  private static final Pattern DUE_ORDER =
      Pattern.compile("(?:" + UNDATED + "|[0-9T:.-]{23}Z)#(\\w+)");

  public static PersonKeys of(Person person) {
    return new PersonKeys(person.tenant(), person.userId());
  }

  /** Whose partition a key is in. */
  public static Person ownerOf(Key key) {
    String[] parts = key.pk().split("#", -1);
    return new Person(Keys.unescape(parts[1]), Keys.unescape(parts[2]));
  }

  public Range everything() {
    return Range.partition(partition());
  }

  /** A person has one profile, so its key holds no id. */
  public Key of(PersonalKind<?> kind, String id) {
    return key(kind.prefix() + (kind.equals(PROFILE) ? "" : id));
  }

  public Range all(PersonalKind<?> kind) {
    return Range.prefix(partition(), kind.prefix());
  }

  public String partition() {
    return Keys.personsPartition(tenant, userId);
  }

  public Key post(String postId) {
    return of(POST, postId);
  }

  public Range profileThenPosts() {
    return Range.between(partition(), PROFILE.prefix(), Keys.endOf(POST.prefix()));
  }

  /** Post ids fall with time, so the end of a period is the start of its range. */
  public Range postsCreated(Instant from, Instant to) {
    return Range.between(
        partition(),
        post(Ids.reversed(Ids.highestAt(to))).sk(),
        post(Ids.reversed(Ids.lowestAt(from))).sk());
  }

  public Key starrer(String dashboardId) {
    return Keys.starrer(dashboardId, partition());
  }

  public Key star(String dashboardId) {
    return key(STAR + dashboardId);
  }

  public Range stars() {
    return Range.prefix(partition(), STAR);
  }

  public Range stars(String firstDashboardId, String lastDashboardId) {
    return Range.between(partition(), STAR + firstDashboardId, STAR + lastDashboardId);
  }

  /** The dashboard that a key of any person's partition stars, if it is a star's. */
  public static Optional<String> starredBy(Key key) {
    return Optional.of(key.sk())
        .filter(sortKey -> sortKey.startsWith(STAR))
        .map(sortKey -> sortKey.substring(STAR.length()));
  }

  public Key todo(String todoId) {
    return of(TODO, todoId);
  }

  public Range openTodos() {
    return Range.partition(partition()).on(Range.Index.LSI1);
  }

  /** An open todo's key in the local index. The id orders those that are due together. */
  public static String dueOrder(@Nullable Instant dueAt, String todoId) {
    return (dueAt == null ? UNDATED : Times.format(dueAt)) + "#" + todoId;
  }

  /** The todo that a key of the local index names; none for text of any other shape. */
  public static Optional<String> todoIn(String dueOrder) {
    Matcher parts = DUE_ORDER.matcher(dueOrder);
    return parts.matches() ? Optional.of(parts.group(1)).filter(Ids::isValid) : Optional.empty();
  }

  /** Counts the person's collections. */
  public Key usage() {
    return key(USAGE);
  }

  public Range usageAndLeases() {
    return Range.prefix(partition(), USAGE);
  }

  /** Says when a counted item expires, and is still there after TTL has deleted that item. */
  public Key lease(String kind, Instant expiresAt, String id) {
    return key(USAGE + kind + "#" + Times.format(expiresAt) + "#" + id);
  }

  public Range leasesEndedBy(String kind, Instant now) {
    String leases = USAGE + kind + "#";
    return Range.between(partition(), leases, leases + Times.format(now) + "$");
  }

  private Key key(String sortKey) {
    return new Key(partition(), sortKey);
  }
}
