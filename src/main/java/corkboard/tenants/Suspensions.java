package corkboard.tenants;

import corkboard.access.Caller;
import corkboard.runtime.BoundedCache;
import corkboard.runtime.Parallel;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Refuses the users of a suspended tenant. A function reads each tenant at most once in 30 seconds,
 * beside the other calls of the request that needs it, so no request waits longer for this.
 */
public final class Suspensions {
  private static final Duration FRESH_FOR = Duration.ofSeconds(30);
  private static final int TENANTS_REMEMBERED = 10_000;

  private record Reading(
      Instant began, CompletableFuture<TenantPolicy> policy, TenantPolicy previous) {
    TenantPolicy known() {
      return policy.isDone() && !policy.isCompletedExceptionally() ? policy.join() : previous;
    }
  }

  private final BoundedCache<String, Reading> readings =
      new BoundedCache<>(TENANTS_REMEMBERED, reading -> 1);

  /**
   * The readings that requests under way depend on, by their callers. A commit waits for its own.
   */
  private final Map<Caller, Reading> guarded = Collections.synchronizedMap(new IdentityHashMap<>());

  private final TenantStore tenants;
  private final Clock clock;

  public Suspensions(TenantStore tenants, Clock clock) {
    this.tenants = tenants;
    this.clock = clock;
  }

  /** Runs a user's request. If they are suspended, it neither commits nor answers anything else. */
  public <T> T guard(Caller user, Supplier<T> request) {
    Reading reading = freshReading(user.tenant());
    if (reading.policy.isDone()) {
      refuseIfSuspended(reading);
      return request.get();
    }
    guarded.put(user, reading);
    try {
      return request.get();
    } finally {
      guarded.remove(user);
      refuseIfSuspended(reading);
    }
  }

  /** The tenant's policy as this function last read it, with no wait for a newer one. */
  public TenantPolicy lastKnown(String tenant) {
    return readings.get(tenant).map(Reading::known).orElse(TenantPolicy.INITIAL);
  }

  /** Waits for the reading that this request began, and refuses if it shows a suspension. */
  public void awaitFor(Caller actor) {
    Optional.ofNullable(guarded.get(actor)).ifPresent(Suspensions::refuseIfSuspended);
  }

  /** For whoever has just read a tenant's policy anyway. */
  public synchronized void remember(String tenant, TenantPolicy policy) {
    Instant began = readings.get(tenant).map(Reading::began).orElse(Instant.EPOCH);
    readings.put(tenant, new Reading(began, CompletableFuture.completedFuture(policy), policy));
  }

  private synchronized Reading freshReading(String tenant) {
    Instant now = clock.instant();
    Reading known = readings.get(tenant).orElse(null);
    if (known == null
        || known.policy.isCompletedExceptionally()
        || !now.isBefore(known.began.plus(FRESH_FOR))) {
      known =
          new Reading(now, Parallel.start(() -> tenants.peek(tenant).policy()), lastKnown(tenant));
      readings.put(tenant, known);
    }
    return known;
  }

  private static void refuseIfSuspended(Reading reading) {
    if (Parallel.await(reading.policy).isSuspended()) {
      throw refusal();
    }
  }

  static Refusal refusal() {
    return ErrorCode.TENANT_SUSPENDED.refusal("The tenant is suspended.");
  }
}
