package corkboard.access;

import static java.util.Objects.requireNonNullElse;

import corkboard.values.ErrorCode;
import corkboard.values.Fields;
import corkboard.values.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A resource's grants, and the rules for changing them. They are stored in its own item. */
public record Grants(SortedMap<Principal, Grant> byPrincipal) {
  public static final int MAX_GRANTS = 200;
  public static final Grants NONE = new Grants(Collections.emptySortedMap());

  public static Grants of(Collection<Grant> grants) {
    SortedMap<Principal, Grant> byPrincipal = new TreeMap<>();
    grants.forEach(grant -> byPrincipal.put(grant.principal(), grant));
    return new Grants(Collections.unmodifiableSortedMap(byPrincipal));
  }

  public static void requireUnexpired(List<Grant> asked, Instant now) {
    for (int i = 0; i < asked.size(); i++) {
      Fields.requireFuture(asked.get(i).expiresAt(), "grants[" + i + "].expiresAt", now);
    }
  }

  /** A new resource's grants: those asked for, with a user who creates it as an owner. */
  public static Grants initial(Caller creator, List<Grant> asked, Instant now) {
    requireUnexpired(asked, now);
    List<Grant> all = new ArrayList<>(asked);
    if (!creator.isBackend()) {
      Grant own = of(asked).byPrincipal.get(creator.self());
      all.add(new Grant(creator.self(), Role.OWNER, own == null ? null : own.label(), null, 0));
    }
    all.replaceAll(grant -> grant.givenBy(creator.userId(), now));
    Grants grants = of(all).withinLimit();
    if (grants.owners().isEmpty()) {
      throw ErrorCode.OWNER_REQUIRED.refusal(
          "grants must name an owner, since the backend owns nothing itself.");
    }
    return grants;
  }

  public List<Grant> live(Instant now) {
    return byPrincipal.values().stream().filter(grant -> grant.liveAt(now)).toList();
  }

  /** The live grants that reach a user. Only the access policy turns them into a role. */
  public Stream<Grant> reaching(Caller caller, Instant now) {
    return caller.principals().stream().flatMap(principal -> find(principal, now).stream());
  }

  public Optional<Grant> find(Principal principal, Instant now) {
    return Optional.ofNullable(byPrincipal.get(principal)).filter(grant -> grant.liveAt(now));
  }

  /** Adds or replaces a grant, in the write that will have this counter. Drops expired ones. */
  public Grants with(Grant grant, long counter, Instant now) {
    List<Grant> all = new ArrayList<>(live(now));
    Optional<Grant> old = find(grant.principal(), now);
    // Giving a grant again as it is changes nothing, not even who gave it. But a grant that someone
    // gave themselves can lapse, and one from someone else is meant to last.
    all.add(
        old.filter(same -> grant.hasTermsOf(same) && (!same.isSelfGiven() || grant.isSelfGiven()))
            .orElse(grant.since(old.map(Grant::since).orElse(counter))));
    return of(all).withinLimit().stillOwned();
  }

  public Grants without(Principal principal, Instant now) {
    if (find(principal, now).isEmpty()) {
      throw Refusal.notFound("grant");
    }
    return except(principal, now).stillOwned();
  }

  /**
   * Takes a leaver's grant away. If they were an owner, the heir becomes one. A role that they gave
   * themselves on a subfolder may have lapsed, so a person who is new to it holds it on the same
   * terms.
   */
  public Grants handedOver(
      Principal leaver, Principal heir, boolean onSubfolder, long counter, Instant now) {
    Grants rest = except(leaver, now);
    Grant left = find(leaver, now).orElse(null);
    if (left == null || left.role() != Role.OWNER) {
      return rest;
    }
    Optional<Grant> held = find(heir, now);
    boolean mayLapse = onSubfolder && left.isSelfGiven() && heir.isUser() && held.isEmpty();
    Grant inherited = new Grant(heir, Role.OWNER, held.map(Grant::label).orElse(null), null, 0);
    return rest.with(
        inherited.givenBy(mayLapse ? heir.userId() : Caller.BACKEND_NAME, now), counter, now);
  }

  /**
   * The grants of a library widget that is made on this dashboard. The backend owns nothing itself,
   * so unless it names others, the widget gets the dashboard's owners.
   */
  public Grants forNewWidget(Caller creator, List<Grant> asked, Instant now) {
    Stream<Grant> owners = live(now).stream().filter(grant -> grant.role() == Role.OWNER);
    boolean inherits = creator.isBackend() && asked.isEmpty();
    return initial(creator, inherits ? owners.map(grant -> grant.since(0)).toList() : asked, now);
  }

  /** The grants that lasted from one of these to the other, each on the lesser of its terms. */
  Grants commonWith(Grants other) {
    List<Grant> common = new ArrayList<>();
    for (Grant grant : byPrincipal.values()) {
      Grant twin = other.byPrincipal.get(grant.principal());
      if (twin != null
          && twin.since() == grant.since()
          && (grant.isWithin(twin) || twin.isWithin(grant))) {
        common.add(grant.isWithin(twin) ? grant : twin);
      }
    }
    return of(common);
  }

  /** Without those that may reach the very user who gave them. */
  Grants certainlyFromOthers() {
    return of(
        byPrincipal.values().stream()
            .filter(
                grant ->
                    grant.isGivenBy(Caller.BACKEND_NAME)
                        || (grant.principal().isUser() && !grant.isSelfGiven()))
            .toList());
  }

  /** Without those that this user gave. */
  public Grants notGivenBy(String userId) {
    return of(byPrincipal.values().stream().filter(grant -> !grant.isGivenBy(userId)).toList());
  }

  public Grants onlyOwners() {
    return of(byPrincipal.values().stream().filter(grant -> grant.role() == Role.OWNER).toList());
  }

  public Set<Principal> owners() {
    return byPrincipal.values().stream()
        .filter(grant -> grant.role() == Role.OWNER)
        .map(Grant::principal)
        .collect(Collectors.toSet());
  }

  /** The principals whose index rows differ: only one side has them, or their expiry differs. */
  public Set<Principal> principalsDifferingFrom(Grants other) {
    Set<Principal> principals = new TreeSet<>(byPrincipal.keySet());
    principals.addAll(other.byPrincipal.keySet());
    principals.removeIf(principal -> end(principal).equals(other.end(principal)));
    return principals;
  }

  private Optional<Instant> end(Principal principal) {
    return Optional.ofNullable(byPrincipal.get(principal))
        .map(grant -> requireNonNullElse(grant.expiresAt(), Instant.MAX));
  }

  private Grants except(Principal principal, Instant now) {
    return of(live(now).stream().filter(grant -> !grant.principal().equals(principal)).toList());
  }

  private Grants stillOwned() {
    if (owners().isEmpty()) {
      throw ErrorCode.LAST_OWNER.refusal(
          "The last owner cannot be removed or lowered. Add another owner first.");
    }
    return this;
  }

  private Grants withinLimit() {
    if (byPrincipal.size() > MAX_GRANTS) {
      throw Refusal.overLimit(
          "grants would number", byPrincipal.size(), "", MAX_GRANTS + ". Grant to a group instead");
    }
    return this;
  }
}
