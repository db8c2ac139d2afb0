package corkboard.folders;

import corkboard.access.Ancestors;
import corkboard.commit.Changes;
import corkboard.index.ReindexRequest;
import corkboard.table.Keys;
import corkboard.table.Sweep;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.Job;
import corkboard.tenants.Section;
import corkboard.tenants.TenantData;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A tenant's folders. A record has a folder and those above it, from the top, so an import always
 * has a parent before its child.
 */
public record FolderData(Changes changes, FolderStore folders) implements TenantData {
  private static final String KIND = "folder";

  public static ExportRecord record(Ancestors endingWithFolder) {
    List<String> ids = endingWithFolder.ids();
    return ExportRecord.of(
        KIND,
        ids.get(ids.size() - 1),
        endingWithFolder.folders().stream()
            .map(folder -> FolderItems.toItem(folder, ReindexRequest.NONE))
            .toList());
  }

  @Override
  public Section section() {
    return Section.FOLDERS;
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public Exporter exporter(String tenant) {
    return at ->
        new ExportStep(
            folders
                .byId(at.subject())
                .filter(folder -> folder.tenant().equals(tenant))
                .map(folder -> record(changes.policy().systemToShow(folder).plus(folder)))
                .orElse(null),
            at.nextFeature());
  }

  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    return FolderArrival.of(record, tenant);
  }

  @Override
  public boolean purge(String tenant, String id, Sweep sweep) {
    if (sweep.isWanted()) {
      folders.table().writeAll(FolderChildren.follow(folders.byId(id).orElse(null), null));
      folders.table().deleteAll(List.of(Keys.folder(id), FolderKeys.contents(id)));
    }
    return true;
  }

  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {
    folders.byIds(ids).values().stream()
        .filter(
            folder ->
                task.concerns(folder) && !folder.isGone(changes.now()) && running.getAsBoolean())
        .flatMap(folder -> changes.policy().system(task.tenant(), folder).stream())
        .forEach(permit -> new FolderChange(changes, permit).handOver(task));
  }
}
