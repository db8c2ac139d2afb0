package corkboard.links;

import static corkboard.access.SharedAttributes.PRINCIPAL;
import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;
import static corkboard.table.Codec.TIME;

import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.index.IndexKeys;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Schema;
import corkboard.tenants.Holdings;
import corkboard.variables.Locks;
import java.util.List;

/**
 * How a public link is stored: under its token's digest for visitors, and with its dashboard for
 * owners.
 */
public final class LinkItems {
  private static final String WITH_DASHBOARD = "x#link#";

  public static final Schema<Link> LINK =
      Schema.of(Link.class)
          .add("id", TEXT, Link::id)
          .add("dashboard", TEXT, Link::dashboardId)
          .add("tokenDigest", TEXT, Link::tokenDigest)
          .add("createdBy", TEXT, Link::createdBy)
          .add("createdAt", TIME, Link::createdAt)
          .add("expiresAt", TIME.optional(), Link::expiresAt)
          .add("owners", PRINCIPAL.list(), Link::owners)
          .add("inherited", TEXTS, Link::inherited)
          .add("byAdmin", FLAG, Link::byAdmin)
          .add("epoch", NUMBER.orElse(0L), Link::epoch)
          .add("label", TEXT.optional(), Link::label)
          .flatten(Locks.SCHEMA, Link::locks)
          .build(
              v ->
                  new Link(
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next(),
                      v.next(), v.next(), v.next(), v.next(), v.next()));

  private LinkItems() {}

  /** The visitors' item, and the owners'. That is indexed under its maker, for their export. */
  static List<Item> toItems(String tenant, Link link) {
    return List.of(
        toItem(tokenKey(link), link).build(),
        toItem(ownersKey(link.dashboardId(), link.id()), link)
            .indexedAt(IndexKeys.linkMadeBy(new Person(tenant, link.createdBy()), link.id()))
            .build());
  }

  public static List<Item> holdings(String tenant, Link link) {
    return Holdings.of(
        tenant, Keys.dashboard(link.dashboardId()), List.of(Principal.user(link.createdBy())));
  }

  private static Item.Builder toItem(Key key, Link link) {
    return LINK.write(key, link).ttl(link.expiresAt());
  }

  static Key tokenKey(Link link) {
    return visitorsKey(link.tokenDigest());
  }

  public static Key ownersKey(String dashboardId, String linkId) {
    return new Key(Keys.DASHBOARD + dashboardId, WITH_DASHBOARD + linkId);
  }

  static Range ownersKeys(String dashboardId) {
    return Range.prefix(Keys.DASHBOARD + dashboardId, WITH_DASHBOARD);
  }

  static Key visitorsKey(String tokenDigest) {
    return Keys.alone(Keys.LINK_TOKEN + tokenDigest);
  }
}
