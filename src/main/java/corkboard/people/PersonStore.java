package corkboard.people;

import static java.util.Objects.requireNonNull;

import corkboard.access.Person;
import corkboard.index.PageFiller;
import corkboard.json.Times;
import corkboard.people.PersonalContent.Post;
import corkboard.people.PersonalContent.Profile;
import corkboard.people.PersonalContent.Todo;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The access patterns that read a person's partition, USER#T#user. Expired items are left out. */
public record PersonStore(Table table, Clock clock) {
  /** GetItem {@code SK = #METADATA#}, {@code POST#id}, {@code TODO#id} or {@code SETTING#key}. */
  public <T extends PersonalContent> Optional<PersonalItem<T>> byId(
      PersonalKind<T> kind, Person person, String id) {
    return table.get(PersonKeys.of(person).of(kind, id)).flatMap(item -> live(kind, item));
  }

  /** A batch of {@code SK = #METADATA#}. By user id. */
  public Map<String, PersonalItem<Profile>> profiles(String tenant, Collection<String> userIds) {
    Stream<Key> keys =
        userIds.stream().map(id -> new PersonKeys(tenant, id).of(PersonalKind.PROFILE, id));
    return table.getAll(keys.toList()).values().stream()
        .flatMap(item -> live(PersonalKind.PROFILE, item).stream())
        .collect(Collectors.toMap(PersonalItem::id, profile -> profile));
  }

  /** Query {@code SK BETWEEN #METADATA# AND POST$}. */
  public PublicProfile profileWithNewestPosts(Person person, int limit) {
    Range range = PersonKeys.of(person).profileThenPosts();
    // The profile, a page of posts, and one more to learn whether the page is the last.
    Table.Slice slice = table.query(range, null, limit + 2);
    var profile =
        slice.items().stream().findFirst().flatMap(item -> live(PersonalKind.PROFILE, item));
    List<Item> posts =
        slice.items().stream().filter(item -> item.isKind(PersonalKind.POST.name())).toList();
    Table.Slice first = new Table.Slice(posts, slice.resumeAfter());
    return new PublicProfile(profile, fill(PersonalKind.POST, range, first, limit, post -> true));
  }

  /** Query {@code SK BETWEEN POST#first AND POST#last}, with ids made from the period's ends. */
  public Page<PersonalItem<Post>> postsCreatedIn(
      Person person, Instant from, Instant to, PageRequest paging) {
    PersonKeys keys = PersonKeys.of(person);
    Range range = keys.postsCreated(from, to);
    // DynamoDB refuses a start outside the range, where a cursor from another period may point.
    String after = paging.after() == null ? "" : keys.post(paging.after()).sk();
    if (after.compareTo(requireNonNull(range.to())) >= 0) {
      return new Page<>(List.of(), null);
    }
    PageRequest inRange = range.contains(after) ? paging : new PageRequest(paging.limit(), null);
    return byId(PersonalKind.POST, keys, range, inRange, post -> true);
  }

  /** Query {@code begins_with(SK, POST#)}, {@code TODO#} or {@code SETTING#}. */
  public <T extends PersonalContent> Page<PersonalItem<T>> list(
      PersonalKind<T> kind, Person person, PageRequest paging, Predicate<T> wanted) {
    PersonKeys keys = PersonKeys.of(person);
    return byId(kind, keys, keys.all(kind), paging, wanted);
  }

  /** Query LSI1, which holds only open todos, by due date. */
  public Page<PersonalItem<Todo>> openTodosByDueDate(Person person, PageRequest paging) {
    PersonKeys keys = PersonKeys.of(person);
    String after = paging.after();
    Item start = null;
    if (after != null) {
      Key key = keys.todo(PersonKeys.todoIn(after).orElseThrow());
      start = key.asItem().toBuilder().text(Item.LSI1_SK, after).build();
    }
    Table.Slice first = table.query(keys.openTodos(), start, paging.limit() + 1);
    return fill(PersonalKind.TODO, keys.openTodos(), first, paging.limit(), todo -> true);
  }

  private <T extends PersonalContent> Page<PersonalItem<T>> byId(
      PersonalKind<T> kind, PersonKeys keys, Range range, PageRequest paging, Predicate<T> wanted) {
    Item start = paging.after() == null ? null : keys.of(kind, paging.after()).asItem();
    return fill(kind, range, table.query(range, start, paging.limit() + 1), paging.limit(), wanted);
  }

  private <T extends PersonalContent> Optional<PersonalItem<T>> live(
      PersonalKind<T> kind, Item item) {
    return PersonItems.live(kind, item, Times.now(clock));
  }

  /** Fills a page from a range's first slice, and queries again if hidden items leave it short. */
  private <T extends PersonalContent> Page<PersonalItem<T>> fill(
      PersonalKind<T> kind, Range range, Table.Slice first, int limit, Predicate<T> wanted) {
    PageFiller<PersonalItem<T>> filler = new PageFiller<>(limit, PersonalItem::size);
    String position = range.index() == Range.Index.LSI1 ? Item.LSI1_SK : PersonItems.ID;
    Table.Slice slice = first;
    while (true) {
      for (Item item : slice.items()) {
        var live = live(kind, item).filter(each -> wanted.test(each.content()));
        if (!filler.offer(live, item.text(position))) {
          return filler.page(false);
        }
      }
      if (slice.resumeAfter() == null || filler.rowsWanted() == 0) {
        return filler.page(slice.resumeAfter() == null);
      }
      slice = table.query(range, slice.resumeAfter(), filler.rowsWanted());
    }
  }

  /** What the tenant sees of a person. Someone who has posted may have saved no profile. */
  public record PublicProfile(
      Optional<PersonalItem<Profile>> profile, Page<PersonalItem<Post>> posts) {}
}
