package corkboard.testing;

import corkboard.local.Engine;
import java.net.URI;
import org.testcontainers.localstack.LocalStackContainer;

/** The engine that scripts/test chose. */
public final class TestEngine {
  private static Engine engine;

  private TestEngine() {}

  public static synchronized Engine get() {
    if (engine == null) {
      String choice = System.getenv("CORKBOARD_DYNAMODB");
      if (choice == null) {
        throw new IllegalStateException(
            "This test needs an engine: run it with scripts/test, and mark it @NeedsEngine.");
      }
      engine = new Engine(choice.equals("localstack") ? startLocalStack() : URI.create(choice));
    }
    return engine;
  }

  /** Testcontainers removes it when the tests end. Later images need an auth token. */
  private static URI startLocalStack() {
    LocalStackContainer container =
        new LocalStackContainer("localstack/localstack:4.14.0")
            .withServices("dynamodb", "dynamodbstreams");
    container.start();
    return container.getEndpoint();
  }
}
