package corkboard.local;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Answers CORS as the gateway does, with the template's settings and the origins of --origin. */
record Cors(Set<String> origins, JsonNode settings) {
  Reply around(Call call, Function<Call, Reply> next) {
    boolean preflight =
        call.method().equals("OPTIONS")
            && call.headers().containsKey("access-control-request-method");
    Reply reply = preflight ? new Reply(204, Map.of(), new byte[0]) : next.apply(call);
    if (!origins.contains(call.header("origin"))) {
      return reply;
    }
    Map<String, String> headers = new HashMap<>();
    headers.put("access-control-allow-origin", call.header("origin"));
    headers.put(
        "vary",
        reply.headers().containsKey("vary") ? reply.headers().get("vary") + ", Origin" : "Origin");
    if (preflight) {
      headers.put("access-control-allow-methods", list("AllowMethods"));
      headers.put("access-control-allow-headers", list("AllowHeaders"));
      headers.put("access-control-max-age", settings.path("MaxAge").asText());
    } else {
      headers.put("access-control-expose-headers", list("ExposeHeaders"));
    }
    return reply.withHeaders(headers);
  }

  private String list(String name) {
    return settings.path(name).valueStream().map(JsonNode::asText).collect(Collectors.joining(","));
  }
}
