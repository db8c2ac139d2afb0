package corkboard.events;

import static java.util.Objects.requireNonNullElse;

import corkboard.access.Caller;
import corkboard.index.PageFiller;
import corkboard.values.ErrorCode;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reading a tenant's audit trail. */
public record Events(Consumer<String> requireNotImporting, EventLog log) {
  /** A reader helps this often with the outbox, and then answers with what the log has. */
  private static final int ADVANCES_PER_READ = 4;

  private static final int COMMITS_PER_FILTERED_CALL = 500;

  /** Null matches anything. */
  public record Filter(
      @Nullable String resourceId, @Nullable String actor, AuditEvent.@Nullable Action action) {

    boolean matches(AuditEvent.Logged logged) {
      return (resourceId == null || resourceId.equals(logged.event().resourceId()))
          && (actor == null || actor.equals(logged.actor()))
          && (action == null || action == logged.event().action());
    }

    boolean isEmpty() {
      return resourceId == null && actor == null && action == null;
    }
  }

  /** A page, and the position from which later events will follow even if it is the last. */
  public record Reading(Page<AuditEvent.Logged> page, String resumeAfter) {}

  /** Empties the outbox first, so that a write's events can be read as soon as it is answered. */
  public Reading list(Caller caller, Filter filter, PageRequest paging) {
    if (!caller.administers()) {
      throw ErrorCode.ROLE_TOO_LOW.refusal("Only an admin or the backend may read events.");
    }
    requireNotImporting.accept(caller.tenant());
    boolean caughtUp =
        IntStream.range(0, ADVANCES_PER_READ).anyMatch(round -> log.advance(caller.tenant()));
    String start = requireNonNullElse(paging.after(), EventLog.START);
    int perCall = filter.isEmpty() ? paging.limit() + 1 : COMMITS_PER_FILTERED_CALL;
    PageFiller<AuditEvent.Logged> filler = new PageFiller<>(paging.limit(), event -> 0);
    boolean ended =
        log.after(caller.tenant(), start, perCall)
            .allMatch(
                event -> filler.offer(Optional.of(event).filter(filter::matches), event.id()));
    Page<AuditEvent.Logged> page = filler.page(false);
    String reached = requireNonNullElse(page.next(), start);
    return new Reading(new Page<>(page.items(), ended && caughtUp ? null : reached), reached);
  }
}
