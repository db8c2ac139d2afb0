package corkboard.app;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.http.Problems;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router;
import corkboard.json.Json;
import corkboard.runtime.Retries;
import corkboard.runtime.Usage;
import corkboard.values.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What every function behind the HTTP API does: find the caller, parse the request, run its action
 * in the one retry loop, map any failure to a problem, and log one line. It takes streams because
 * Lambda's own event binding is slow to start.
 */
public abstract class HttpHandler implements RequestStreamHandler {
  /** Finds the caller in an event, or null on a route that needs no sign-in. */
  interface Identity {
    @Nullable Caller caller(JsonNode event);
  }

  /**
   * Marks the event of the template's schedule, which invokes a function only so that Lambda keeps
   * its snapshot. No request can set a field at the top of an event.
   */
  static final String DAILY_CALL = "keepSnapshot";

  /** API Gateway stops waiting after 30 seconds, whatever time the function has left. */
  private static final int GATEWAY_MILLIS = 29_000;

  private final Router router;
  private final Identity identity;

  HttpHandler(Router router, Identity identity) {
    this.router = router;
    this.identity = identity;
  }

  public final Set<String> routeKeys() {
    return router.routeKeys();
  }

  @Override
  public final void handleRequest(InputStream input, OutputStream output, Context context)
      throws IOException {
    Duration left = Duration.ofMillis(Math.min(GATEWAY_MILLIS, context.getRemainingTimeInMillis()));
    Logs.write(context, answer(input, output, left));
  }

  /** Returns the request's log line. */
  final ObjectNode answer(InputStream input, OutputStream output, Duration timeLeft)
      throws IOException {
    long started = System.nanoTime();
    Usage usage = new Usage();
    JsonNode event = Json.parse(input.readAllBytes());
    if (event.has(DAILY_CALL)) {
      output.write(Json.bytes(Json.object()));
      return Json.object().put("route", "daily");
    }
    String requestId = event.at("/requestContext/requestId").asText();
    ObjectNode line = Json.object().put("requestId", requestId).putNull("tenant");
    line.put("route", event.path("routeKey").asText());
    GatewayEvents.Reply reply;
    try {
      Caller caller = identity.caller(event);
      line.put("tenant", caller == null ? null : caller.tenant());
      Request request = GatewayEvents.request(event, caller);
      Response response =
          usage.count(timeLeft, () -> Retries.retryOnConflict(router.parse(request)));
      reply = GatewayEvents.reply(event, response);
    } catch (Refusal refusal) {
      reply = GatewayEvents.reply(event, Problems.response(refusal));
    } catch (RuntimeException failure) {
      Logs.describe(line, failure);
      reply = GatewayEvents.reply(event, Problems.response(failure, requestId));
    }
    GatewayEvents.write(reply, output);
    line.put("status", reply.response().status())
        .put("millis", (System.nanoTime() - started) / 1_000_000);
    Logs.describe(line, usage);
    return line;
  }
}
