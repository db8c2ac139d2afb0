package corkboard.access;

import static java.util.Objects.requireNonNullElse;

import corkboard.json.Times;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A principal's role.
 *
 * @param since the resource's counter when they first got access
 * @param origin null while the grant is only asked for, and if it was not recorded
 */
public record Grant(
    Principal principal,
    Role role,
    @Nullable String label,
    @Nullable Instant expiresAt,
    long since,
    @Nullable Origin origin) {

  public static final int MAX_LABEL = 200;

  /** Who gave a grant its present role, label and expiry, and when. */
  public record Origin(String grantedBy, Instant grantedAt) {}

  public Grant(
      Principal principal,
      Role role,
      @Nullable String label,
      @Nullable Instant expiresAt,
      long since) {
    this(principal, role, label, expiresAt, since, null);
  }

  public static Grant of(Principal principal, Role role) {
    return new Grant(principal, role, null, null, 0);
  }

  public Grant givenBy(String userId, Instant now) {
    return new Grant(principal, role, label, expiresAt, since, new Origin(userId, now));
  }

  public Grant withOriginOf(Grant other) {
    return new Grant(principal, role, label, expiresAt, since, other.origin);
  }

  public boolean isGivenBy(String userId) {
    return origin != null && origin.grantedBy.equals(userId);
  }

  /** Whether it gives no higher role than the other, and for no longer. */
  public boolean isWithin(Grant other) {
    return role.compareTo(other.role) <= 0
        && !requireNonNullElse(expiresAt, Instant.MAX)
            .isAfter(requireNonNullElse(other.expiresAt, Instant.MAX));
  }

  public boolean isSelfGiven() {
    return origin != null && principal.equals(Principal.user(origin.grantedBy));
  }

  boolean liveAt(Instant now) {
    return !Times.expired(expiresAt, now);
  }

  boolean hasTermsOf(Grant other) {
    return role == other.role
        && Objects.equals(label, other.label)
        && Objects.equals(expiresAt, other.expiresAt);
  }

  Grant since(long counter) {
    return new Grant(principal, role, label, expiresAt, counter, origin);
  }
}
