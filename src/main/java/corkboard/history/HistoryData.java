package corkboard.history;

import corkboard.dashboards.DashboardArrival;
import corkboard.dashboards.DashboardData;
import corkboard.table.Item;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.ExportSlice;
import corkboard.tenants.Job;
import corkboard.tenants.Section;
import corkboard.tenants.TenantData;
import corkboard.widgets.HistoryKeys;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** The history of a tenant's dashboards. */
public record HistoryData(Table table, DashboardData dashboards) implements TenantData {
  @Override
  public Section section() {
    return Section.DASHBOARDS;
  }

  @Override
  public String kind() {
    return "history";
  }

  /**
   * Backwards, so that it does not chase new revisions, and undos precede their entries. An entry
   * that is due to be pruned may have lost its undos before they were read, so it is left out.
   */
  @Override
  public Exporter exporter(String tenant) {
    return at -> {
      ExportSlice slice = ExportSlice.of(table, HistoryKeys.partition(at.subject()).reversed(), at);
      return dashboards.attached(
          tenant,
          at,
          kind(),
          head ->
              slice.keeping(
                  item ->
                      HistoryStore.surplus(head).stream()
                          .noneMatch(range -> range.contains(item.key().sk()))));
    };
  }

  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    String id = record.subject();
    Set<String> ids = new HashSet<>(Set.of(id));
    List<Item> items =
        record.items().stream().map(item -> HistoryItems.checked(id, item, ids)).toList();
    return new Arrival(
        ids, to -> to.putAll(HistoryItems.upTo(DashboardArrival.brought(to, id), items)));
  }

  @Override
  public boolean purge(String tenant, String id, Sweep sweep) {
    return sweep.clear(HistoryKeys.partition(id));
  }

  /** History keeps who made each revision. */
  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {}
}
