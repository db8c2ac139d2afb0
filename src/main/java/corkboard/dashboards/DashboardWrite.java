package corkboard.dashboards;

import static java.util.Objects.requireNonNull;

import corkboard.access.Principal;
import corkboard.access.Role;
import corkboard.access.SharedAttributes;
import corkboard.commit.Effect;
import corkboard.commit.Plan;
import corkboard.commit.UniqueNameStore;
import corkboard.events.AuditEvent;
import corkboard.events.AuditEvent.Action;
import corkboard.events.AuditTrail;
import corkboard.folders.FolderChildren;
import corkboard.folders.FolderCounts;
import corkboard.index.ReindexRequest;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Transaction;
import corkboard.table.Write;
import corkboard.tenants.DashboardCount;
import corkboard.tenants.Holdings;
import corkboard.tenants.Register;
import corkboard.values.ErrorCode;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetItems;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A dashboard's change, as items and events.
 *
 * @param limit the most live dashboards that it may leave the tenant with, if any
 */
public record DashboardWrite(
    DashboardDiff diff,
    DashboardChanges.Followers followers,
    DashboardCount count,
    @Nullable Integer limit)
    implements Effect {
  /** What the layout or the import source may deflate to, so that each fits one item. */
  private static final int MAX_DEFLATED_BYTES = 350 * 1024;

  @Override
  public void addTo(Plan plan) {
    Dashboard before = diff.before().head();
    Dashboard after = diff.after().head();
    boolean creates = diff.before().isBlank();
    addContent(after, plan);
    moveName(before, after, plan.transaction());
    recount(creates ? null : before, after, plan);
    plan.addHoldings(Holdings.gained(before, after));
    long historyEntry = followers.history().applyAsLong(diff, plan);
    if (creates) {
      plan.transaction().put(Register.LABEL, Register.dashboard(after.tenant(), after.id()), null);
      DashboardRows.ofCreator(after, plan.actor()).forEach(plan::put);
      plan.events().created(Action.DASHBOARD_CREATED, after);
    } else {
      followers.links().accept(diff, plan);
      announce(before, after, historyEntry > before.versions().historyEntry(), plan.events());
    }
    announceSharing(before, after, plan.events());

    ReindexRequest reindex = DashboardRows.staleAfter(diff, historyEntry);
    Item head =
        DashboardItems.head(after)
            .number(DashboardItems.HISTORY_ENTRY, historyEntry)
            .text(ReindexRequest.ATTRIBUTE, reindex.isEmpty() ? null : reindex.text())
            .build();
    plan.putHead(
        head, DashboardItems.staged(head), creates ? null : SharedAttributes.unchanged(before));
  }

  /** Counts and lists a dashboard out of where it was, if it existed, and into where it is. */
  private void recount(@Nullable Dashboard before, Dashboard after, Plan plan) {
    FolderChildren.follow(before, after).forEach(plan::write);
    boolean wasLive = before != null && before.isLive();
    FolderCounts.moveDashboard(
        plan.transaction(),
        before != null && wasLive ? before.folderPath().folderId() : null,
        after.isLive() ? after.folderPath().folderId() : null);
    if (wasLive != after.isLive()) {
      count.add(plan.transaction(), wasLive ? -1 : 1, limit);
    }
  }

  /** A change that only extends the newest history entry, as a run of drags does, is no event. */
  private void announce(
      Dashboard before, Dashboard after, boolean startsHistoryEntry, AuditTrail events) {
    if (startsHistoryEntry || !Objects.equals(before.key(), after.key())) {
      events.add(Action.DASHBOARD_CHANGED, after.id());
    }
    if (diff.changesFolder()) {
      events.moved(Action.DASHBOARD_MOVED, before, after);
    }
    if (diff.changesStatus() && after.isLive()) {
      events.add(Action.DASHBOARD_RESTORED, after.id());
    } else if (diff.changesStatus()) {
      events.removed(Action.DASHBOARD_TRASHED, after.id(), after.header().title());
    }
    events.regranted(before, after);
  }

  /** A library widget's "dashboard:" grant is stored with the dashboard. */
  private static void announceSharing(Dashboard before, Dashboard after, AuditTrail events) {
    Principal viewers = Principal.dashboard(after.id());
    after.shared().stream()
        .filter(id -> !before.shares(id))
        .sorted()
        .forEach(id -> events.add(AuditEvent.grantSet(id, viewers, Role.VIEWER)));
    before.shared().stream()
        .filter(id -> !after.shares(id))
        .sorted()
        .forEach(id -> events.add(AuditEvent.grantRemoved(id, viewers)));
  }

  private void addContent(Dashboard head, Plan plan) {
    long stamp = head.counter();
    if (diff.changesConfig()) {
      plan.put(DashboardItems.settings(head.id(), diff.after().settings(), stamp));
    }
    if (diff.changesLayout()) {
      StoredJson layout = diff.after().layout().toJson();
      requireFit(layout, diff.after().layout().sentBytes(), "The layouts", Layout.MAX_BYTES);
      plan.put(DashboardItems.stamped(DashboardKeys.layout(head.id()), layout, stamp));
    }
    if (diff.newSource() != null) {
      String what = "The imported settings outside the panels";
      StoredJson source = fitting(diff.newSource(), what, Dashboard.MAX_CONTENT_BYTES);
      plan.put(DashboardItems.stamped(DashboardKeys.importSource(head.id()), source, stamp));
    } else if (diff.changesImportSource()) {
      plan.delete(DashboardKeys.importSource(head.id()));
    }
    diff.widgets()
        .forEach(widget -> addWidget(head, widget, diff.dangling().contains(widget.id()), plan));
  }

  private static void addWidget(Dashboard head, WidgetChange widget, boolean dangling, Plan plan) {
    DashboardWidget after = widget.after();
    int oldBytes = widget.before() instanceof Widget old ? old.config().deflated().length : 0;
    if (after == null) {
      plan.write(Write.delete(DashboardKeys.widget(head.id(), widget.id())).replacing(oldBytes));
      plan.delete(WidgetItems.backlinkKey(head.id(), requireNonNull(widget.before())));
      return;
    }
    plan.write(
        Write.put(DashboardItems.widget(head.id(), after, head.counter())).replacing(oldBytes));
    if ((widget.before() == null || widget.promotes()) && !dangling) {
      plan.put(WidgetItems.backlink(head.tenant(), head.id(), after));
    }
  }

  private static void moveName(Dashboard before, Dashboard after, Transaction transaction) {
    Key old = nameOf(before);
    Key wanted = nameOf(after);
    if (old != null && !old.equals(wanted)) {
      UniqueNameStore.release(transaction, old);
    }
    if (wanted != null && !wanted.equals(old)) {
      UniqueNameStore.claim(transaction, wanted, after.id(), null);
    }
  }

  /** In the trash a dashboard remembers its key, but leaves the name free for another. */
  static @Nullable Key nameOf(Dashboard head) {
    return head.isLive() && head.key() != null
        ? UniqueNameStore.documentName(head.tenant(), head.key())
        : null;
  }

  public static StoredJson fitting(StoredJson json, String what, int maxBytes) {
    requireFit(json, json.size(), what, maxBytes);
    return json;
  }

  private static void requireFit(StoredJson json, int bytes, String what, int maxBytes) {
    if (bytes > maxBytes || json.deflated().length > MAX_DEFLATED_BYTES) {
      throw ErrorCode.TOO_LARGE.refusal(
          "%s are over the limit of %s KB, or %s KB compressed."
              .formatted(what, maxBytes / 1024, MAX_DEFLATED_BYTES / 1024));
    }
  }
}
