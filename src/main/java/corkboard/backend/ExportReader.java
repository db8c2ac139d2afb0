package corkboard.backend;

import static java.util.Objects.requireNonNull;

import corkboard.dashboards.Access;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.Stores;
import corkboard.json.Json;
import corkboard.json.Times;
import corkboard.table.Attempts;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.PersonKeys;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.widgets.LibraryItems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the records that one entry of a tenant's directory leads to, one at a time. */
final class ExportReader {
  private static final int RECORD_BYTES = 768 * 1024;
  private static final int ITEMS_PER_RECORD = 100;

  /** What was at a position, which may be nothing, and the position after it. */
  record Step(@Nullable ExportRecord record, ExportPosition next) {}

  private final Stores stores;
  private final Table table;
  private final String tenant;

  ExportReader(Stores stores, String tenant) {
    this.stores = stores;
    this.table = stores.table();
    this.tenant = tenant;
  }

  Step next(ExportPosition position, ExportRecord.Kind kind) {
    String id = position.entry().split("#", -1)[1];
    if (kind == ExportRecord.Kind.PERSON) {
      return person(position, new PersonKeys(tenant, Keys.unescape(id)));
    }
    if (kind == ExportRecord.Kind.LIBRARY) {
      return new Step(library(id), position.finished());
    }
    // A cursor is the caller's to forge, so every step checks whose dashboard this is.
    Access exportable =
        head ->
            Access.inTenant(tenant)
                .roleOn(head)
                .filter(role -> !Times.expired(head.trashedUntil(), stores.clock().instant()));
    if (kind == ExportRecord.Kind.DASHBOARD) {
      return stores
          .dashboards()
          .findWhole(id, exportable)
          .map(snapshot -> content(position, snapshot))
          .orElse(new Step(null, position.finished()));
    }
    if (stores.dashboards().head(id).flatMap(exportable::roleOn).isEmpty()) {
      return new Step(null, position.finished());
    }
    return switch (kind) {
      case HISTORY ->
          slice(
              position, id, firstAfter(Keys.history(id), position.mark()), ExportRecord.Kind.LINKS);
      case LINKS ->
          slice(
              position,
              id,
              firstAfter(
                  Keys.dashboardPartition(id), later(position.mark(), Keys.links(id).from())),
              ExportRecord.Kind.STARS);
      default -> stars(position, id);
    };
  }

  private @Nullable ExportRecord library(String id) {
    Map<Key, Item> items =
        Attempts.untilWon(() -> table.snapshot(List.of(Keys.widget(id), Keys.libraryConfig(id))));
    Item head = items.get(Keys.widget(id));
    return head == null
            || !head.isKind(LibraryItems.KIND)
            || !LibraryItems.toWidget(head).tenant().equals(tenant)
        ? null
        : ExportRecord.of(
            ExportRecord.Kind.LIBRARY,
            id,
            0,
            List.of(head, requireNonNull(items.get(Keys.libraryConfig(id)))));
  }

  /** Starts again from the first part if the dashboard has changed since the last one. */
  private static Step content(ExportPosition position, Snapshot snapshot) {
    long counter = snapshot.head().stamps().counter();
    List<List<Item>> parts = new ArrayList<>();
    List<Item> rest = DashboardItems.all(snapshot);
    while (!rest.isEmpty()) {
      parts.add(fitting(rest));
      rest = rest.subList(parts.get(parts.size() - 1).size(), rest.size());
    }
    int part =
        counter == position.counter() && position.mark().matches("[0-9]{1,3}")
            ? Math.min(Integer.parseInt(position.mark()), parts.size() - 1)
            : 0;
    ExportPosition next =
        part + 1 < parts.size()
            ? position.at(ExportRecord.Kind.DASHBOARD, counter, Integer.toString(part + 1))
            : position.at(ExportRecord.Kind.HISTORY, counter, "");
    return new Step(
        new ExportRecord(
            ExportRecord.Kind.DASHBOARD,
            snapshot.id(),
            counter,
            part,
            parts.size(),
            parts.get(part)),
        next);
  }

  private Step stars(ExportPosition position, String id) {
    Range range = Keys.starsOf(id);
    List<Item> entries =
        table.first(
            Range.between(
                    range.pk(),
                    position.mark() + "\u0000",
                    later(position.mark() + "\u0000", Keys.endOf("")))
                .on(range.index()),
            null,
            ITEMS_PER_RECORD);
    List<Item> stars = List.copyOf(table.getAll(entries.stream().map(Item::key).toList()).values());
    ExportPosition next =
        entries.size() < ITEMS_PER_RECORD
            ? position.finished()
            : position.at(
                position.kind(),
                position.counter(),
                Directory.position(entries.get(entries.size() - 1)));
    return new Step(
        stars.isEmpty()
            ? null
            : ExportRecord.of(ExportRecord.Kind.STARS, id, position.counter(), stars),
        next);
  }

  /** Every record carries the usage item, so that a half-finished import can still be erased. */
  private Step person(ExportPosition position, PersonKeys person) {
    Step step =
        slice(
            position,
            person.userId(),
            firstAfter(Range.partition(person.partition()), position.mark()),
            null);
    if (step.record() == null) {
      return step;
    }
    // Stars come with their dashboards, and retry records belong to this table's requests.
    List<Item> items =
        new ArrayList<>(
            step.record().items().stream().filter(item -> !item.has(Item.GSI1_PK)).toList());
    table.get(person.usage()).ifPresent(items::add);
    return new Step(
        ExportRecord.of(ExportRecord.Kind.PERSON, person.userId(), 0, items), step.next());
  }

  private static Step slice(
      ExportPosition position,
      String subject,
      Table.Slice slice,
      ExportRecord.@Nullable Kind then) {
    List<Item> items = fitting(slice.items());
    Item last =
        items.size() < slice.items().size() ? items.get(items.size() - 1) : slice.resumeAfter();
    ExportPosition next =
        last == null
            ? position.at(then, position.counter(), "")
            : position.at(position.kind(), position.counter(), last.key().sk());
    return new Step(
        items.isEmpty()
            ? null
            : ExportRecord.of(requireNonNull(position.kind()), subject, position.counter(), items),
        next);
  }

  private Table.Slice firstAfter(Range partition, String sortKey) {
    return table.query(
        partition,
        sortKey.isEmpty() ? null : new Item(new Key(partition.pk(), sortKey).attributes()),
        ITEMS_PER_RECORD);
  }

  /** The first items that fit a record; always at least one. */
  private static List<Item> fitting(List<Item> items) {
    int bytes = 0;
    for (int i = 0; i < items.size(); i++) {
      bytes += Json.bytes(ExportRecord.toJson(items.get(i))).length;
      if (bytes > RECORD_BYTES && i > 0) {
        return items.subList(0, i);
      }
    }
    return items;
  }

  private static String later(String one, String other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
