package corkboard.people;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.json.Times;
import corkboard.people.PersonalContent.Post;
import corkboard.people.PersonalContent.Profile;
import corkboard.people.PersonalContent.Setting;
import corkboard.people.PersonalContent.Todo;
import corkboard.people.PersonalItem.PersonalDraft;
import corkboard.values.Fields;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Profiles, posts, todos and settings in requests and responses. */
public final class PeopleJson {
  private static final Set<String> READ_ONLY = Set.of("id", "version", "createdAt", "updatedAt");
  private static final Set<String> POST_FIELDS = Set.of("title", "body", "expiresAt");
  private static final Set<String> TODO_FIELDS = Set.of("text", "done", "dueAt", "expiresAt");

  static PersonalDraft<Profile> readProfile(Fields fields) {
    fields.only(
        Set.of("displayName", "bio", "avatarUrl"),
        Fields.names("id version createdAt updatedAt posts"));
    String avatarUrl = fields.optionalText("avatarUrl", Profile.MAX_URL_CHARACTERS);
    if (avatarUrl != null && !isHttps(avatarUrl)) {
      throw fields.invalid(
          "avatarUrl", "must be a well-formed https URL with a host and no user name or password");
    }
    String name = fields.optionalText("displayName", Profile.MAX_NAME_CHARACTERS);
    return new PersonalDraft<>(
        new Profile(name, fields.optionalText("bio", Profile.MAX_BIO_CHARACTERS), avatarUrl), null);
  }

  static PersonalDraft<Setting> readSetting(Fields fields) {
    fields.only(Set.of("value", "expiresAt"), Set.of("key", "version", "createdAt", "updatedAt"));
    if (!fields.has("value")) {
      throw fields.invalid("value", "is required; it may be any JSON, null included");
    }
    StoredJson value = Fields.stored(fields.node().get("value"), "value", Setting.MAX_VALUE_BYTES);
    return new PersonalDraft<>(new Setting(value), fields.time("expiresAt"));
  }

  /** A new post is a patch of one that has only its required field. */
  static PersonalDraft<Post> readPost(Fields fields) {
    Post bare =
        new Post(
            fields.only(POST_FIELDS, READ_ONLY).text("title", Post.MAX_TITLE_CHARACTERS), null);
    return readPostPatch(fields).apply(new PersonalDraft<>(bare, null));
  }

  static UnaryOperator<PersonalDraft<Post>> readPostPatch(Fields fields) {
    fields.only(POST_FIELDS, READ_ONLY);
    var title = fields.patch("title", name -> fields.text(name, Post.MAX_TITLE_CHARACTERS));
    var body = fields.patch("body", name -> fields.optionalText(name, Post.MAX_BODY_CHARACTERS));
    return withExpiry(fields, old -> new Post(title.apply(old.title()), body.apply(old.body())));
  }

  static PersonalDraft<Todo> readTodo(Fields fields) {
    String text = fields.only(TODO_FIELDS, READ_ONLY).text("text", Todo.MAX_TEXT_CHARACTERS);
    return readTodoPatch(fields).apply(new PersonalDraft<>(new Todo(text, false, null), null));
  }

  static UnaryOperator<PersonalDraft<Todo>> readTodoPatch(Fields fields) {
    fields.only(TODO_FIELDS, READ_ONLY);
    var text = fields.patch("text", name -> fields.text(name, Todo.MAX_TEXT_CHARACTERS));
    var done = fields.patch("done", name -> fields.bool(name).orElse(false));
    var dueAt = fields.patch("dueAt", fields::time);
    return withExpiry(
        fields,
        old -> new Todo(text.apply(old.text()), done.apply(old.done()), dueAt.apply(old.dueAt())));
  }

  /** Refuses an imported item that no request could have stored, by reading it as one's body. */
  static void check(PersonalItem<?> item) {
    Fields body = Fields.of(Json.read(Json.bytes(write(item))), "");
    if (item.content() instanceof Profile) {
      readProfile(body);
    } else if (item.content() instanceof Post) {
      readPost(body);
    } else if (item.content() instanceof Todo) {
      readTodo(body);
    } else {
      readSetting(body);
    }
  }

  public static ObjectNode write(PersonalItem<?> item) {
    ObjectNode json = write(item.id(), item.content());
    if (!(item.content() instanceof Profile)) {
      json.put("expiresAt", Times.formatOrNull(item.expiresAt()));
    }
    return json.put("version", item.version())
        .put("createdAt", Times.format(item.createdAt()))
        .put("updatedAt", Times.format(item.updatedAt()));
  }

  /** For someone who has saved no profile. Version 0 lets If-Match ask to create one. */
  static ObjectNode unsavedProfile(String userId) {
    return write(userId, new Profile(null, null, null))
        .put("version", 0)
        .putNull("createdAt")
        .putNull("updatedAt");
  }

  private static ObjectNode write(String id, PersonalContent content) {
    ObjectNode json = Json.object().put(content instanceof Setting ? "key" : "id", id);
    if (content instanceof Profile profile) {
      json.put("displayName", profile.displayName())
          .put("bio", profile.bio())
          .put("avatarUrl", profile.avatarUrl());
    } else if (content instanceof Post post) {
      json.put("title", post.title()).put("body", post.body());
    } else if (content instanceof Todo todo) {
      json.put("text", todo.text())
          .put("done", todo.done())
          .put("dueAt", Times.formatOrNull(todo.dueAt()));
    } else if (content instanceof Setting setting) {
      json.putPOJO("value", setting.value());
    }
    return json;
  }

  private static <T extends PersonalContent> UnaryOperator<PersonalDraft<T>> withExpiry(
      Fields fields, UnaryOperator<T> content) {
    var expiresAt = fields.patch("expiresAt", fields::time);
    return old ->
        new PersonalDraft<>(content.apply(old.content()), expiresAt.apply(old.expiresAt()));
  }

  private static boolean isHttps(String text) {
    try {
      URI url = new URI(text);
      // getHost() knows only ASCII names without underscores, which is fewer than browsers do.
      String authority = url.getRawAuthority();
      return "https".equalsIgnoreCase(url.getScheme())
          && authority != null
          && !authority.startsWith(":")
          && !authority.contains("@");
    } catch (URISyntaxException e) {
      return false;
    }
  }
}
