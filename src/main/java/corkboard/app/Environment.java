package corkboard.app;

import corkboard.access.RoleGroups;
import corkboard.table.Table;
import java.net.URI;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClientBuilder;

/** What a function gets from outside. The local server and the tests bring their own. */
public record Environment(DynamoDbClient client, Clock clock, Map<String, String> variables) {
  /** The environment of a deployed function. */
  public static Environment ofProcess() {
    Map<String, String> variables = System.getenv();
    DynamoDbClientBuilder client = clientBuilder();
    String endpoint = variables.getOrDefault("DYNAMODB_ENDPOINT", "");
    if (!endpoint.isEmpty()) {
      client.endpointOverride(URI.create(endpoint));
    }
    // The SDK would choose these too, but only after setting up every other place to look in.
    if (!variables.getOrDefault("AWS_REGION", "").isEmpty()) {
      client.region(Region.of(variables.get("AWS_REGION")));
    }
    if (!variables.getOrDefault("AWS_ACCESS_KEY_ID", "").isEmpty()
        && !variables.getOrDefault("AWS_SECRET_ACCESS_KEY", "").isEmpty()) {
      client.credentialsProvider(EnvironmentVariableCredentialsProvider.create());
    }
    return new Environment(client.build(), Clock.systemUTC(), variables);
  }

  /** A client that gives up early enough for the caller to hear 503 rather than a timeout. */
  public static DynamoDbClientBuilder clientBuilder() {
    return DynamoDbClient.builder()
        .httpClient(new KeptConnections())
        .overrideConfiguration(
            settings ->
                settings
                    .retryStrategy(retries -> retries.maxAttempts(4))
                    .addExecutionInterceptor(new FirstCallAlone()));
  }

  public Table table() {
    return new Table(client, tableName());
  }

  public String tableName() {
    return variable("TABLE_NAME")
        .orElseThrow(() -> new IllegalStateException("TABLE_NAME is not set"));
  }

  public boolean linksEnabled() {
    return variable("LINKS_ENABLED").filter("true"::equals).isPresent();
  }

  /** For a tenant whose policy has no limit of its own. 0 is none. */
  public int tenantRequestsPerSecond() {
    return variable("TENANT_REQUESTS_PER_SECOND").map(Integer::parseInt).orElse(0);
  }

  /** Something that all of a stack's functions know, and none of its users. */
  public String cursorSecret() {
    return variables.get("TABLE_NAME") + variable("CURSOR_SECRET").orElse("");
  }

  public RoleGroups roleGroups() {
    return RoleGroups.parse(
        variable("ADMIN_GROUPS").orElse(""), variable("READ_ONLY_GROUPS").orElse(""));
  }

  /** A variable that is set and not empty: the template sets unused ones to "". */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }
}
