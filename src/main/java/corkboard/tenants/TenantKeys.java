package corkboard.tenants;

import corkboard.access.Principal;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.values.Digests;

/** Keys of a tenant's own partition, and of its {@link Register}. */
public record TenantKeys(String tenant) {
  /** Its policy and state. */
  public Key state() {
    return new Key(Keys.TENANT + Keys.escape(tenant), "policy");
  }

  public Key dashboardCount() {
    return new Key(state().pk(), "dashboardCount");
  }

  /** Says that this person was offboarded in the last day. */
  Key left(Principal leaver) {
    return new Key(state().pk(), "left#" + Digests.of(leaver.text()));
  }

  /** Says that an import has taken the page with this digest. */
  Key receipt(String pageDigest) {
    return new Key(state().pk(), "page#" + pageDigest);
  }

  /**
   * Says that the tenant was erased in the last day. It outlasts the erasure, so it has no name.
   */
  Key erased() {
    return new Key(Keys.TENANT + "#" + Digests.of(tenant), "erased");
  }

  public String register() {
    return Keys.REGISTER + Keys.escape(tenant);
  }

  public Range section(String prefix) {
    return Range.prefix(register(), prefix);
  }

  public Key person(String userId) {
    return entry(Section.PEOPLE, userId);
  }

  public Key staged(String dashboardId) {
    return entry(Section.STAGED, dashboardId);
  }

  public Key scratch(Key item) {
    return entry(Section.SCRATCH, Digests.of(item.pk(), item.sk()));
  }

  Key entry(Section section, String id) {
    return new Key(register(), section.prefix + Keys.escape(id));
  }
}
