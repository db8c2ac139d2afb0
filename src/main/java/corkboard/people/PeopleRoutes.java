package corkboard.people;

import static corkboard.people.PersonalKind.POST;
import static corkboard.people.PersonalKind.PROFILE;
import static corkboard.people.PersonalKind.SETTING;
import static corkboard.people.PersonalKind.TODO;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.access.IdempotencyKey;
import corkboard.access.Principal;
import corkboard.http.PageJson;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.http.WriteHeaders;
import corkboard.json.Times;
import corkboard.people.PersonStore.PublicProfile;
import corkboard.people.PersonalContent.Profile;
import corkboard.people.PersonalContent.Setting;
import corkboard.people.PersonalItem.PersonalDraft;
import corkboard.values.ExpectedVersion;
import corkboard.values.Fields;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The routes for profiles, posts, todos and settings. */
public record PeopleRoutes(People people) implements Router.Group {
  @Override
  public void addTo(Router router) {
    router
        .add("GET /v1/me", this::getMe)
        .add("PUT /v1/me", request -> put(request, PROFILE, PeopleJson::readProfile))
        .addPaged("GET /v1/users/{userId}", this::getUser, "include")
        .add("POST /v1/me/posts", request -> create(request, POST, PeopleJson::readPost))
        .add("PATCH /v1/me/posts/{id}", request -> patch(request, POST, PeopleJson::readPostPatch))
        .add("DELETE /v1/me/posts/{id}", request -> delete(request, POST))
        .addPaged("GET /v1/users/{userId}/posts", this::listPosts, "from", "to")
        .add("GET /v1/users/{userId}/posts/{id}", this::getPost)
        .add("POST /v1/me/todos", request -> create(request, TODO, PeopleJson::readTodo))
        .addPaged("GET /v1/me/todos", this::listTodos, "open")
        .add("GET /v1/me/todos/{id}", request -> get(request, TODO))
        .add("PATCH /v1/me/todos/{id}", request -> patch(request, TODO, PeopleJson::readTodoPatch))
        .add("DELETE /v1/me/todos/{id}", request -> delete(request, TODO))
        .addPaged("GET /v1/me/settings", this::listSettings)
        .add("GET /v1/me/settings/{key}", request -> get(request, SETTING))
        .add("PUT /v1/me/settings/{key}", request -> put(request, SETTING, PeopleJson::readSetting))
        .add("DELETE /v1/me/settings/{key}", request -> delete(request, SETTING));
  }

  private Action getMe(Request request) {
    Caller caller = request.caller();
    Response unsaved = Response.ok(PeopleJson.unsavedProfile(caller.userId())).withETag("\"0\"");
    return () -> people.ownProfile(caller).map(PeopleRoutes::ok).orElse(unsaved);
  }

  private Action getUser(Request request) {
    String userId = userId(request);
    int limit = PageJson.byId(request).limit();
    if (request.choice("include", "posts").isEmpty()) {
      Response unsaved = Response.ok(PeopleJson.unsavedProfile(userId));
      return () -> people.profile(request.caller(), userId).map(PeopleRoutes::ok).orElse(unsaved);
    }
    return () -> {
      PublicProfile found = people.profileWithNewestPosts(request.caller(), userId, limit);
      ObjectNode json =
          found.profile().map(PeopleJson::write).orElseGet(() -> PeopleJson.unsavedProfile(userId));
      // No ETag: the profile's version says nothing of the posts.
      return Response.ok(json.set("posts", PageJson.write(found.posts(), PeopleJson::write)));
    };
  }

  private Action getPost(Request request) {
    String userId = userId(request);
    String id = id(request, POST);
    return () -> ok(people.post(request.caller(), userId, id));
  }

  private Action listPosts(Request request) {
    String userId = userId(request);
    Instant from =
        request.query("from").map(text -> time("from", text, LocalTime.MIN)).orElse(Instant.MIN);
    Instant to =
        request.query("to").map(text -> time("to", text, LocalTime.MAX)).orElse(Instant.MAX);
    if (from.isAfter(to)) {
      throw Refusal.invalid("from must not be after to.");
    }
    PageRequest paging = PageJson.byId(request);
    return PageJson.action(
        () -> people.posts(request.caller(), userId, storable(from), storable(to), paging),
        PeopleJson::write);
  }

  private Action listTodos(Request request) {
    Optional<Boolean> open = request.flag("open");
    if (open.orElse(false)) {
      PageRequest paging = PageJson.read(request, text -> PersonKeys.todoIn(text).isPresent());
      return PageJson.action(() -> people.openTodos(request.caller(), paging), PeopleJson::write);
    }
    PageRequest paging = PageJson.byId(request);
    return PageJson.action(
        () -> people.list(request.caller(), TODO, paging, todo -> todo.done() || open.isEmpty()),
        PeopleJson::write);
  }

  private Action listSettings(Request request) {
    PageRequest paging = PageJson.read(request, Setting::isKey);
    return PageJson.action(
        () -> people.list(request.caller(), SETTING, paging, setting -> true), PeopleJson::write);
  }

  private Action get(Request request, PersonalKind<?> kind) {
    String id = id(request, kind);
    return () -> ok(people.get(request.caller(), kind, id));
  }

  private <T extends PersonalContent> Action create(
      Request request, PersonalKind<T> kind, Function<Fields, PersonalDraft<T>> reader) {
    PersonalDraft<T> draft = reader.apply(request.fields());
    IdempotencyKey key = WriteHeaders.idempotencyKey(request);
    return () -> {
      PersonalItem<T> item = people.create(request.caller(), kind, draft, key);
      return Response.created(PeopleJson.write(item)).withVersions(item.fieldsVersion());
    };
  }

  private <T extends PersonalContent> Action put(
      Request request, PersonalKind<T> kind, Function<Fields, PersonalDraft<T>> reader) {
    String id = id(request, kind);
    // Unlike request.fields(), this refuses a forgotten body, which would blank the profile.
    PersonalDraft<T> draft = reader.apply(Fields.of(request.json(), ""));
    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    return () -> ok(people.put(request.caller(), kind, id, draft, expected));
  }

  private <T extends PersonalContent> Action patch(
      Request request,
      PersonalKind<T> kind,
      Function<Fields, UnaryOperator<PersonalDraft<T>>> reader) {
    String id = id(request, kind);
    UnaryOperator<PersonalDraft<T>> patch = reader.apply(request.fields());
    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    return () -> ok(people.patch(request.caller(), kind, id, patch, expected));
  }

  private Action delete(Request request, PersonalKind<?> kind) {
    String id = id(request, kind);
    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    return Action.noContent(() -> people.delete(request.caller(), kind, id, expected));
  }

  private static Response ok(PersonalItem<?> item) {
    return Response.ok(PeopleJson.write(item)).withVersions(item.fieldsVersion());
  }

  /** A profile's id is its user's, and a setting's is its key. */
  private static String id(Request request, PersonalKind<?> kind) {
    if (kind.type() == Setting.class) {
      return Principal.requireName(request.name("key"), "key", Setting.MAX_KEY_BYTES);
    }
    return kind.type() == Profile.class ? request.caller().userId() : request.id("id", kind.name());
  }

  private static String userId(Request request) {
    String userId = request.name("userId");
    if (!Principal.isName(userId, Principal.MAX_NAME_BYTES)) {
      throw Refusal.notFound("user");
    }
    return userId;
  }

  /** The nearest time that an id can hold. */
  private static Instant storable(Instant time) {
    return Collections.max(List.of(Times.EARLIEST, Collections.min(List.of(time, Times.LATEST))));
  }

  private static Instant time(String name, String text, LocalTime ofPlainDate) {
    try {
      // An offset's "+" that was not escaped arrives as a space.
      return text.contains(":")
          ? OffsetDateTime.parse(text.replace(' ', '+')).toInstant()
          : LocalDate.parse(text).atTime(ofPlainDate).toInstant(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      throw Refusal.invalid(
          name
              + " must be a date, such as 2027-03-01, or an ISO 8601 time with an offset, such as 2027-03-01T09:00:00Z.");
    }
  }
}
