package corkboard.commit;

import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.IdempotencyKey;
import corkboard.json.Times;
import corkboard.runtime.ReadAhead;
import corkboard.table.Table;
import corkboard.tenants.Tenant;
import corkboard.tenants.TenantStore;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What every {@link Change} needs. Nothing else is given the committer. */
public class Changes {
  private static final ReadAhead<Tenant> TENANT = new ReadAhead<>();
  private static final ReadAhead<Optional<String>> EARLIER_RESULT = new ReadAhead<>();

  final Consumer<Plan> committer;
  private final AccessPolicy policy;
  private final TenantStore tenants;
  private final Table table;

  /** {@code table} is the one that requests read through. */
  public Changes(AccessPolicy policy, TenantStore tenants, Table table, Consumer<Plan> committer) {
    this.policy = policy;
    this.tenants = tenants;
    this.table = table;
    this.committer = committer;
  }

  protected Changes(Changes same) {
    this(same.policy, same.tenants, same.table, same.committer);
  }

  /**
   * The first word of what an earlier request with this key remembered, which is usually the id
   * that it made. Its replay must be authorized afresh.
   */
  public final Optional<String> earlierResult(@Nullable IdempotencyKey key) {
    return earlierResultInFull(key).map(words -> words.split(" ", 2)[0]);
  }

  /** All that an earlier request with this key remembered. */
  public final Optional<String> earlierResultInFull(@Nullable IdempotencyKey key) {
    return key == null
        ? Optional.empty()
        : EARLIER_RESULT.take(key.request()).orElseGet(() -> resultOf(key));
  }

  public final void readEarlierResultAhead(@Nullable IdempotencyKey key) {
    if (key != null) {
      EARLIER_RESULT.start(key.request(), () -> resultOf(key));
    }
  }

  private Optional<String> resultOf(IdempotencyKey key) {
    return new IdempotencyStore(table).resultOf(key, now());
  }

  /** For a request whose change is likely to need its tenant. */
  public final void readTenantAhead(Caller caller) {
    TENANT.start(caller.tenant(), () -> tenants.get(caller.tenant()));
  }

  final Tenant tenant(String name) {
    return TENANT.take(name).orElseGet(() -> tenants.get(name));
  }

  public final AccessPolicy policy() {
    return policy;
  }

  public final TenantStore tenants() {
    return tenants;
  }

  public final Table table() {
    return table;
  }

  public final String newId() {
    return tenants.ids().next();
  }

  public final Instant now() {
    return Times.now(tenants.clock());
  }
}
