package corkboard.migration;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.access.Principal;
import corkboard.access.Role;
import corkboard.commit.ContentChange;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.TakenOff;
import corkboard.folders.FolderItems;
import corkboard.index.VisibilityWriter;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.people.PersonKeys;
import corkboard.people.PersonalContent;
import corkboard.people.PersonalKind;
import corkboard.table.Failures;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.TenantPolicy;
import corkboard.tenants.Untrusted;
import corkboard.values.ErrorCode;
import corkboard.values.Ids;
import corkboard.values.Version;
import corkboard.widgets.LibraryItems;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns items of an older format into today's. It is applied to everything that is read, and to the
 * records of old exports.
 *
 * @param stored the table as it is stored. Only a link of format 1 needs a read, of its dashboard's
 *     head
 */
public record Upgrade(Table stored) {

  /** For {@link Table#readingThrough}. */
  public List<Item> items(List<Item> items) {
    return items.stream().map(this::item).toList();
  }

  /** One page of an export. A link's dashboard is on that page, or has been imported already. */
  public List<ExportRecord> records(List<ExportRecord> page) {
    Function<String, Optional<Item>> headOf =
        id ->
            page.stream()
                .filter(record -> record.subject().equals(id))
                .flatMap(record -> record.items().stream())
                .filter(item -> item.isKind(DashboardItems.KIND))
                .findFirst()
                .or(() -> storedHead(id));
    try {
      return page.stream()
          .map(
              record ->
                  record.with(record.items().stream().map(item -> item(item, headOf)).toList()))
          .toList();
    } catch (RuntimeException failure) {
      throw Failures.isRetryable(failure)
          ? failure
          : ErrorCode.INVALID_EXPORT.refusal(
              "A record of an older export is not as that export gave it.");
    }
  }

  Item item(Item item) {
    return item(item, this::storedHead);
  }

  private Optional<Item> storedHead(String id) {
    return stored.get(Keys.dashboard(Untrusted.id(id)));
  }

  private static Item item(Item item, Function<String, Optional<Item>> headOf) {
    if (item.numberOr(Item.FORMAT, Item.CURRENT_FORMAT) == Item.CURRENT_FORMAT) {
      return item;
    }
    if (item.isKind(LibraryItems.KIND) && !item.has("edit")) {
      return libraryWidget(item);
    }
    if (item.isKind(PersonalKind.PROFILE.name()) && item.has(Item.PK)) {
      return profile(item);
    }
    if (item.isKind(FolderItems.KIND) && !item.has("reshapedAt")) {
      return item.toBuilder().text("reshapedAt", item.text("updatedAt")).build();
    }
    if (item.has("formerlyShared")) {
      // Who took a widget off was not recorded, so only its owner can share it again.
      List<String> takenOff =
          item.texts("formerlyShared").stream()
              .map(id -> Ids.isValid(id) ? new TakenOff(id, "", 0).text() : id)
              .toList();
      return item.toBuilder().texts("formerlyShared", takenOff).build();
    }
    if (item.number(Item.FORMAT) == 1 && item.has("input") && Ids.isValid(item.text("resource"))) {
      return idempotencyRecord(item);
    }
    if (item.has("tokenDigest")
        && Stream.of("owners", "inherited", "byAdmin").noneMatch(item::has)) {
      return link(item, headOf);
    }
    return item.text(Item.SK).equals("policy") && !item.has("chosen") ? policy(item) : item;
  }

  /** Format 1 remembered only the id. The replay of an import also needs an outcome and an ETag. */
  private static Item idempotencyRecord(Item old) {
    String id = old.text("resource");
    String firstVersion = Version.tag(new Version(Version.Part.FIELDS, id, 1));
    return old.toBuilder().text("resource", id + " created " + firstVersion).build();
  }

  /**
   * Format 1 did not record which grants a link rests on. It is taken to rest on its maker's own
   * grant, or if they have none, on any owner that may include them. The maker is listed even then:
   * the next change of owners drops them, and so stores the choice before it could come out
   * otherwise.
   */
  private static Item link(Item old, Function<String, Optional<Item>> headOf) {
    if (old.text("createdBy").equals(Caller.BACKEND_NAME)) {
      return old.toBuilder().flag("byAdmin", true).build();
    }
    Principal maker = Principal.user(old.text("createdBy"));
    List<Principal> owners =
        headOf.apply(old.text("dashboard")).stream()
            .flatMap(head -> head.nestedList("grants").stream())
            .filter(grant -> grant.text("role").equals(Role.OWNER.text()))
            .map(grant -> new Principal(grant.text("principal")))
            .toList();
    Stream<Principal> groups =
        owners.stream().filter(owner -> !owner.isUser() && !owners.contains(maker));
    return old.toBuilder()
        .texts("owners", Stream.concat(groups, Stream.of(maker)).map(Principal::text).toList())
        .build();
  }

  /** Format 1 did not record who edited a widget. */
  private static Item libraryWidget(Item old) {
    boolean unedited = old.number("version") == 1;
    return old.toBuilder()
        .text("editedBy", unedited ? old.optionalText("createdBy") : null)
        .text("edit", (unedited ? ContentChange.CREATED : ContentChange.EDITED).sentence)
        .build();
  }

  /**
   * Format 1 had no search for people, and format 2 sorted them another way. An exported profile
   * has no keys, and gets them when it is imported.
   */
  private static Item profile(Item old) {
    Item.Builder listed = old.toBuilder();
    VisibilityWriter.listProfile(
        listed,
        PersonKeys.ownerOf(old.key()),
        new PersonalContent.Profile(old.optionalText("displayName"), null, null).name());
    return listed.build();
  }

  /** Format 2 stored every field, and an empty link list only paused links. */
  private static Item policy(Item old) {
    ObjectNode fields = Json.object();
    for (TenantPolicy.Right right : TenantPolicy.Right.values()) {
      if (!old.texts(right.field).equals(List.of(Principal.EVERYONE.text()))) {
        fields.set(right.field, Json.array(old.texts(right.field)));
      }
    }
    if (old.has("maxDashboards")) {
      fields.put("maxDashboards", old.number("maxDashboards"));
    }
    TenantPolicy policy = TenantPolicy.INITIAL.patched(fields);
    return old.toBuilder()
        .json("chosen", StoredJson.of(policy.chosen()))
        .number("linkEpoch", policy.linkEpoch())
        .build();
  }
}
