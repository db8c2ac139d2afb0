package corkboard.tenants;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.access.Caller;
import corkboard.access.Principal;
import corkboard.access.RoleGroups;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.json.Json;
import corkboard.values.Fields;
import corkboard.values.NotJson;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Lets the app's own backend call any user's route in any tenant, as itself or as a user. */
public record BackendRoutes(
    Router usersRoutes, RoleGroups roles, BiFunction<Caller, Action, Action> asUser)
    implements Router.Group {
  private static final String ACT_AS = "Corkboard-Act-As";

  @Override
  public void addTo(Router router) {
    for (String method : List.of("GET", "POST", "PUT", "PATCH", "DELETE")) {
      router.addForwarding(
          method + " /admin/tenants/{tenant}/v1/{proxy+}", request -> forward(method, request));
    }
  }

  private Action forward(String method, Request request) {
    Router.Match match = usersRoutes.match(method, "/v1/" + request.path("proxy"));
    String tenant = request.caller().tenant();
    Optional<Caller> actedAs = request.header(Request.ACT_AS).map(header -> user(tenant, header));
    Caller caller = actedAs.orElse(request.caller());
    Request rest = request.withoutQuery(TenantPaths.PARAMETER);
    if (caller.isBackend() && match.routeKey().contains(" /v1/me")) {
      String userId =
          request.requiredQuery("userId", "it says who \"me\" is, since the backend is nobody");
      caller =
          Caller.user(
              tenant, Principal.requireName(userId, "userId", Principal.MAX_NAME_BYTES), Set.of());
      rest = rest.withoutQuery("userId");
    }
    Action parsed = usersRoutes.parse(rest.forwarded(caller, match.routeKey(), match.parameters()));
    Action action = actedAs.isPresent() ? asUser.apply(caller, parsed) : parsed;
    return () -> {
      Response response = action.get();
      String location = response.headers().get("Location");
      return location == null
          ? response
          : response.withHeader("Location", TenantPaths.of(tenant, location));
    };
  }

  /** Reads the user whom the backend acts as, so that it need not repeat any access rule. */
  private Caller user(String tenant, String header) {
    byte[] bytes = header.getBytes(UTF_8);
    Fields user;
    try {
      user = Fields.of(Json.parse(bytes), ACT_AS).only("sub", "groups");
    } catch (IOException e) {
      throw NotJson.refusal(ACT_AS, bytes, e);
    }
    JsonNode sub = user.value("sub").orElseThrow(() -> user.invalid("sub", "is required"));
    String userId = name(sub, user.pathOf("sub"));
    List<String> groups = user.list("groups", Caller.MAX_GROUPS, BackendRoutes::name);
    return roles.user(tenant, userId, new LinkedHashSet<>(groups), null);
  }

  private static String name(JsonNode value, String path) {
    String text = Fields.text(value, path, Principal.MAX_NAME_BYTES);
    return Principal.requireName(text, path, Principal.MAX_NAME_BYTES);
  }
}
