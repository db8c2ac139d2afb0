package corkboard.tenants;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.access.Person;
import corkboard.access.Principal;
import corkboard.http.PageJson;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.json.Json;
import corkboard.values.Digests;
import corkboard.values.Fields;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.values.Warning;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The backend's routes for whole tenants and their jobs.
 *
 * @param upgrade brings a page of an older export up to date
 * @param requireMigrated refuses for now while the register may be incomplete
 */
public record TenantRoutes(
    TenantStore tenants,
    JobStore jobs,
    AllTenantData data,
    TenantImport imports,
    UnaryOperator<List<ExportRecord>> upgrade,
    Runnable requireMigrated,
    CatalogNeeds catalog)
    implements Router.Group {
  /** What a page of an export says of its widgets' types, and the check of that by an import. */
  public record CatalogNeeds(UnaryOperator<JsonNode> of, Consumer<JsonNode> require) {}

  private static final String TENANT = "/admin/tenants/{tenant}";

  @Override
  public void addTo(Router router) {
    router
        .add(
            "DELETE " + TENANT + "/users/{userId}",
            request -> onceMigrated(offboard(request)),
            "transferTo")
        .addPaged("GET " + TENANT + "/export", request -> onceMigrated(exportTenant(request)))
        .add("POST " + TENANT + "/import", request -> onceMigrated(importTenant(request)))
        .add("DELETE " + TENANT, request -> onceMigrated(erase(request)))
        .addPaged("GET /admin/tenants", request -> onceMigrated(listTenants(request)))
        .add("GET /admin/jobs/{id}", this::job);
  }

  public static Person person(Request request) {
    return new Person(
        request.caller().tenant(),
        Principal.requireName(request.name("userId"), "userId", Principal.MAX_NAME_BYTES));
  }

  private Action onceMigrated(Action action) {
    return () -> {
      requireMigrated.run();
      return action.get();
    };
  }

  private Action listTenants(Request request) {
    PageRequest paging =
        PageJson.read(request, name -> Principal.isName(name, Caller.MAX_TENANT_BYTES));
    return PageJson.action(
        () -> tenants.list(paging),
        each ->
            Json.object()
                .put("id", each.name())
                .put("dashboards", each.dashboards())
                .put("suspended", each.suspended()));
  }

  private Action offboard(Request request) {
    Person leaver = person(request);
    Principal heir =
        Principal.parse(
            request.requiredQuery("transferTo", "it names who gets what they own"), "transferTo");
    if (heir.equals(leaver.principal())) {
      throw Refusal.invalid("transferTo must be someone other than the person who is leaving.");
    }
    return start(
        Job.Type.OFFBOARD_USER, Job.Task.of(leaver.tenant(), leaver.userId(), heir.text()));
  }

  private Action erase(Request request) {
    return start(Job.Type.ERASE_TENANT, Job.Task.of(request.caller().tenant(), "", ""));
  }

  private Action exportTenant(Request request) {
    PageRequest paging = PageJson.read(request, ExportPosition::isValid);
    ExportPosition position = paging.after() == null ? null : ExportPosition.parse(paging.after());
    TenantExport export =
        new TenantExport(request.caller().tenant(), tenants, data, position, paging.limit());
    return () -> {
      ObjectNode page = PageJson.write(export.page(), record -> record).setAll(export.numbering());
      JsonNode types = catalog.of.apply(page);
      return Response.ok(types.isEmpty() ? page : page.set("types", types));
    };
  }

  private Action importTenant(Request request) {
    Fields body = request.fields().only("items", "nextCursor", "exportId", "page", "types");
    for (String required : List.of("items", "nextCursor")) {
      if (!body.has(required) || (required.equals("items") && body.value(required).isEmpty())) {
        throw body.invalid(required, "is required: send one page of an export, as it came");
      }
    }
    String tenant = request.caller().tenant();
    Instant now = tenants.clock().instant();
    List<TenantData.Arrival> records = new ArrayList<>();
    for (ExportRecord record :
        upgrade.apply(body.list("items", PageRequest.MAX_LIMIT, ExportRecord::read))) {
      records.add(data.arrival(record, tenant, "items[" + records.size() + "]", now));
    }
    var page =
        new TenantImport.Sent(
            Digests.of(Json.sortedBytes(body.node())),
            requireNonNullElse(body.optionalText("exportId", 26), ""),
            body.wholeNumber("page", 1).orElse(1),
            body.value("nextCursor").isEmpty(),
            records);
    return () -> {
      body.value("types").ifPresent(catalog.require);
      return Response.ok(
          Warning.addTo(Json.object().put("records", records.size()), imports.page(tenant, page)));
    };
  }

  private Action job(Request request) {
    String id = request.id("id", "job");
    return () -> Response.ok(write(jobs.byId(id).orElseThrow(() -> Refusal.notFound("job"))));
  }

  private Action start(Job.Type type, Job.Task task) {
    return () -> {
      Job job = jobs.start(type, task);
      return Response.json(202, write(job)).withHeader("Location", "/admin/jobs/" + job.id());
    };
  }

  private static ObjectNode write(Job job) {
    return Json.object()
        .put("id", job.id())
        .put("state", job.state().name().toLowerCase(Locale.ROOT));
  }
}
