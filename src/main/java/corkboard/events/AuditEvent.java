package corkboard.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.access.Role;
import corkboard.json.Json;
import corkboard.values.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing that a commit did, as the tenant's admins learn of it. It holds no content.
 *
 * @param resourceId for a grant or a link, the id of what it gives access to
 * @param details its other fields, such as a grant's "principal" or a move's "from" and "to"
 */
public record AuditEvent(Action action, String resourceId, ObjectNode details) {
  public static final Duration TIME_KEPT = Duration.ofDays(365);

  /** The detail that names what was trashed or deleted, which admins can no longer look up. */
  public static final String TITLE = "title";

  /** One commit's events are listed in this order. */
  public enum Action {
    DASHBOARD_CREATED,
    DASHBOARD_CHANGED,
    DASHBOARD_MOVED,
    DASHBOARD_TRASHED,
    DASHBOARD_RESTORED,
    WIDGET_CREATED,
    WIDGET_CHANGED,
    WIDGET_DELETED,
    FOLDER_CREATED,
    FOLDER_CHANGED,
    FOLDER_MOVED,
    FOLDER_DELETED,
    GRANT_SET,
    GRANT_REMOVED,
    LINK_CREATED,
    LINK_REVOKED,
    POLICY_CHANGED,
    USER_OFFBOARDED;

    public static Optional<Action> named(String text) {
      return Stream.of(values()).filter(action -> action.text().equals(text)).findFirst();
    }

    /** Such as "dashboard.created". */
    public String text() {
      return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }
  }

  /** An event that has its place in the log. Ids rise along the log, and tell the time. */
  public record Logged(String id, String actor, AuditEvent event) {
    public Instant at() {
      return Ids.timeOf(id);
    }
  }

  public static AuditEvent grantSet(String resourceId, Principal principal, Role role) {
    return new AuditEvent(Action.GRANT_SET, resourceId, about(principal).put("role", role.text()));
  }

  public static AuditEvent grantRemoved(String resourceId, Principal principal) {
    return new AuditEvent(Action.GRANT_REMOVED, resourceId, about(principal));
  }

  public static AuditEvent ofLink(Action action, String dashboardId, String linkId) {
    return new AuditEvent(action, dashboardId, Json.object().put("linkId", linkId));
  }

  public static AuditEvent offboarded(Person leaver) {
    return new AuditEvent(Action.USER_OFFBOARDED, leaver.userId(), about(leaver.principal()));
  }

  private static ObjectNode about(Principal principal) {
    return Json.object().put("principal", principal.text());
  }
}
