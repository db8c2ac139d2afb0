package corkboard.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.access.Caller;
import corkboard.json.Json;
import corkboard.values.ErrorCode;
import corkboard.values.Fields;
import corkboard.values.Ids;
import corkboard.values.NotJson;
import corkboard.values.Refusal;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One call to a route, with nothing of API Gateway left in it. */
public final class Request {
  public static final int MAX_BODY_BYTES = 4 * 1024 * 1024;

  /** Names the user whom the backend acts as. Only a route that forwards requests takes it. */
  public static final String ACT_AS = "corkboard-act-as";

  private final @Nullable Caller caller;
  private final String route;
  private final Map<String, String> pathParameters;
  private final Map<String, List<String>> query;
  private final Map<String, String> headers;
  private final byte[] body;
  private @Nullable JsonNode json;
  private boolean ifMatchWasRead;

  /** The route is a method and a path template; header names are in lower case. */
  public Request(
      @Nullable Caller caller,
      String route,
      Map<String, String> pathParameters,
      Map<String, List<String>> query,
      Map<String, String> headers,
      byte[] body) {
    this.caller = caller;
    this.route = route;
    this.pathParameters = pathParameters;
    this.query = query;
    this.headers = headers;
    this.body = body;
  }

  /** The same input, for another route or caller. */
  public Request forwarded(Caller newCaller, String newRoute, Map<String, String> parameters) {
    Map<String, String> rest = new HashMap<>(headers);
    rest.remove(ACT_AS);
    return new Request(newCaller, newRoute, parameters, query, rest, body);
  }

  public Request withoutQuery(String name) {
    Map<String, List<String>> rest = new HashMap<>(query);
    rest.remove(name);
    return new Request(caller, route, pathParameters, rest, headers, body);
  }

  /** Ignoring a user to act as, or a parameter such as dryRun, would do more than was meant. */
  Request refuseUnknownInput(List<String> known) {
    if (headers.containsKey(ACT_AS)) {
      throw Refusal.invalid("Corkboard-Act-As counts only under /admin/tenants/{tenant}/v1/.");
    }
    for (String name : new TreeSet<>(query.keySet())) {
      if (!known.contains(name) && !"-".equals(pathParameters.get(name))) {
        String hint = "the parameters are " + String.join(", ", known);
        if (pathParameters.containsKey(name)) {
          hint = "it counts only when the path has - in its place";
        } else if (known.isEmpty()) {
          hint = "this route takes none";
        }
        throw Refusal.invalid("Unknown query parameter " + Refusal.quote(name) + "; " + hint + ".");
      }
    }
    return this;
  }

  public Caller caller() {
    if (caller == null) {
      throw ErrorCode.UNAUTHENTICATED.refusal("This route needs a signed-in caller.");
    }
    return caller;
  }

  public Optional<Caller> optionalCaller() {
    return Optional.ofNullable(caller);
  }

  public String route() {
    return route;
  }

  public Map<String, String> pathParameters() {
    return pathParameters;
  }

  public String path(String name) {
    return requireNonNull(pathParameters.get(name), name);
  }

  /** A server-made id from the path. Text of any other shape names nothing and reaches no key. */
  public String id(String name, String kind) {
    String id = path(name);
    if (!Ids.isValid(id)) {
      throw Refusal.notFound(kind);
    }
    return id;
  }

  /**
   * A name that users choose. API Gateway decodes a path before it routes, so a name with a slash
   * or question mark travels as the segment "-" and a query parameter.
   */
  public String name(String name) {
    String segment = path(name);
    return segment.equals("-") ? query(name).orElse(segment) : segment;
  }

  public Optional<String> query(String name) {
    List<String> values = queryAll(name);
    if (values.size() > 1) {
      throw Refusal.invalid(name + " is given more than once.");
    }
    return values.stream().findFirst();
  }

  public String requiredQuery(String name, String reason) {
    return query(name).orElseThrow(() -> Refusal.invalid(name + " is required: " + reason + "."));
  }

  public List<String> queryAll(String name) {
    return query.getOrDefault(name, List.of());
  }

  /** A query parameter that takes one of a few words. */
  public Optional<String> choice(String name, String... allowed) {
    Optional<String> value = query(name);
    if (value.isPresent() && !List.of(allowed).contains(value.get())) {
      throw Refusal.invalid(name + " must be " + String.join(" or ", allowed) + ".");
    }
    return value;
  }

  public Optional<Boolean> flag(String name) {
    return choice(name, "true", "false").map(Boolean::valueOf);
  }

  public Optional<String> header(String lowerCaseName) {
    return Optional.ofNullable(headers.get(lowerCaseName));
  }

  public Optional<String> ifMatch() {
    ifMatchWasRead = true;
    return header("if-match");
  }

  /** Whoever sends If-Match believes that it guards their write, so it is never ignored. */
  void requireIfMatchHeeded() {
    if (!ifMatchWasRead
        && !route.startsWith("GET ")
        && !ifMatch().orElse("*").strip().equals("*")) {
      throw Refusal.invalid(
          "This write has no version for If-Match to name; leave it out, or send *.");
    }
  }

  /** The body, whatever its Content-Type says; a missing node when there is none. */
  public JsonNode json() {
    return json(MAX_BODY_BYTES);
  }

  public JsonNode json(int maxBytes) {
    if (json == null) {
      if (body.length > maxBytes) {
        throw ErrorCode.TOO_LARGE.refusal(
            "The body is %s bytes; the limit is %s."
                .formatted(body.length, Refusal.megabytes(maxBytes)));
      }
      try {
        json = Json.parse(body);
      } catch (IOException e) {
        throw NotJson.refusal("The body", body, e);
      }
    }
    return json;
  }

  /** The body as an object. No body reads as an empty one. */
  public Fields fields() {
    return fields(MAX_BODY_BYTES);
  }

  public Fields fields(int maxBytes) {
    JsonNode value = json(maxBytes);
    return Fields.of(value.isMissingNode() ? Json.object() : value, "");
  }
}
