package corkboard.commit;

import corkboard.access.Ancestors;
import corkboard.access.Folder;
import corkboard.access.FolderPath;
import corkboard.access.Grant;
import corkboard.access.Grants;
import corkboard.access.Permit;
import corkboard.access.Principal;
import corkboard.access.Resource;
import corkboard.access.Role;
import corkboard.tenants.Job;
import corkboard.tenants.TenantPolicy;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to something that has grants: a dashboard, a folder or a library widget. */
public abstract class ResourceChange extends Change {
  private final Resource resource;

  /** The counter that this change will write. */
  protected final long counter;

  protected Grants grants;
  protected FolderPath folderPath;

  /** Null unless the change files it. */
  private @Nullable Ancestors destination;

  protected ResourceChange(Changes changes, Permit<?> permit, Instant now, Resource resource) {
    super(changes, permit.require(Role.EDITOR, resource.kind()), now);
    this.resource = resource;
    this.grants = resource.grants();
    this.folderPath = resource.folderPath();
    this.counter = resource.counter() + 1;
  }

  public final String resourceId() {
    return resource.id();
  }

  /** As the change leaves them so far. */
  public final Grants grants() {
    return grants;
  }

  public final void grant(Grant grant) {
    requireOwner();
    if (grant.principal().equals(Principal.EVERYONE)
        && grants.find(Principal.EVERYONE, now).filter(grant::isWithin).isEmpty()) {
      require(TenantPolicy.Right.SHARE_WITH_EVERYONE);
    }
    grants = grants.with(withOrigin(grant), counter, now);
    if (grant.principal().isUser()) {
      grantsTo(List.of(grant.principal()));
    }
  }

  /**
   * What you give yourself on a folder can lapse, which the links that rest on a grant do not
   * expect. So relabelling or narrowing one that reaches you leaves it its giver's.
   */
  private Grant withOrigin(Grant asked) {
    return grants
        .find(asked.principal(), now)
        .filter(
            old ->
                resource instanceof Folder
                    && actor().answersTo(old.principal())
                    && asked.isWithin(old))
        .map(asked::withOriginOf)
        .orElse(asked.givenBy(actor().userId(), now));
  }

  public final void revoke(Principal principal) {
    requireOwner();
    grants = grants.without(principal, now);
  }

  /** Takes a leaver's grant away, and commits. If they were an owner, the heir becomes one. */
  public final void handOver(Job.Offboard task) {
    requireOwner();
    boolean isSubfolder = resource instanceof Folder && !isIn(null);
    grants = grants.handedOver(task.leaver().principal(), task.heir(), isSubfolder, counter, now);
    commit();
  }

  public final boolean isIn(@Nullable String folderId) {
    return folderPath.isIn(folderId);
  }

  /**
   * Rewrites the hint of the folders above, which changes nobody's access and raises no version.
   */
  public final void refreshPath() {
    Ancestors above = permit.ancestors();
    if (!above.folders().isEmpty()) {
      folderPath = folderPath.withPath(above.ids());
    }
  }

  /**
   * Gives something new its first grants. A user who creates it owns it, whatever others they ask
   * for.
   */
  protected final void createWith(List<Grant> asked) {
    grants = Grants.initial(actor(), asked, now);
    creates(grants);
  }

  /**
   * Null is the top level. Neither the folders that it leaves nor those it enters may move
   * meanwhile.
   */
  protected final void file(@Nullable Permit<Folder> folder) {
    requireOwner();
    Ancestors from = permit.ancestors();
    Ancestors to =
        folder == null
            ? Ancestors.NONE
            : folder.require(Role.EDITOR, "folder").ancestors().plus(folder.subject());
    dependOnAll(from.folders());
    dependOnAll(to.folders());
    requireRightIfEveryoneReaches(to);
    folderPath = folderPath.moved(from, to, counter);
    destination = to;
  }

  public final Ancestors ancestorsBefore() {
    return permit.ancestors();
  }

  public final Role role() {
    return permit.role();
  }

  /** The folders above it, as the change leaves it so far. */
  public final Ancestors ancestorsAfter() {
    return destination == null ? permit.ancestors() : destination;
  }

  protected final boolean isMoved() {
    return !isIn(resource.folderPath().folderId());
  }

  protected final void requireRightIfEveryoneReaches(Ancestors above) {
    if (above.reachEveryone(inherits(), now)) {
      require(TenantPolicy.Right.SHARE_WITH_EVERYONE);
    }
  }

  protected boolean inherits() {
    return true;
  }

  public final void requireOwner() {
    permit.require(Role.OWNER, resource.kind());
  }
}
