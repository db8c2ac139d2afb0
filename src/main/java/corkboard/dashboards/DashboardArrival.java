package corkboard.dashboards;

import static java.util.Objects.requireNonNull;

import corkboard.access.Ancestors;
import corkboard.access.Caller;
import corkboard.access.Folder;
import corkboard.access.FolderPath;
import corkboard.access.SharedAttributes;
import corkboard.commit.UniqueNameStore;
import corkboard.folders.FolderArrival;
import corkboard.folders.FolderChildren;
import corkboard.folders.FolderCounts;
import corkboard.index.ReindexRequest;
import corkboard.json.Times;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Transaction;
import corkboard.tenants.DashboardCount;
import corkboard.tenants.ExportRecord;
import corkboard.tenants.IdOwners;
import corkboard.tenants.ImportWriter;
import corkboard.tenants.Register;
import corkboard.tenants.TenantData;
import corkboard.tenants.Untrusted;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import corkboard.values.Warning;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.LibraryItems;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Reference;
import corkboard.widgets.UntrustedWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetItems;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Imports a dashboard, whose content can span several records and whose head ends the last. Until
 * then a placeholder holds its id, which an erasure can find and which TTL deletes if no head
 * comes.
 */
public final class DashboardArrival {
  /** Of every item that an import writes. No head's counter is lower. */
  static final long STAMP = 1;

  /** Names the shared library widgets that the export found unsafe to keep shared. */
  static final String WITHHELD = "withheld";

  /** A stored dashboard can be somewhat past the limit, and must still move with its tenant. */
  private static final long MAX_BYTES = 2L * Dashboard.MAX_CONTENT_BYTES;

  private static final int ITEMS_PER_CALL = 500;

  private final String id;
  private final List<Item> own = new ArrayList<>();
  private final Map<String, DashboardWidget> widgets = new TreeMap<>();
  private final Set<String> ids = new HashSet<>();
  private @Nullable Dashboard head;
  private List<String> withheld = List.of();

  private DashboardArrival(String id) {
    this.id = id;
  }

  static TenantData.Arrival of(ExportRecord record, String tenant) {
    DashboardArrival arrival = new DashboardArrival(record.subject());
    record.items().forEach(item -> arrival.read(item, tenant));
    Untrusted.require(
        record.isLastPart() == (arrival.head != null),
        "A dashboard's head must end its last record");
    arrival.ids.add(arrival.id);
    arrival.ids.addAll(arrival.widgets.keySet());
    return new TenantData.Arrival(arrival.ids, to -> arrival.store(record.part(), to));
  }

  /** A dashboard that this import has brought whole. */
  public static Dashboard brought(ImportWriter to, String id) {
    return to.brought(id, DashboardItems.KIND)
        .map(DashboardItems.HEAD::read)
        .filter(head -> !head.isBeingErased())
        .orElseThrow(() -> outOfOrder(id));
  }

  /**
   * Turns a bound widget that was imported earlier into a reference, since it joined the library
   * during the export.
   */
  public static void promote(
      LibraryWidget widget, String dashboardId, Transaction transaction, ImportWriter to) {
    Dashboard head = brought(to, dashboardId);
    DashboardWidget bound =
        WidgetItems.read(to.table.get(DashboardKeys.widget(head.id(), widget.id())).orElseThrow());
    Reference reference = Reference.to(widget);
    boolean unedited =
        bound instanceof Widget then && then.summary().version() == widget.summary().version();
    String list = unedited ? "shared" : "unshared";
    Item stored = DashboardItems.head(head).build();
    Item changed =
        stored.toBuilder()
            .texts(
                list,
                Stream.concat(stored.texts(list).stream(), Stream.of(widget.id()))
                    .sorted()
                    .toList())
            .number(
                "contentBytes",
                head.contentBytes() + new WidgetChange(widget.id(), bound, reference).growth())
            .text(ReindexRequest.ATTRIBUTE, ReindexRequest.EVERYTHING.text())
            .build();
    transaction
        .put("dashboard", to.hidden(changed), null)
        .put("reference", DashboardItems.widget(head.id(), reference, STAMP), null)
        .put("placement", WidgetItems.backlink(head.tenant(), head.id(), reference), null);
    if (!unedited) {
      to.warn(unsharedWarning(widget.id(), head.id()));
    }
  }

  private static Warning unsharedWarning(String widgetId, String dashboardId) {
    return Warning.of(
        "library_widget_unshared",
        "Library widget {widgetId} was edited during the export, so it is no longer shared with dashboard {dashboardId}, whose viewers may never have seen that version. Its owner can place it again.",
        widgetId,
        dashboardId);
  }

  private static Refusal outOfOrder(String id) {
    return ImportWriter.outOfOrder("Dashboard " + id);
  }

  private void read(Item item, String tenant) {
    Key key = new Key(Keys.dashboard(id).pk(), item.text(Item.SK));
    if (key.equals(Keys.dashboard(id))) {
      Dashboard read = DashboardItems.HEAD.read(ExportRecord.placed(item, key, tenant));
      Dashboard.Versions versions = read.versions();
      Untrusted.resource(read);
      read.header().checked();
      Untrusted.authorship(read.authorship());
      Untrusted.counters(
          versions.version(),
          versions.layoutVersion(),
          versions.revision(),
          versions.historyEntry());
      Optional.ofNullable(read.key()).ifPresent(UntrustedWidget::key);
      Untrusted.text(read.fileName(), "A file's name", Dashboard.MAX_FILE_NAME);
      Untrusted.require(!read.isBeingErased(), "A dashboard is half erased");
      ids.addAll(read.folderPath().path());
      withheld = item.texts(WITHHELD);
      head = read;
    } else if (key.equals(DashboardKeys.config(id))) {
      own.add(DashboardItems.settings(id, Settings.SCHEMA.read(item).checked(), STAMP));
    } else if (key.equals(DashboardKeys.layout(id))) {
      own.add(
          DashboardItems.stamped(
              key, Layout.checked(item.json(DashboardItems.CONTENT)).toJson(), STAMP));
    } else if (key.equals(DashboardKeys.importSource(id))) {
      own.add(DashboardItems.stamped(key, item.json(DashboardItems.CONTENT), STAMP));
    } else {
      DashboardWidget widget =
          UntrustedWidget.checked(WidgetItems.read(ExportRecord.placed(item, key, tenant)));
      Untrusted.require(
          key.equals(DashboardKeys.widget(id, widget.id())),
          "An item does not belong to its dashboard");
      widgets.put(widget.id(), widget);
    }
  }

  private void store(int part, ImportWriter to) {
    Optional<Dashboard> earlier =
        to.brought(id, DashboardItems.KIND).map(DashboardItems.HEAD::read);
    if (earlier.isEmpty() && part > 0) {
      throw outOfOrder(id);
    }
    if (earlier.isEmpty()) {
      to.clear(id);
      Dashboard blank = Snapshot.blank(id, Caller.backend(to.tenant.name()), to.now).head();
      Item placeholder =
          DashboardItems.erasing(blank).toBuilder().ttl(to.now.plus(Folder.TIME_IN_TRASH)).build();
      to.commit(
          IdOwners.claim(new Transaction(), to.hidden(placeholder))
              .put(Register.LABEL, Register.dashboard(to.tenant.name(), id), null));
    } else if (!earlier.get().isBeingErased()) {
      return;
    }
    to.putAll(own);
    Map<String, Item> owners = to.owners.of(widgets.keySet());
    to.inSteps(
        widgets.values(),
        (transaction, widget) -> add(widget, owners.get(widget.id()), transaction, to));
    if (head != null) {
      finish(head, to);
    }
  }

  private void add(
      DashboardWidget widget, @Nullable Item owner, Transaction transaction, ImportWriter to) {
    Item backlink = WidgetItems.backlink(to.tenant.name(), id, widget);
    DashboardWidget stored = widget;
    if (widget instanceof Widget) {
      if (owner == null) {
        IdOwners.claim(transaction, to.hidden(backlink));
      } else if (to.brought(widget.id(), owner, WidgetItems.POINTER).isPresent()
          && !owner.text(WidgetItems.DASHBOARD).equals(id)) {
        throw ImportWriter.inUse(widget.id());
      }
    } else if (owner != null && owner.isKind(LibraryItems.KIND)) {
      to.brought(widget.id(), owner, LibraryItems.KIND);
      transaction.put("placement", backlink, null);
      // It can name a version that its widget reached only after the widget was exported. Edits
      // here will reach that number too, and a document PUT would take them for what its sender had
      // read.
      Reference current = Reference.to(LibraryItems.HEAD.read(owner));
      stored =
          new Reference(
              widget.id(),
              Math.min(((Reference) widget).version(), current.version()),
              current.keyBytes());
    } else if (owner != null) {
      // A bound widget of an earlier dashboard, which is promoted by a later record.
      to.brought(widget.id(), owner, WidgetItems.POINTER);
      transaction.put("placement", backlink, null);
    } else {
      stored = new Reference(widget.id(), 1, 0);
    }
    transaction.put("widget", DashboardItems.widget(id, stored, STAMP), null);
  }

  /** Works the head's stamps and sizes out from what was really stored, so that they agree. */
  private void finish(Dashboard exported, ImportWriter to) {
    Stored content = readBack(exported.wasImported(), to);
    Set<String> shared = new HashSet<>(exported.shared());
    shared.retainAll(content.references);
    withheld.stream()
        .filter(shared::remove)
        .forEach(widgetId -> to.warn(unsharedWarning(widgetId, id)));
    content.references.removeAll(shared);

    Ancestors above = FolderArrival.folderAndAbove(to, exported.folderPath().folderId());
    boolean filed = exported.isLive() ? above.endInLiveFolder() : !above.folders().isEmpty();
    Transaction transaction = new Transaction();
    Key name = DashboardWrite.nameOf(exported);
    boolean keyed = name == null || UniqueNameStore.claimIfFree(to, transaction, name, id);
    long counter = Math.max(STAMP, exported.counter());
    Dashboard imported =
        new Dashboard(
            id,
            exported.tenant(),
            keyed ? exported.key() : null,
            exported.fileName(),
            exported.header(),
            filed
                ? exported.folderPath().withPath(above.ids())
                : new FolderPath(List.of(), exported.folderPath().stamp(), Map.of()),
            exported.grants(),
            shared,
            content.references,
            exported.formerlyShared(),
            exported.authorship(),
            exported.versions(),
            new Dashboard.Stamps(
                counter,
                counter,
                STAMP,
                STAMP,
                exported.wasImported() ? STAMP : 0,
                0,
                List.of(),
                to.now),
            content.bytes,
            exported.status(),
            null);

    Register.addHoldings(transaction, imported);
    FolderChildren.follow(null, imported)
        .forEach(write -> transaction.write("folder's child", write));
    if (imported.isLive()) {
      FolderCounts.moveDashboard(transaction, null, imported.folderPath().folderId());
      new DashboardCount(to.table, imported.tenant())
          .add(transaction, 1, to.tenant.policy().maxDashboards());
    }
    Item item =
        DashboardItems.head(imported)
            .text(ReindexRequest.ATTRIBUTE, ReindexRequest.EVERYTHING.text())
            .build();
    to.commit(
        transaction.put(
            "dashboard",
            to.hidden(item),
            Expressions.equal(SharedAttributes.TRASHED_UNTIL, Times.format(Instant.EPOCH))));
    if (!filed && !exported.folderPath().isIn(null) && exported.isLive()) {
      to.warn(FolderArrival.lostFolderWarning("Dashboard", id));
    }
    if (!keyed) {
      to.warn(UniqueNameStore.lostKeyWarning("Dashboard", id, requireNonNull(exported.key())));
    }
  }

  private record Stored(Set<String> references, long bytes) {}

  /** An export that paused for a day starts a dashboard again, so some items can be left over. */
  private Stored readBack(boolean hasSource, ImportWriter to) {
    Layout layout =
        Layout.fromJson(
            to.table
                .get(DashboardKeys.layout(id))
                .orElseThrow(() -> outOfOrder(id))
                .json(DashboardItems.CONTENT));
    Set<Key> missing =
        new HashSet<>(
            Set.of(Keys.dashboard(id), DashboardKeys.config(id), DashboardKeys.layout(id)));
    layout.widgetIds().forEach(widgetId -> missing.add(DashboardKeys.widget(id, widgetId)));
    if (hasSource) {
      missing.add(DashboardKeys.importSource(id));
    }
    Set<String> references = new HashSet<>();
    List<Key> surplus = new ArrayList<>();
    long bytes = 0;
    for (Item item : to.table.walk(DashboardKeys.whole(id), ITEMS_PER_CALL)) {
      DashboardWidget widget =
          DashboardKeys.widgets(id).contains(item.key().sk()) ? WidgetItems.read(item) : null;
      if (!missing.remove(item.key())) {
        Stream.ofNullable(widget).forEach(each -> surplus.add(WidgetItems.backlinkKey(id, each)));
        surplus.add(item.key());
      } else if (widget != null) {
        bytes += new WidgetChange(widget.id(), null, widget).growth();
        Stream.of(widget)
            .filter(Reference.class::isInstance)
            .forEach(each -> references.add(each.id()));
      } else if (item.has(DashboardItems.CONTENT) && !item.key().equals(DashboardKeys.layout(id))) {
        bytes += Settings.SCHEMA.read(item).size();
      }
      if (bytes > MAX_BYTES) {
        throw ErrorCode.INVALID_EXPORT.refusal(
            "Dashboard " + id + " is larger than any export gives.");
      }
    }
    if (!missing.isEmpty()) {
      throw outOfOrder(id);
    }
    to.inSteps(surplus, (transaction, key) -> transaction.delete("left over", key, null));
    return new Stored(references, bytes);
  }
}
