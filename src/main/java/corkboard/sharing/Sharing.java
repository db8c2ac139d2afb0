package corkboard.sharing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import corkboard.access.AccessPolicy;
import corkboard.access.Ancestors;
import corkboard.access.Caller;
import corkboard.access.Grant;
import corkboard.access.Permit;
import corkboard.access.Principal;
import corkboard.access.Resource;
import corkboard.access.Role;
import corkboard.commit.ResourceChange;
import corkboard.dashboards.DashboardChanges;
import corkboard.dashboards.DashboardStore;
import corkboard.dashboards.VisibleWidget;
import corkboard.dashboards.WidgetAccess;
import corkboard.folders.FolderChange;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.widgets.LibraryWidget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reading and changing who may see a dashboard, a folder or a library widget. */
public record Sharing(
    AccessPolicy policy, WidgetAccess access, DashboardChanges changes, DashboardStore dashboards) {
  enum Kind {
    DASHBOARD,
    FOLDER,
    WIDGET;

    String noun() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A grant, and the folder that it is on if it is inherited. */
  public record Listed(Grant grant, @Nullable String folderId) {
    /** Inherited grants come after the others, since "~" sorts after every principal. */
    String position() {
      return (folderId == null ? "" : "~" + folderId + " ") + grant.principal().text();
    }
  }

  Page<Listed> list(Caller caller, Kind kind, String id, boolean inherited, PageRequest paging) {
    if (kind == Kind.WIDGET) {
      return widgetGrants(caller, id, inherited, paging);
    }
    Permit<? extends Resource> permit =
        kind == Kind.FOLDER
            ? policy.folder(caller, Role.EDITOR, id)
            : policy.dashboard(caller, Role.EDITOR, dashboards.headOnly(id));
    return page(List.of(), permit.subject(), inherited ? permit : null, paging);
  }

  private Page<Listed> widgetGrants(
      Caller caller, String id, boolean inherited, PageRequest paging) {
    VisibleWidget visible = access.require(caller, Role.EDITOR, id);
    if (visible instanceof VisibleWidget.Bound bound) {
      return page(
          List.of(), bound.permit().subject().head(), inherited ? bound.permit() : null, paging);
    }
    Permit<LibraryWidget> permit = ((VisibleWidget.Library) visible).permit();

    // "dashboard:" sorts before every other principal. Only owners learn where the widget is shown.

    String afterDashboard =
        paging.after() == null ? null : new Principal(paging.after()).dashboardId().orElse(null);
    if (!permit.allows(Role.OWNER) || (paging.after() != null && afterDashboard == null)) {
      return page(List.of(), permit.subject(), null, paging);
    }
    // A dashboard's grants end with its time in the trash, however late TTL deletes it.
    Page<Listed> shown =
        access.amongDashboards(
            id,
            new PageRequest(paging.limit(), afterDashboard),
            heads ->
                heads.stream()
                    .filter(head -> head.shares(id) && !head.isGone(changes.now()))
                    .map(
                        head ->
                            new Listed(
                                Grant.of(Principal.dashboard(head.id()), Role.VIEWER), null)));
    return shown.next() == null
        ? page(shown.items(), permit.subject(), null, paging)
        : Page.stopped(
            shown.items(),
            paging.limit(),
            Listed::position,
            Principal.dashboard(shown.next()).text());
  }

  /** Returns the grant as it is stored. */
  Grant grant(Caller caller, Kind kind, String id, Grant grant, ExpectedVersion expected) {
    // A user may be leaving, and the policy may forbid sharing with everyone.
    if (grant.principal().isUser() || grant.principal().equals(Principal.EVERYONE)) {
      changes.readTenantAhead(caller);
    }
    ResourceChange change = owned(caller, kind, id);
    if (change.grants().find(grant.principal(), change.now()).isPresent()) {
      expected.refuseIfCreateOnly();
    }
    change.grant(grant);
    change.commit();
    return requireNonNull(change.grants().byPrincipal().get(grant.principal()));
  }

  void revoke(Caller caller, Kind kind, String id, Principal principal) {
    Optional<String> dashboardId = principal.dashboardId();
    if (dashboardId.isPresent()) {
      stopSharing(ownedWidget(caller, id), dashboardId.get());
    } else {
      ResourceChange change = owned(caller, kind, id);
      change.revoke(principal);
      change.commit();
    }
  }

  /** A "dashboard:" grant is stored with the dashboard, so that opening it needs no other read. */
  private void stopSharing(Permit<LibraryWidget> widget, String dashboardId) {
    var read = dashboards.withWidgets(dashboardId, List.of());
    var permit =
        policy.toStopSharing(widget, read.filter(head -> head.shares(widget.subject().id())));
    var change = changes.toDashboard(permit.orElseThrow(() -> Refusal.notFound("grant")));
    change.stopSharing(widget.subject());
    change.commit();
  }

  private ResourceChange owned(Caller caller, Kind kind, String id) {
    return switch (kind) {
      case DASHBOARD ->
          changes.toDashboard(
              policy.dashboard(caller, Role.OWNER, dashboards.withWidgets(id, List.of())));
      case FOLDER -> new FolderChange(changes, policy.folder(caller, Role.OWNER, id));
      case WIDGET -> changes.toLibraryWidget(ownedWidget(caller, id));
    };
  }

  private Permit<LibraryWidget> ownedWidget(Caller caller, String id) {
    if (access.require(caller, Role.OWNER, id) instanceof VisibleWidget.Library library) {
      return library.permit();
    }
    throw ErrorCode.WIDGET_IS_BOUND.refusal(
        "A bound widget takes its dashboard's grants; promote it to give it its own.");
  }

  /** With a permit, it adds the inherited grants that its caller may read. */
  private Page<Listed> page(
      List<Listed> first, Resource resource, @Nullable Permit<?> permit, PageRequest paging) {
    List<Ancestors.Inherited> inherited =
        permit == null
            ? List.of()
            : policy.readableAmong(
                permit.ancestors(), resource.inherits(), permit.caller(), permit.role());
    List<Listed> rest = new ArrayList<>();
    resource.grants().live(changes.now()).forEach(grant -> rest.add(new Listed(grant, null)));
    for (Ancestors.Inherited each : inherited) {
      each.grants()
          .live(changes.now())
          .forEach(grant -> rest.add(new Listed(grant, each.folder().id())));
    }
    String after = requireNonNullElse(paging.after(), "");
    Stream<Listed> following =
        rest.stream()
            .filter(each -> each.position().compareTo(after) > 0)
            .sorted(Comparator.comparing(Listed::position));
    return Page.cut(
        Stream.concat(first.stream(), following).toList(), paging.limit(), Listed::position);
  }
}
