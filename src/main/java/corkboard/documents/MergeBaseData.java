package corkboard.documents;

import corkboard.table.Item;
import corkboard.table.Sweep;
import corkboard.table.Table;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.ExportSlice;
import corkboard.tenants.Job;
import corkboard.tenants.Section;
import corkboard.tenants.TenantData;
import corkboard.tenants.Untrusted;
import corkboard.widgets.UntrustedWidget;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The bases of a tenant's merges. */
public record MergeBaseData(Table table) implements TenantData {
  @Override
  public Section section() {
    return Section.BASES;
  }

  @Override
  public String kind() {
    return "merge_base";
  }

  @Override
  public Exporter exporter(String tenant) {
    return at ->
        new ExportSlice(
                table.get(MergeBaseStore.keyOf(tenant, at.subject())).stream().toList(), null)
            .toStep(kind(), at);
  }

  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    MergeBase base = MergeBase.SCHEMA.read(record.items().get(0));
    UntrustedWidget.key(base.key());
    List<String> ids = new ArrayList<>(List.of(Untrusted.id(base.resourceId())));
    base.digests().tree().path("sharedWith").forEach(id -> ids.add(Untrusted.id(id.asText())));
    Item item = MergeBaseStore.toItem(tenant, base);
    return new Arrival(ids, to -> to.putAll(List.of(to.hidden(item))));
  }

  @Override
  public boolean purge(String tenant, String digest, Sweep sweep) {
    table.deleteAll(List.of(MergeBaseStore.keyOf(tenant, digest)));
    return true;
  }

  /** A base names nobody. */
  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {}
}
