package corkboard.http;

import corkboard.values.Refusal;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the code for a route key, such as "GET /v1/dashboards/{id}". */
public final class Router {
  /** Reads a request into typed values, once, and refuses one that is malformed. */
  public interface Route {
    Action parse(Request request);
  }

  /** What a parsed request asks for. After a conflict it is run again, so it parses nothing. */
  public interface Action extends Supplier<Response> {
    static Action noContent(Runnable rule) {
      return () -> {
        rule.run();
        return Response.empty(204);
      };
    }
  }

  /** Routes that belong together. */
  public interface Group {
    void addTo(Router router);
  }

  /** A route, and what a path's segments give for its parameters. */
  public record Match(String routeKey, Map<String, String> parameters) {}

  /** Looking for it makes every group. */
  private static final String NO_ROUTE = "";

  private final Map<String, Route> routes = new LinkedHashMap<>();

  private final Queue<Supplier<Group>> unmade;
  private final BiFunction<Request, Action, Action> guard;

  public Router(List<Supplier<Group>> groups) {
    this(groups, (request, action) -> action);
  }

  /** Every action is run through the guard. */
  public Router(List<Supplier<Group>> groups, BiFunction<Request, Action, Action> guard) {
    this.guard = guard;
    unmade = new ArrayDeque<>(groups);
  }

  /** The route gets no request with a query parameter that is not named here. */
  public Router add(String routeKey, Route route, String... queryParameters) {
    return addForwarding(
        routeKey,
        request -> {
          Action action = route.parse(request.refuseUnknownInput(List.of(queryParameters)));
          request.requireIfMatchHeeded();
          return action;
        });
  }

  /** Like {@link #add}, for a route that also takes a limit and a cursor. */
  public Router addPaged(String routeKey, Route route, String... queryParameters) {
    Stream<String> all = Stream.concat(Stream.of(queryParameters), Stream.of("limit", "cursor"));
    return add(routeKey, route, all.toArray(String[]::new));
  }

  /** For a route that passes requests on to another, which checks their query. */
  public Router addForwarding(String routeKey, Route route) {
    if (routes.put(routeKey, route) != null) {
      throw new IllegalArgumentException("Two routes for " + routeKey);
    }
    return this;
  }

  public Action parse(Request request) {
    return guard.apply(
        request,
        Optional.ofNullable(find(request.route()))
            .orElseThrow(() -> Refusal.notFound("route"))
            .parse(request));
  }

  public Set<String> routeKeys() {
    find(NO_ROUTE);
    return Collections.unmodifiableSet(routes.keySet());
  }

  /** Routes a path that the gateway has decoded but not matched. */
  public Match match(String method, String path) {
    String[] segments = (method + " " + path).split("/", -1);
    for (String routeKey : routeKeys()) {
      String[] expected = routeKey.split("/", -1);
      Map<String, String> parameters = new HashMap<>();
      boolean matches = expected.length == segments.length;
      for (int i = 0; matches && i < expected.length; i++) {
        if (expected[i].startsWith("{") && !segments[i].isEmpty()) {
          parameters.put(expected[i].substring(1, expected[i].length() - 1), segments[i]);
        } else {
          matches = expected[i].equals(segments[i]);
        }
      }
      if (matches) {
        return new Match(routeKey, parameters);
      }
    }
    throw Refusal.notFound("route");
  }

  /** Makes groups in turn until one has the route, so that a start loads less code. */
  private synchronized @Nullable Route find(String routeKey) {
    while (!routes.containsKey(routeKey) && !unmade.isEmpty()) {
      // A group that fails to be made stays, or its routes would answer 404 from then on.
      unmade.element().get().addTo(this);
      unmade.remove();
    }
    return routes.get(routeKey);
  }
}
