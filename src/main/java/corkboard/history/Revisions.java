package corkboard.history;

import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.IdempotencyKey;
import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.commit.ContentChange;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardChange;
import corkboard.dashboards.DashboardChanges;
import corkboard.dashboards.DashboardStore;
import corkboard.dashboards.DashboardViewer;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.dashboards.DashboardViewer.OpenDashboard;
import corkboard.dashboards.Dashboards.SavedDashboard;
import corkboard.dashboards.Layout;
import corkboard.dashboards.PlacedWidget;
import corkboard.dashboards.Slot;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.WholeDashboardChange;
import corkboard.json.StoredJson;
import corkboard.tenants.IdOwners;
import corkboard.values.ExpectedVersion;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.values.Version;
import corkboard.values.Warning;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetStore;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looking at a dashboard's history, and bringing a revision back. All of it needs an editor. */
public record Revisions(
    AccessPolicy policy,
    DashboardChanges changes,
    DashboardViewer viewer,
    DashboardStore dashboards,
    WidgetStore widgets,
    IdOwners owners,
    HistoryStore history,
    RevisionRebuilder rebuilder) {
  private static final int WARNINGS_REMEMBERED = 200;

  /** Newest first. */
  public Page<HistoryEntry> list(Caller caller, String id, PageRequest paging) {
    Dashboard head =
        policy.dashboard(caller, Role.EDITOR, dashboards.withoutWidgets(id)).subject().head();
    Iterable<HistoryEntry> entries =
        () -> history.newestFirst(head, paging.highestNumber(), paging.limit() + 1);
    return Page.cut(entries, paging.limit(), entry -> Long.toString(entry.number()));
  }

  public OpenDashboard view(Caller caller, String id, long revision, PageRequest paging) {
    Permit<Snapshot.Whole> permit = policy.dashboard(caller, Role.EDITOR, dashboards.whole(id));
    return viewer.openRevision(
        permit, rebuilder.rebuild(permit.subject(), revision).snapshot(), paging);
  }

  public SavedDashboard restore(
      Caller caller,
      String id,
      long revision,
      ExpectedVersion expected,
      @Nullable IdempotencyKey key) {
    Optional<String> earlier = changes.earlierResultInFull(key);
    if (earlier.isPresent()) {
      Permit<Snapshot> now = policy.dashboard(caller, Role.EDITOR, dashboards.withoutWidgets(id));
      String[] tagAndWarnings = earlier.get().split(" ", 2);
      List<Warning> warnings =
          tagAndWarnings.length == 1 ? List.of() : Warning.fromText(tagAndWarnings[1]);
      return new SavedDashboard(DashboardViewer.view(now), false, warnings, tagAndWarnings[0]);
    }
    WholeDashboardChange change =
        changes.toWholeDashboard(policy.dashboard(caller, Role.EDITOR, dashboards.whole(id)));
    expected.check(change.before().head().contentVersion());
    List<Warning> warnings = bringBack(rebuilder.rebuild(change.before(), revision), change);
    DashboardView restored = change.view();
    String tag = Version.tag(restored.head().fieldsVersion(), restored.head().contentVersion());
    // The record is one item, which a thousand warnings could overfill.
    var kept = Warning.toJson(warnings.stream().limit(WARNINGS_REMEMBERED).toList());
    change.remember(key, kept.isEmpty() ? tag : tag + " " + StoredJson.of(kept).text());
    change.commit(ContentChange.RESTORED.numbered(revision));
    return new SavedDashboard(restored, false, warnings, tag);
  }

  /**
   * Brings one widget back as it was when it was last removed. One that is on the dashboard is left
   * as it is, so the request can be repeated.
   */
  public PlacedWidget undoRemoval(
      Caller caller, String id, String widgetId, ExpectedVersion expected) {
    Permit<Snapshot> permit =
        policy.dashboard(caller, Role.EDITOR, dashboards.withWidgets(id, List.of(widgetId)));
    Snapshot before = permit.subject();
    if (before.widgets().containsKey(widgetId)) {
      return viewer.placed(permit, widgetId);
    }
    expected.check(before.head().layoutVersion());
    HistoryStore.Removed removed = rebuilder.lastRemoval(before.head(), widgetId);
    DashboardChange change = changes.toDashboard(permit);
    Slot slot = removed.layout().slot(widgetId);
    if (removed.widget() instanceof Widget bound) {
      slot = restoreBound(change, bound, slot, owners.inUse(Set.of(widgetId)));
    } else {
      LibraryWidget library =
          widgets.libraryWidgets(caller.tenant(), List.of(widgetId)).get(widgetId);
      restoreLibraryWidget(
          change, Optional.ofNullable(library).orElseThrow(() -> Refusal.notFound("widget")));
    }
    change.setLayout(
        before.layout().with(slot, List.copyOf(removed.layout().widgetIds()).indexOf(widgetId)));
    PlacedWidget placed = viewer.placedBy(change, slot.widgetId());
    change.commit(
        removed.widget() instanceof Widget bound
            ? ContentChange.WIDGET_BROUGHT_BACK.titled(bound.summary().title())
            : ContentChange.LIBRARY_WIDGET_BROUGHT_BACK.summary());
    return placed;
  }

  /** Returns the warnings. */
  private List<Warning> bringBack(RevisionRebuilder.Rebuilt rebuilt, WholeDashboardChange change) {
    Snapshot.Whole then = rebuilt.snapshot();
    Set<String> libraryIds = new HashSet<>(then.libraryIds());
    libraryIds.addAll(rebuilt.promotedSince());
    libraryIds.retainAll(then.layout().widgetIds());
    Map<String, LibraryWidget> library =
        widgets.libraryWidgets(change.actor().tenant(), libraryIds);
    Set<String> returning = new HashSet<>(then.layout().widgetIds());
    returning.removeIf(id -> libraryIds.contains(id) || change.widget(id) != null);
    Set<String> taken = owners.inUse(returning);

    List<Slot> slots = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (Slot slot : then.layout().slots()) {
      String id = slot.widgetId();
      LibraryWidget libraryWidget = library.get(id);
      if (libraryWidget != null) {
        restoreLibraryWidget(change, libraryWidget);
        slots.add(slot);
      } else if (libraryIds.contains(id)) {
        warnings.add(
            Warning.of(
                "library_widget_deleted",
                "Library widget {widgetId} has been deleted, and could not return.",
                id));
      } else {
        slots.add(restoreBound(change, (Widget) then.widget(id), slot, taken));
      }
    }
    change.replaceContent(
        then.head().header(), then.settings(), Layout.of(slots), then.importSource());
    warnings.addAll(change.after().unseenLibraryWidgets(library, change.now()));
    return warnings;
  }

  private static void restoreLibraryWidget(DashboardChange change, LibraryWidget widget) {
    if (change.widget(widget.id()) == null) {
      change.refer(widget);
    }
    change.shareAgain(widget);
  }

  /**
   * Returns its slot. An import can give away the id of a removed widget, and imported history can
   * name any id. A widget whose id is taken returns under a new one.
   */
  private static Slot restoreBound(
      DashboardChange change, Widget then, Slot slot, Set<String> taken) {
    if (taken.contains(then.id())) {
      return slot.forWidget(change.addBound(then.content()).id());
    }
    if (!(change.widget(then.id()) instanceof Widget now)) {
      // No widget's version is above its dashboard's revision, so no old If-Match fits this one.
      long version = change.before().head().versions().revision() + 1;
      change.put(then.edited(then.content(), version, change.now()));
    } else if (!now.content().equals(then.content())) {
      change.put(now.edited(then.content(), change.now()));
    }
    return slot;
  }
}
