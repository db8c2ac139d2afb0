package corkboard.links;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Ancestors;
import corkboard.access.Caller;
import corkboard.access.Folder;
import corkboard.access.Permit;
import corkboard.access.Principal;
import corkboard.commit.Changes;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.Snapshot;
import corkboard.json.Json;
import corkboard.json.Times;
import corkboard.tenants.TenantPolicy;
import corkboard.variables.Locks;
import corkboard.variables.Variables;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A public link. Only a digest of its token is kept.
 *
 * @param owners the owner grants that reached its maker and still exist. The link ends with the
 *     last of them, and of those it inherited
 * @param inherited the owner grants on its folders that reached its maker, as {@link FolderSupport}
 *     names them
 * @param byAdmin it was made by an admin or the backend, and so rests on no grant
 * @param epoch the policy's {@link TenantPolicy#linkEpoch} when it was made
 * @param label for its dashboard's owners alone
 */
public record Link(
    String id,
    String dashboardId,
    String tokenDigest,
    String createdBy,
    Instant createdAt,
    @Nullable Instant expiresAt,
    List<Principal> owners,
    List<String> inherited,
    boolean byAdmin,
    long epoch,
    @Nullable String label,
    Locks locks) {
  static final int MAX_LABEL = 200;

  /** A new link, which rests on the owner grants that reach its maker. */
  public static Link by(
      Permit<Snapshot> maker,
      String id,
      String tokenDigest,
      Instant now,
      @Nullable Instant expiresAt,
      @Nullable String label,
      Locks locks) {
    Caller caller = maker.caller();
    Dashboard head = maker.subject().head();
    Set<Principal> own = caller.administers() ? Set.of() : Set.copyOf(caller.principals());
    return new Link(
        id,
        head.id(),
        tokenDigest,
        caller.userId(),
        now,
        expiresAt,
        head.grants().owners().stream().filter(own::contains).sorted().toList(),
        caller.administers()
            ? List.of()
            : new FolderSupport(maker.ancestors(), head.folderPath(), now).ofLinkBy(caller),
        caller.administers(),
        0,
        label,
        locks);
  }

  /** Tells which of a dashboard's links neither the policy nor a lost grant has ended. */
  static Predicate<Link> standingOn(Permit<Snapshot> dashboard, Changes changes) {
    TenantPolicy current = changes.tenants().get(dashboard.caller().tenant()).policy();
    return link ->
        !current.hasEndedLinksOf(link.epoch)
            && link.support(dashboard.subject().head(), dashboard::ancestors, changes.now())
                .isPresent();
  }

  public Link inEpoch(long current) {
    return with(owners, current);
  }

  /**
   * The link with only those of its dashboard's owner grants that are among these. Empty when it
   * has nothing left to rest on.
   */
  public Optional<Link> under(Set<Principal> current) {
    List<Principal> remaining = owners.stream().filter(current::contains).toList();
    return byAdmin || !remaining.isEmpty() || !inherited.isEmpty()
        ? Optional.of(with(remaining, epoch))
        : Optional.empty();
  }

  /** The folders that it depends on, or nothing if it has ended. */
  public Optional<List<Folder>> support(
      Dashboard head, Supplier<Ancestors> ancestors, Instant now) {
    Link kept = under(head.grants().owners()).orElse(null);
    if (kept == null || kept.inherited().isEmpty() || !kept.owners().isEmpty()) {
      return Optional.ofNullable(kept).map(standing -> List.of());
    }
    Ancestors above = ancestors.get();
    return new FolderSupport(above, head.folderPath(), now).upholds(this)
        ? Optional.of(above.folders())
        : Optional.empty();
  }

  /** As its dashboard's owners see it. */
  public ObjectNode toJson() {
    return locks
        .addTo(Json.object().put("id", id).put("label", label))
        .put("createdBy", createdBy)
        .put("createdAt", Times.format(createdAt))
        .put("expiresAt", Times.formatOrNull(expiresAt));
  }

  /** Adds what its visitor, and the app that serves them, may know of it. */
  ObjectNode addTerms(ObjectNode json, Variables variables) {
    return locks.addTo(json, variables).put("expiresAt", Times.formatOrNull(expiresAt));
  }

  public boolean liveAt(Instant now) {
    return !Times.expired(expiresAt, now);
  }

  private Link with(List<Principal> newOwners, long newEpoch) {
    return new Link(
        id,
        dashboardId,
        tokenDigest,
        createdBy,
        createdAt,
        expiresAt,
        newOwners,
        inherited,
        byAdmin,
        newEpoch,
        label,
        locks);
  }
}
