package corkboard.local;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Plays the HTTP API: routes, authorizes, keeps to AWS's limits, and invokes the function. */
public final class Gateway {
  static final int MAX_PAYLOAD_BYTES = 6 * 1024 * 1024;
  private static final int MAX_HEAD_BYTES = 10_240;

  /** Runs a function of the template on an event. */
  public interface Invoker {
    byte[] invoke(String function, byte[] event) throws IOException;
  }

  private final List<Route> routes;
  private final TokenIssuer issuer;
  private final Invoker invoker;

  public Gateway(Template template, TokenIssuer issuer, Invoker invoker) {
    this.routes = template.routes().stream().sorted(Route.MOST_SPECIFIC_FIRST).toList();
    this.issuer = issuer;
    this.invoker = invoker;
  }

  public Reply send(Call call) {
    if (call.headBytes() > MAX_HEAD_BYTES) {
      return Reply.message(431, "Request Header Fields Too Large");
    }
    String path;
    try {
      path = call.path();
    } catch (IllegalArgumentException e) {
      return Reply.message(400, "Bad Request");
    }
    for (Route route : routes) {
      Optional<Map<String, String>> parameters = route.match(call.method(), path);
      // An escaped question mark does not reach a function on AWS, so it must not seem to here.
      if (parameters.isPresent() && !path.contains("?")) {
        return authorize(call, route, parameters.get());
      }
    }
    return Reply.message(404, "Not Found");
  }

  private Reply authorize(Call call, Route route, Map<String, String> parameters) {
    Optional<JsonNode> claims =
        route.authorizer() == Route.Authorizer.NONE
            ? Optional.of(Json.object())
            : issuer.verify(call.header("authorization"), route.authorizer());
    if (claims.isPresent()) {
      return invoke(route, Json.bytes(HttpEvents.of(call, route, parameters, claims.get())));
    }
    return route.authorizer() == Route.Authorizer.AWS_IAM
        ? Reply.message(403, "Forbidden")
        : Reply.message(401, "Unauthorized").withHeaders(Map.of("www-authenticate", "Bearer"));
  }

  private Reply invoke(Route route, byte[] event) {
    if (event.length > MAX_PAYLOAD_BYTES) {
      return Reply.message(413, "Request Entity Too Large");
    }
    try {
      byte[] result = invoker.invoke(route.function(), event);
      if (result.length > MAX_PAYLOAD_BYTES) {
        throw new IOException("The response is over Lambda's 6 MB limit");
      }
      return Reply.fromFunction(result);
    } catch (IOException | RuntimeException e) {
      System.err.println(route.function() + " failed on " + route.key() + ": " + e);
      return Reply.message(500, "Internal Server Error");
    }
  }
}
