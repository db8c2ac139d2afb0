package corkboard.app;

import corkboard.dashboards.DashboardIndexer;
import corkboard.dashboards.DashboardItems;
import corkboard.events.EventItems;
import corkboard.events.EventLog;
import corkboard.folders.FolderIndexer;
import corkboard.folders.FolderItems;
import corkboard.index.Backlog;
import corkboard.index.ReindexRequest;
import corkboard.index.RowBudget;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.tenants.Job;
import corkboard.tenants.JobRunner;
import corkboard.tenants.JobStore;
import corkboard.values.Digests;
import corkboard.widgets.LibraryItems;
import java.util.function.UnaryOperator;

/**
 * What the stream consumer does about each record. Work that outlasts one step is written back to
 * the table, so that it continues from a later record and holds up nothing else.
 */
record StreamProcessor(
    DashboardIndexer indexer, FolderIndexer folders, JobRunner jobs, EventLog events) {
  /**
   * The dashboard, folder, library widget, outbox, backlog or job that a stream record is about.
   */
  record Task(String kind, String tenant, String id, boolean removed) {
    static Task of(BatchHandler.ItemChange change) {
      String id = Keys.lastId(change.text(Item.PK));
      return new Task(change.text(Item.KIND), change.text("tenant"), id, change.removed());
    }

    String tenantDigest() {
      return kind.equals(Backlog.KIND) ? id : Digests.of(tenant);
    }
  }

  /**
   * Writes a dashboard's or a folder's own rows, since people are waiting to see it in lists.
   * Returns the rest of the work, which waits for the batch's other first steps.
   */
  Runnable begin(Task task, ReindexRequest request, Backlog backlog) {
    String id = task.id();
    if (task.removed()) {
      return () -> removed(task);
    }
    return switch (task.kind()) {
      case DashboardItems.KIND ->
          inTurn(
              backlog,
              Keys.dashboard(id),
              ownRows(id, request),
              asked -> indexer.dashboard(id, asked, backlog.budget),
              request.isEmpty());
      case FolderItems.KIND ->
          inTurn(
              backlog,
              Keys.folder(id),
              folders.ownRows(id, request),
              asked -> folders.widgetRows(id, asked, backlog.budget),
              false);
      case LibraryItems.KIND ->
          () -> indexer.widgets().libraryWidget(id).ifPresent(indexer::libraryWidget);
      case EventItems.WAITING -> () -> events.catchUp(task.tenant());
      case JobStore.KIND -> () -> jobs.step(id);
      default -> () -> {};
    };
  }

  /** Returns what is left of the request. */
  private ReindexRequest ownRows(String id, ReindexRequest request) {
    return request.ownRows().isEmpty()
        ? request
        : indexer.dashboard(id, request.ownRows(), RowBudget.large()).and(request.exceptOwnRows());
  }

  /**
   * Returns the step that does what is left, when the tenant's backlog gives it a turn.
   *
   * @param mayBePending run it even if nothing is left, since a staged change wakes the consumer
   *     with an empty request
   */
  private static Runnable inTurn(
      Backlog backlog,
      Key head,
      ReindexRequest left,
      UnaryOperator<ReindexRequest> work,
      boolean mayBePending) {
    return left.isEmpty() && !mayBePending ? () -> {} : () -> backlog.inTurn(head, left, work);
  }

  private void removed(Task task) {
    if (task.kind().equals(FolderItems.KIND)) {
      folders.removed(task.id());
      return;
    }
    Job.PurgeRemains remains =
        new Job.PurgeRemains(task.tenant(), task.id(), task.kind().equals(DashboardItems.KIND));
    if (!jobs.purge().step(remains)) {
      jobs.jobs().start(remains);
    }
  }
}
