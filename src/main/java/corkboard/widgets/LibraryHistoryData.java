package corkboard.widgets;

import corkboard.table.Item;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.ExportSlice;
import corkboard.tenants.ImportWriter;
import corkboard.tenants.Job;
import corkboard.tenants.Section;
import corkboard.tenants.TenantData;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The earlier versions of a tenant's library widgets. */
public record LibraryHistoryData(Table table, WidgetStore widgets) implements TenantData {
  @Override
  public Section section() {
    return Section.WIDGETS;
  }

  @Override
  public String kind() {
    return "library_history";
  }

  /** The widget is read after the slice, so it shows whose items those were. */
  @Override
  public Exporter exporter(String tenant) {
    return at -> {
      ExportSlice slice = ExportSlice.of(table, HistoryKeys.partition(at.subject()).reversed(), at);
      return widgets.libraryWidgets(tenant, List.of(at.subject())).isEmpty()
          ? new ExportStep(null, at.finished())
          : slice.toStep(kind(), at);
    };
  }

  /**
   * An export reads it after the widget, so it can hold versions that the widget has not reached.
   */
  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    String id = record.subject();
    List<Item> items =
        record.items().stream().map(item -> LibraryHistoryStore.checked(id, item)).toList();
    return new Arrival(
        List.of(id),
        to -> {
          long current =
              to.brought(id, LibraryItems.KIND)
                  .orElseThrow(() -> ImportWriter.outOfOrder("Library widget " + id))
                  .number(WidgetItems.VERSION);
          to.putAll(
              items.stream().filter(item -> item.number(WidgetItems.VERSION) < current).toList());
        });
  }

  @Override
  public boolean purge(String tenant, String id, Sweep sweep) {
    return sweep.clear(HistoryKeys.partition(id));
  }

  /** History keeps who made each version. */
  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {}
}
