package corkboard.access;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The folders above something, from the top, as they were just read. */
public record Ancestors(List<Folder> folders) {
  public static final Ancestors NONE = new Ancestors(List.of());

  /** Those of a folder's grants that reach something under it. */
  public record Inherited(Folder folder, Grants grants) {}

  public List<String> ids() {
    return folders.stream().map(Folder::id).toList();
  }

  /** The ancestors of what is in this folder, when these are the folder's own. */
  public Ancestors plus(Folder folder) {
    return new Ancestors(Stream.concat(folders.stream(), Stream.of(folder)).toList());
  }

  /** Nearest first. Past anything that does not inherit, only owners' grants come down. */
  public List<Inherited> passedDown(boolean inherits) {
    List<Inherited> passed = new ArrayList<>();
    boolean open = inherits;
    for (int i = folders.size() - 1; i >= 0; i--) {
      Folder folder = folders.get(i);
      passed.add(new Inherited(folder, open ? folder.grants() : folder.grants().onlyOwners()));
      open &= folder.inherits();
    }
    return passed;
  }

  public boolean endInLiveFolder() {
    return !folders.isEmpty() && folders.get(folders.size() - 1).isLive();
  }

  public boolean reachEveryone(boolean inherits, Instant now) {
    return reach(Principal.EVERYONE::equals, inherits, now);
  }

  /** Whether any of these principals has a role on the last folder. */
  public boolean reach(Predicate<Principal> principals, Instant now) {
    return reach(principals, true, now);
  }

  /**
   * These folders with only the grants that count for a user. What they gave themselves on a folder
   * inside another counts only while they have a role on that other. Otherwise an editor who made a
   * subfolder would still own it, and all that others put there, after they were removed.
   */
  public Ancestors heldBy(String userId, Predicate<Principal> principals, Instant now) {
    Ancestors held = NONE;
    for (Folder folder : folders) {
      boolean counts = held.folders.isEmpty() || held.reach(principals, now);
      held = held.plus(counts ? folder : folder.withGrants(folder.grants().notGivenBy(userId)));
    }
    return held;
  }

  /** These folders with only the grants that count for this caller. */
  public Ancestors heldBy(Caller caller, Instant now) {
    return folders.size() < 2 ? this : heldBy(caller.userId(), caller::answersTo, now);
  }

  /** The top {@code count} folders. */
  public Ancestors first(int count) {
    return new Ancestors(folders.subList(0, count));
  }

  private boolean reach(Predicate<Principal> principals, boolean inherits, Instant now) {
    return passedDown(inherits).stream()
        .flatMap(each -> each.grants.live(now).stream())
        .anyMatch(grant -> principals.test(grant.principal()));
  }

  /** The last folder's {@linkplain FolderPath#line token} for each of these folders, by id. */
  public Map<String, String> lines() {
    Map<String, String> lines = new HashMap<>();
    for (Folder folder : folders) {
      lines.replaceAll((above, line) -> folder.folderPath().line(line));
      lines.put(folder.id(), folder.id());
    }
    return lines;
  }
}
