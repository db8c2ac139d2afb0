package corkboard.dashboards;

import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.runtime.Parallel;
import corkboard.runtime.ReadAhead;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.Reference;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetStore;
import corkboard.widgets.WidgetView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a dashboard's stored widgets into what one reader sees, library widgets included. */
public record DashboardViewer(WidgetAccess access, WidgetStore widgets) {
  private static final ReadAhead<Map<String, LibraryWidget>> LIBRARY = new ReadAhead<>();

  /** The dashboard without its widgets. */
  public static DashboardView view(Permit<? extends Snapshot> permit) {
    return new DashboardView(permit.subject().head(), permit.role(), permit.subject().settings());
  }

  /**
   * Once the head is there, starts on the page's library widgets, so that they are read beside its
   * folders.
   */
  public <T> DashboardRead<T> readingLibraryAhead(
      DashboardRead<T> read, PageRequest paging, @Nullable String lastId) {
    read.head()
        .filter(head -> !head.folderPath().isIn(null) && head.libraryIds().findAny().isPresent())
        .ifPresent(
            head ->
                LIBRARY.start(
                    head.id(),
                    () -> widgets.libraryWidgets(head.tenant(), libraryIds(head, paging, lastId))));
    return read;
  }

  public OpenDashboard open(Permit<Snapshot> permit, PageRequest paging) {
    return open(permit, paging, () -> {});
  }

  /** {@code lastCheck} runs once it is settled what the page holds, and may refuse it. */
  public OpenDashboard open(Permit<Snapshot> permit, PageRequest paging, Runnable lastCheck) {
    Snapshot snapshot = permit.subject();
    List<String> following = snapshot.layout().idsAfter(paging.after(), paging.limit() + 1);
    List<String> loaded =
        following.stream().limit(paging.limit()).filter(snapshot.widgets()::containsKey).toList();
    List<String> references = references(snapshot, loaded);
    WidgetAccess.Unconfirmed found = unconfirmed(permit.about(snapshot.head()), references);
    Map<String, Permit<LibraryWidget>> library = found.visible();
    List<String> ids =
        Page.cut(loaded, paging.limit(), id -> id, id -> size(snapshot.widget(id), library))
            .items();
    String next = ids.size() < following.size() ? ids.get(ids.size() - 1) : null;

    Supplier<OpenDashboard> opening =
        () -> new OpenDashboard(view(permit), new Page<>(place(permit, ids, library, true), next));
    if (library.isEmpty()) {
      lastCheck.run();
      return opening.get();
    }
    // A config must have the version that was just read, so the checks need not wait for it.
    return Parallel.beside(found.confirm(), () -> Parallel.beside(lastCheck, opening));
  }

  /** What an open of this page would show of its library widgets, if it ends at {@code lastId}. */
  public Outline outline(Permit<Dashboard> permit, PageRequest paging, @Nullable String lastId) {
    List<String> ids = libraryIds(permit.subject(), paging, lastId);
    Map<String, Permit<LibraryWidget>> library = unconfirmed(permit, ids).visible();
    List<WidgetView> visible =
        ids.stream()
            .flatMap(id -> Stream.ofNullable(library.get(id)))
            .map(widget -> WidgetView.library(widget.subject(), widget.role(), null))
            .toList();
    return new Outline(DashboardView.listed(permit), ids, visible, lastId);
  }

  /** Opens an earlier revision of the permit's dashboard. */
  public OpenDashboard openRevision(
      Permit<Snapshot.Whole> permit, Snapshot revision, PageRequest paging) {
    return open(permit.about(revision), paging);
  }

  /**
   * Every widget, in the layout's order. Library widgets come without their configs if with them
   * the dashboard would be too large to send back as a document.
   */
  public List<PlacedWidget> allWidgets(Permit<Snapshot.Whole> permit) {
    List<String> ids = List.copyOf(permit.subject().layout().widgetIds());
    Map<String, Permit<LibraryWidget>> library = visibleLibrary(permit, ids);
    long bytes =
        permit.subject().documentBytes()
            + library.values().stream().mapToLong(each -> each.subject().documentBytes()).sum();
    return place(permit, ids, library, bytes <= Dashboard.MAX_DOCUMENT_BYTES);
  }

  /** One widget, which the permit's read has covered. */
  public PlacedWidget placed(Permit<Snapshot> permit, String widgetId) {
    List<String> ids = List.of(widgetId);
    return place(permit, ids, visibleLibrary(permit, ids), true).get(0);
  }

  /** One widget, as its caller will see it once the change has committed. */
  public PlacedWidget placedBy(DashboardChange change, String widgetId) {
    return placed(change.permitAfter(), widgetId);
  }

  private Map<String, Permit<LibraryWidget>> visibleLibrary(
      Permit<? extends Snapshot> permit, List<String> ids) {
    List<String> references = references(permit.subject(), ids);
    return references.isEmpty()
        ? Map.of()
        : access.onDashboard(
            permit, widgets.libraryWidgets(permit.caller().tenant(), references).values());
  }

  private WidgetAccess.Unconfirmed unconfirmed(Permit<Dashboard> permit, List<String> ids) {
    Map<String, LibraryWidget> heads =
        new HashMap<>(LIBRARY.take(permit.subject().id()).orElse(Map.of()));
    heads.keySet().retainAll(Set.copyOf(ids));
    List<String> missing = ids.stream().filter(id -> !heads.containsKey(id)).toList();
    heads.putAll(widgets.libraryWidgets(permit.caller().tenant(), missing));
    return access.unconfirmed(permit.caller(), heads.values(), id -> permit, false);
  }

  private static List<String> libraryIds(
      Dashboard head, PageRequest paging, @Nullable String lastId) {
    return head.libraryIds()
        .filter(id -> paging.after() == null || id.compareTo(paging.after()) > 0)
        .filter(id -> lastId == null || id.compareTo(lastId) <= 0)
        .limit(paging.limit())
        .toList();
  }

  private static List<String> references(Snapshot dashboard, List<String> ids) {
    return ids.stream().filter(id -> dashboard.widget(id) instanceof Reference).toList();
  }

  private List<PlacedWidget> place(
      Permit<? extends Snapshot> permit,
      List<String> ids,
      Map<String, Permit<LibraryWidget>> library,
      boolean withConfigs) {
    Snapshot snapshot = permit.subject();
    List<LibraryWidget> shown =
        ids.stream().filter(library::containsKey).map(library::get).map(Permit::subject).toList();
    Map<String, Widget> contents = withConfigs ? widgets.withConfigs(shown) : Map.of();
    List<PlacedWidget> placed = new ArrayList<>();
    for (String id : ids) {
      Permit<LibraryWidget> visible = library.get(id);
      Widget content = contents.get(id);
      WidgetView view = null;
      if (snapshot.widget(id) instanceof Widget widget) {
        view = WidgetView.bound(widget, permit.role(), snapshot.id());
      } else if (visible != null) {
        view =
            WidgetView.library(
                visible.subject(), visible.role(), content == null ? null : content.config());
      }
      placed.add(new PlacedWidget(snapshot.layout().slot(id), view));
    }
    return placed;
  }

  private static int size(DashboardWidget widget, Map<String, Permit<LibraryWidget>> library) {
    if (widget instanceof Widget bound) {
      return bound.size();
    }
    Permit<LibraryWidget> visible = library.get(widget.id());
    return visible == null ? 0 : visible.subject().size();
  }

  /** A dashboard with a page of its widgets, as one caller sees it. */
  public record OpenDashboard(DashboardView dashboard, Page<PlacedWidget> widgets) {}

  /** A dashboard without its widgets, as one caller sees it. Lists leave the settings out. */
  public record DashboardView(Dashboard head, Role role, @Nullable Settings settings) {
    public static DashboardView listed(Permit<Dashboard> permit) {
      return new DashboardView(permit.subject(), permit.role(), null);
    }
  }
}
