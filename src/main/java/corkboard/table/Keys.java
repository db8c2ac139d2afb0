package corkboard.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import corkboard.values.Digests;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first part of every key in the table, so that no two can collide, and the keys that several
 * features share. A feature builds the rest of its own. docs/data-model.md has them all in one
 * table.
 */
public final class Keys {
  public static final String DASHBOARD = "d#";
  public static final String WIDGET = "w#";
  public static final String FOLDER = "f#";
  public static final String ROWS = "v#";
  public static final String JOB = "j#";
  public static final String BASE = "b#";
  public static final String TENANT = "t#";
  public static final String REGISTER = "reg#";
  public static final String USER = "USER#";
  public static final String EVENTS = "e#";
  public static final String HOLDINGS = "held#";
  public static final String HISTORY = "h#";
  public static final String NAME = "k#";
  public static final String LINK_TOKEN = "l#";
  public static final String QUEUE = "q#";

  public static final String EXPORT_PLAN = "x#";

  // Sections of a GSI1 partition, beside DASHBOARD and WIDGET.
  public static final String TRASH = "trash#";
  public static final String LINKS_MADE = "link#";
  public static final String PERSON = "u#";
  public static final String SCRATCH = "x#";

  public static final String RETRY = "RETRY#";

  public static final int STAGING_PARTITIONS = 4;

  private static final int MAX_SORT_KEY_BYTES = 1_024;
  private static final String BACKENDS_RETRY = "r#";
  private static final String STARRER = "x#star#";

  // The heads, which several features read or check.

  public static Key dashboard(String id) {
    return new Key(DASHBOARD + id, DASHBOARD + id);
  }

  public static Key widget(String id) {
    return new Key(WIDGET + id, WIDGET + id);
  }

  public static Key folder(String id) {
    return alone(FOLDER + id);
  }

  /** Leads from a dashboard to a person's star on it. */
  public static Key starrer(String dashboardId, String personsPartition) {
    return new Key(DASHBOARD + dashboardId, STARRER + Digests.of(personsPartition));
  }

  public static Range starrers(String dashboardId) {
    return Range.prefix(DASHBOARD + dashboardId, STARRER);
  }

  // The parts of a change that is too large for one transaction.

  /** Everything that any attempt has staged for a dashboard. */
  public static List<Range> stagingPartitions(String dashboardId) {
    return IntStream.range(0, STAGING_PARTITIONS)
        .mapToObj(number -> Range.partition(stagingPartition(dashboardId, number)))
        .toList();
  }

  public static String stagingPartition(String dashboardId, int number) {
    return "s#" + (number == 0 ? "" : number + "#") + dashboardId;
  }

  // The bases of a tenant's merges. They outlive their dashboards, so they have a partition apart.

  public static String mergeBases(String tenant) {
    return BASE + escape(tenant);
  }

  // Items that are alone in their partition.

  public static Key job(String id) {
    return alone(JOB + id);
  }

  /** The catalog's head. Its pieces share the partition. */
  public static Key catalog() {
    return alone("catalog#");
  }

  /** It names the tenant only by a digest, so an erasure can leave it to TTL. */
  public static Key requestCounter(String tenant, String audience) {
    return alone("rate#" + Digests.of(tenant, audience));
  }

  /** It names the tenant only by a digest, so an erasure can leave it to TTL. */
  public static Key backlog(String tenantDigest) {
    return alone("backlog#" + tenantDigest);
  }

  public static Key migration() {
    return alone("migration#");
  }

  public static Key copyProgress() {
    return alone("restore#");
  }

  public static String personsPartition(String tenant, String userId) {
    return USER + escape(tenant) + "#" + escape(userId);
  }

  /** A person's are in their partition, so that they go with it. The backend's are alone. */
  public static Key idempotencyRecord(String tenant, @Nullable String userId, String digest) {
    return userId == null
        ? alone(BACKENDS_RETRY + digest)
        : new Key(personsPartition(tenant, userId), RETRY + digest);
  }

  // Taking keys apart.

  public static String partitionId(Key key) {
    return lastId(key.pk());
  }

  public static String sortId(Key key) {
    return lastId(key.sk());
  }

  /** The tenant of a directory's, a register's or a tenant's own partition key. */
  public static String tenantOf(String partition) {
    return unescape(lastId(partition));
  }

  /** The id that a key such as "d#D" or "w#W#on#D" ends with. */
  public static String lastId(String key) {
    return key.substring(key.lastIndexOf('#') + 1);
  }

  /** Makes "#" safe as a separator: no escaped value holds one, and no two values escape alike. */
  public static String escape(String value) {
    return value.replace("%", "%25").replace("#", "%23");
  }

  public static String unescape(String escaped) {
    return escaped.replace("%23", "#").replace("%25", "%");
  }

  /** Sorts after every key in a section such as "d#", or after every section. */
  public static String endOf(String section) {
    return section.isEmpty() ? "~" : section.substring(0, section.length() - 1) + "$";
  }

  /** An item that has its partition to itself. */
  public static Key alone(String key) {
    // A sort key holds half of what a partition key does.
    return new Key(key, key.getBytes(UTF_8).length <= MAX_SORT_KEY_BYTES ? key : Digests.of(key));
  }

  /** Numbers have a fixed width, so that they sort as text. */
  public static String padded(long number) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, 10 - digits.length())) + digits;
  }
}
