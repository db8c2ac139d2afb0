package corkboard.local;

import corkboard.json.Json;
import java.util.Map;
import java.util.regex.Pattern;

/** Everything the local server answers: its own few routes, and the gateway for the rest. */
final class Site {
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

  private final Gateway gateway;
  private final DevTokens tokens;
  private final Cors cors;
  private final Pages pages;
  private volatile boolean ready;

  Site(Gateway gateway, TokenIssuer issuer, Cors cors, Pages pages) {
    this.pages = pages;
    this.gateway = gateway;
    this.tokens = new DevTokens(issuer);
    this.cors = cors;
  }

  void open() {
    ready = true;
  }

  Reply answer(Call call) {
    // A web page can point its own name at 127.0.0.1, and would then be free to ask for tokens.
    if (!LOOPBACK_HOST.matcher(call.header("host")).matches()) {
      return Reply.message(403, "The Host header must be localhost or 127.0.0.1.");
    }
    return cors.around(call, this::route);
  }

  private Reply route(Call call) {
    if (!ready) {
      return Reply.message(503, "Starting").withHeaders(Map.of("retry-after", "1"));
    }
    return switch (call.method() + " " + call.rawPath()) {
      case "GET /health", "HEAD /health" -> Reply.json(200, Json.object().put("status", "ready"));
      case "POST /dev/token" -> tokens.issue(call.body());
      default -> pages.find(call).orElseGet(() -> gateway.send(call));
    };
  }
}
