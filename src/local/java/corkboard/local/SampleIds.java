package corkboard.local;

import java.util.HashMap;
import java.util.Map;

/**
 * The ids that the server gave the demo's things. Demo requests and events say {{name}} for one.
 */
public final class SampleIds {
  private final Map<String, String> ids = new HashMap<>();

  public void put(String name, String id) {
    ids.put(name, id);
  }

  public String fill(String text) {
    String filled = text;
    for (Map.Entry<String, String> id : ids.entrySet()) {
      filled = filled.replace("{{" + id.getKey() + "}}", id.getValue());
    }
    return filled;
  }
}
