package corkboard.people;

import static corkboard.table.Codec.BOOLEAN;
import static corkboard.table.Codec.JSON;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TIME;
import static java.util.Objects.requireNonNull;

import corkboard.access.Person;
import corkboard.index.VisibilityWriter;
import corkboard.json.Times;
import corkboard.people.PersonalContent.Post;
import corkboard.people.PersonalContent.Profile;
import corkboard.people.PersonalContent.Setting;
import corkboard.people.PersonalContent.Todo;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Schema;
import corkboard.table.Transaction;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/** How a person's profile, posts, todos and settings are stored and written. */
final class PersonItems {
  static final String LABEL = "personal item";
  static final String ID = "id";
  static final String EXPIRES_AT = "expiresAt";

  private static final Map<PersonalKind<?>, Schema<PersonalItem<?>>> SCHEMAS =
      Map.of(
          PersonalKind.PROFILE,
              holding(
                  Schema.of(Profile.class)
                      .add("displayName", TEXT.optional(), Profile::displayName)
                      .add("bio", TEXT.optional(), Profile::bio)
                      .add("avatarUrl", TEXT.optional(), Profile::avatarUrl)
                      .build(v -> new Profile(v.next(), v.next(), v.next()))),
          PersonalKind.POST,
              holding(
                  Schema.of(Post.class)
                      .add("title", TEXT, Post::title)
                      .add("body", TEXT.optional(), Post::body)
                      .build(v -> new Post(v.next(), v.next()))),
          PersonalKind.TODO,
              holding(
                  Schema.of(Todo.class)
                      .add("text", TEXT, Todo::text)
                      .add("done", BOOLEAN.orElse(false), Todo::done)
                      .add("dueAt", TIME.optional(), Todo::dueAt)
                      .build(v -> new Todo(v.next(), v.next(), v.next()))),
          // As bytes, because DynamoDB's own maps stop at 32 levels and its numbers at 38 digits.
          PersonalKind.SETTING,
              holding(
                  Schema.of(Setting.class)
                      .add("value", JSON, Setting::value)
                      .build(v -> new Setting(v.next()))));

  @SuppressWarnings("unchecked") // A class object has no type arguments.
  private static <T> Schema<PersonalItem<?>> holding(Schema<T> content) {
    return Schema.of((Class<PersonalItem<?>>) (Class<?>) PersonalItem.class)
        .add(ID, TEXT, PersonalItem::id)
        .flatten(content, item -> (T) item.content())
        .add(EXPIRES_AT, TIME.optional(), PersonalItem::expiresAt)
        .add("version", NUMBER, PersonalItem::version)
        .add("createdAt", TIME, PersonalItem::createdAt)
        .add("updatedAt", TIME, PersonalItem::updatedAt)
        .build(v -> new PersonalItem<>(v.next(), v.next(), v.next(), v.next(), v.next(), v.next()));
  }

  static Item toItem(Person person, PersonalItem<?> stored) {
    PersonalKind<?> kind = stored.content().kind();
    Item.Builder item =
        requireNonNull(SCHEMAS.get(kind))
            .write(PersonKeys.of(person).of(kind, stored.id()), stored)
            .text(Item.KIND, kind.name())
            .ttl(stored.expiresAt());
    if (stored.content() instanceof Profile profile) {
      VisibilityWriter.listProfile(item, person, profile.name());
    } else if (stored.content() instanceof Todo todo && !todo.done()) {
      // A sparse index: only open todos have its key.
      item.text(Item.LSI1_SK, PersonKeys.dueOrder(todo.dueAt(), stored.id()));
    }
    return item.build();
  }

  /** Empty for an item of another kind, and for an expired one that TTL has yet to delete. */
  @SuppressWarnings("unchecked") // The kind's own schema reads it.
  static <T extends PersonalContent> Optional<PersonalItem<T>> live(
      PersonalKind<T> kind, Item item, Instant now) {
    return Optional.of(item)
        .filter(each -> each.isKind(kind.name()))
        .map(each -> (PersonalItem<T>) requireNonNull(SCHEMAS.get(kind)).read(each))
        .filter(read -> !Times.expired(read.expiresAt(), now));
  }

  /** Empty for stars, and for bookkeeping such as counts and idempotency records. */
  static Optional<PersonalKind<?>> kindOf(Item item) {
    return PersonalKind.ALL.stream().filter(kind -> item.isKind(kind.name())).findFirst();
  }

  // These conditions compare expiresAt and not the TTL attribute, which is only good to the second.

  static void add(Transaction transaction, Person person, PersonalItem<?> item, Instant now) {
    Expression vacant =
        Expressions.of(
            "attribute_not_exists(#PK) OR #expiresAt <= :now", Map.of("now", Times.format(now)));
    transaction.put(LABEL, toItem(person, item), vacant);
    Quota quota = new Quota(person, item.content().kind());
    quota.take(transaction);
    quota.moveLease(transaction, item.id(), null, item.expiresAt());
  }

  static void replace(
      Transaction transaction,
      Person person,
      PersonalItem<?> before,
      @Nullable PersonalItem<?> after,
      Instant now) {
    Expression unchanged =
        Expressions.of(
            "#version = :version AND (attribute_not_exists(#expiresAt) OR #expiresAt > :now)",
            Map.of("version", before.version(), "now", Times.format(now)));
    Quota quota = new Quota(person, before.content().kind());
    if (after == null) {
      transaction.delete(LABEL, quota.keyOf(before.id()), unchanged);
      quota.count(transaction, -1);
    } else {
      transaction.put(LABEL, toItem(person, after), unchanged);
    }
    quota.moveLease(
        transaction, before.id(), before.expiresAt(), after == null ? null : after.expiresAt());
  }
}
