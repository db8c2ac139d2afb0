package corkboard.dashboards;

import corkboard.access.Ancestors;
import corkboard.access.Grant;
import corkboard.access.Permit;
import corkboard.access.Resource;
import corkboard.access.Role;
import corkboard.commit.Effect;
import corkboard.commit.ResourceChange;
import corkboard.commit.TransactionBudget;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.json.StoredJson;
import corkboard.table.Guard;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.tenants.DashboardCount;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.LibraryWrites;
import corkboard.widgets.Reference;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetTypes;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one request does to one dashboard. A rule sets what should be different, and this
 * works out the versions and stamps that follow.
 */
public class DashboardChange extends ResourceChange {
  private final Snapshot before;
  private final Map<String, DashboardWidget> widgets;
  private final Set<String> touched = new TreeSet<>();
  private final Set<String> dangling = new HashSet<>();
  private final Set<String> shared;
  private final Map<String, TakenOff> formerlyShared = new LinkedHashMap<>();
  private Header header;
  private Settings settings;
  private Layout layout;
  private @Nullable String key;
  private @Nullable String fileName;
  private Dashboard.Status status;
  private @Nullable Integer limit;
  private boolean changesLinks;
  private final DashboardChanges context;

  /** Both null unless the change replaces the import source. */
  @Nullable StoredJson oldSource;

  @Nullable StoredJson newSource;

  DashboardChange(DashboardChanges changes, Permit<? extends Snapshot> permit, Instant now) {
    super(changes, permit, now, permit.subject().head());
    context = changes;
    before = permit.subject();
    widgets = new HashMap<>(before.widgets());
    shared = new HashSet<>(before.head().shared());
    before.head().formerlyShared().forEach(each -> formerlyShared.put(each.widgetId(), each));
    header = before.head().header();
    settings = before.settings();
    layout = before.layout();
    key = before.head().key();
    fileName = before.head().fileName();
    status = before.head().status();
  }

  public WidgetTypes types() {
    return context.types();
  }

  public Snapshot before() {
    return before;
  }

  public void setOwnFields(Header newHeader, Settings newSettings) {
    if (!newHeader.equals(header) || !newSettings.equals(settings)) {
      header = newHeader;
      settings = newSettings;
    }
  }

  /** Each position that changes counts as dragged. */
  public void setLayout(Layout newLayout) {
    setLayout(newLayout, id -> null);
  }

  /**
   * {@code dragged} gives, for a widget's id, the positions that the person chose, or null if they
   * did not say.
   */
  public void setLayout(Layout newLayout, Function<String, @Nullable Set<String>> dragged) {
    long version = before.head().versions().layoutVersion() + 1;
    Layout next = newLayout.succeeding(before.layout(), dragged, version);
    layout = next.slots().equals(before.layout().slots()) ? before.layout() : next;
  }

  /** As the change leaves it so far. */
  public Layout layout() {
    return layout;
  }

  public void setKey(@Nullable String newKey) {
    requireOwner();
    key = newKey;
  }

  /** The name is not content, so a renamed file makes no revision and changes no ETag. */
  public void setFileName(@Nullable String name) {
    fileName = name;
  }

  public void setStatus(Dashboard.Status newStatus) {
    requireOwner();
    status = newStatus;
    if (newStatus instanceof Dashboard.Live) {
      heedLimit();
      if (!isIn(null) && !permit.ancestors().endInLiveFolder()) {
        leaveDeletedFolder();
      }
    }
  }

  /** Null is the top level. Staying where it is needs no role. */
  public void moveTo(@Nullable String folderId) {
    if (!isIn(folderId)) {
      file(changes.policy().toFileIn(actor(), folderId));
    }
  }

  // Widgets. Each must also be given a place in the layout.

  /** What the dashboard holds for a widget so far, among those that were read or put. */
  public @Nullable DashboardWidget widget(String widgetId) {
    return widgets.get(widgetId);
  }

  public void put(DashboardWidget widget) {
    widgets.put(widget.id(), widget);
    touched.add(widget.id());
  }

  public Widget addBound(WidgetContent content) {
    Widget widget = Widget.create(changes.newId(), content, actor(), now);
    put(widget);
    return widget;
  }

  /** Keeps the place of a library widget that does not exist. */
  public void putDangling(String widgetId) {
    dangling.add(widgetId);
    put(new Reference(widgetId, 1, 0));
  }

  /** Notes each shared library widget's version, by which {@link #shareAgain} tells an edit. */
  public void remove(Collection<String> widgetIds) {
    widgets.keySet().removeAll(Set.copyOf(widgetIds));
    touched.addAll(widgetIds);
    List<String> unshared = widgetIds.stream().filter(shared::remove).toList();
    if (unshared.isEmpty()) {
      return;
    }
    for (LibraryWidget widget :
        context.widgets.libraryWidgets(actor().tenant(), unshared).values()) {
      hold(widget);
      formerlyShared.put(widget.id(), TakenOff.by(actor(), widget));
    }
  }

  /** Commits only if the caller can still see this widget, as it was read. */
  public void dependOn(VisibleWidget source) {
    dependOn(source.permit());
    if (source instanceof VisibleWidget.Bound bound
        && !bound.permit().subject().id().equals(before.id())) {
      guard(
          new Guard(
              "bound widget",
              DashboardKeys.widget(bound.permit().subject().id(), bound.widget().id()),
              "version",
              bound.widget().summary().version()));
    }
  }

  // Library widgets.

  /** Puts the widget on the dashboard if it is not, and stops its deletion as unused. */
  public void refer(LibraryWidget widget) {
    hold(widget);
    if (!widgets.containsKey(widget.id())) {
      put(Reference.to(widget));
    }
  }

  /** Puts a widget that the caller chose on the dashboard. If they own it, it is also shared. */
  public void place(Permit<LibraryWidget> widget) {
    dependOn(widget);
    refer(widget.subject());
    shareIfOwned(widget);
  }

  /** Only its owner gives a widget the grant "dashboard:id". */
  public void shareIfOwned(Permit<LibraryWidget> widget) {
    if (widget.allows(Role.OWNER)) {
      dependOn(widget);
      refer(widget.subject());
      share(widget.subject().id());
    }
  }

  /**
   * Gives back the grant that a widget lost by being taken off. Its owner may, and so may whoever
   * took it off, unless it has been edited since: it could hold something private by now.
   */
  public void shareAgain(LibraryWidget widget) {
    TakenOff then = formerlyShared.get(widget.id());
    if (TakenOff.by(actor(), widget).equals(then)) {
      refer(widget);
      share(widget.id());
    } else if (then != null) {
      changes.policy().libraryWidget(actor(), widget).ifPresent(this::shareIfOwned);
    }
  }

  /** Whether the widget has the grant "dashboard:id", as the change leaves it so far. */
  public boolean shares(String widgetId) {
    return shared.contains(widgetId);
  }

  /**
   * Revokes the grant "dashboard:id". The widget remembers that, so no merge passes it on again.
   */
  public void stopSharing(LibraryWidget widget) {
    shared.remove(widget.id());
    if (!widget.narrowed()) {
      add(
          LibraryWrites.regrant(
              widget, widget.withGrants(widget.grants(), true), context.reservations));
    }
  }

  /**
   * Commits only while these, which the change has read and leaves alone, are unchanged. The checks
   * take at most half of the transaction's room, and any more are dropped, so that they never put a
   * document over the limit.
   */
  public void dependIfRoom(Stream<? extends Resource> read) {
    Set<Key> items = itemsInTransaction();
    read.filter(each -> !each.id().equals(before.id()))
        .map(Resource::accessGuard)
        .filter(
            each -> items.size() < TransactionBudget.LIBRARY_ACTIONS / 2 && items.add(each.key()))
        .forEach(this::guard);
  }

  /** Makes a library widget, placed and shared here. It replaces a bound one of the same id. */
  public void create(LibraryWidget widget, StoredJson widgetConfig) {
    add(LibraryWrites.create(widget, widgetConfig, before.id()));
    creates(widget.grants());
    put(Reference.to(widget));
    share(widget.id());
  }

  /** Whether its library widgets could take this many more of the transaction's actions. */
  public boolean hasRoomFor(int actions) {
    Set<Key> items = itemsInTransaction();
    items.remove(Keys.dashboard(before.id()));
    // A new dashboard also adds to the count of its folder.
    return items.size() + (isMoved() ? 1 : 0) + actions <= TransactionBudget.LIBRARY_ACTIONS;
  }

  /**
   * For a public link's effect. It commits with the head, so that a change of owners comes wholly
   * before or after.
   */
  public void changeLinks(Effect effect) {
    requireOwner();
    changesLinks = true;
    add(effect);
  }

  // The result.

  public boolean changesContent() {
    return changesOwnFields() || changesLayout() || changesSource() || !touched.isEmpty();
  }

  public DashboardView view() {
    return new DashboardView(head(), permit.role(), settings);
  }

  /** The dashboard as this change leaves it, with the widgets that were read or put. */
  public Snapshot after() {
    return new Snapshot.Partial(head(), settings, layout, widgets);
  }

  /** The caller's permit, about the dashboard as this change leaves it. */
  Permit<Snapshot> permitAfter() {
    return permit.about(after());
  }

  void create(List<Grant> asked) {
    createWith(asked);
  }

  void heedLimit() {
    limit = tenantPolicy().maxDashboards();
  }

  @Override
  protected Optional<Effect> ownEffect() {
    var diff = new DashboardDiff(before, after(), widgetChanges(), dangling, oldSource, newSource);
    if (diff.isEmpty() && !hasEffects()) {
      return Optional.empty();
    }
    diff.requireWithinLimits();
    return Optional.of(
        new DashboardWrite(
            diff, context.followers, new DashboardCount(changes.table(), actor().tenant()), limit));
  }

  /** Whoever owned it only through that folder must not lose it by recovering it. */
  private void leaveDeletedFolder() {
    file(null);
    if (changes.policy().roleUnder(Ancestors.NONE, actor(), before.head()) != Role.OWNER) {
      grant(Grant.of(actor().self(), Role.OWNER));
    }
  }

  private void share(String widgetId) {
    shared.add(widgetId);
    formerlyShared.remove(widgetId);
  }

  private boolean changesOwnFields() {
    return changesConfig() || !header.equals(before.head().header());
  }

  private boolean changesConfig() {
    return before.isBlank() || !settings.equals(before.settings());
  }

  private boolean changesLayout() {
    return before.isBlank() || layout != before.layout();
  }

  private boolean changesSource() {
    return oldSource != null || newSource != null;
  }

  private List<WidgetChange> widgetChanges() {
    return touched.stream()
        .map(id -> new WidgetChange(id, before.widgets().get(id), widgets.get(id)))
        .toList();
  }

  private Dashboard head() {
    Dashboard old = before.head();
    boolean revises = changesContent();
    boolean rekeys = old.isLive() && !Objects.equals(key, old.key());
    Dashboard.Versions versions =
        new Dashboard.Versions(
            old.versions().version() + (changesOwnFields() || isMoved() || rekeys ? 1 : 0),
            old.versions().layoutVersion() + (changesLayout() ? 1 : 0),
            old.versions().revision() + (revises ? 1 : 0),
            old.versions().historyEntry());
    List<TakenOff> newestFormerlyShared =
        formerlyShared.values().stream()
            .skip(Math.max(0, formerlyShared.size() - Layout.MAX_WIDGETS))
            .toList();
    return new Dashboard(
        old.id(),
        old.tenant(),
        key,
        fileName,
        header,
        folderPath,
        grants,
        Set.copyOf(shared),
        unshared(old),
        newestFormerlyShared,
        revises ? old.authorship().updated(now) : old.authorship(),
        versions,
        stamps(old),
        contentBytes(),
        status,
        null);
  }

  private Set<String> unshared(Dashboard old) {
    Stream<String> read =
        widgets.values().stream().filter(Reference.class::isInstance).map(DashboardWidget::id);
    return Stream.concat(old.libraryIds(), read)
        .filter(id -> layout.widgetIds().contains(id) && !shared.contains(id))
        .collect(Collectors.toUnmodifiableSet());
  }

  private Dashboard.Stamps stamps(Dashboard old) {
    Dashboard.Stamps stamps = old.stamps();
    List<String> overwritten =
        widgetChanges().stream().filter(WidgetChange::overwrites).map(WidgetChange::id).toList();
    boolean mayEndAccess =
        !grants.equals(old.grants())
            || isMoved()
            || !status.equals(old.status())
            || !shared.containsAll(old.shared());

    long sourceStamp = newSource == null ? 0 : counter;
    return new Dashboard.Stamps(
        counter,
        mayEndAccess ? counter : stamps.access(),
        changesConfig() ? counter : stamps.config(),
        changesLayout() ? counter : stamps.layout(),
        changesSource() ? sourceStamp : stamps.importSource(),
        overwritten.isEmpty() ? stamps.widgets() : counter,
        overwritten.isEmpty() ? stamps.overwritten() : overwritten,
        mayEndAccess || !shared.equals(old.shared()) || changesLinks
            ? now
            : stamps.accessChangedAt());
  }

  private long contentBytes() {
    long bytes = before.head().contentBytes() + size(newSource) - size(oldSource);
    if (changesConfig()) {
      bytes += settings.size() - (before.isBlank() ? 0 : before.settings().size());
    }
    return Math.max(0, bytes + widgetChanges().stream().mapToLong(WidgetChange::growth).sum());
  }

  private static int size(@Nullable StoredJson json) {
    return json == null ? 0 : json.size();
  }
}
