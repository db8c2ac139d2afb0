package corkboard.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The version that a caller says they are changing; none means any. */
public record IfMatch(@Nullable Long version) {
  public static final IfMatch ANY = new IfMatch(null);

  // An opened dashboard's ETag is its version, a dot and a digest; proxies that gzip add "W/".
  private static final Pattern TAG = Pattern.compile("(?:W/)?(\"?)([0-9]{1,18})(?:\\.[\\w-]+)?\\1");

  public static IfMatch required(Request request) {
    if (request.header("if-match").isEmpty()) {
      throw Problem.preconditionRequired(
          "If-Match is required: send the version you read, in quotes, or * to overwrite.");
    }
    return optional(request);
  }

  public static IfMatch optional(Request request) {
    String header = request.header("if-match").orElse("*").strip();
    if (header.equals("*")) {
      return ANY;
    }
    Matcher tag = TAG.matcher(header);
    if (!tag.matches()) {
      throw Problem.badRequest("If-Match must be one version in quotes, such as \"3\", or *.");
    }
    return new IfMatch(Long.valueOf(tag.group(2)));
  }

  public void check(String field, long current) {
    if (version != null && version != current) {
      throw Problem.stale(
              "If-Match names " + field + " " + version + ", but it is now " + current + ".")
          .with(field, JsonNodeFactory.instance.numberNode(current));
    }
  }
}
