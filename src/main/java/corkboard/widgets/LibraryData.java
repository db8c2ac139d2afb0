package corkboard.widgets;

import static java.util.Objects.requireNonNull;

import corkboard.commit.Changes;
import corkboard.commit.Reservations;
import corkboard.commit.UniqueNameStore;
import corkboard.index.IndexKeys;
import corkboard.index.ReindexRequest;
import corkboard.index.VisibilityWriter;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Sweep;
import corkboard.table.Transaction;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.IdOwners;
import corkboard.tenants.ImportWriter;
import corkboard.tenants.Job;
import corkboard.tenants.Register;
import corkboard.tenants.Section;
import corkboard.tenants.TenantData;
import corkboard.tenants.Untrusted;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A tenant's library widgets. An export can give one several times, and the first counts. */
public record LibraryData(
    Changes changes, WidgetStore widgets, Reservations reservations, Promotion promotion)
    implements TenantData {
  /**
   * For a widget that was promoted after its dashboard was exported, and so arrived there as a
   * bound one.
   */
  public interface Promotion {
    void promote(
        LibraryWidget widget, String dashboardId, Transaction transaction, ImportWriter to);
  }

  @Override
  public Section section() {
    return Section.WIDGETS;
  }

  @Override
  public String kind() {
    return "library";
  }

  @Override
  public Exporter exporter(String tenant) {
    return at -> {
      ExportRecord record = record(tenant, at.subject());
      return new ExportStep(record, record == null ? at.finished() : at.nextFeature());
    };
  }

  /** A transactional get of a library widget's head and config. Null unless it is this tenant's. */
  public @Nullable ExportRecord record(String tenant, String id) {
    Map<Key, Item> items =
        changes.table().snapshot(List.of(Keys.widget(id), LibraryItems.configKey(id)));
    Item head = items.get(Keys.widget(id));
    if (head == null || !head.isKind(LibraryItems.KIND) || !head.text("tenant").equals(tenant)) {
      return null;
    }
    // Its history is exported next, and a large document may still have some of that staged.
    reservations.finishCommitted(id);
    return ExportRecord.of(
        kind(), id, List.of(head, requireNonNull(items.get(LibraryItems.configKey(id)))));
  }

  @Override
  public Arrival arrival(ExportRecord record, String tenant, Instant now) {
    LibraryWidget read =
        LibraryItems.HEAD.read(
            ExportRecord.placed(record.items().get(0), Keys.widget(record.subject()), tenant));
    Widget content = new Widget(read.summary(), WidgetItems.CONFIG.read(record.items().get(1)));
    UntrustedWidget.checked(content);
    Untrusted.resource(read);
    UntrustedWidget.key(read.key());
    Optional.ofNullable(read.imported().dashboardId()).ifPresent(Untrusted::id);
    return new Arrival(List.of(read.id()), to -> store(read, content, to));
  }

  /** Its head goes first, or edits would add history behind the sweep. */
  @Override
  public void hide(String id) {
    widgets
        .libraryWidget(id)
        .ifPresent(
            widget -> {
              reservations.settle(id);
              Transaction first = new Transaction();
              LibraryItems.delete(first, widget);
              changes.table().commit(first);
            });
  }

  /** Each dashboard keeps the deleted widget's place, but is asked to drop its rows for it. */
  @Override
  public boolean purge(String tenant, String id, Sweep sweep) {
    Consumer<Item> tell =
        placement ->
            new VisibilityWriter(changes.table())
                .requestLater(Keys.sortId(placement.key()), ReindexRequest.widgets(List.of(id)));
    return sweep.clear(IndexKeys.rows(id))
        && sweep.clear(Reservations.keys(id))
        && sweep.clear(LibraryItems.placementKeys(id), item -> true, items -> items.forEach(tell));
  }

  @Override
  public void offboard(Job.Offboard task, List<String> ids, BooleanSupplier running) {
    widgets.libraryWidgets(task.tenant(), ids).values().stream()
        .filter(widget -> task.concerns(widget) && running.getAsBoolean())
        .flatMap(widget -> changes.policy().system(task.tenant(), widget).stream())
        .forEach(permit -> new LibraryChange(changes, permit, reservations).handOver(task));
  }

  private void store(LibraryWidget read, Widget content, ImportWriter to) {
    String id = read.id();
    String tenant = read.tenant();
    Item earlier = to.brought(id, LibraryItems.KIND, WidgetItems.POINTER).orElse(null);
    if (earlier != null && earlier.isKind(LibraryItems.KIND)) {
      return;
    }
    Transaction transaction = new Transaction();
    LibraryWidget widget = read.importedAs(read.key(), content.size());
    if (!UniqueNameStore.claimIfFree(
        to, transaction, UniqueNameStore.libraryName(tenant, widget.key()), id)) {
      widget = read.importedAs(null, content.size());
      if (!UniqueNameStore.claimIfFree(
          to, transaction, UniqueNameStore.libraryName(tenant, widget.key()), id)) {
        throw ImportWriter.inUse(id);
      }
      to.warn(UniqueNameStore.lostKeyWarning("Library widget", id, read.key()));
    }
    Item head = to.hidden(LibraryItems.head(widget, true));
    transaction
        .put("library config", LibraryItems.config(widget, content.config()), null)
        .put(Register.LABEL, Register.libraryWidget(tenant, id, to.now), null);
    Register.addHoldings(transaction, widget);
    if (earlier == null) {
      to.clear(id);
      IdOwners.claim(transaction, head);
    } else {
      promotion.promote(
          widget, earlier.text(WidgetItems.DASHBOARD), transaction.put("promoted", head, null), to);
    }
    to.commit(transaction);
  }
}
