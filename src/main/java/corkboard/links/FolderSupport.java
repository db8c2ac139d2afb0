package corkboard.links;

import static java.util.Objects.requireNonNull;

import corkboard.access.Ancestors;
import corkboard.access.Caller;
import corkboard.access.Folder;
import corkboard.access.FolderPath;
import corkboard.access.Grant;
import corkboard.access.Principal;
import corkboard.values.Digests;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a public link rests on when its maker owns the dashboard through a folder. A revocation
 * cannot visit every link below the folder. So a link stores a token for each fact that it needs,
 * such as "this owner grant reaches the dashboard". A token that has once left {@link #facts} never
 * returns, so giving the grant again does not bring the link back.
 */
record FolderSupport(Ancestors above, FolderPath folderPath, Instant now) {
  private static final String AND = "+";

  /**
   * What a new link rests on. Each entry is one owner grant that reaches the maker, as the tokens
   * that must all remain for it to count.
   */
  public List<String> ofLinkBy(Caller maker) {
    List<Folder> held = above.heldBy(maker, now).folders();
    List<String> entries = new ArrayList<>();
    for (int depth = 0; depth < held.size(); depth++) {
      Folder folder = held.get(depth);
      for (Grant grant : folder.grants().onlyOwners().live(now)) {
        if (!maker.answersTo(grant.principal())) {
          continue;
        }
        List<String> needed = new ArrayList<>(List.of(owning(folder, grant.principal())));
        // A role that they gave themselves lapses with their role on the parent. A visitor does not
        // bring their groups, so the link ends with anything that this role may have come from.
        if (grant.isGivenBy(maker.userId())) {
          needed.add(unmoved(folder));
          held.subList(0, depth)
              .forEach(each -> needed.addAll(passingDown(each, maker::answersTo)));
        }
        entries.add(String.join(AND, needed));
      }
    }
    return entries;
  }

  boolean upholds(Link link) {
    Set<String> facts = facts(link.createdBy());
    return link.inherited().stream()
        .anyMatch(entry -> facts.containsAll(List.of(entry.split(Pattern.quote(AND), -1))));
  }

  private Set<String> facts(String maker) {
    Predicate<Principal> mayBeMaker = whom -> !whom.isUser() || whom.equals(Principal.user(maker));
    Set<String> facts = new HashSet<>();
    for (Folder folder : above.heldBy(maker, mayBeMaker, now).folders()) {
      folder.grants().owners().forEach(owner -> facts.add(owning(folder, owner)));
      facts.addAll(passingDown(folder, mayBeMaker));
    }
    return facts;
  }

  /** Changes when the grant is lowered or removed, and when the dashboard leaves the folder. */
  private String owning(Folder folder, Principal owner) {
    String line = folderPath.line(requireNonNull(above.lines().get(folder.id())));
    return Digests.of(line, owner.text(), String.valueOf(folder.ownerSince().get(owner)));
  }

  private List<String> passingDown(Folder folder, Predicate<Principal> principals) {
    Stream<String> grants =
        folder.grants().live(now).stream()
            .filter(grant -> principals.test(grant.principal()))
            .map(
                grant ->
                    Digests.of(
                        folder.id(),
                        "grant",
                        grant.principal().text(),
                        Long.toString(grant.since())));
    String open = Digests.of(folder.id(), "closed", Long.toString(folder.closedStamp()));
    return Stream.concat(Stream.of(unmoved(folder), open), grants).toList();
  }

  private static String unmoved(Folder folder) {
    return Digests.of(folder.id(), "moved", Long.toString(folder.folderPath().stamp()));
  }
}
