package corkboard.local;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** An event source's filter criteria. Knows exact values and "exists", all the template uses. */
public record StreamFilter(List<JsonNode> patterns) {
  public boolean accepts(JsonNode record) {
    return patterns.stream().anyMatch(pattern -> matches(pattern, record));
  }

  private static boolean matches(JsonNode pattern, JsonNode value) {
    return pattern.isArray()
        ? pattern.valueStream().anyMatch(rule -> satisfies(rule, value))
        : pattern
            .propertyStream()
            .allMatch(field -> matches(field.getValue(), value.path(field.getKey())));
  }

  private static boolean satisfies(JsonNode rule, JsonNode value) {
    if (rule.isValueNode()) {
      return rule.equals(value);
    }
    if (!rule.has("exists")) {
      throw new IllegalArgumentException("The local stream filter does not know " + rule);
    }
    // As on AWS, only a leaf can exist.
    return rule.path("exists").asBoolean() == value.isValueNode();
  }
}
