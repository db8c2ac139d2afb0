package corkboard.app;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.migration.Migration;
import corkboard.runtime.Usage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/**
 * The function that a deploy starts, through a state machine that calls it until it answers {@code
 * {"more": false}}. It is the only one that may Scan, and serves no route.
 */
public final class MigrationHandler implements RequestStreamHandler {
  /** No step starts with less time than this left. */
  private static final int RESERVE_MILLIS = 300_000;

  private final Migration migration;

  public MigrationHandler() {
    this(Environment.ofProcess());
  }

  public MigrationHandler(Environment environment) {
    migration = new Wiring(environment).migration();
  }

  @Override
  public void handleRequest(InputStream input, OutputStream output, Context context)
      throws IOException {
    Usage usage = new Usage();
    boolean more;
    do {
      Duration left = Duration.ofMillis(context.getRemainingTimeInMillis());
      more = usage.count(left, migration::step);
    } while (more && context.getRemainingTimeInMillis() > RESERVE_MILLIS);
    ObjectNode line = Json.object().put("requestId", context.getAwsRequestId()).put("more", more);
    Logs.describe(line, usage);
    Logs.write(context, line);
    output.write(Json.bytes(Json.object().put("more", more)));
  }
}
