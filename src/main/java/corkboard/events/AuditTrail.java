package corkboard.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.access.Grant;
import corkboard.access.Resource;
import corkboard.json.Json;
import corkboard.table.Transaction;
import corkboard.values.Ids;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The events of one commit. Each effect adds its own, so no rule can forget one, or announce
 * something that it did not do.
 */
public final class AuditTrail {
  private final Set<AuditEvent> events = new LinkedHashSet<>();
  private final Caller actor;
  private final Instant now;

  public AuditTrail(Caller actor, Instant now) {
    this.actor = actor;
    this.now = now;
  }

  public void add(AuditEvent event) {
    events.add(event);
  }

  public void add(AuditEvent.Action action, String resourceId) {
    add(new AuditEvent(action, resourceId, Json.object()));
  }

  /** Admins can no longer look up what was trashed or deleted, so the event names it. */
  public void removed(AuditEvent.Action action, String resourceId, @Nullable String title) {
    add(new AuditEvent(action, resourceId, Json.object().put(AuditEvent.TITLE, title)));
  }

  public void moved(AuditEvent.Action action, Resource before, Resource after) {
    ObjectNode folders = Json.object().put("from", before.folderPath().folderId());
    add(new AuditEvent(action, after.id(), folders.put("to", after.folderPath().folderId())));
  }

  /** Gives both sides, with only the fields that differ. */
  public void changed(
      AuditEvent.Action action, String resourceId, ObjectNode before, ObjectNode after) {
    List<String> same =
        before
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(name -> before.path(name).equals(after.path(name)))
            .toList();
    ObjectNode sides = Json.object().set("before", before.remove(same));
    add(new AuditEvent(action, resourceId, sides.set("after", after.remove(same))));
  }

  /** That a user owns what they create goes without saying. Every other first grant is an event. */
  public void created(AuditEvent.Action action, Resource made) {
    add(action, made.id());
    for (Grant grant : made.grants().byPrincipal().values()) {
      if (actor.isBackend() || !grant.principal().equals(actor.self())) {
        add(AuditEvent.grantSet(made.id(), grant.principal(), grant.role()));
      }
    }
  }

  /** A grant that had expired is dropped in passing, which is nobody's act. */
  public void regranted(Resource before, Resource after) {
    for (Grant grant : after.grants().live(now)) {
      if (!grant.equals(before.grants().byPrincipal().get(grant.principal()))) {
        add(AuditEvent.grantSet(after.id(), grant.principal(), grant.role()));
      }
    }
    for (Grant grant : before.grants().live(now)) {
      if (!after.grants().byPrincipal().containsKey(grant.principal())) {
        add(AuditEvent.grantRemoved(after.id(), grant.principal()));
      }
    }
  }

  /**
   * Puts them in the outbox. They are never staged, so they exist from the moment that the change
   * does.
   */
  public void addTo(Transaction transaction, Ids ids) {
    if (!events.isEmpty()) {
      transaction.put("events", EventItems.inOutbox(actor, ids.next(), events), null);
    }
  }
}
