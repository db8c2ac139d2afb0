package corkboard.dashboards;

import static corkboard.access.SharedAttributes.ACCESS_STAMP;
import static corkboard.access.SharedAttributes.AUTHORSHIP;
import static corkboard.access.SharedAttributes.COUNTER;
import static corkboard.access.SharedAttributes.FOLDER_PATH;
import static corkboard.access.SharedAttributes.GRANTS;
import static corkboard.access.SharedAttributes.TRASHED_UNTIL;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;
import static corkboard.table.Codec.TIME;

import corkboard.commit.Staging;
import corkboard.dashboards.Dashboard.Erasing;
import corkboard.dashboards.Dashboard.Stamps;
import corkboard.dashboards.Dashboard.Trashed;
import corkboard.dashboards.Dashboard.Versions;
import corkboard.index.IndexKeys;
import corkboard.json.StoredJson;
import corkboard.table.Codec;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Schema;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.WidgetItems;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** How a dashboard's head, config, layout and import source are stored. */
public final class DashboardItems {
  public static final String KIND = "dashboard";

  /** Holds the config, the layout or the import source. */
  public static final String CONTENT = "json";

  static final String STAMP = "stamp";

  static final String HISTORY_ENTRY = "historyEntry";

  private static final String OVERWRITTEN = "overwritten";

  /** How {@link Erasing} is stored: as a time in the trash that ended long ago. */
  private static final Instant ERASING = Instant.EPOCH;

  private static final Codec<Set<String>> IDS =
      TEXTS.as(Set::copyOf, ids -> ids.stream().sorted().toList());
  private static final Codec<Dashboard.Status> STATUS =
      TIME.<Dashboard.Status>as(
              end -> end.equals(ERASING) ? new Erasing() : new Trashed(end),
              status -> status instanceof Trashed trashed ? trashed.purgeAt() : ERASING)
          .omitting(new Dashboard.Live());

  private static final Schema<Versions> VERSIONS =
      Schema.of(Versions.class)
          .add("version", NUMBER, Versions::version)
          .add("layoutVersion", NUMBER, Versions::layoutVersion)
          .add("revision", NUMBER, Versions::revision)
          .add(HISTORY_ENTRY, NUMBER, Versions::historyEntry)
          .build(v -> new Versions(v.next(), v.next(), v.next(), v.next()));

  private static final Schema<Stamps> STAMPS =
      Schema.of(Stamps.class)
          .add(COUNTER, NUMBER, Stamps::counter)
          .add(ACCESS_STAMP, NUMBER, Stamps::access)
          .add("configStamp", NUMBER, Stamps::config)
          .add("layoutStamp", NUMBER, Stamps::layout)
          .add("grafanaStamp", NUMBER, Stamps::importSource)
          .add("membersStamp", NUMBER, Stamps::widgets)
          .add(OVERWRITTEN, TEXTS, Stamps::overwritten)
          .add("accessChangedAt", TIME.orElse(Instant.EPOCH), Stamps::accessChangedAt)
          .build(
              v ->
                  new Stamps(
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next(),
                      v.next()));

  public static final Schema<Dashboard> HEAD =
      Schema.of(Dashboard.class)
          .idFromKey()
          .add("tenant", TEXT, Dashboard::tenant)
          .add("key", TEXT.optional(), Dashboard::key)
          .add("fileName", TEXT.optional(), Dashboard::fileName)
          .flatten(Header.SCHEMA, Dashboard::header)
          .flatten(FOLDER_PATH, Dashboard::folderPath)
          .add("grants", GRANTS, Dashboard::grants)
          .add("shared", IDS, Dashboard::shared)
          .add("unshared", IDS, Dashboard::unshared)
          .add(
              "formerlyShared",
              TEXT.as(TakenOff::parse, TakenOff::text).list(),
              Dashboard::formerlyShared)
          .flatten(AUTHORSHIP, Dashboard::authorship)
          .flatten(VERSIONS, Dashboard::versions)
          .flatten(STAMPS, Dashboard::stamps)
          .add("contentBytes", NUMBER, Dashboard::contentBytes)
          .add(TRASHED_UNTIL, STATUS, Dashboard::status)
          .readOnly(Staging.PENDING, TEXT.optional())
          .build(
              v ->
                  new Dashboard(
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next(),
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next(),
                      v.next(), v.next()));

  static Item.Builder head(Dashboard head) {
    return HEAD.write(Keys.dashboard(head.id()), head)
        .text(Item.KIND, KIND)
        .ttl(head.purgeAt())
        .indexedAt(inDirectory(head, !head.isLive()));
  }

  /** No reader sees half of a staged change, so its head needs no list of overwritten widgets. */
  static Item staged(Item head) {
    return head.toBuilder().texts(OVERWRITTEN, List.of()).build();
  }

  /** The head while erasure takes the dashboard apart. It has no TTL, since erasure deletes it. */
  public static Item erasing(Dashboard head) {
    long next = head.counter() + 1;
    return head(head)
        .number(COUNTER, next)
        .number(ACCESS_STAMP, next)
        .time(TRASHED_UNTIL, ERASING)
        .ttl(null)
        .indexedAt(inDirectory(head, true))
        .build();
  }

  /** Every item that a whole read covers, the head last. */
  static List<Item> all(Snapshot.Whole dashboard) {
    String id = dashboard.id();
    Dashboard.Stamps stamps = dashboard.head().stamps();
    List<Item> items = new ArrayList<>();
    items.add(settings(id, dashboard.settings(), stamps.config()));
    items.add(stamped(DashboardKeys.layout(id), dashboard.layout().toJson(), stamps.layout()));
    new TreeMap<>(dashboard.widgets())
        .values()
        .forEach(widget -> items.add(widget(id, widget, stamps.counter())));
    if (dashboard.importSource() != null) {
      items.add(
          stamped(DashboardKeys.importSource(id), dashboard.importSource(), stamps.importSource()));
    }
    items.add(head(dashboard.head()).build());
    return items;
  }

  static Item stamped(Key key, StoredJson json, long stamp) {
    return Item.at(key).json(CONTENT, json).number(STAMP, stamp).build();
  }

  static Item settings(String dashboardId, Settings settings, long stamp) {
    return Settings.SCHEMA
        .write(DashboardKeys.config(dashboardId), settings)
        .number(STAMP, stamp)
        .build();
  }

  static Item widget(String dashboardId, DashboardWidget widget, long stamp) {
    return WidgetItems.write(DashboardKeys.widget(dashboardId, widget.id()), widget)
        .number(STAMP, stamp)
        .build();
  }

  private static Key inDirectory(Dashboard head, boolean trashed) {
    return IndexKeys.inDirectory(head.tenant(), IndexKeys.dashboardIndexKey(head.id(), trashed));
  }
}
