package corkboard.http;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Finds the code for a route key, such as "GET /v1/dashboards/{id}". */
public final class Router {
  private final Map<String, Function<Request, Response>> routes = new LinkedHashMap<>();

  public Router add(String routeKey, Function<Request, Response> route) {
    if (routes.put(routeKey, route) != null) {
      throw new IllegalArgumentException("Two routes for " + routeKey);
    }
    return this;
  }

  public Set<String> routeKeys() {
    return Collections.unmodifiableSet(routes.keySet());
  }

  public Response dispatch(Request request) {
    Function<Request, Response> route = routes.get(request.route());
    if (route == null) {
      throw Problem.notFound("route");
    }
    return route.apply(request);
  }
}
