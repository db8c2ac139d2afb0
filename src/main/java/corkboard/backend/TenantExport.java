package corkboard.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Access;
import corkboard.dashboards.DashboardItems;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.Stores;
import corkboard.http.Page;
import corkboard.http.Paging;
import corkboard.json.Json;
import corkboard.json.Times;
import corkboard.sharing.Principal;
import corkboard.table.Attempts;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.PersonKeys;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.widgets.LibraryItems;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A tenant, as records in the order that an import needs: library widgets, then each dashboard with
 * its history, links and stars, then people. Each dashboard is as it stood at one moment.
 */
final class TenantExport {
  private static final List<String> SECTIONS =
      List.of(Keys.WIDGET, Keys.DASHBOARD, Keys.TRASH, Keys.PERSON);
  private static final int RECORD_BYTES = 768 * 1024;
  private static final int ITEMS_PER_RECORD = 100;
  private static final int MAX_KEY_BYTES = 1_000;

  /**
   * Where an export has got to.
   *
   * @param entry a directory entry, which is finished when {@code kind} is null
   * @param mark the next part of a dashboard's content, or else the last key that was exported
   */
  private record Position(
      String entry, ExportRecord.@Nullable Kind kind, long counter, String mark) {
    String text() {
      return new String(
          Json.bytes(
              Json.array().add(entry).add(kind == null ? "" : kind.name()).add(counter).add(mark)),
          UTF_8);
    }

    static Position parse(String text) {
      JsonNode json = Json.read(text.getBytes(UTF_8));
      String kind = json.required(1).asText();
      return new Position(
          json.required(0).asText(),
          kind.isEmpty() ? null : ExportRecord.Kind.valueOf(kind),
          json.required(2).asLong(),
          json.required(3).asText());
    }

    Position at(ExportRecord.@Nullable Kind next, long newCounter, String newMark) {
      return new Position(entry, next, newCounter, newMark);
    }

    Position finished() {
      return at(null, 0, "");
    }
  }

  private record Step(@Nullable ExportRecord record, Position next) {}

  private final Stores stores;
  private final Table table;
  private final String tenant;
  private final Directory directory;

  TenantExport(Stores stores, String tenant) {
    this.stores = stores;
    this.table = stores.table();
    this.tenant = tenant;
    this.directory = new Directory(table, tenant);
  }

  static boolean isPosition(String text) {
    try {
      Position position = Position.parse(text);
      String entry = position.entry();
      boolean fits =
          entry.startsWith(Keys.PERSON)
              ? Principal.isName(Keys.unescape(Keys.lastId(entry)), Principal.MAX_NAME_BYTES)
              : entry.matches("(d|trash)#[0-9A-Z]{26}|w#[0-9A-Z]{26}#([0-9A-Z]{26})?");
      return fits
          && entry.getBytes(UTF_8).length <= MAX_KEY_BYTES
          && position.mark().getBytes(UTF_8).length <= MAX_KEY_BYTES;
    } catch (IllegalArgumentException | UncheckedIOException e) {
      return false;
    }
  }

  Page<ObjectNode> page(Paging paging) {
    PageFiller filler = new PageFiller(paging.limit());
    Position start =
        paging.after() == null ? new Position("", null, 0, "") : Position.parse(paging.after());
    if (!export(start, filler)) {
      return filler.unfinished();
    }
    String after = start.entry();
    for (String section :
        SECTIONS.stream()
            .dropWhile(each -> !start.entry().isEmpty() && !start.entry().startsWith(each))
            .toList()) {
      List<Item> entries;
      do {
        entries = directory.entries(section, after, Paging.MAX_LIMIT);
        for (Item entry : entries) {
          after = Directory.position(entry);
          boolean taken =
              Directory.isBoundWidget(entry)
                  ? filler.offer(Optional.empty(), new Position(after, null, 0, "").text())
                  : export(new Position(after, firstKind(section), 0, ""), filler);
          if (!taken) {
            return filler.unfinished();
          }
        }
      } while (entries.size() == Paging.MAX_LIMIT);
      after = "";
    }
    return filler.finished();
  }

  /** Whether the page had room for the rest of this entry's records. */
  private boolean export(Position start, PageFiller filler) {
    Position position = start;
    while (position.kind() != null) {
      Step step = step(position, position.kind());
      position = step.next();
      if (!filler.offer(
          Optional.ofNullable(step.record()).map(ExportRecord::toJson), position.text())) {
        return false;
      }
    }
    return true;
  }

  private Step step(Position position, ExportRecord.Kind kind) {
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
              position,
              id,
              firstAfter(Keys.history(id), position.mark()),
              item -> item.key().sk(),
              ExportRecord.Kind.LINKS);
      case LINKS ->
          slice(
              position,
              id,
              firstAfter(
                  Keys.dashboardPartition(id), later(position.mark(), Keys.links(id).from())),
              item -> item.key().sk(),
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
  private static Step content(Position position, Snapshot snapshot) {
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
    Position next =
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

  private Step stars(Position position, String id) {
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
    Position next =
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
  private Step person(Position position, PersonKeys person) {
    Step step =
        slice(
            position,
            person.userId(),
            firstAfter(Range.partition(person.partition()), position.mark()),
            item -> item.key().sk(),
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
      Position position,
      String subject,
      Table.Slice slice,
      Function<Item, String> mark,
      ExportRecord.@Nullable Kind then) {
    List<Item> items = fitting(slice.items());
    Item last =
        items.size() < slice.items().size() ? items.get(items.size() - 1) : slice.resumeAfter();
    Position next =
        last == null
            ? position.at(then, position.counter(), "")
            : position.at(position.kind(), position.counter(), mark.apply(last));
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

  private static ExportRecord.Kind firstKind(String section) {
    return switch (section) {
      case Keys.WIDGET -> ExportRecord.Kind.LIBRARY;
      case Keys.PERSON -> ExportRecord.Kind.PERSON;
      default -> ExportRecord.Kind.DASHBOARD;
    };
  }

  private static String later(String one, String other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
