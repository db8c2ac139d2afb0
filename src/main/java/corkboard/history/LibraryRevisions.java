package corkboard.history;

import corkboard.access.Caller;
import corkboard.access.IdempotencyKey;
import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.commit.ContentChange;
import corkboard.dashboards.DashboardChanges;
import corkboard.dashboards.VisibleWidget;
import corkboard.dashboards.WidgetAccess;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.widgets.LibraryChange;
import corkboard.widgets.LibraryHistoryStore;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetStore;
import corkboard.widgets.WidgetView;
import org.jspecify.annotations.Nullable;

/** Reading a library widget's history, and restoring a version. All of it needs an editor. */
public record LibraryRevisions(
    WidgetAccess access,
    DashboardChanges changes,
    WidgetStore widgets,
    LibraryHistoryStore history) {
  /** Newest first. */
  public Page<LibraryWidget.Revision> list(Caller caller, String id, PageRequest paging) {
    LibraryWidget widget = editable(caller, id).subject();
    var newest = history.newestFirst(widget, paging.highestNumber(), paging.limit() + 1);
    return Page.cut(newest, paging.limit(), revision -> Long.toString(revision.version()));
  }

  public WidgetView view(Caller caller, String id, long version) {
    Permit<LibraryWidget> permit = editable(caller, id);
    Widget then = version(permit.subject(), version);
    return new WidgetView(
        then.summary(), then.config(), permit.role(), permit.subject().key(), null);
  }

  public WidgetView restore(
      Caller caller,
      String id,
      long version,
      ExpectedVersion expected,
      @Nullable IdempotencyKey key) {
    boolean replay = changes.earlierResult(key).isPresent();
    Permit<LibraryWidget> permit = editable(caller, id);
    if (replay) {
      return access.view(new VisibleWidget.Library(permit));
    }
    expected.check(permit.subject().summary().fieldsVersion());
    WidgetContent content = version(permit.subject(), version).content();
    LibraryChange change = changes.toLibraryWidget(permit);
    ContentChange.Summary summary = ContentChange.VERSION_RESTORED.numbered(version);
    LibraryWidget restored = change.edit(widgets.withConfig(permit.subject()), content, summary);
    change.remember(key, id);
    change.commit(summary);
    return WidgetView.library(restored, permit.role(), content.config());
  }

  private Widget version(LibraryWidget widget, long version) {
    long current = widget.summary().version();
    if (version == current) {
      return widgets.withConfig(widget);
    }
    var earlier = history.earlierVersion(widget.id(), version).filter(found -> version < current);
    return earlier.orElseThrow(() -> Refusal.notFound("revision"));
  }

  private Permit<LibraryWidget> editable(Caller caller, String id) {
    if (!(access.require(caller, Role.EDITOR, id) instanceof VisibleWidget.Library library)) {
      throw ErrorCode.WIDGET_IS_BOUND.refusal(
          "A bound widget's history is in its dashboard's revisions.");
    }
    history.catchUp(library.permit().subject());
    return library.permit();
  }
}
