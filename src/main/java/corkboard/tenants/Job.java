package corkboard.tenants;

import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;

import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.access.Resource;
import corkboard.table.Codec;
import corkboard.table.Keys;
import corkboard.table.Schema;

/**
 * Work that is too long for one invocation. Each step ends by saving the job, and the stream record
 * of that write starts the next.
 *
 * @param step counts the saves, for optimistic locking
 */
public record Job(String id, Type type, State state, long step, Task task) {
  public enum Type {
    /** Deletes what is left of a dashboard whose head is gone. */
    PURGE_DASHBOARD,
    PURGE_LIBRARY_WIDGET,
    /** Follows a policy's ending of all the tenant's links. */
    DELETE_ENDED_LINKS,
    OFFBOARD_USER,
    ERASE_TENANT
  }

  public enum State {
    RUNNING,
    DONE,
    FAILED
  }

  /**
   * A running job's arguments and place. Those that its type does not use are empty.
   *
   * @param target the id of what is purged, or of the user who is leaving
   */
  public record Task(String tenant, String target, String heir, Progress progress) {
    static Task of(String tenant, String target, String heir) {
      return new Task(tenant, target, heir, Progress.START);
    }
  }

  /** Where a walk of the register has got to: a section, and the last id finished in it. */
  public record Progress(int section, String finished) {
    static final Progress START = new Progress(0, "");
  }

  /** Deletes what is left of a dashboard, or else of a library widget. */
  public record PurgeRemains(String tenant, String id, boolean ofDashboard) {}

  /** An offboarding's task, as each feature's {@link TenantData} is given it. */
  public record Offboard(String tenant, String userId, Principal heir) {
    public Person leaver() {
      return new Person(tenant, userId);
    }

    public boolean concerns(Resource resource) {
      return resource.grants().byPrincipal().containsKey(leaver().principal());
    }
  }

  static final String STEP = "step";

  private static final Schema<Progress> PROGRESS =
      Schema.of(Progress.class)
          .add(
              "section", TEXT.as(Integer::valueOf, Object::toString).omitting(0), Progress::section)
          .add("finished", TEXT.as(Keys::unescape, Keys::escape).omitting(""), Progress::finished)
          .build(v -> new Progress(v.next(), v.next()));

  private static final Schema<Task> TASK =
      Schema.of(Task.class)
          .add("tenant", TEXT.omitting(""), Task::tenant)
          .add("target", TEXT.omitting(""), Task::target)
          .add("heir", TEXT.omitting(""), Task::heir)
          .flatten(PROGRESS, Task::progress)
          .build(v -> new Task(v.next(), v.next(), v.next(), v.next()));

  static final Schema<Job> SCHEMA =
      Schema.of(Job.class)
          .idFromKey()
          .add("type", TEXT.as(Type::valueOf, Enum::name), Job::type)
          .add("state", TEXT.as(State::valueOf, Enum::name), Job::state)
          .add(STEP, NUMBER, Job::step)
          .add("memory", Codec.nested(TASK), Job::task)
          .build(v -> new Job(v.next(), v.next(), v.next(), v.next(), v.next()));

  public Progress progress() {
    return task.progress;
  }

  Offboard offboard() {
    return new Offboard(task.tenant, task.target, new Principal(task.heir));
  }

  Job at(Progress reached) {
    return new Job(id, type, state, step, new Task(task.tenant, task.target, task.heir, reached));
  }

  /** Whether it could never end if things were created behind it. */
  boolean closesTenant() {
    return type == Type.OFFBOARD_USER || type == Type.ERASE_TENANT;
  }
}
