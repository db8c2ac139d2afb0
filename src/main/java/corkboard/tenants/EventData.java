package corkboard.tenants;

import corkboard.events.EventItems;
import corkboard.events.EventLog;
import corkboard.table.Item;
import corkboard.table.Sweep;
import corkboard.values.Ids;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A tenant's event log. */
public record EventData(EventLog log) implements TenantData {
  @Override
  public Section section() {
    return Section.TENANT;
  }

  @Override
  public String kind() {
    return "events";
  }

  @Override
  public Exporter exporter(String tenant) {
    return at -> {
      log.catchUp(tenant);
      String after = Ids.isValid(at.after()) ? at.after() : EventLog.START;
      int count = ExportSlice.ITEMS_PER_RECORD;
      List<Item> items =
          ExportRecord.fitting(log.commitsAfter(tenant, after, count).limit(count).toList());
      return new ExportSlice(items, items.isEmpty() ? null : items.get(items.size() - 1).key().sk())
          .toStep(kind(), at);
    };
  }

  /**
   * Events keep their ids, and so their places. An id from the future is refused, since every later
   * event would have to follow it.
   */
  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    for (Item item : record.items()) {
      String id = Untrusted.id(item.text(Item.SK));
      Untrusted.require(
          Ids.timeOf(id).isBefore(now.plus(Duration.ofDays(1))), "An event is from the future");
      Untrusted.require(
          Untrusted.id(item.text(EventItems.PREVIOUS)).compareTo(id) < 0,
          "Events are out of order");
      Untrusted.require(!EventItems.toEvents(item).isEmpty(), "An event is malformed");
    }
    List<Item> items =
        record.items().stream()
            .map(item -> ImportWriter.fitting(EventItems.imported(tenant, item)))
            .toList();
    return new Arrival(
        List.of(), to -> log.addImported(tenant, ImportWriter.distinct(items), to::commit));
  }

  @Override
  public boolean purge(String tenant, String id, Sweep sweep) {
    return log.erase(tenant, sweep);
  }

  /** The log keeps what a leaver did. */
  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {}
}
