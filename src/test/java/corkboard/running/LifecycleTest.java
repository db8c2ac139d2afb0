package corkboard.running;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.lambda.Environment;
import corkboard.local.Engine;
import corkboard.local.Functions;
import corkboard.local.Gateway;
import corkboard.local.Tables;
import corkboard.testing.Client;
import corkboard.testing.NeedsEngine;
import corkboard.testing.TestApp;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Starting, stopping and restarting the scripts. */
@NeedsEngine
@Tag("scripts")
class LifecycleTest {
  @TempDir Path folder;

  @Test
  void keepsDataAndTokensAcrossARestartAndLoadsTheDemoOnce() throws Exception {
    Path data = folder.resolve("my data");
    String token;
    List<JsonNode> expected;
    try (Script first = Script.server(data)) {
      token = first.ready().token("{\"sub\": \"owner\"}");
      Client owner = first.anonymous().withToken(token);
      List<JsonNode> demo = owner.all("/v1/dashboards");
      owner.delete("/v1/dashboards/" + demo.get(0).path("id").asText()).expect(204);
      expected = demo.subList(1, demo.size());

      List<ProcessHandle> children = first.process().descendants().toList();
      first.process().destroy();
      assertThat(first.exitStatus()).isZero();
      assertAllEnd(children);
    }
    try (Script second = Script.server(data)) {
      assertThat(second.ready().anonymous().withToken(token).all("/v1/dashboards"))
          .isNotEmpty()
          .isEqualTo(expected);
      assertThat(second.output()).doesNotContain("Repairing");
    }
  }

  @Test
  void twoRunSideBySideAndOneThatIsKilledLeavesNothingBehind() throws Exception {
    try (Script one = Script.server(folder.resolve("one"), "--no-demo");
        Script two = Script.server(folder.resolve("two"), "--no-demo")) {
      one.ready().user("owner").put("/v1/me/settings/theme", Map.of("value", "dark")).expect(200);
      assertThat(two.ready().user("owner").all("/v1/me/settings")).isEmpty();

      List<ProcessHandle> children = one.process().descendants().toList();
      one.process().destroyForcibly();
      assertAllEnd(children);
      two.anonymous().get("/health").expect(200);
    }
    try (Script again = Script.server(folder.resolve("one"))) {
      assertThat(again.ready().user("owner").all("/v1/me/settings")).hasSize(1);
    }
  }

  @Test
  void repairsTheIndexOfATableWhoseStreamItHasNotFollowed() throws Exception {
    int port = Script.freePort();
    String url = "http://127.0.0.1:" + port;
    try (Script engine =
        Script.start(
            "scripts/engine", "--port", "" + port, "--data", folder.resolve("engine").toString())) {
      engine.printed(url);
      Client unindexed = withoutAConsumer(new Engine(URI.create(url)));
      unindexed.post("/v1/dashboards", Map.of("title", "Before")).expect(201);
      try (Script repair = Script.start("scripts/repair", "corkboard", "--dynamodb", url)) {
        assertThat(repair.process().waitFor(10, TimeUnit.MINUTES)).isTrue();
        assertThat(repair.exitStatus()).as(repair.output()).isZero();
      }
      assertThat(unindexed.all("/v1/dashboards")).hasSize(1);

      unindexed.post("/v1/dashboards", Map.of("title", "After")).expect(201);
      try (Script server = Script.server(folder.resolve("server"), "--dynamodb", url)) {
        assertThat(server.ready().output()).contains("Repairing");
        assertThat(server.user("owner").all("/v1/dashboards")).hasSize(2);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "scripts/run --port http, --port needs a number",
    "scripts/run --data, --data needs a value",
    "scripts/run --origin localhost:5173, --origin needs a scheme",
    "scripts/run --dynamodb localhost, loopback URL",
    "scripts/run --colour, unknown option",
    "env JAVA_HOME=/nowhere scripts/run, a JDK",
    "scripts/repair, name the table"
  })
  void aMistakeGetsOneLine(String command, String cause) throws Exception {
    try (Script script = Script.start(command.split(" "))) {
      assertThat(script.exitStatus()).isOne();
      assertThat(script.output()).hasLineCount(1).contains(cause);
    }
  }

  private static Client withoutAConsumer(Engine engine) {
    DynamoDbClient client = engine.clientBuilder().build();
    Tables.createIfAbsent(client, TestApp.TEMPLATE, "corkboard");
    Environment environment =
        new Environment(client, Clock.systemUTC(), Functions.variables("corkboard"));
    Functions functions = new Functions(TestApp.TEMPLATE, function -> environment, line -> {});
    return new Client(new Gateway(TestApp.TEMPLATE, TestApp.ISSUER, functions)::send)
        .withToken(TestApp.ISSUER.user("default", "owner", List.of()));
  }

  private static void assertAllEnd(List<ProcessHandle> processes) {
    assertThat(processes).hasSizeGreaterThanOrEqualTo(2);
    processes.forEach(
        process ->
            assertThat(process.onExit())
                .as("%s", process.info())
                .succeedsWithin(Duration.ofSeconds(30)));
  }
}
