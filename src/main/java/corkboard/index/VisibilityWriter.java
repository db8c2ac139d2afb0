package corkboard.index;

import corkboard.access.Caller;
import corkboard.access.Grant;
import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.access.Resource;
import corkboard.access.Role;
import corkboard.runtime.Parallel;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.table.Write;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes visibility rows: the fan-out of a resource's grants, one row for each principal and each
 * thing that it can see. They are stored together in v#D, v#F or v#W, and GSI1 regroups them by
 * principal.
 */
public record VisibilityWriter(Table table) {
  public static final String FACETS = "facets";
  public static final String WAKEUPS = "wakeups";
  private static final int ROWS_PER_CALL = 1_000;

  /** They share a partition, which takes 1,000 writes a second. */
  private static final int ROWS_AT_ONCE = 200;

  /**
   * The grant whose rows are written together with a new thing, so that its creator finds it in
   * their next list. The consumer writes everyone else's rows.
   */
  public static Grant creatorsGrant(Caller creator) {
    return Grant.of(creator.administers() ? Principal.ADMINS : creator.self(), Role.OWNER);
  }

  /** The whole tenant sees a profile, so it needs no fan-out, and is its own row. */
  public static void listProfile(Item.Builder profile, Person person, String name) {
    String indexKey = Keys.PERSON + SortOrder.byName(name, person.userId());
    profile
        .indexedAt(new Key(IndexKeys.profiles(person.tenant()), indexKey))
        .nested(FACETS, toItem(Facets.ofName(name)));
  }

  public static Item row(Key key, Key inIndex, Grant grant, Facets facets) {
    return Item.at(key)
        .indexedAt(inIndex)
        .nested(FACETS, toItem(facets))
        .ttl(grant.expiresAt())
        .build();
  }

  /**
   * The source is the widget itself, or the dashboard that it is seen through. The prefix is {@link
   * IndexKeys#widgetRowPrefix}.
   */
  public static Item widgetRow(
      Resource source, String prefix, Grant grant, String widgetId, Facets facets) {
    String indexKey =
        IndexKeys.widgetIndexKey(
            widgetId, source.id().equals(widgetId) ? null : source.id(), facets.library());
    return row(
        IndexKeys.widgetRow(source.id(), prefix, widgetId),
        new Key(IndexKeys.visibleTo(source.tenant(), grant.principal()), indexKey),
        grant,
        facets);
  }

  /** Makes these the only rows of a folder or a library widget. */
  public void replaceAll(String id, List<Item> wanted) {
    replace(table.stream(IndexKeys.rows(id), ROWS_PER_CALL).toList(), wanted);
  }

  /** Adds before it deletes, so that nothing which stays visible is ever without a row. */
  public void replace(List<Item> existing, List<Item> wanted) {
    Set<Item> present = new HashSet<>(existing);
    Set<Key> kept = wanted.stream().map(Item::key).collect(Collectors.toSet());
    write(wanted.stream().filter(row -> !present.contains(row)).map(Write::put).toList());
    write(
        existing.stream()
            .map(Item::key)
            .filter(key -> !kept.contains(key))
            .map(Write::delete)
            .toList());
  }

  public void write(Collection<Write> rows) {
    for (List<Write> together : Parallel.chunks(rows, ROWS_AT_ONCE)) {
      Parallel.map(
          Parallel.chunks(together, Table.BATCH_WRITES),
          batch -> {
            table.writeAll(batch);
            return true;
          });
    }
  }

  /** Wakes the stream consumer for this dashboard, unless it is gone. */
  public void requestLater(String dashboardId, ReindexRequest request) {
    wake(Keys.dashboard(dashboardId), request);
  }

  /** Wakes it for a dashboard or a folder. False if that is gone. */
  public boolean wake(Key head, ReindexRequest request) {
    // An update that changes nothing makes no stream record, hence the count.
    var update =
        Expressions.of(
            "SET #work = :work ADD #wakeups :one", Map.of("work", request.text(), "one", 1));
    return table.commitUnless(
        "head", new Transaction().update("head", head, update, Expressions.present()));
  }

  private static Item toItem(Facets facets) {
    return Item.map().with(Facets.SCHEMA, facets).build();
  }
}
