package corkboard.dashboards;

import corkboard.http.Problem;
import corkboard.sharing.Caller;
import corkboard.sharing.Role;
import corkboard.table.Attempts;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.PersonKeys;
import corkboard.table.Transaction;

/**
 * A person's starred dashboards. A star keeps the counter at which it was given, and counts only
 * while a grant from before then still reaches them, so it ends with their access.
 */
public final class Stars {
  public static final String KIND = "star";
  public static final String SINCE = "since";

  private final Stores stores;

  Stars(Stores stores) {
    this.stores = stores;
  }

  static Caller person(Caller caller) {
    if (caller.isBackend()) {
      throw Problem.badRequest("Stars belong to a person, and the backend is none.");
    }
    return caller;
  }

  public static Item item(PersonKeys person, String dashboardId, long since) {
    return Item.at(person.star(dashboardId))
        .text(Item.KIND, KIND)
        .text("user", person.userId())
        .number(SINCE, since)
        .indexedAt(Keys.starEntry(dashboardId, person.userId()))
        .build();
  }

  void add(Caller caller, String id) {
    Attempts.run(
        () -> {
          Dashboard head =
              stores.dashboards().head(id).orElseThrow(() -> Problem.notFound("dashboard"));
          Access.as(caller, Role.VIEWER, stores.clock()).admit(head);
          Transaction transaction =
              new Transaction()
                  .put("star", item(PersonKeys.of(caller), id, head.stamps().counter()), null);
          DashboardItems.checkAccessUnchanged(transaction, head);
          stores.table().commit(transaction);
        });
  }

  /** Answers the same whether or not the dashboard exists, and so needs no access to it. */
  void remove(Caller caller, String id) {
    Attempts.run(
        () ->
            stores
                .table()
                .commit(new Transaction().delete("star", PersonKeys.of(caller).star(id), null)));
  }
}
