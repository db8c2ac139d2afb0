package corkboard.folders;

import corkboard.access.AccessPolicy;
import corkboard.access.Ancestors;
import corkboard.access.Folder;
import corkboard.access.Grant;
import corkboard.access.Permit;
import corkboard.access.Principal;
import corkboard.commit.Changes;
import corkboard.commit.Effect;
import corkboard.commit.ResourceChange;
import corkboard.folders.Folders.FolderView;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A change to one folder: its making, its fields, its place, its grants or its deletion. */
public final class FolderChange extends ResourceChange {
  private final Folder before;
  private String title;
  private boolean inherits;
  private boolean deleted;

  /** Read only by a change that moves or deletes the folder. */
  private Folder.Contents contents = Folder.Contents.NONE;

  public FolderChange(Changes changes, Permit<Folder> permit) {
    this(changes, permit, changes.now());
  }

  private FolderChange(Changes changes, Permit<Folder> permit, Instant now) {
    super(changes, permit, now, permit.subject());
    before = permit.subject();
    title = before.title();
    inherits = before.inherits();
  }

  static FolderChange creating(
      Changes changes, Permit<AccessPolicy.Creation> permit, List<Grant> asked) {
    Instant now = changes.now();
    FolderChange change =
        new FolderChange(
            changes, permit.about(Folder.blank(changes.newId(), permit.caller(), now)), now);
    change.createWith(asked);
    return change;
  }

  public Folder before() {
    return before;
  }

  public void setTitle(String newTitle) {
    title = newTitle;
  }

  public void setInherits(boolean wanted) {
    if (wanted != inherits) {
      requireOwner();
      inherits = wanted;
    }
  }

  /** Null is the top level. It commits only if the same folders are still below this one. */
  public void moveTo(@Nullable Permit<Folder> parent, Folder.Contents held) {
    file(parent);
    contents = held;
    if (folderPath.path().contains(before.id())) {
      throw ErrorCode.FOLDER_CYCLE.refusal(
          "A folder cannot be moved into itself, or into one below it.");
    }
    int levels = folderPath.path().size() + held.levels();
    if (levels > Folder.MAX_LEVELS) {
      throw Refusal.overLimit("The folders would have", levels, " levels", Folder.MAX_LEVELS);
    }
  }

  public void delete(Folder.Contents held) {
    requireOwner();
    if (!held.equals(Folder.Contents.NONE)) {
      throw ErrorCode.FOLDER_NOT_EMPTY.refusal(
          "The folder holds a folder or a dashboard, which may be hidden from you. Move or delete those first.");
    }
    dependOnAll(permit.ancestors().folders());
    deleted = true;
  }

  public FolderView view() {
    return new FolderView(after(), permit.role());
  }

  @Override
  protected boolean inherits() {
    return inherits;
  }

  @Override
  protected Optional<Effect> ownEffect() {
    Folder after = after();
    if (after.equals(before)) {
      return Optional.empty();
    }
    if (inherits && !before.inherits() && !isMoved()) {
      Ancestors above = permit.ancestors();
      dependOnAll(above.folders());
      requireRightIfEveryoneReaches(above);
    }
    List<String> from = isMoved() || deleted ? permit.ancestors().ids() : List.of();
    return Optional.of(
        new FolderWrite(before.counter() == 0 ? null : before, after, from, contents));
  }

  private Folder after() {
    boolean changesAccess =
        deleted || isMoved() || inherits != before.inherits() || !grants.equals(before.grants());
    boolean changesFields =
        isMoved() || inherits != before.inherits() || !title.equals(before.title());
    if (!changesAccess && !changesFields && folderPath.equals(before.folderPath())) {
      return before;
    }
    Map<Principal, Long> ownerSince = new HashMap<>();
    grants
        .owners()
        .forEach(owner -> ownerSince.put(owner, before.ownerSince().getOrDefault(owner, counter)));
    return new Folder(
        before.id(),
        before.tenant(),
        title,
        inherits,
        folderPath,
        grants,
        ownerSince,
        changesFields || changesAccess ? before.authorship().updated(now) : before.authorship(),
        before.version() + (changesFields ? 1 : 0),
        counter,
        changesAccess ? counter : before.accessStamp(),
        before.inherits() && !inherits ? counter : before.closedStamp(),
        isMoved() || inherits != before.inherits() ? now : before.reshapedAt(),
        deleted ? now.plus(Folder.TIME_IN_TRASH) : before.purgeAt());
  }
}
