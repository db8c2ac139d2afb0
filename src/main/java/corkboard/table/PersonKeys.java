package corkboard.table;

import corkboard.sharing.Caller;

/**
 * Keys in a person's partition. The profile and the posts sort first and together, so one range
 * holds all that is public and nothing that is private.
 */
public record PersonKeys(String tenant, String userId) {
  private static final String PROFILE = "#METADATA#";
  private static final String POST = "POST#";
  private static final String SETTING = "SETTING#";
  private static final String STAR = "STAR#";
  private static final String TODO = "TODO#";

  public static PersonKeys of(Caller caller) {
    return new PersonKeys(caller.tenant(), caller.userId());
  }

  public String partition() {
    return "USER#" + Keys.escape(tenant) + "#" + Keys.escape(userId);
  }

  public Key profile() {
    return key(PROFILE);
  }

  public Key post(String postId) {
    return key(POST + postId);
  }

  public Range profileThenPosts() {
    return Range.between(partition(), PROFILE, "POST$");
  }

  public Range posts() {
    return Range.prefix(partition(), POST);
  }

  public Key retry(String digest) {
    return key("RETRY#" + digest);
  }

  public Key setting(String name) {
    return key(SETTING + name);
  }

  public Range settings() {
    return Range.prefix(partition(), SETTING);
  }

  public Key star(String dashboardId) {
    return key(STAR + dashboardId);
  }

  public Range stars() {
    return Range.prefix(partition(), STAR);
  }

  public Key todo(String todoId) {
    return key(TODO + todoId);
  }

  public Range todos() {
    return Range.prefix(partition(), TODO);
  }

  /** Counts the person's collections, and carries their entry in the tenant's directory. */
  public Key usage() {
    return key("USAGE#");
  }

  public Key directoryEntry() {
    return Keys.inDirectory(tenant, Keys.PERSON + Keys.escape(userId));
  }

  private Key key(String sortKey) {
    return new Key(partition(), sortKey);
  }
}
