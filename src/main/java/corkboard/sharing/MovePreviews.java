package corkboard.sharing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.AccessPolicy;
import corkboard.access.Ancestors;
import corkboard.access.Caller;
import corkboard.access.Folder;
import corkboard.access.Grant;
import corkboard.access.Principal;
import corkboard.access.Resource;
import corkboard.access.Role;
import corkboard.commit.Change;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardChange;
import corkboard.dashboards.DashboardStore;
import corkboard.folders.FolderChange;
import corkboard.folders.FolderStore;
import corkboard.json.Json;
import corkboard.links.Link;
import corkboard.links.LinkStore;
import corkboard.runtime.Parallel;
import corkboard.tenants.TenantPolicy;
import corkboard.values.PageRequest;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Works out who would gain and lose by a change that has not been committed. */
public record MovePreviews(
    AccessPolicy policy, DashboardStore dashboards, FolderStore folders, LinkStore links) {
  /** Something that would move, and the folders above it before and after. */
  private record Moved<R extends Resource>(R before, R after, Ancestors from, Ancestors to) {}

  public ObjectNode of(DashboardChange change) {
    var moved =
        new Moved<>(
            change.before().head(),
            change.after().head(),
            change.ancestorsBefore(),
            change.ancestorsAfter());
    return preview(change, moved, List.of(moved), true);
  }

  public ObjectNode of(FolderChange change) {
    var moved =
        new Moved<>(
            change.before(),
            change.view().folder(),
            change.ancestorsBefore(),
            change.ancestorsAfter());
    List<Moved<Dashboard>> below = new ArrayList<>();
    Deque<Moved<Folder>> unread = new ArrayDeque<>(List.of(moved));
    int room = PageRequest.MAX_ROWS_EXAMINED;
    while (change.role() == Role.OWNER && room > 0 && !unread.isEmpty()) {
      Moved<Folder> next = unread.remove();
      Ancestors from = next.from.plus(next.before);
      Ancestors to = next.to.plus(next.after);
      List<FolderStore.Child> children = folders.children(next.before.id(), "", room);
      room -= children.size();
      folders
          .byIds(ids(children, true))
          .values()
          .forEach(each -> unread.add(new Moved<>(each, each, from, to)));
      dashboards.heads(ids(children, false)).values().stream()
          .filter(each -> !each.isGone(change.now()))
          .forEach(each -> below.add(new Moved<>(each, each, from, to)));
    }
    return preview(change, moved, below, room > 0);
  }

  private ObjectNode preview(
      Change change, Moved<?> moved, List<Moved<Dashboard>> below, boolean walkedAll) {
    Caller caller = change.actor();
    Instant now = change.now();
    Role role = policy.roleUnder(moved.to, caller, moved.after);
    // Only an owner can move something, and an owner may read every grant that reaches it now.
    var before =
        roles(moved.before, moved.from, moved.from.passedDown(moved.before.inherits()), now);
    var after = roles(moved.after, moved.to, moved.to.passedDown(moved.after.inherits()), now);
    var readable = policy.readableAmong(moved.to, moved.after.inherits(), caller, role);
    SortedMap<Principal, Role> gains =
        higherIn(roles(moved.after, moved.to, readable, now), before);
    TenantPolicy tenantPolicy = change.tenantPolicy();
    List<Link> ended =
        Parallel.map(below, each -> endedBy(each, now)).stream()
            .flatMap(List::stream)
            .filter(link -> !tenantPolicy.hasEndedLinksOf(link.epoch()))
            .toList();
    ObjectNode json = Json.object().set("gains", toJson(gains));
    json.set("loses", toJson(higherIn(before, after)));
    json.putArray("linksEnded")
        .addAll(
            ended.stream()
                .map(link -> link.toJson().put("dashboardId", link.dashboardId()))
                .toList());
    // It is incomplete if it leaves out grants that the caller may not read, or a large folder's
    // links.
    return json.put("role", role == null ? null : role.text())
        .put("complete", walkedAll && gains.equals(higherIn(after, before)));
  }

  private static ArrayNode toJson(Map<Principal, Role> roles) {
    ArrayNode list = Json.array();
    roles.forEach(
        (whom, role) -> list.addObject().put("principal", whom.text()).put("role", role.text()));
    return list;
  }

  private List<Link> endedBy(Moved<Dashboard> moved, Instant now) {
    return links.onDashboard(moved.before.id()).stream()
        .filter(
            link -> link.liveAt(now) && link.support(moved.before, moved::from, now).isPresent())
        .filter(link -> link.support(moved.after, moved::to, now).isEmpty())
        .toList();
  }

  private static SortedMap<Principal, Role> roles(
      Resource resource, Ancestors above, List<Ancestors.Inherited> inherited, Instant now) {
    SortedMap<Principal, Role> roles = new TreeMap<>();
    Stream.concat(
            resource.grants().live(now).stream()
                .filter(grant -> !(resource instanceof Folder && hasLapsed(grant, above, now))),
            inherited.stream()
                .flatMap(
                    each -> {
                      Ancestors parents = above.first(above.folders().indexOf(each.folder()));
                      return each.grants().live(now).stream()
                          .filter(grant -> !hasLapsed(grant, parents, now));
                    }))
        .forEach(
            grant ->
                roles.merge(
                    grant.principal(), grant.role(), BinaryOperator.maxBy(Role::compareTo)));
    return roles;
  }

  /** Nobody's groups are known here, so a role that one of them may uphold is taken to count. */
  private static boolean hasLapsed(Grant grant, Ancestors parents, Instant now) {
    if (!grant.isSelfGiven() || parents.folders().isEmpty()) {
      return false;
    }
    Predicate<Principal> mayBeTheirs = whom -> !whom.isUser() || whom.equals(grant.principal());
    String user = requireNonNull(grant.origin()).grantedBy();
    return !parents.heldBy(user, mayBeTheirs, now).reach(mayBeTheirs, now);
  }

  /**
   * The principals whose role in {@code these} is above their role in the others, if they have one.
   */
  private static SortedMap<Principal, Role> higherIn(
      SortedMap<Principal, Role> these, Map<Principal, Role> others) {
    SortedMap<Principal, Role> higher = new TreeMap<>(these);
    others.forEach(
        (whom, role) ->
            higher.computeIfPresent(whom, (same, own) -> own.compareTo(role) > 0 ? own : null));
    return higher;
  }

  private static List<String> ids(List<FolderStore.Child> children, boolean ofFolders) {
    return children.stream()
        .filter(child -> child.isFolder() == ofFolders)
        .map(FolderStore.Child::id)
        .toList();
  }
}
