package corkboard.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Map;

/**
 * A request as a client sent it. The target is the path and query, still escaped. Header names are
 * in lower case, and repeated headers are joined with commas.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Call(String method, String target, Map<String, String> headers, byte[] body) {
  public String rawPath() {
    return target.split("\\?", 2)[0];
  }

  /** API Gateway decodes a path once, before it routes. A plus stays a plus. */
  public String path() {
    return URLDecoder.decode(rawPath().replace("+", "%2B"), UTF_8);
  }

  public String rawQuery() {
    return target.contains("?") ? target.substring(target.indexOf('?') + 1) : "";
  }

  public String header(String lowerCaseName) {
    return headers.getOrDefault(lowerCaseName, "");
  }

  int headBytes() {
    StringBuilder head = new StringBuilder(method + " " + target);
    headers.forEach((name, value) -> head.append(name).append(value));
    return head.toString().getBytes(UTF_8).length;
  }
}
