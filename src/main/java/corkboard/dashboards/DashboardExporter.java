package corkboard.dashboards;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Ancestors;
import corkboard.access.Permit;
import corkboard.folders.FolderData;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.tenants.ExportPosition;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.RegisterReader;
import corkboard.tenants.TenantData;
import corkboard.tenants.TenantData.ExportStep;
import corkboard.widgets.LibraryWidget;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Exports each dashboard as it stood at one moment. If a page ends inside one, the rest is stored
 * in x#D and later pages follow that copy, so no number of changes makes an export start the
 * dashboard again.
 */
final class DashboardExporter implements TenantData.Exporter {
  private static final Duration PLAN_KEPT = Duration.ofHours(24);
  private static final int PLAN_BYTES_PER_ITEM = 256 * 1024;
  private static final int PLAN_ITEMS_PER_CALL = 4;

  /**
   * What an export has to give of one dashboard. Its late widgets, those in the library that the
   * export may not have passed, go first.
   */
  private record ExportPlan(
      String name, List<String> lateWidgets, List<ExportRecord> parts, boolean isStored) {}

  private final String tenant;
  private final DashboardData data;
  private final DashboardChanges changes;
  private @Nullable ExportPlan current;

  DashboardExporter(String tenant, DashboardData data) {
    this.tenant = tenant;
    this.data = data;
    changes = data.changes();
  }

  @Override
  public ExportStep next(ExportPosition asked) {
    Optional<ExportPlan> followed = followedAt(asked);
    ExportPlan plan = followed.or(() -> make(asked)).orElse(null);
    current = plan;
    if (plan == null) {
      return new ExportStep(null, asked.finished());
    }
    int index = followed.isPresent() ? asked.index() : 0;
    ExportPosition next = asked.following(plan.name, index + 1);
    int part = index - plan.lateWidgets.size();
    if (part < 0) {
      return new ExportStep(data.library().record(tenant, plan.lateWidgets.get(index)), next);
    }
    ExportRecord record = plan.parts.get(part);
    return part == plan.parts.size() - 1
        ? new ExportStep(withholdingUnsafeWidgets(record, asked.startedAt()), next.nextFeature())
        : new ExportStep(record, next);
  }

  @Override
  public void pageEndsAt(ExportPosition at) {
    if (current == null || current.isStored || !current.name.equals(at.plan())) {
      return;
    }
    ObjectNode json = Json.object().set("lateWidgets", Json.array(current.lateWidgets));
    json.putArray("parts").addAll(current.parts.stream().map(ExportRecord::toJson).toList());
    byte[] bytes = StoredJson.of(json).deflated();
    int pieces = (bytes.length + PLAN_BYTES_PER_ITEM - 1) / PLAN_BYTES_PER_ITEM;
    List<Item> items = new ArrayList<>();
    for (int piece = 0; piece < pieces; piece++) {
      int from = piece * PLAN_BYTES_PER_ITEM;
      byte[] slice =
          Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PLAN_BYTES_PER_ITEM));
      items.add(
          Item.at(DashboardKeys.exportPlan(at.subject(), current.name, piece))
              .bytes("bytes", slice)
              .number("pieces", pieces)
              .ttl(changes.now().plus(PLAN_KEPT))
              .build());
    }
    changes.table().putAll(items);
    // An erasure may have swept past while the plan was being written.
    if (head(at.subject()).isEmpty()) {
      changes.table().deleteAll(items.stream().map(Item::key).toList());
    }
  }

  /** Empty if the dashboard is gone. */
  private Optional<ExportPlan> make(ExportPosition at) {
    String name = changes.newId();
    return data.exportable(tenant, data.dashboards().whole(at.subject()))
        .map(Permit::subject)
        .map(
            whole -> {
              List<ExportRecord> parts =
                  new ArrayList<>(
                      ExportRecord.partsOf(
                          DashboardData.KIND, whole.id(), DashboardItems.all(whole)));
              Ancestors above = changes.policy().systemToShow(whole.head());
              if (above.folders().stream()
                  .anyMatch(folder -> !folder.authorship().lastChange().isBefore(at.lateFrom()))) {
                // A folder may have been made or changed after the export passed the folders.
                parts.add(0, FolderData.record(above));
              }
              return new ExportPlan(
                  name,
                  new RegisterReader(changes.table())
                      .joinedSince(tenant, whole.libraryIds(), at.lateFrom()),
                  parts,
                  false);
            });
  }

  /** Empty if the position follows no plan, or its plan has expired. */
  private Optional<ExportPlan> followedAt(ExportPosition at) {
    return Optional.ofNullable(current)
        .filter(plan -> plan.name.equals(at.plan()))
        .or(
            () ->
                at.plan().isEmpty()
                    ? Optional.empty()
                    : head(at.subject()).flatMap(head -> stored(head.id(), at.plan())))
        .filter(plan -> at.index() < plan.lateWidgets.size() + plan.parts.size());
  }

  /** Empty unless all of its pieces are there. */
  private Optional<ExportPlan> stored(String id, String name) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int pieces = 0;
    for (Item item :
        changes.table().walk(DashboardKeys.exportPlan(id, name), PLAN_ITEMS_PER_CALL)) {
      bytes.writeBytes(item.bytes("bytes"));
      if (++pieces == item.number("pieces")) {
        JsonNode json = StoredJson.fromDeflated(bytes.toByteArray()).tree();
        return Optional.of(
            new ExportPlan(
                name,
                json.required("lateWidgets").valueStream().map(JsonNode::asText).toList(),
                json.required("parts")
                    .valueStream()
                    .map(part -> ExportRecord.read(part, name))
                    .toList(),
                true));
      }
    }
    return Optional.empty();
  }

  /**
   * Library widgets are read at other moments than their dashboard. If one was edited and the
   * dashboard's viewers changed, both during the export, the version in the export may be one that
   * the viewers in the export never saw. The head, which ends the last record, then tells an import
   * not to share it.
   */
  private ExportRecord withholdingUnsafeWidgets(ExportRecord last, Instant began) {
    List<Item> items = new ArrayList<>(last.items());
    Item head = items.remove(items.size() - 1);
    Map<String, LibraryWidget> library =
        changes.widgets.libraryWidgets(tenant, head.texts("shared"));
    List<String> edited =
        head.texts("shared").stream()
            .filter(
                id ->
                    !library.containsKey(id)
                        || library.get(id).summary().authorship().lastChange().isAfter(began))
            .toList();
    Predicate<Dashboard> sameViewers =
        now ->
            !now.stamps().accessChangedAt().isAfter(began)
                && changes.policy().systemToShow(now).folders().stream()
                    .noneMatch(folder -> folder.authorship().lastChange().isAfter(began));
    if (edited.isEmpty() || head(last.subject()).filter(sameViewers).isPresent()) {
      return last;
    }
    items.add(head.toBuilder().texts(DashboardArrival.WITHHELD, edited).build());
    return last.with(items);
  }

  private Optional<Dashboard> head(String id) {
    return data.exportable(tenant, data.dashboards().headOnly(id)).map(Permit::subject);
  }
}
