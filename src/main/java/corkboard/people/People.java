package corkboard.people;

import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.IdempotencyKey;
import corkboard.access.Person;
import corkboard.commit.Change;
import corkboard.commit.Changes;
import corkboard.people.PersonStore.PublicProfile;
import corkboard.people.PersonalContent.Post;
import corkboard.people.PersonalContent.Profile;
import corkboard.people.PersonalContent.Setting;
import corkboard.people.PersonalContent.Todo;
import corkboard.people.PersonalItem.PersonalDraft;
import corkboard.tenants.Register;
import corkboard.values.ExpectedVersion;
import corkboard.values.Fields;
import corkboard.values.Ids;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.values.Version;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Profiles and posts, which the tenant may read, and todos and settings, which are private. */
public record People(AccessPolicy policy, Changes changes, PersonStore store) {
  // What the tenant may read.

  /** Empty for someone who has posts and no profile. */
  public Optional<PersonalItem<Profile>> profile(Caller caller, String userId) {
    Person user = new Person(caller.tenant(), userId);
    Optional<PersonalItem<Profile>> profile = store.byId(PersonalKind.PROFILE, user, userId);
    if (profile.isEmpty()) {
      requireHasPosts(user, firstPost(user, null));
    }
    return profile;
  }

  public PublicProfile profileWithNewestPosts(Caller caller, String userId, int limit) {
    Person user = new Person(caller.tenant(), userId);
    PublicProfile found = store.profileWithNewestPosts(user, limit);
    if (found.profile().isEmpty()) {
      requireHasPosts(user, found.posts());
    }
    return found;
  }

  public Page<PersonalItem<Post>> posts(
      Caller caller, String userId, Instant from, Instant to, PageRequest paging) {
    return store.postsCreatedIn(new Person(caller.tenant(), userId), from, to, paging);
  }

  public PersonalItem<Post> post(Caller caller, String userId, String id) {
    return require(PersonalKind.POST, new Person(caller.tenant(), userId), id);
  }

  // The caller's own.

  public Optional<PersonalItem<Profile>> ownProfile(Caller caller) {
    return store.byId(PersonalKind.PROFILE, self(caller), caller.userId());
  }

  public <T extends PersonalContent> PersonalItem<T> get(
      Caller caller, PersonalKind<T> kind, String id) {
    return require(kind, self(caller), id);
  }

  public <T extends PersonalContent> Page<PersonalItem<T>> list(
      Caller caller, PersonalKind<T> kind, PageRequest paging, Predicate<T> wanted) {
    return store.list(kind, self(caller), paging, wanted);
  }

  public Page<PersonalItem<Todo>> openTodos(Caller caller, PageRequest paging) {
    return store.openTodosByDueDate(self(caller), paging);
  }

  /** Stores a new post or todo. A replay's expiry is not checked: it may have passed by now. */
  public <T extends PersonalContent> PersonalItem<T> create(
      Caller caller, PersonalKind<T> kind, PersonalDraft<T> draft, @Nullable IdempotencyKey key) {
    Optional<String> earlier = changes.earlierResult(key);
    if (earlier.isPresent()) {
      return get(caller, kind, earlier.get());
    }
    Change change = begin(caller);
    Fields.requireFuture(draft.expiresAt(), "expiresAt", change.now());
    String ulid = changes.newId();
    // Post ids run backwards, so that the newest follow the profile in one Query.
    String id = draft.content() instanceof Post ? Ids.reversed(ulid) : ulid;
    change.remember(key, id);
    return add(change, PersonalItem.first(id, draft, 1, Ids.timeOf(ulid)));
  }

  /** Creates or replaces the profile, or the setting under a key. */
  public <T extends PersonalContent> PersonalItem<T> put(
      Caller caller,
      PersonalKind<T> kind,
      String id,
      PersonalDraft<T> draft,
      ExpectedVersion expected) {
    Change change = begin(caller);
    Fields.requireFuture(draft.expiresAt(), "expiresAt", change.now());
    Optional<PersonalItem<T>> old = store.byId(kind, self(caller), id);
    if (old.isPresent()) {
      expected.check(old.get().fieldsVersion());
      return replace(change, old.get(), draft);
    }
    expected.checkAbsent(Version.Part.FIELDS);
    // A setting's key can be deleted and used again. Counting from the clock keeps a version of the
    // old setting from matching the new one.
    Instant now = changes.now();
    long version = draft.content() instanceof Setting ? now.toEpochMilli() : 1;
    return add(change, PersonalItem.first(id, draft, version, now));
  }

  /** A retry patches what the winner wrote, so edits to different fields all hold. */
  public <T extends PersonalContent> PersonalItem<T> patch(
      Caller caller,
      PersonalKind<T> kind,
      String id,
      UnaryOperator<PersonalDraft<T>> patch,
      ExpectedVersion expected) {
    // Begun first, so that an unchanged expiry which passes the read also passes the check below.
    Change change = begin(caller);
    PersonalItem<T> old = get(caller, kind, id);
    expected.check(old.fieldsVersion());
    PersonalDraft<T> draft = patch.apply(old.draft());
    Fields.requireFuture(draft.expiresAt(), "expiresAt", change.now());
    return replace(change, old, draft);
  }

  public void delete(Caller caller, PersonalKind<?> kind, String id, ExpectedVersion expected) {
    PersonalItem<?> old = get(caller, kind, id);
    expected.check(old.fieldsVersion());
    commit(begin(caller), old, null);
  }

  private <T extends PersonalContent> PersonalItem<T> add(Change change, PersonalItem<T> item) {
    Person person = self(change.actor());
    change.add(
        plan -> {
          Register.admit(changes.tenants(), plan.transaction(), change.actor(), person);
          PersonItems.add(plan.transaction(), person, item, changes.now());
          plan.onFailure(
              failure -> {
                if (failure.failed(Quota.LABEL) && !failure.failed(PersonItems.LABEL)) {
                  new Quota(person, item.content().kind()).makeRoom(changes.table(), change.now());
                }
              });
        });
    change.commit();
    return item;
  }

  private <T extends PersonalContent> PersonalItem<T> replace(
      Change change, PersonalItem<T> old, PersonalDraft<T> draft) {
    if (draft.equals(old.draft())) {
      return old;
    }
    PersonalItem<T> next = old.next(draft, change.now());
    commit(change, old, next);
    return next;
  }

  /** Deletes the item if there is no {@code after}. */
  private void commit(Change change, PersonalItem<?> before, @Nullable PersonalItem<?> after) {
    Person person = self(change.actor());
    change.add(
        plan -> PersonItems.replace(plan.transaction(), person, before, after, changes.now()));
    change.commit();
  }

  private Change begin(Caller caller) {
    return new Change(changes, policy.ownData(caller));
  }

  private Person self(Caller caller) {
    return policy.ownData(caller).subject();
  }

  private <T extends PersonalContent> PersonalItem<T> require(
      PersonalKind<T> kind, Person person, String id) {
    return store.byId(kind, person, id).orElseThrow(() -> Refusal.notFound(kind.name()));
  }

  /**
   * Without a profile, a user exists only if they have posts. Private items do not count, so the
   * answer never tells that someone has any. This looks past any number of expired posts, from a
   * page already read.
   */
  private void requireHasPosts(Person user, Page<PersonalItem<Post>> read) {
    for (var page = read; page.items().isEmpty(); page = firstPost(user, page.next())) {
      if (page.next() == null) {
        throw Refusal.notFound("user");
      }
    }
  }

  private Page<PersonalItem<Post>> firstPost(Person user, @Nullable String after) {
    return store.list(PersonalKind.POST, user, new PageRequest(1, after), post -> true);
  }
}
