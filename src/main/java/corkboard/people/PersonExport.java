package corkboard.people;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.GrantJson;
import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.access.Resource;
import corkboard.dashboards.DashboardStore;
import corkboard.folders.FolderStore;
import corkboard.index.IndexKeys;
import corkboard.index.PageFiller;
import corkboard.json.Json;
import corkboard.links.LinkStore;
import corkboard.runtime.Parallel;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Table;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.widgets.WidgetStore;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Everything stored about one person, for the backend: their own items, then their grants and
 * links.
 */
public record PersonExport(
    Table table,
    DashboardStore dashboards,
    FolderStore folders,
    WidgetStore widgets,
    LinkStore links,
    Clock clock) {
  private static final String OWN = "own:";
  private static final String SHARED = "shared:";
  private static final int MAX_POSITION_BYTES = 1_000;

  static boolean isPosition(String text) {
    return text.getBytes(UTF_8).length <= MAX_POSITION_BYTES
        && (text.matches("(?s)own:.+") || text.matches("shared:[a-z]+#[0-9A-Z#]+"));
  }

  /** Query {@code PK = USER#T#user}, then {@code GSI1PK = p#T#user:id}, whose rows only suggest. */
  Page<ObjectNode> page(Person person, PageRequest paging) {
    String after = requireNonNullElse(paging.after(), OWN);
    PageFiller<ObjectNode> filler =
        new PageFiller<>(paging.limit(), fact -> Json.bytes(fact).length);
    if (after.startsWith(OWN)) {
      Range all = PersonKeys.of(person).everything();
      Item start =
          after.equals(OWN) ? null : new Key(all.pk(), after.substring(OWN.length())).asItem();
      if (!table
          .calls(all, start, paging.limit() + 1)
          .flatMap(List::stream)
          .allMatch(item -> filler.offer(own(item), OWN + item.key().sk()))) {
        return filler.page(false);
      }
    }
    String reached = after.startsWith(SHARED) ? after.substring(SHARED.length()) : "";
    Function<Item, Map.Entry<String, Optional<ObjectNode>>> confirming =
        row -> Map.entry(SHARED + row.text(Item.GSI1_SK), confirm(row, person.principal()));
    return filler.page(
        table
            .calls(IndexKeys.everythingVisibleTo(person, reached), null, paging.limit() + 1)
            .flatMap(rows -> Parallel.map(rows, confirming).stream())
            .allMatch(fact -> filler.offer(fact.getValue(), fact.getKey())));
  }

  /** Empty for bookkeeping, and for what has expired. */
  private Optional<ObjectNode> own(Item item) {
    return PersonItems.kindOf(item)
        .flatMap(kind -> PersonItems.live(kind, item, clock.instant()))
        .map(live -> fact(live.content().kind().name(), PeopleJson.write(live)))
        .or(
            () ->
                PersonKeys.starredBy(item.key())
                    .map(id -> fact("star", Json.object().put("dashboardId", id))));
  }

  private Optional<ObjectNode> confirm(Item row, Principal principal) {
    String position = row.text(Item.GSI1_SK);
    String id = IndexKeys.idInSection(position);
    if (position.startsWith(Keys.LINKS_MADE)) {
      return dashboards
          .head(Keys.partitionId(row.key()))
          .flatMap(
              head -> links.byId(head.id(), id).flatMap(link -> link.under(head.grants().owners())))
          .map(link -> fact("link", link.toJson().put("dashboardId", link.dashboardId())));
    }
    if (position.startsWith(Keys.FOLDER)) {
      return folders.byId(id).flatMap(folder -> granted(principal, folder, folder.title()));
    }
    if (IndexKeys.isOfWidget(position)) {
      return IndexKeys.seenThrough(position) != null
          ? Optional.empty()
          : widgets
              .libraryWidget(id)
              .flatMap(widget -> granted(principal, widget, widget.summary().title()));
    }
    return dashboards.head(id).flatMap(head -> granted(principal, head, head.header().title()));
  }

  private Optional<ObjectNode> granted(Principal principal, Resource on, @Nullable String title) {
    return on.grants()
        .find(principal, clock.instant())
        .map(
            grant ->
                fact(
                    "grant",
                    GrantJson.write(grant).put(on.kind() + "Id", on.id()).put("title", title)));
  }

  private static ObjectNode fact(String kind, ObjectNode data) {
    return Json.object().put("kind", kind).set("data", data);
  }
}
