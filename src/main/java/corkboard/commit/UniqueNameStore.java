package corkboard.commit;

import static corkboard.table.Codec.TEXT;
import static java.util.Objects.requireNonNull;

import corkboard.access.SharedAttributes;
import corkboard.runtime.Conflict;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Schema;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.tenants.ImportWriter;
import corkboard.values.Warning;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Documents' and library widgets' keys. Each is an item, so a condition keeps it unique. */
public final class UniqueNameStore {
  /** The limit on the key of a document, of a widget in one, and of a library widget. */
  public static final int MAX_KEY_CHARACTERS = 200;

  static final String LABEL = "unique name";

  /** The conflict of a commit that claimed a name which something else has. */
  public static final class NameTaken extends Conflict {
    NameTaken() {
      super(LABEL);
    }
  }

  /** {@code madeBy} is the dashboard whose change makes a library widget. */
  private record Name(String id, @Nullable String madeBy) {}

  private static final Schema<Name> NAME =
      Schema.of(Name.class)
          .add("id", TEXT, Name::id)
          .add("madeBy", TEXT.optional(), Name::madeBy)
          .build(v -> new Name(v.next(), v.next()));

  private final Table table;

  public UniqueNameStore(Table table) {
    this.table = table;
  }

  /** GetItem {@code PK = k#T#d#key}. */
  public Optional<String> dashboardId(String tenant, String key) {
    return table.get(documentName(tenant, key)).map(item -> NAME.read(item).id);
  }

  /** A batch of {@code PK = k#T#d#key}: the dashboards' ids, by key. */
  public Map<String, String> dashboardIds(String tenant, Collection<String> keys) {
    return ids(keys, key -> documentName(tenant, key));
  }

  /** A batch of {@code PK = k#T#w#key}: the widgets' ids, by key. */
  public Map<String, String> libraryWidgetIds(String tenant, Collection<String> keys) {
    return ids(keys, key -> libraryName(tenant, key));
  }

  private Map<String, String> ids(Collection<String> keys, Function<String, Key> nameOf) {
    Map<Key, String> names = new HashMap<>();
    keys.forEach(key -> names.put(nameOf.apply(key), key));
    Map<String, String> ids = new HashMap<>();
    table
        .getAll(names.keySet())
        .forEach((name, item) -> ids.put(requireNonNull(names.get(name)), NAME.read(item).id));
    return ids;
  }

  /** The dashboard whose change makes this key's widget. While pending, only the name exists. */
  public Optional<String> dashboardThatNamed(String tenant, String libraryKey) {
    return table.get(libraryName(tenant, libraryKey)).map(item -> NAME.read(item).madeBy);
  }

  /** Reads both at once, since a name can be read just as its dashboard is made or trashed. */
  public boolean namesLiveDashboard(String tenant, String key, String id) {
    List<Key> both = List.of(documentName(tenant, key), Keys.dashboard(id));
    Item head = table.snapshot(both).get(Keys.dashboard(id));
    return head != null && !head.has(SharedAttributes.TRASHED_UNTIL);
  }

  public static void claim(Transaction transaction, Key name, String id, @Nullable String madeBy) {
    transaction.put(LABEL, toItem(name, id, madeBy), Expressions.absent());
  }

  static Item toItem(Key name, String id, @Nullable String madeBy) {
    return NAME.write(name, new Name(id, madeBy)).build();
  }

  /**
   * Claims a key for an import if it is free. While an export ran, a key can have passed from one
   * thing to another, and then the one that is imported first keeps it.
   */
  public static boolean claimIfFree(ImportWriter to, Transaction transaction, Key name, String id) {
    boolean free = to.table.get(name).isEmpty();
    if (free) {
      transaction.put(LABEL, to.hidden(toItem(name, id, null)), Expressions.absent());
    }
    return free;
  }

  public static Warning lostKeyWarning(String kind, String id, String key) {
    return Warning.of(
        "key_lost",
        "{kind} {id} was imported without its key '{key}', which another has.",
        kind,
        id,
        key);
  }

  public static void release(Transaction transaction, Key name) {
    transaction.delete(LABEL, name, null);
  }

  public static Key documentName(String tenant, String key) {
    return Keys.alone(Keys.NAME + Keys.escape(tenant) + "#d#" + Keys.escape(key));
  }

  public static Key libraryName(String tenant, String key) {
    return Keys.alone(Keys.NAME + Keys.escape(tenant) + "#w#" + Keys.escape(key));
  }
}
