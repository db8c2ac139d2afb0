package corkboard.commit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import corkboard.access.Caller;
import corkboard.access.Grants;
import corkboard.access.IdempotencyKey;
import corkboard.access.Permit;
import corkboard.access.Principal;
import corkboard.access.Resource;
import corkboard.runtime.Attempt;
import corkboard.table.Guard;
import corkboard.table.Key;
import corkboard.tenants.Tenant;
import corkboard.tenants.TenantPolicy;
import corkboard.values.ErrorCode;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One write in the making. It starts from a permit, gathers effects, and commits them together, on
 * condition that what the permit rests on is unchanged. Nothing is stored before that.
 */
public class Change {
  protected final Changes changes;
  protected final Permit<?> permit;
  protected final Instant now;
  private final Set<Guard> guards = new LinkedHashSet<>();
  private final Map<Key, Guard> held = new LinkedHashMap<>();
  private final Map<Object, Effect> effects = new LinkedHashMap<>();

  /**
   * The principals for whom it creates something, who must not be leaving. Null if it creates
   * nothing.
   */
  private @Nullable Set<Principal> admitted;

  private @Nullable Tenant tenant;
  private boolean dependsOnTenant;

  public Change(Changes changes, Permit<?> permit) {
    this(changes, permit, changes.now());
  }

  protected Change(Changes changes, Permit<?> permit, Instant now) {
    this.changes = changes;
    this.permit = permit;
    this.now = now;
    dependOn(permit);
  }

  public final Caller actor() {
    return permit.caller();
  }

  public final Instant now() {
    return now;
  }

  public final String newId() {
    return changes.newId();
  }

  public final void add(Effect effect) {
    effects.put(effect, effect);
  }

  /** Adds an effect under a name, in place of any earlier one of that name. Null removes it. */
  public final void set(Object name, @Nullable Effect effect) {
    effects.compute(name, (same, earlier) -> effect);
  }

  /** Commits only while another permit, such as that for the source of a copy, still holds. */
  public final void dependOn(Permit<?> other) {
    dependOnAll(other.restsOn());
  }

  public final void dependOnAll(List<? extends Resource> resources) {
    resources.forEach(resource -> guard(resource.accessGuard()));
  }

  public final void guard(Guard guard) {
    guards.add(guard);
  }

  /**
   * Commits only while a library widget is as it was read, and fails a delete that has already
   * found it unused.
   */
  public final void hold(Resource widget) {
    held.putIfAbsent(widget.accessGuard().key(), widget.accessGuard());
  }

  /** Records a result for {@link Changes#earlierResult}, if the request has a key. */
  public final void remember(@Nullable IdempotencyKey key, String result) {
    if (key != null) {
      add(IdempotencyStore.remembering(key, result));
    }
  }

  /** For a change that history does not list. */
  public final void commit() {
    commit(null);
  }

  /** With no effects it writes nothing. Throws {@link Conflict} only if nothing was committed. */
  public final void commit(ContentChange.@Nullable Summary summary) {
    plan(summary)
        .ifPresent(
            plan -> {
              changes.committer.accept(plan);
              // Jobs are made to be repeated. A caller's change is not.
              if (!permit.isSystem()) {
                Attempt.current().forbidRepeat();
              }
            });
  }

  /** Refuses what {@link #commit} would, and writes nothing. */
  public final void dryRun(ContentChange.@Nullable Summary summary) {
    plan(summary)
        .filter(plan -> plan.head != null)
        .ifPresent(plan -> TransactionBudget.fits(plan, requireNonNull(plan.head).item()));
  }

  /** For a new dashboard, folder or library widget with these grants. */
  public final void creates(Grants grants) {
    require(TenantPolicy.Right.CREATE);
    if (grants.byPrincipal().containsKey(Principal.EVERYONE)) {
      require(TenantPolicy.Right.SHARE_WITH_EVERYONE);
    }
    createsFor(grants.byPrincipal().keySet());
  }

  /** Making something for these principals is refused while they or the actor are leaving. */
  public final void createsFor(Collection<Principal> principals) {
    refuseIfLeaving();
    grantsTo(principals);
  }

  public final void require(TenantPolicy.Right right) {
    if (!permit.isSystem() && !tenantPolicy().allows(actor(), right)) {
      throw ErrorCode.FORBIDDEN_BY_POLICY.refusal(
          "The tenant's policy does not let you " + right.activity + ".");
    }
  }

  /**
   * Refuses while the actor or the tenant is leaving, as that was just read. Enough for a write
   * that a later job would find anyway. The commit does not check it, because transactions that
   * check one item conflict with each other.
   */
  public final void refuseIfLeaving() {
    admit(actor().isBackend() ? List.of() : List.of(actor().self()));
  }

  /** Read only by a change that it governs, which then commits only while it is the same. */
  public final TenantPolicy tenantPolicy() {
    dependsOnTenant = true;
    return tenant().policy();
  }

  /** What a subclass works out from all that was set on it. Empty if that changes nothing. */
  protected Optional<Effect> ownEffect() {
    return Optional.empty();
  }

  protected final boolean hasEffects() {
    return !effects.isEmpty();
  }

  /** The items that the effects, guards and holds so far take in the transaction that commits. */
  protected final Set<Key> itemsInTransaction() {
    Plan plan = new Plan(actor(), now, null);
    addTo(plan);
    return Stream.concat(plan.transaction().keys().stream(), held.keySet().stream())
        .collect(Collectors.toCollection(HashSet::new));
  }

  final void grantsTo(Collection<Principal> principals) {
    admit(principals);
    dependsOnTenant = true;
  }

  private Optional<Plan> plan(ContentChange.@Nullable Summary summary) {
    Optional<Effect> own = ownEffect();
    if (admitted != null) {
      tenant()
          .admit(
              actor(), admitted, () -> changes.tenants().leftAt(actor().tenant(), actor().self()));
    }
    // The consumer's rewrite of what an import has brought would let everyone see it too soon.
    if ((own.isEmpty() && effects.isEmpty())
        || (permit.isSystem() && tenant().importing() != null)) {
      return Optional.empty();
    }

    Plan plan = new Plan(actor(), now, summary);
    own.ifPresent(effect -> effect.addTo(plan));
    addTo(plan);
    if (dependsOnTenant) {
      plan.tenant = tenant();
      changes.tenants().touch(plan.transaction(), tenant(), actor());
    }
    plan.events().addTo(plan.transaction(), changes.tenants().ids());
    return Optional.of(plan);
  }

  private void addTo(Plan plan) {
    effects.values().forEach(effect -> effect.addTo(plan));
    plan.held.putAll(held);
    guards.forEach(plan::check);
  }

  private Tenant tenant() {
    if (tenant == null) {
      tenant = changes.tenant(actor().tenant());
    }
    return tenant;
  }

  private void admit(Collection<Principal> principals) {
    admitted = requireNonNullElse(admitted, new HashSet<>());
    admitted.addAll(principals);
  }
}
