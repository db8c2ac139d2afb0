package corkboard.tenants;

import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.access.Resource;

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
