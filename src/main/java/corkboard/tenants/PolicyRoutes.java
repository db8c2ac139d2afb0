package corkboard.tenants;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.http.WriteHeaders;
import corkboard.values.ExpectedVersion;
import java.util.Set;

/** The routes for a tenant's policy. */
public record PolicyRoutes(Policies policies, boolean linksEnabled) implements Router.Group {
  @Override
  public void addTo(Router router) {
    router
        .add("GET /v1/policy", request -> () -> respond(request, policies.get(request.caller())))
        .add("PATCH /v1/policy", this::edit);
  }

  private Router.Action edit(Request request) {
    ObjectNode fields = TenantPolicy.read(request.fields(), Set.of("may", "version", "tenant"));
    ExpectedVersion expected = WriteHeaders.optionalVersion(request);
    boolean sentBack = request.fields().node().has("version");
    return () -> respond(request, policies.edit(request.caller(), expected, fields, sentBack));
  }

  private Response respond(Request request, TenantPolicy policy) {
    Caller caller = request.caller();
    ObjectNode json = policy.shownTo(caller).put("version", policy.version());
    json.put("tenant", caller.tenant());
    ObjectNode may = json.putObject("may");
    for (TenantPolicy.Right right : TenantPolicy.Right.values()) {
      may.put(
          right.field,
          policy.allows(caller, right) && (linksEnabled || right != TenantPolicy.Right.LINK));
    }
    may.put("administer", Policies.mayChange(caller));
    return Response.ok(json).withVersions(policy.fieldsVersion(caller.tenant()));
  }
}
