package corkboard.backend;

import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.Stars;
import corkboard.dashboards.Stores;
import corkboard.http.Problem;
import corkboard.links.Link;
import corkboard.table.Attempts;
import corkboard.table.Conditions;
import corkboard.table.Digests;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Names;
import corkboard.table.PersonKeys;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.table.Write;
import corkboard.widgets.LibraryItems;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Member;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetItems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes an export's records into a tenant, keeping their ids. It never overwrites, so a page can
 * be sent twice. Partitions are worked out here and not taken from records, and an id that belongs
 * to another tenant is refused.
 */
final class TenantImport {
  private final Stores stores;
  private final Table table;
  private final String tenant;

  TenantImport(Stores stores, String tenant) {
    this.stores = stores;
    this.table = stores.table();
    this.tenant = tenant;
  }

  void add(ExportRecord record) {
    Attempts.run(
        () -> {
          switch (record.kind()) {
            case LIBRARY -> library(record);
            case DASHBOARD -> content(record);
            case HISTORY ->
                ifUnchanged(
                    record, () -> putMissing(record.itemsIn(Keys.history(record.subject()).pk())));
            case LINKS -> ifUnchanged(record, () -> links(record));
            case STARS -> ifUnchanged(record, () -> stars(record));
            case PERSON -> person(record);
          }
        });
  }

  private void library(ExportRecord record) {
    String id = record.subject();
    Optional<Item> existing = table.get(Keys.widget(id));
    if (existing.isPresent()) {
      requireOurs(existing.get(), id);
      return;
    }
    List<Item> items = record.itemsIn(Keys.widget(id).pk());
    LibraryWidget widget = LibraryItems.toWidget(inTenant(items.get(0), Keys.widget(id)));
    Transaction transaction = new Transaction();
    requireFree(Keys.libraryName(tenant, widget.key()), widget.key());
    stores.library().create(transaction, widget, items.get(1).json("config"));
  }

  /** Each part is staged, and the last commits them all, so a dashboard is whole or absent. */
  private void content(ExportRecord record) {
    String id = record.subject();
    Optional<Item> existing = table.get(Keys.dashboard(id));
    if (existing.isPresent()) {
      requireOurs(existing.get(), id);
      stores.dashboards().requireApplied(DashboardItems.toDashboard(existing.get()));
      return;
    }
    String attempt = Digests.of(tenant, id, Long.toString(record.counter()));
    List<Item> items = new ArrayList<>(record.itemsIn(Keys.dashboard(id).pk()));
    boolean last = record.part() == record.parts() - 1;
    Dashboard head =
        last
            ? DashboardItems.toDashboard(
                inTenant(items.remove(items.size() - 1), Keys.dashboard(id)))
            : null;
    List<Write> writes = new ArrayList<>();
    items.stream()
        .filter(item -> Keys.isContent(id, item.key()))
        .map(Write::put)
        .forEach(writes::add);
    writes.addAll(
        backlinks(
            id,
            items.stream()
                .filter(item -> item.key().sk().startsWith(Keys.WIDGET))
                .map(WidgetItems::toMember)
                .toList()));
    stores.staging().stage(tenant, id, attempt, record.part(), writes);
    if (head == null) {
      return;
    }
    if (!stores.staging().hasBatches(id, attempt, record.parts() - 1)) {
      throw Problem.conflict(
          "Dashboard " + id + " lacks an earlier part. Send an export's pages in order.");
    }
    Transaction transaction = new Transaction();
    if (head.key() != null && head.trashedUntil() == null) {
      Key name = Keys.documentName(tenant, head.key());
      requireFree(name, head.key());
      Names.claim(transaction, tenant, name, id);
    }
    stores.staging().commit(transaction, head, attempt, Conditions.absent());
  }

  private List<Write> backlinks(String dashboardId, List<Member> members) {
    Map<Key, Item> existing =
        table.getAll(members.stream().map(member -> Keys.widget(member.id())).toList());
    List<Write> writes = new ArrayList<>();
    for (Member member : members) {
      Item other = existing.get(Keys.widget(member.id()));
      if (other != null) {
        requireOurs(other, member.id());
      }
      if (member instanceof Widget && other != null && other.isKind(LibraryItems.KIND)) {

        throw Problem.conflict(
            "Widget " + member.id() + " is already in the library. Export again.");
      }
      if (member instanceof Widget || other != null) {
        writes.add(Write.put(WidgetItems.backlink(tenant, dashboardId, member)));
      }
    }
    return writes;
  }

  private void links(ExportRecord record) {
    putMissing(
        record.items().stream()
            .map(Link::from)
            .filter(link -> link.dashboardId().equals(record.subject()))
            .map(link -> link.listedItem(tenant))
            .toList());
    putMissing(
        record.items().stream()
            .map(Link::from)
            .filter(link -> link.dashboardId().equals(record.subject()))
            .map(Link::tokenItem)
            .toList());
  }

  private void stars(ExportRecord record) {
    putMissing(
        record.items().stream()
            .map(
                star ->
                    Stars.item(
                        new PersonKeys(tenant, star.text("user")),
                        record.subject(),
                        star.number(Stars.SINCE)))
            .toList());
  }

  private void person(ExportRecord record) {
    PersonKeys person = new PersonKeys(tenant, record.subject());
    List<Item> items = record.itemsIn(person.partition());
    putMissing(
        items.stream()
            .filter(item -> item.key().equals(person.usage()))
            .map(usage -> usage.toBuilder().indexedAt(person.directoryEntry()).build())
            .toList());
    putMissing(items.stream().filter(item -> !item.key().equals(person.usage())).toList());
  }

  /** A dashboard that has moved on keeps its own history, and its revoked links stay revoked. */
  private void ifUnchanged(ExportRecord record, Runnable write) {
    Item head =
        table
            .get(Keys.dashboard(record.subject()))
            .orElseThrow(
                () ->
                    Problem.conflict(
                        "Dashboard "
                            + record.subject()
                            + " has not been imported. Send an export's pages in order."));
    requireOurs(head, record.subject());
    if (DashboardItems.toDashboard(head).stamps().counter() == record.counter()) {
      write.run();
    }
  }

  private void putMissing(List<Item> items) {
    Set<Key> existing = table.getAll(items.stream().map(Item::key).toList()).keySet();
    table.writeAll(
        items.stream().filter(item -> !existing.contains(item.key())).map(Write::put).toList());
  }

  private void requireOurs(Item item, String id) {
    if (!Keys.directory(tenant).equals(item.optionalText(Item.GSI1_PK))) {
      throw Problem.conflict(
          "The id "
              + id
              + " is in use in another tenant of this table. To copy between tenants, use documents.");
    }
  }

  private void requireFree(Key name, String key) {
    if (Names.holder(table, name).isPresent()) {
      throw Problem.conflict("The key " + Problem.quote(key) + " is taken in this tenant.");
    }
  }

  private Item inTenant(Item item, Key key) {
    return item.toBuilder().all(key.attributes()).text("tenant", tenant).build();
  }
}
