package corkboard.links;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.Times;
import corkboard.sharing.Principal;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Write;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A public link. Only a digest of its token is kept, in two items: one under the digest, for
 * visitors, and one with the dashboard, for its owners.
 */
public record Link(
    String id,
    String dashboardId,
    String tokenDigest,
    String createdBy,
    Instant createdAt,
    @Nullable Instant expiresAt) {
  public static Link from(Item item) {
    return new Link(
        item.text("id"),
        item.text("dashboard"),
        item.text("tokenDigest"),
        item.text("createdBy"),
        item.time("createdAt"),
        item.optionalTime("expiresAt"));
  }

  public Key tokenKey() {
    return Keys.linkToken(tokenDigest);
  }

  public Item tokenItem() {
    return item(tokenKey()).build();
  }

  /** It is indexed under its maker, so that offboarding finds it. */
  public Item listedItem(String tenant) {
    return item(Keys.link(dashboardId, id))
        .indexedAt(new Key(Keys.visibleTo(tenant, Principal.user(createdBy)), Keys.LINKS_MADE + id))
        .build();
  }

  public List<Write> deletion() {
    return List.of(Write.delete(tokenKey()), Write.delete(Keys.link(dashboardId, id)));
  }

  public ObjectNode toJson() {
    return Json.object()
        .put("id", id)
        .put("createdBy", createdBy)
        .put("createdAt", Times.format(createdAt))
        .put("expiresAt", Times.formatOrNull(expiresAt));
  }

  boolean liveAt(Instant now) {
    return !Times.expired(expiresAt, now);
  }

  private Item.Builder item(Key key) {
    return Item.at(key)
        .text("id", id)
        .text("dashboard", dashboardId)
        .text("tokenDigest", tokenDigest)
        .text("createdBy", createdBy)
        .time("createdAt", createdAt)
        .time("expiresAt", expiresAt)
        .ttl(expiresAt);
  }
}
