package corkboard.people;

import static java.util.Objects.requireNonNull;

import corkboard.json.StoredJson;
import corkboard.json.Times;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.enhanced.dynamodb.AttributeConverter;
import software.amazon.awssdk.enhanced.dynamodb.AttributeValueType;
import software.amazon.awssdk.enhanced.dynamodb.EnhancedType;
import software.amazon.awssdk.enhanced.dynamodb.TableSchema;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Each content's attributes. The schemas are static, so a cold start inspects no class. */
final class Schemas {
  /** The client's own converter drops trailing zeros, and its text then sorts wrongly. */
  private static final AttributeConverter<Instant> FIXED_WIDTH_TIME =
      new Converter<>(
          EnhancedType.of(Instant.class),
          AttributeValueType.S,
          time -> AttributeValue.fromS(Times.format(time)),
          value -> Times.parse(value.s()));

  /** DynamoDB's own maps stop at 32 levels and its numbers at 38 digits. */
  private static final AttributeConverter<StoredJson> DEFLATED_JSON =
      new Converter<>(
          EnhancedType.of(StoredJson.class),
          AttributeValueType.B,
          json -> AttributeValue.fromB(SdkBytes.fromByteArrayUnsafe(json.deflated())),
          value -> StoredJson.fromDeflated(value.b().asByteArrayUnsafe()));

  static final TableSchema<Profile> PROFILE =
      TableSchema.builder(Profile.class, ProfileBuilder.class)
          .newItemBuilder(ProfileBuilder::new, b -> new Profile(b.displayName, b.bio, b.avatarUrl))
          .addAttribute(
              String.class,
              a ->
                  a.name("displayName")
                      .getter(Profile::displayName)
                      .setter((b, v) -> b.displayName = v))
          .addAttribute(
              String.class, a -> a.name("bio").getter(Profile::bio).setter((b, v) -> b.bio = v))
          .addAttribute(
              String.class,
              a -> a.name("avatarUrl").getter(Profile::avatarUrl).setter((b, v) -> b.avatarUrl = v))
          .build();

  static final TableSchema<Post> POST =
      TableSchema.builder(Post.class, PostBuilder.class)
          .newItemBuilder(PostBuilder::new, b -> new Post(requireNonNull(b.title), b.body))
          .addAttribute(
              String.class, a -> a.name("title").getter(Post::title).setter((b, v) -> b.title = v))
          .addAttribute(
              String.class, a -> a.name("body").getter(Post::body).setter((b, v) -> b.body = v))
          .build();

  static final TableSchema<Todo> TODO =
      TableSchema.builder(Todo.class, TodoBuilder.class)
          .newItemBuilder(TodoBuilder::new, b -> new Todo(requireNonNull(b.text), b.done, b.dueAt))
          .addAttribute(
              String.class, a -> a.name("text").getter(Todo::text).setter((b, v) -> b.text = v))
          .addAttribute(
              Boolean.class, a -> a.name("done").getter(Todo::done).setter((b, v) -> b.done = v))
          .addAttribute(
              Instant.class,
              a ->
                  a.name("dueAt")
                      .getter(Todo::dueAt)
                      .setter((b, v) -> b.dueAt = v)
                      .attributeConverter(FIXED_WIDTH_TIME))
          .build();

  static final TableSchema<Setting> SETTING =
      TableSchema.builder(Setting.class, SettingBuilder.class)
          .newItemBuilder(SettingBuilder::new, b -> new Setting(requireNonNull(b.value)))
          .addAttribute(
              StoredJson.class,
              a ->
                  a.name("value")
                      .getter(Setting::value)
                      .setter((b, v) -> b.value = v)
                      .attributeConverter(DEFLATED_JSON))
          .build();

  private Schemas() {}

  private static final class ProfileBuilder {
    @Nullable String displayName;
    @Nullable String bio;
    @Nullable String avatarUrl;
  }

  private static final class PostBuilder {
    @Nullable String title;
    @Nullable String body;
  }

  private static final class TodoBuilder {
    @Nullable String text;
    boolean done;
    @Nullable Instant dueAt;
  }

  private static final class SettingBuilder {
    @Nullable StoredJson value;
  }

  private record Converter<T>(
      EnhancedType<T> type,
      AttributeValueType attributeValueType,
      Function<T, AttributeValue> write,
      Function<AttributeValue, T> read)
      implements AttributeConverter<T> {
    @Override
    public AttributeValue transformFrom(T input) {
      return write.apply(input);
    }

    @Override
    public T transformTo(AttributeValue input) {
      return read.apply(input);
    }
  }
}
