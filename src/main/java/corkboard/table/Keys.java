package corkboard.table;

import corkboard.sharing.Caller;

/** Where everything outside a person's partition lives. */
public final class Keys {
  public static final String PERSON = "u#";
  public static final String SCRATCH = "x#";

  private Keys() {}

  /** Makes "#" safe as a separator: no escaped value holds one, and no two values escape alike. */
  static String escape(String value) {
    return value.replace("%", "%25").replace("#", "%23");
  }

  /** A place in the tenant's directory: the GSI1 partition that finds all that a tenant stores. */
  static Key inDirectory(String tenant, String entry) {
    return new Key("t#" + escape(tenant), entry);
  }

  /** The directory entry of a short-lived item, by which erasure finds it before its TTL does. */
  public static Key scratchEntry(String tenant, Key item) {
    return inDirectory(tenant, SCRATCH + Digests.of(item.pk(), item.sk()));
  }

  public static Key retry(Caller caller, String digest) {
    return caller.isBackend()
        ? new Key("r#" + digest, "r#" + digest)
        : PersonKeys.of(caller).retry(digest);
  }
}
