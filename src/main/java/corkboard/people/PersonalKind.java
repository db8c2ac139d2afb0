package corkboard.people;

import corkboard.people.PersonalContent.Post;
import corkboard.people.PersonalContent.Profile;
import corkboard.people.PersonalContent.Setting;
import corkboard.people.PersonalContent.Todo;
import java.util.List;

/**
 * One of a person's collections.
 *
 * @param prefix what its items' sort keys begin with
 * @param limit how many one person may have. Together they stay far below the 10 GB that a local
 *     index allows a partition
 */
public record PersonalKind<T extends PersonalContent>(
    String name, Class<T> type, String prefix, int limit) {
  public static final PersonalKind<Profile> PROFILE =
      new PersonalKind<>("profile", Profile.class, "#METADATA#", 1);
  public static final PersonalKind<Post> POST =
      new PersonalKind<>("post", Post.class, "POST#", 10_000);
  public static final PersonalKind<Todo> TODO =
      new PersonalKind<>("todo", Todo.class, "TODO#", 50_000);
  public static final PersonalKind<Setting> SETTING =
      new PersonalKind<>("setting", Setting.class, "SETTING#", 1_000);
  public static final List<PersonalKind<?>> ALL = List.of(PROFILE, POST, TODO, SETTING);
}
