package corkboard.documents;

import corkboard.commit.Effect;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardChange;
import corkboard.dashboards.DashboardWrite;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.values.Digests;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The bases of three-way merges, in b#T. Each is written in the transaction of its merge. */
public final class MergeBaseStore {
  private static final String LABEL = "merge base";
  private static final String STAMP = "stamp";

  private final Table table;

  public MergeBaseStore(Table table) {
    this.table = table;
  }

  /** GetItem {@code PK = b#T, SK = b#digest}. */
  public Optional<MergeBase> get(String tenant, MergeBase.Kind kind, String key) {
    return table.get(keyOf(tenant, kind, key)).map(MergeBase.SCHEMA::read);
  }

  /** BatchGetItem of the bases that exist, by key. */
  public Map<String, MergeBase> getAll(String tenant, MergeBase.Kind kind, List<String> keys) {
    return table
        .getAll(keys.stream().map(key -> keyOf(tenant, kind, key)).toList())
        .values()
        .stream()
        .map(MergeBase.SCHEMA::read)
        .collect(Collectors.toMap(MergeBase::key, base -> base));
  }

  /** Records what a merge was sent. It commits with the head, so that erasure cannot miss it. */
  static void save(DashboardChange change, @Nullable MergeBase before, MergeBase sent) {
    MergeBase after =
        new MergeBase(
            sent.kind(),
            sent.key(),
            sent.resourceId(),
            sent.byBackend(),
            new BaseVersions(change.types().catalogs()).stamped(sent.digests()));
    Effect put =
        plan ->
            plan.transaction()
                .put(
                    LABEL,
                    toItem(plan.actor().tenant(), after),
                    before == null
                        ? Expressions.absent()
                        : Expressions.equal(STAMP, stampOf(before)));
    change.set(after.resourceId(), after.equals(before) ? null : put);
  }

  private static Key keyOf(String tenant, MergeBase.Kind kind, String key) {
    return keyOf(tenant, Digests.of(kind.name(), key));
  }

  static Item toItem(String tenant, MergeBase base) {
    String what = "The digests that a merge keeps of the document's fields and config keys";
    DashboardWrite.fitting(base.digests(), what, Dashboard.MAX_CONTENT_BYTES);
    return MergeBase.SCHEMA
        .write(keyOf(tenant, base.kind(), base.key()), base)
        .text(STAMP, stampOf(base))
        .build();
  }

  private static String stampOf(MergeBase base) {
    return Digests.of(base.resourceId(), Boolean.toString(base.byBackend()), base.digests().text());
  }

  static Key keyOf(String tenant, String digest) {
    return new Key(Keys.mergeBases(tenant), Keys.BASE + digest);
  }
}
