package corkboard.links;

import static java.util.Objects.requireNonNullElse;

import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.IdempotencyKey;
import corkboard.access.Permit;
import corkboard.access.Principal;
import corkboard.access.Role;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardChange;
import corkboard.dashboards.DashboardChanges;
import corkboard.dashboards.DashboardRead;
import corkboard.dashboards.DashboardStore;
import corkboard.dashboards.DashboardViewer;
import corkboard.dashboards.DashboardViewer.OpenDashboard;
import corkboard.dashboards.Outline;
import corkboard.dashboards.Snapshot;
import corkboard.runtime.Parallel;
import corkboard.tenants.TenantPolicy;
import corkboard.values.Digests;
import corkboard.values.Entropy;
import corkboard.values.ErrorCode;
import corkboard.values.Fields;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.variables.Locks;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Making, listing, revoking and following public links. Only owners do the first three. */
public record Links(
    AccessPolicy policy,
    DashboardChanges changes,
    DashboardViewer viewer,
    DashboardStore dashboards,
    LinkStore links) {
  private static final int MAX_LINKS = 50;
  private static final int TOKEN_BYTES = 16;

  /** The token is given out once, and cannot be worked out from what is stored. */
  public record NewLink(Link link, String token) {}

  record Asked(@Nullable Instant expiresAt, @Nullable String label, Fields locked) {}

  /** A link that opens, and its dashboard without the widgets. */
  record Checked(Link link, Snapshot dashboard) {}

  /**
   * A replay must give the same token, yet the table must not hold it. So what is remembered is the
   * token masked by the idempotency key, of which the table has only a different digest.
   */
  NewLink create(Caller caller, String id, Asked asked, @Nullable IdempotencyKey key) {
    changes.readTenantAhead(caller);
    Optional<String> earlier = changes.earlierResultInFull(key);
    if (earlier.isPresent()) {
      String[] parts = earlier.get().split(" ", 2);
      Link link = standing(owned(caller, id), parts[0]);
      return new NewLink(link, mask(parts[1], link.id(), key));
    }
    Fields.requireFuture(asked.expiresAt, "expiresAt", changes.now());
    Permit<Snapshot> permit = owned(caller, id);
    if (standing(permit).count() >= MAX_LINKS) {
      throw ErrorCode.LIMIT_EXCEEDED.refusal(
          "A dashboard has at most " + MAX_LINKS + " links; revoke one first.");
    }
    byte[] secret = new byte[TOKEN_BYTES];
    Entropy.SOURCE.nextBytes(secret);
    String token = HexFormat.of().formatHex(secret);

    DashboardChange change = changes.toDashboard(permit);
    String linkId = change.newId();
    change.require(TenantPolicy.Right.LINK);
    Link link =
        Link.by(
            permit,
            linkId,
            Digests.of(token),
            change.now(),
            change.tenantPolicy().linkExpiry(asked.expiresAt, change.now()),
            asked.label,
            Locks.of(asked.locked, permit.subject().settings().variables()));
    change.createsFor(List.of(Principal.user(link.createdBy())));
    change.changeLinks(LinkStore.adding(link.inEpoch(change.tenantPolicy().linkEpoch())));
    change.remember(key, linkId + " " + mask(token, linkId, key));
    change.commit();
    return new NewLink(link, token);
  }

  public Page<Link> list(Caller caller, String dashboardId, PageRequest paging) {
    String after = requireNonNullElse(paging.after(), "");
    Stream<Link> all = standing(owned(caller, dashboardId));
    var following = all.filter(link -> link.id().compareTo(after) > 0).toList();
    return Page.cut(following, paging.limit(), Link::id);
  }

  public void revoke(Caller caller, String dashboardId, String linkId) {
    Permit<Snapshot> permit = owned(caller, dashboardId);
    DashboardChange change = changes.toDashboard(permit);
    change.changeLinks(LinkStore.deleting(standing(permit, linkId)));
    change.commit();
  }

  /** It may have ended. Whoever goes on to read its dashboard finds that out. */
  Link named(String token) {
    return unexpired(links.byToken(Digests.of(token)));
  }

  /** A tenant is given when the backend asks, which may follow only its own tenant's links. */
  OpenDashboard follow(Link link, @Nullable String tenant, PageRequest paging) {
    Permit<Snapshot> permit =
        visit(
            link,
            viewer.readingLibraryAhead(
                read(link, tenant, id -> dashboards.withPageOfWidgets(id, paging)), paging, null));
    return viewer.open(permit, paging, () -> requireStillOpen(link, permit));
  }

  Outline outline(Link link, @Nullable String tenant, PageRequest paging, @Nullable String lastId) {
    Permit<Dashboard> permit =
        visit(
            link,
            viewer.readingLibraryAhead(read(link, tenant, dashboards::headOnly), paging, lastId));
    Outline outline = viewer.outline(permit, paging, lastId);
    requireStillOpen(link, permit);
    return outline;
  }

  /**
   * Refuses what an open would. It shows no widget, so its last read can go beside the folders'.
   */
  Checked check(String token, @Nullable String tenant) {
    Link link = named(token);
    DashboardRead<Snapshot> dashboard = read(link, tenant, dashboards::withoutWidgets);
    String owner = dashboard.head().orElseThrow(() -> Refusal.notFound("link")).tenant();
    return Parallel.beside(
        () -> unexpired(links.byTokenIfItOpens(link.tokenDigest(), owner, catalog -> {})),
        () -> new Checked(link, visit(link, dashboard).subject()));
  }

  /**
   * The link was read before the dashboard. If it was revoked in between, we may hold content that
   * was saved after the revocation, so read the link again. A key that has just become private must
   * not be shown either, so an old catalog is a conflict.
   */
  private void requireStillOpen(Link link, Permit<?> visitor) {
    unexpired(
        links.byTokenIfItOpens(
            link.tokenDigest(),
            visitor.caller().tenant(),
            changes.types().catalogs()::requireCurrent));
  }

  private static <T> DashboardRead<T> read(
      Link link, @Nullable String tenant, Function<String, DashboardRead<T>> reading) {
    return reading
        .apply(link.dashboardId())
        .filter(head -> tenant == null || tenant.equals(head.tenant()));
  }

  private <T> Permit<T> visit(Link link, DashboardRead<T> dashboard) {
    return policy
        .toVisit(
            dashboard, above -> link.support(dashboard.head().orElseThrow(), above, changes.now()))
        .orElseThrow(() -> Refusal.notFound("link"));
  }

  private Permit<Snapshot> owned(Caller caller, String dashboardId) {
    return policy.dashboard(caller, Role.OWNER, dashboards.withoutWidgets(dashboardId));
  }

  private Link unexpired(Optional<Link> link) {
    return link.filter(found -> found.liveAt(changes.now()))
        .orElseThrow(() -> Refusal.notFound("link"));
  }

  private Link standing(Permit<Snapshot> dashboard, String linkId) {
    return unexpired(
        links.byId(dashboard.subject().id(), linkId).filter(Link.standingOn(dashboard, changes)));
  }

  private Stream<Link> standing(Permit<Snapshot> dashboard) {
    List<Link> live =
        links.onDashboard(dashboard.subject().id()).stream()
            .filter(link -> link.liveAt(changes.now()))
            .toList();
    return live.isEmpty()
        ? Stream.empty()
        : live.stream().filter(Link.standingOn(dashboard, changes));
  }

  /** Masking twice gives the token back. */
  private static String mask(String token, String linkId, @Nullable IdempotencyKey key) {
    byte[] bytes = HexFormat.of().parseHex(token);
    byte[] pad = HexFormat.of().parseHex(Digests.of(linkId, key == null ? "" : key.text()));
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] ^= pad[i];
    }
    return HexFormat.of().formatHex(bytes);
  }
}
