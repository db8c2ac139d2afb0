package corkboard.testing;

import corkboard.local.Engine;
import java.net.URI;

/** The engine that scripts/test chose. */
public final class TestEngine {
  private TestEngine() {}

  public static Engine get() {
    String url = System.getenv("CORKBOARD_DYNAMODB");
    if (url == null) {
      throw new IllegalStateException(
          "This test needs an engine: run it with scripts/test, and mark it @NeedsEngine.");
    }
    return new Engine(URI.create(url));
  }
}
