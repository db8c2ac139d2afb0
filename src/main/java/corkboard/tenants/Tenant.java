package corkboard.tenants;

import corkboard.access.Caller;
import corkboard.access.Principal;
import corkboard.values.Digests;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A tenant's policy and state, as read at one moment. They are one item, so a create depends on
 * one.
 *
 * @param jobs the running erasures and offboardings, by id. While one runs, nothing may be created
 *     in the tenant or for the leaver, or the job could never end
 * @param erasedAt null unless an erasure ended in the last day, and nothing has lifted its block
 * @param lastOffboardedAt saves most creates from asking whether their caller has just left
 * @param stamp is new with each change of policy or state; empty until the first
 * @param lastCreate is new with each create, which an import's start must not have missed; empty
 *     while the tenant has stored nothing
 */
public record Tenant(
    String name,
    TenantPolicy policy,
    Map<String, RunningJob> jobs,
    @Nullable Import importing,
    @Nullable Instant erasedAt,
    @Nullable Instant lastOffboardedAt,
    String stamp,
    String lastCreate) {
  /** For this long after an erasure or an offboarding, tokens from before it create nothing. */
  public static final Duration BLOCKED_FOR = Duration.ofHours(24);

  private static final int MAX_OFFBOARDINGS = 1_000;

  /**
   * It holds digests, so that the item stays small and names nobody. An erasure has neither.
   *
   * @param outlivedErasure an erasure ended while this ran, so it must leave nothing behind
   */
  public record RunningJob(String leaver, String heir, boolean outlivedErasure) {}

  /**
   * An import that is under way. The tenant is closed until it ends.
   *
   * @param exportId empty for an export whose pages have no numbers
   * @param policy the exported one, which takes effect with the last page
   */
  public record Import(String id, String exportId, long pagesDone, TenantPolicy policy) {
    Import afterPage(TenantPolicy exported) {
      return new Import(id, exportId, pagesDone + 1, exported);
    }
  }

  /** A tenant as the backend's list shows it. */
  public record Listed(String name, long dashboards, boolean suspended) {}

  /**
   * Refuses to store anything new while the tenant is closed, or for someone who is leaving.
   *
   * @param leftAt when the actor was offboarded, if that was in the last day
   */
  public void admit(
      Caller actor, Collection<Principal> principals, Supplier<@Nullable Instant> leftAt) {
    requireNotErasing();
    requireNotImporting();
    requireStaying(principals);
    if (actor.signedInBefore(erasedAt)) {
      throw ErrorCode.TENANT_BEING_ERASED.refusal(
          "The tenant was erased after this token was issued, so it cannot add anything.");
    }
    if (principals.contains(actor.self())
        && actor.signedInBefore(lastOffboardedAt)
        && actor.signedInBefore(leftAt.get())) {
      throw ErrorCode.USER_BEING_OFFBOARDED.refusal(
          "You were offboarded after this token was issued, so it cannot add anything.");
    }
  }

  public void requireNotErasing() {
    if (isErasing()) {
      throw ErrorCode.TENANT_BEING_ERASED.refusal(
          "The tenant is being erased, so nothing can be added to it.");
    }
  }

  public void requireNotImporting() {
    if (importing != null) {
      throw ErrorCode.TENANT_BEING_IMPORTED.refusal(
          "The tenant is being imported. Send the export's remaining pages, or erase the tenant to give that up.");
    }
  }

  public boolean isErasing() {
    return jobs.values().stream().anyMatch(job -> job.leaver.isEmpty());
  }

  /** Whether this offboarding must leave nothing behind, since an erasure may have swept past. */
  public boolean erasureOverlaps(String jobId) {
    RunningJob job = jobs.get(jobId);
    return isErasing() || (job != null && job.outlivedErasure);
  }

  /** A running offboarding that hands things over to this principal. */
  public Optional<String> jobHandingOverTo(Principal heir) {
    String digest = Digests.of(heir.text());
    return jobs.entrySet().stream()
        .filter(job -> job.getValue().heir.equals(digest))
        .map(Map.Entry::getKey)
        .sorted()
        .findFirst();
  }

  /** An heir who is leaving is refused, so offboardings never wait for each other in a circle. */
  public Tenant starting(Job job) {
    RunningJob running = new RunningJob("", "", false);
    if (job.type() == Job.Type.OFFBOARD_USER) {
      Job.Offboard offboard = job.offboard();
      requireNotImporting();
      requireStaying(List.of(offboard.heir()));
      if (jobs.size() >= MAX_OFFBOARDINGS) {
        throw ErrorCode.TOO_MANY_JOBS.refusal(
            "A tenant may have %s offboardings running; wait for one to end."
                .formatted(MAX_OFFBOARDINGS));
      }
      running =
          new RunningJob(
              Digests.of(offboard.leaver().principal().text()),
              Digests.of(offboard.heir().text()),
              false);
    }
    Map<String, RunningJob> more = new HashMap<>(jobs);
    more.put(job.id(), running);
    return new Tenant(name, policy, more, importing, erasedAt, lastOffboardedAt, stamp, lastCreate);
  }

  public Tenant withoutJob(String id) {
    Map<String, RunningJob> rest = new HashMap<>(jobs);
    rest.remove(id);
    return new Tenant(name, policy, rest, importing, erasedAt, lastOffboardedAt, stamp, lastCreate);
  }

  public Tenant erased(Instant now) {
    Map<String, RunningJob> outliving = new HashMap<>(jobs);
    outliving.replaceAll((id, job) -> new RunningJob(job.leaver, job.heir, true));
    return new Tenant(name, TenantPolicy.INITIAL, outliving, null, now, null, stamp, "");
  }

  public Tenant offboarded(Principal leaver, Instant now) {
    return new Tenant(
        name, policy.without(leaver), jobs, importing, erasedAt, now, stamp, lastCreate);
  }

  public Tenant with(TenantPolicy changed) {
    return new Tenant(
        name, changed, jobs, importing, erasedAt, lastOffboardedAt, stamp, lastCreate);
  }

  public Tenant withImport(@Nullable Import changed) {
    return new Tenant(name, policy, jobs, changed, erasedAt, lastOffboardedAt, stamp, lastCreate);
  }

  /** After a create, given any new id. The tenant is then in the list of tenants. */
  public Tenant touched(String id) {
    return new Tenant(name, policy, jobs, importing, erasedAt, lastOffboardedAt, stamp, id);
  }

  /** The backend has brought an erased tenant back, so older tokens may create again. */
  public Tenant unblocked() {
    return new Tenant(name, policy, jobs, importing, null, lastOffboardedAt, stamp, lastCreate);
  }

  private void requireStaying(Collection<Principal> principals) {
    for (Principal principal : jobs.isEmpty() ? List.<Principal>of() : principals) {
      String digest = Digests.of(principal.text());
      if (jobs.values().stream().anyMatch(job -> job.leaver.equals(digest))) {
        throw ErrorCode.USER_BEING_OFFBOARDED.refusal(
            Refusal.quote(principal.text())
                + " is being offboarded, so nothing can be added by or for them.");
      }
    }
  }
}
