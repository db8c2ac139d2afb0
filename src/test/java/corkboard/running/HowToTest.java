package corkboard.running;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import corkboard.testing.NeedsEngine;
import corkboard.testing.Slow;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the commands of the docs' pages of steps, and compares what they print with what is shown.
 */
@NeedsEngine
@Slow
@Order(1)
class HowToTest {
  @ParameterizedTest
  @ValueSource(strings = {"how-to.md", "tenants.md"})
  void everyCommandPrintsWhatThePageShows(String name, @TempDir Path folder) throws Exception {
    try (Script tools = Script.start("sh", "-c", "command -v curl && command -v jq")) {
      assumeTrue(tools.exitStatus() == 0 || System.getenv("CI") != null, "needs curl and jq");
    }
    String page = Files.readString(Path.of("docs", name));

    try (Script server = Script.server(folder.resolve("data"), "--no-demo");
        Script second =
            page.contains("$new") ? Script.server(folder.resolve("second"), "--no-demo") : null) {
      server.ready();
      if (second != null) {
        second.ready();
      }
      String commands = "set -eo pipefail; cd \"$1\"; api=$2 new=$3\n" + blocks(page, "sh");
      try (Script shell =
          Script.start(
              "bash",
              "-c",
              commands,
              "how-to",
              folder.toString(),
              "http://127.0.0.1:" + server.port(),
              "http://127.0.0.1:" + requireNonNullElse(second, server).port())) {
        shell.process().waitFor(3, TimeUnit.MINUTES);
        assertThat(shell.output()).isEqualTo(blocks(page, "text")).contains("done");
        assertThat(shell.exitStatus()).isZero();
      }
    }
  }

  private static String blocks(String page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }
}
