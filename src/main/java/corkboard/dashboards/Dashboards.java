package corkboard.dashboards;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.Folder;
import corkboard.access.Grant;
import corkboard.access.IdempotencyKey;
import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.commit.ContentChange;
import corkboard.commit.UniqueNameStore;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.dashboards.DashboardViewer.OpenDashboard;
import corkboard.json.StoredJson;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.values.Version;
import corkboard.values.Warning;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Making, opening, editing, copying, trashing and recovering a dashboard. */
public record Dashboards(
    AccessPolicy policy,
    DashboardChanges changes,
    DashboardViewer viewer,
    DashboardStore dashboards,
    WidgetStore widgets,
    UniqueNameStore names,
    ImportedContent format,
    Function<DashboardChange, ObjectNode> previews) {
  /** A PATCH: each part gives a field's new value, given its old one. */
  public record Edit(
      UnaryOperator<@Nullable String> folderId,
      UnaryOperator<Header> header,
      UnaryOperator<Settings> settings,
      UnaryOperator<@Nullable String> key) {}

  /** A bound widget that a new dashboard should have. */
  public record NewWidget(WidgetContent content, Positions at) {}

  public record NewDashboard(
      Header header,
      Settings settings,
      List<NewWidget> widgets,
      List<Grant> grants,
      @Nullable String folderId) {}

  public DashboardView create(Caller caller, NewDashboard asked, @Nullable IdempotencyKey key) {
    changes.readTenantAhead(caller);
    Optional<String> earlier = changes.earlierResult(key);
    if (earlier.isPresent()) {
      return get(caller, earlier.get());
    }
    WholeDashboardChange change = changes.newDashboard(policy.toCreate(caller), asked.grants);
    change.moveTo(asked.folderId);
    List<Slot> slots = new ArrayList<>();
    for (NewWidget widget : asked.widgets) {
      String id =
          change
              .addBound(changes.types().checked(null, changes.types().accepted(widget.content)))
              .id();
      slots.add(
          widget
              .at
              .sizedAs(changes.types().type(widget.content.type()))
              .toSlot(id, Layout.defaultKey(slots.size() + 1)));
    }
    change.replaceContent(asked.header, asked.settings, Layout.of(slots), null);
    change.remember(key, change.before().id());
    change.commit(ContentChange.CREATED.summary());
    return change.view();
  }

  public DashboardView get(Caller caller, String id) {
    return DashboardViewer.view(
        policy.dashboard(caller, Role.VIEWER, dashboards.withoutWidgets(id)));
  }

  public OpenDashboard open(Caller caller, String id, PageRequest paging) {
    return viewer.open(
        policy.dashboard(
            caller,
            Role.VIEWER,
            viewer.readingLibraryAhead(dashboards.withPageOfWidgets(id, paging), paging, null)),
        paging);
  }

  public Outline outline(Caller caller, String id, PageRequest paging, @Nullable String lastId) {
    return viewer.outline(
        policy.dashboard(
            caller,
            Role.VIEWER,
            viewer.readingLibraryAhead(dashboards.headOnly(id), paging, lastId)),
        paging,
        lastId);
  }

  public DashboardView edit(Caller caller, String id, ExpectedVersion expected, Edit edit) {
    DashboardChange change = edited(caller, id, expected, edit);
    String title = change.view().head().header().title();
    boolean renamed = !title.equals(change.before().head().header().title());
    change.commit(
        renamed ? ContentChange.RENAMED.titled(title) : ContentChange.DASHBOARD_EDITED.summary());
    return change.view();
  }

  /** Refuses what the edit would, and writes nothing. */
  public ObjectNode preview(Caller caller, String id, ExpectedVersion expected, Edit edit) {
    DashboardChange change = edited(caller, id, expected, edit);
    change.dryRun(ContentChange.DASHBOARD_EDITED.summary());
    return previews.apply(change);
  }

  /** Only the head changes, so widgets, grants and history all wait with it. */
  public void trash(Caller caller, String id, ExpectedVersion expected) {
    DashboardChange change =
        changes.toDashboard(policy.dashboard(caller, Role.OWNER, dashboards.withoutWidgets(id)));
    expected.check(change.before().head().fieldsVersion());
    change.setStatus(new Dashboard.Trashed(change.now().plus(Folder.TIME_IN_TRASH)));
    change.commit();
  }

  /** It gets its document key back, unless another dashboard has taken it. */
  public SavedDashboard recover(Caller caller, String id) {
    Optional<Permit<Snapshot.Whole>> permit = policy.findInTrash(caller, dashboards.whole(id));
    var change = changes.toDashboard(permit.orElseThrow(() -> Refusal.notFound("dashboard")));
    change.setStatus(new Dashboard.Live());
    // Its time in the trash may be ending, when a delete would find its library widgets unused.
    Map<String, LibraryWidget> library =
        widgets.libraryWidgets(caller.tenant(), change.before().libraryIds());
    library.values().forEach(change::refer);
    String key = change.before().head().key();
    if (key != null && names.dashboardId(caller.tenant(), key).isPresent()) {
      change.setKey(null);
    }
    change.commit();
    List<Warning> warnings =
        change.before().libraryIds().stream()
            .filter(each -> !library.containsKey(each))
            .sorted()
            .map(Snapshot::deletedWarning)
            .toList();
    return new SavedDashboard(
        change.view(), false, warnings, Version.tag(change.view().head().fieldsVersion()));
  }

  /**
   * Bound widgets are copied, and library widgets placed. The copy is of the source as it was read:
   * only the grant that let the caller in has to last until it commits.
   */
  public SavedDashboard copy(
      Caller caller,
      String sourceId,
      UnaryOperator<Header> header,
      @Nullable String folderId,
      List<Grant> grants,
      @Nullable IdempotencyKey key) {
    changes.readTenantAhead(caller);
    Optional<String> earlier = changes.earlierResult(key);
    if (earlier.isPresent()) {
      var made = policy.dashboard(caller, Role.VIEWER, dashboards.whole(earlier.get()));
      return copied(
          made.subject(),
          made.role(),
          widgets.libraryWidgets(caller.tenant(), made.subject().libraryIds()));
    }

    WholeDashboardChange change = changes.newDashboard(policy.toCreate(caller), grants);
    change.moveTo(folderId);
    var permit = policy.dashboard(caller, Role.VIEWER, dashboards.whole(sourceId));
    Snapshot.Whole source = permit.subject();
    Map<String, LibraryWidget> library =
        widgets.libraryWidgets(caller.tenant(), source.libraryIds());
    change.dependOn(permit);

    Map<String, String> newIds = new HashMap<>();
    for (String id : source.layout().idsAfter(null, Layout.MAX_WIDGETS)) {
      LibraryWidget widget = library.get(id);
      if (source.widget(id) instanceof Widget bound) {
        newIds.put(id, change.addBound(bound.content()).id());
      } else if (widget == null) {
        change.putDangling(id);
      } else {
        change.refer(widget);
        if (source.shares(id)) {
          policy.libraryWidget(caller, widget).ifPresent(change::shareIfOwned);
        }
      }
    }
    List<Slot> slots =
        source.layout().slots().stream()
            .map(slot -> slot.forWidget(newIds.getOrDefault(slot.widgetId(), slot.widgetId())))
            .toList();
    StoredJson imported = source.importSource();
    Settings settings = source.settings();
    change.replaceContent(
        header.apply(source.head().header()),
        imported == null ? settings : settings.with(format.configOfCopy(settings.config())),
        Layout.of(slots),
        imported == null ? null : format.sourceOfCopy(imported));
    change.remember(key, change.before().id());
    change.commit(ContentChange.COPIED.summary());
    return copied(change.after(), change.permit().role(), library);
  }

  private DashboardChange edited(Caller caller, String id, ExpectedVersion expected, Edit edit) {
    DashboardChange change =
        changes.toDashboard(policy.dashboard(caller, Role.EDITOR, dashboards.withoutWidgets(id)));
    Dashboard before = change.before().head();
    expected.check(before.fieldsVersion());
    change.moveTo(edit.folderId.apply(before.folderPath().folderId()));
    change.setOwnFields(
        edit.header.apply(before.header()), edit.settings.apply(change.before().settings()));
    rekey(change, edit.key.apply(before.key()));
    return change;
  }

  private void rekey(DashboardChange change, @Nullable String key) {
    if (Objects.equals(key, change.before().head().key())) {
      return;
    }
    change.setKey(key);
    String holder =
        key == null ? null : names.dashboardId(change.actor().tenant(), key).orElse(null);
    // If this dashboard has just been given the key by a rival, the commit fails and reads again.
    if (holder != null && !holder.equals(change.before().id())) {
      throw ErrorCode.KEY_TAKEN.refusal("Another dashboard has this key.");
    }
  }

  private SavedDashboard copied(Snapshot copy, Role role, Map<String, LibraryWidget> library) {
    DashboardView view = new DashboardView(copy.head(), role, copy.settings());
    List<Warning> warnings = copy.unseenLibraryWidgets(library, changes.now());
    return new SavedDashboard(view, true, warnings, Version.tag(copy.head().fieldsVersion()));
  }

  /** The answer to a copy, a restore, an import or a saved document. See {@link Version#tag}. */
  public record SavedDashboard(
      DashboardView dashboard, boolean created, List<Warning> warnings, String versionTag) {}
}
