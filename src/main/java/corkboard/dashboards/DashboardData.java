package corkboard.dashboards;

import corkboard.access.Permit;
import corkboard.access.SharedAttributes;
import corkboard.commit.UniqueNameStore;
import corkboard.commit.WriteQueue;
import corkboard.folders.FolderChildren;
import corkboard.index.IndexKeys;
import corkboard.table.ConditionFailed;
import corkboard.table.Keys;
import corkboard.table.Sweep;
import corkboard.table.Transaction;
import corkboard.tenants.ExportPosition;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.ExportSlice;
import corkboard.tenants.Job;
import corkboard.tenants.Section;
import corkboard.tenants.TenantData;
import corkboard.widgets.LibraryData;
import corkboard.widgets.WidgetItems;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** A tenant's dashboards, each with its config, layout and bound widgets. */
public record DashboardData(
    DashboardChanges changes, DashboardStore dashboards, LibraryData library)
    implements TenantData {
  static final String KIND = "dashboard";

  @Override
  public Section section() {
    return Section.DASHBOARDS;
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public Exporter exporter(String tenant) {
    return new DashboardExporter(tenant, this);
  }

  /** For an export: empty unless the dashboard is this tenant's, and live or in the trash. */
  public <T> Optional<Permit<T>> exportable(String tenant, DashboardRead<T> read) {
    return changes.policy().system(tenant, read.filter(head -> !head.isGone(changes.now())));
  }

  /**
   * For what is attached to a dashboard. The head is read after the slice, so it shows whose items
   * those were.
   */
  public ExportStep attached(
      String tenant, ExportPosition at, String kind, Function<Dashboard, ExportSlice> slice) {
    return exportable(tenant, dashboards.headOnly(at.subject()))
        .map(head -> slice.apply(head.subject()).toStep(kind, at))
        .orElse(new ExportStep(null, at.finished()));
  }

  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    return DashboardArrival.of(record, tenant);
  }

  @Override
  public void hide(String id) {
    dashboards
        .head(id)
        .filter(head -> !head.isBeingErased())
        .ifPresent(
            head -> {
              // A pending change has claimed names for library widgets that only it leads to.
              dashboards.requireApplied(head);
              try {
                changes
                    .table()
                    .commit(
                        WriteQueue.put(
                            new Transaction(),
                            DashboardItems.erasing(head),
                            SharedAttributes.unchanged(head)));
              } catch (ConditionFailed failure) {
                throw WriteQueue.queueing(changes.table(), failure);
              }
              WriteQueue.endTurn();
            });
  }

  /** The head goes last, and is still there only in an erasure. */
  @Override
  public boolean purge(String tenant, String id, Sweep sweep) {
    boolean emptied =
        sweep.clear(DashboardKeys.exportPlans(id))
            && sweep.clear(IndexKeys.rows(id))
            && sweep.clearWith(
                DashboardKeys.widgets(id),
                item -> Stream.of(WidgetItems.backlinkKey(id, WidgetItems.read(item))))
            && Keys.stagingPartitions(id).stream().allMatch(sweep::clear)
            && sweep.clearOnly(
                DashboardKeys.partition(id), item -> !item.isKind(DashboardItems.KIND));
    if (emptied) {
      dashboards
          .head(id)
          .filter(head -> head.isBeingErased() && sweep.isWanted())
          .ifPresent(this::deleteHead);
    }
    return emptied;
  }

  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {
    for (Dashboard head : dashboards.heads(ids).values()) {
      // Reading it applies a pending change, which may give the leaver a library widget.
      if (head.pending() != null || task.concerns(head)) {
        changes
            .policy()
            .system(task.tenant(), dashboards.withWidgets(head.id(), List.of()))
            .filter(permit -> running.getAsBoolean())
            .ifPresent(permit -> changes.toDashboard(permit).handOver(task));
      }
    }
  }

  private void deleteHead(Dashboard head) {
    Transaction last = new Transaction().delete("dashboard", Keys.dashboard(head.id()), null);
    FolderChildren.follow(head, null).forEach(write -> last.write("folder's child", write));
    String key = head.key();
    if (key != null
        && new UniqueNameStore(changes.table())
            .dashboardId(head.tenant(), key)
            .equals(Optional.of(head.id()))) {
      UniqueNameStore.release(last, UniqueNameStore.documentName(head.tenant(), key));
    }
    changes.table().commit(last);
  }
}
