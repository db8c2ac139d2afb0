package corkboard.app;

import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.RoleGroups;
import corkboard.catalog.CatalogRoutes;
import corkboard.catalog.CatalogStore;
import corkboard.catalog.Catalogs;
import corkboard.commit.Changes;
import corkboard.commit.Committer;
import corkboard.commit.Plan;
import corkboard.commit.Reservations;
import corkboard.commit.Staging;
import corkboard.commit.UniqueNameStore;
import corkboard.dashboards.DashboardArrival;
import corkboard.dashboards.DashboardChanges;
import corkboard.dashboards.DashboardData;
import corkboard.dashboards.DashboardIndexer;
import corkboard.dashboards.DashboardRoutes;
import corkboard.dashboards.DashboardStore;
import corkboard.dashboards.DashboardViewer;
import corkboard.dashboards.Dashboards;
import corkboard.dashboards.OpenResponses;
import corkboard.dashboards.Placing;
import corkboard.dashboards.PlacingRoutes;
import corkboard.dashboards.WidgetAccess;
import corkboard.dashboards.WidgetRoutes;
import corkboard.dashboards.Widgets;
import corkboard.documents.DashboardFormat;
import corkboard.documents.DocumentApplier;
import corkboard.documents.DocumentMerger;
import corkboard.documents.DocumentRoutes;
import corkboard.documents.Documents;
import corkboard.documents.MergeBaseData;
import corkboard.documents.MergeBaseStore;
import corkboard.events.EventLog;
import corkboard.events.EventRoutes;
import corkboard.events.Events;
import corkboard.folders.FolderData;
import corkboard.folders.FolderIndexer;
import corkboard.folders.FolderRoutes;
import corkboard.folders.FolderStore;
import corkboard.folders.Folders;
import corkboard.grafana.GrafanaFormat;
import corkboard.history.HistoryData;
import corkboard.history.HistoryRoutes;
import corkboard.history.HistoryStore;
import corkboard.history.LibraryRevisions;
import corkboard.history.RevisionRebuilder;
import corkboard.history.Revisions;
import corkboard.http.Request;
import corkboard.http.Router;
import corkboard.http.SealedCursors;
import corkboard.index.ReadSizes;
import corkboard.index.VisibilityIndex;
import corkboard.index.VisibilityWriter;
import corkboard.links.CheckRoutes;
import corkboard.links.EndedLinks;
import corkboard.links.LinkData;
import corkboard.links.LinkRoutes;
import corkboard.links.LinkStore;
import corkboard.links.Links;
import corkboard.links.PublicRoutes;
import corkboard.lists.Home;
import corkboard.lists.ListRoutes;
import corkboard.lists.Lists;
import corkboard.lists.Sources;
import corkboard.lists.UserSearch;
import corkboard.lists.WidgetConfirmation;
import corkboard.migration.Backfill;
import corkboard.migration.Migration;
import corkboard.migration.MigrationState;
import corkboard.migration.Rebuild;
import corkboard.migration.Repair;
import corkboard.migration.TableScan;
import corkboard.migration.Upgrade;
import corkboard.people.People;
import corkboard.people.PeopleRoutes;
import corkboard.people.PersonData;
import corkboard.people.PersonExport;
import corkboard.people.PersonExportRoutes;
import corkboard.people.PersonStore;
import corkboard.sharing.GrantRoutes;
import corkboard.sharing.MovePreviews;
import corkboard.sharing.Sharing;
import corkboard.stars.StarData;
import corkboard.stars.StarRoutes;
import corkboard.stars.StarStore;
import corkboard.stars.Stars;
import corkboard.table.Table;
import corkboard.tenants.AllTenantData;
import corkboard.tenants.BackendRoutes;
import corkboard.tenants.EventData;
import corkboard.tenants.IdOwners;
import corkboard.tenants.JobRunner;
import corkboard.tenants.JobStore;
import corkboard.tenants.OpenImports;
import corkboard.tenants.Policies;
import corkboard.tenants.PolicyData;
import corkboard.tenants.PolicyRoutes;
import corkboard.tenants.Purge;
import corkboard.tenants.RateLimits;
import corkboard.tenants.RegisterReader;
import corkboard.tenants.Suspensions;
import corkboard.tenants.TenantImport;
import corkboard.tenants.TenantRoutes;
import corkboard.tenants.TenantStore;
import corkboard.values.Ids;
import corkboard.widgets.LibraryData;
import corkboard.widgets.LibraryHistoryData;
import corkboard.widgets.LibraryHistoryStore;
import corkboard.widgets.WidgetStore;
import corkboard.widgets.WidgetTypes;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Puts the classes together, by hand. Making them reads nothing. */
public final class Wiring {
  private final Environment environment;
  private final Clock clock;
  private final Table table;
  private final Table everything;
  private final Upgrade upgrade;
  private final TenantStore tenants;
  private final JobStore jobs;
  private final Suspensions suspensions;
  private final RateLimits rates;
  private final Purge purge;
  private final Staging staging;
  private final Reservations reservations;
  private final Catalogs catalogs;
  private final WidgetTypes types;
  private final AccessPolicy policy;
  private final DashboardChanges changes;
  private final WidgetAccess access;
  private final DashboardViewer viewer;
  private final DashboardStore dashboards;
  private final WidgetStore widgets;
  private final FolderStore folders;
  private final LinkStore links;
  private final HistoryStore history;
  private final EventLog events;
  private final VisibilityWriter rows;

  /** For requests, which must not see what an import that is under way has brought. */
  public static Wiring forRequests(Environment environment) {
    return new Wiring(environment, true);
  }

  /** For the stream consumer and the operator's commands, which see everything. */
  public Wiring(Environment environment) {
    this(environment, false);
  }

  private Wiring(Environment environment, boolean forRequests) {
    this.environment = environment;
    clock = environment.clock();
    upgrade = new Upgrade(environment.table());
    everything = environment.table().readingThrough(upgrade::items);
    tenants = new TenantStore(everything, clock, new Ids(clock));
    table =
        forRequests ? everything.readingThrough(new OpenImports(tenants)::hideFrom) : everything;
    jobs = new JobStore(tenants);
    suspensions = new Suspensions(tenants, clock);
    int stackRate = environment.tenantRequestsPerSecond();
    rates =
        new RateLimits(
            everything,
            clock,
            tenant -> suspensions.lastKnown(tenant).requestsPerSecondOr(stackRate));
    purge = new Purge(table, this::tenantData);
    staging = new Staging(table, clock);
    reservations = new Reservations(table, staging);
    catalogs = new Catalogs(forRequests ? new CatalogStore(everything, clock) : null, clock);
    types = new WidgetTypes(catalogs);
    dashboards = new DashboardStore(table, staging, types);
    widgets = new WidgetStore(table, types);
    folders = new FolderStore(table);
    links = new LinkStore(table, suspensions::remember);
    history = new HistoryStore(table, clock, types);
    events = new EventLog(table, clock);
    rows = new VisibilityWriter(table);
    policy = new AccessPolicy(clock, folders::byIds);
    access = new WidgetAccess(policy, dashboards, widgets, new VisibilityIndex(table, clock));
    viewer = new DashboardViewer(access, widgets);
    Consumer<Plan> committer =
        plan -> {
          suspensions.awaitFor(plan.actor());
          new Committer(tenants, staging).run(plan);
        };
    changes =
        new DashboardChanges(
            new Changes(policy, tenants, table, committer),
            widgets,
            reservations,
            new DashboardChanges.Followers(
                history::record, history::readAhead, links::followOwners));
  }

  Router dashboardsApi() {
    return new Router(
        dashboardGroups(),
        (request, action) -> besideCatalog(request, asUser(request.caller(), action)));
  }

  public Router peopleApi() {
    return new Router(
        List.of(this::peopleRoutes), (request, action) -> asUser(request.caller(), action));
  }

  /** Its role cannot write, so its reads do not help a pending change along. */
  Router publicLinksApi() {
    return new Router(
        List.of(() -> publicRoutes(new DashboardStore(table, null, types))), this::besideCatalog);
  }

  Router backendApi() {
    List<Supplier<Router.Group>> forUsers = new ArrayList<>(dashboardGroups());
    forUsers.addAll(List.of(this::peopleRoutes, () -> publicRoutes(dashboards)));
    RoleGroups roleGroups = environment.roleGroups();
    TenantImport imports =
        new TenantImport(tenants, new RegisterReader(everything), new Wiring(environment).purge);
    return new Router(
        List.of(
            () ->
                new BackendRoutes(
                    new Router(forUsers, this::besideCatalog), roleGroups, this::asUser),
            () ->
                new PersonExportRoutes(
                    new PersonExport(table, dashboards, folders, widgets, links, clock)),
            () ->
                new TenantRoutes(
                    tenants,
                    jobs,
                    tenantData(),
                    imports,
                    upgrade::records,
                    new MigrationState(table)::requireDone,
                    new TenantRoutes.CatalogNeeds(
                        page -> catalogs.latest().needsOf(page),
                        needs -> catalogs.latest().requireMeets(needs))),
            () ->
                new CheckRoutes(
                    new Links(policy, changes, viewer, dashboards, links),
                    environment.linksEnabled()),
            () -> new CatalogRoutes(catalogs, true)));
  }

  StreamProcessor streamProcessor() {
    return new StreamProcessor(indexer(), folderIndexer(), jobRunner(), events);
  }

  public DashboardIndexer indexer() {
    return new DashboardIndexer(
        policy,
        changes,
        dashboards,
        widgets,
        rows,
        history::prune,
        endedLinks()::deleteFrom,
        clock);
  }

  public JobRunner jobRunner() {
    return new JobRunner(jobs, purge, endedLinks()::deleteFrom, new MigrationState(table)::isDone);
  }

  public Migration migration() {
    return migration(1_000);
  }

  public Migration migration(int itemsPerStep) {
    Rebuild rebuild =
        new Rebuild(table, indexer(), folderIndexer(), dashboards, widgets, rows, purge);
    return new Migration(
        table,
        new TableScan(environment.client(), environment.tableName(), itemsPerStep),
        new MigrationState(table),
        new Backfill(table, upgrade, tenants, rebuild),
        jobs);
  }

  public Repair repair() {
    return new Repair(migration(), folderIndexer(), events, jobRunner());
  }

  public AllTenantData tenantData() {
    LibraryData library =
        new LibraryData(changes, widgets, reservations, DashboardArrival::promote);
    DashboardData content = new DashboardData(changes, dashboards, library);
    return new AllTenantData(
        List.of(
            new FolderData(changes, folders),
            new MergeBaseData(table),
            library,
            new LibraryHistoryData(table, widgets),
            content,
            new HistoryData(table, content),
            new LinkData(changes, content, links),
            new StarData(table, content),
            new PersonData(table),
            new EventData(events),
            new PolicyData(tenants)));
  }

  private List<Supplier<Router.Group>> dashboardGroups() {
    DashboardFormat format = new GrafanaFormat();
    UniqueNameStore names = new UniqueNameStore(table);
    SealedCursors cursors = new SealedCursors(environment.cursorSecret());
    MovePreviews previews = new MovePreviews(policy, dashboards, folders, links);
    return List.of(
        () ->
            new DashboardRoutes(
                new OpenResponses(catalogs),
                new Dashboards(
                    policy, changes, viewer, dashboards, widgets, names, format, previews::of)),
        () -> listRoutes(names, cursors),
        () -> new PlacingRoutes(new Placing(policy, access, changes, dashboards, format)),
        () ->
            new WidgetRoutes(
                new Widgets(policy, access, changes, dashboards, widgets), cursors, clock),
        () -> new GrantRoutes(new Sharing(policy, access, changes, dashboards), cursors, clock),
        () ->
            new HistoryRoutes(
                new Revisions(
                    policy,
                    changes,
                    viewer,
                    dashboards,
                    widgets,
                    new IdOwners(everything),
                    history,
                    new RevisionRebuilder(history, clock)),
                new LibraryRevisions(
                    access,
                    changes,
                    widgets,
                    new LibraryHistoryStore(table, clock, staging, types))),
        () -> documentRoutes(names, format),
        () -> new FolderRoutes(new Folders(policy, changes, folders, previews::of)),
        () -> new CatalogRoutes(catalogs, false),
        () -> new StarRoutes(new Stars(policy, changes, dashboards)),
        () -> new PolicyRoutes(new Policies(tenants, jobs), environment.linksEnabled()),
        () ->
            new LinkRoutes(
                new Links(policy, changes, viewer, dashboards, links), environment.linksEnabled()),
        () ->
            new EventRoutes(
                new Events(tenant -> tenants.peek(tenant).requireNotImporting(), events)));
  }

  private Router.Group listRoutes(UniqueNameStore names, SealedCursors cursors) {
    Sources sources =
        new Sources(new VisibilityIndex(table, clock), new MigrationState(table)::requireSeenDone);
    return new ListRoutes(
        new Lists(
            policy,
            sources,
            dashboards,
            folders,
            new StarStore(table),
            names,
            new WidgetConfirmation(policy, access, dashboards, widgets),
            clock,
            new ReadSizes()),
        new Home(policy, tenants, new PersonStore(table, clock), names, dashboards),
        new UserSearch(sources, new PersonStore(table, clock)),
        cursors,
        types);
  }

  private Router.Group documentRoutes(UniqueNameStore names, DashboardFormat format) {
    DocumentApplier applier = new DocumentApplier(widgets, access, dashboards, names, format);
    DocumentMerger merger = new DocumentMerger(new MergeBaseStore(table), applier);
    return new DocumentRoutes(
        new Documents(policy, changes, viewer, dashboards, names, applier, merger, format), format);
  }

  private Router.Group peopleRoutes() {
    return new PeopleRoutes(new People(policy, changes, new PersonStore(table, clock)));
  }

  private Router.Group publicRoutes(DashboardStore reader) {
    return new PublicRoutes(
        new OpenResponses(catalogs),
        new Links(policy, changes, viewer, reader, links),
        types,
        new GrafanaFormat(),
        rates,
        environment.linksEnabled());
  }

  private FolderIndexer folderIndexer() {
    return new FolderIndexer(policy, changes, folders, rows, purge, clock);
  }

  private EndedLinks endedLinks() {
    return new EndedLinks(policy, changes, dashboards, links);
  }

  private Router.Action besideCatalog(Request request, Router.Action action) {
    return () -> catalogs.beside(action);
  }

  private Router.Action asUser(Caller user, Router.Action action) {
    return rates.admit(
            user.tenant(), RateLimits.Audience.USERS, () -> suspensions.guard(user, action))
        ::get;
  }
}
