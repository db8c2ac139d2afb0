package corkboard.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import corkboard.local.Functions;
import corkboard.local.Gateway;
import corkboard.stack.LambdaRuntime;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.Slow;
import corkboard.testing.TestApp;
import corkboard.testing.TestEngine;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each limit from just under and just over, against a function whose heap is capped. */
@EnabledOnOs(
    value = OS.LINUX,
    disabledReason = "AWS's runtime client has native code for Linux only")
class LimitsTest extends BoardTest {
  private static final int KB = 1024;
  private static final int MB = 1024 * KB;
  private static final String HEAP = "-Xmx384m";

  private final List<Path> links = new ArrayList<>();
  private LambdaRuntime runtime;
  private Client capped;

  @BeforeEach
  void startFunction(@TempDir Path code) throws IOException {
    Path libraries = Files.createDirectory(code.resolve("lib"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (entry.endsWith(".jar")) {
        links.add(
            Files.createSymbolicLink(
                libraries.resolve(Path.of(entry).getFileName()), Path.of(entry)));
      } else if (entry.endsWith("/classes")) {
        links.add(Files.createSymbolicLink(code.resolve("corkboard"), Path.of(entry, "corkboard")));
      }
    }
    Map<String, String> variables = new HashMap<>(Functions.variables(app.tableName()));
    variables.put("DYNAMODB_ENDPOINT", TestEngine.get().url().toString());
    runtime =
        new LambdaRuntime(
            new LambdaRuntime.Launch(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                List.of(HEAP, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
                code,
                TestApp.TEMPLATE.handler("DashboardsFunction"),
                variables));
    Gateway gateway =
        new Gateway(TestApp.TEMPLATE, TestApp.ISSUER, (function, event) -> runtime.invoke(event));
    capped =
        overwriting(
            new Client(gateway::send)
                .withToken(TestApp.ISSUER.user("default", "owner", List.of())));
  }

  @AfterEach
  void stopFunction() throws IOException {
    runtime.close();
    // JUnit would log a warning for each.
    for (Path link : links) {
      Files.delete(link);
    }
  }

  @Test
  void textsAndCounts() {
    String path = dashboard(1);
    String widget = widget(path, 0);
    // One character here is four bytes, and two Java chars.
    IntFunction<String> text = "😀"::repeat;
    edge(500, 400, "title", n -> capped.patch(path, Map.of("title", text.apply(n))));
    edge(4_000, 400, "description", n -> capped.patch(path, Map.of("description", text.apply(n))));
    edge(100, 400, "tags[0]", n -> capped.patch(path, Map.of("tags", List.of(text.apply(n)))));
    edge(
        50,
        400,
        "tags",
        n -> capped.patch(path, Map.of("tags", Collections.nCopies(n, text.apply(100)))));
    edge(500, 400, "title", n -> capped.patch(widget, Map.of("title", text.apply(n))));
    edge(100, 400, "type", n -> capped.patch(widget, Map.of("type", text.apply(n))));
    edge(
        200,
        400,
        "label",
        n ->
            capped.put(
                path + "/grants/everyone", Map.of("role", "viewer", "label", text.apply(n))));
    edge(
        256,
        400,
        "principal",
        n -> capped.put(grantPath(path, "group:" + "#".repeat(n)), Map.of("role", "viewer")));
    edge(
        200,
        400,
        "key",
        n ->
            capped.put(
                "/v1/documents/" + URLEncoder.encode(text.apply(n), UTF_8), Map.of("title", "t")));
    edge(
        200,
        400,
        "libraryKey",
        n -> capped.post("/v1/widgets", Map.of("type", "t", "libraryKey", text.apply(n))));
    edge(
        200,
        400,
        "widgets[0].key",
        n ->
            capped.put(
                "/v1/documents/d",
                json("{'title':'t','widgets':[{'type':'t','key':'%s'}]}", text.apply(n))));
    edge(
        255,
        400,
        "Idempotency-Key",
        n ->
            capped.with("Idempotency-Key", "k".repeat(n)).post("/v1/widgets", Map.of("type", "t")));
    edge(200, 400, "limit", n -> capped.get("/v1/widgets?limit=" + n));
    edge(500, 400, "q", n -> capped.get("/v1/widgets?q=" + "q".repeat(n)));
    edge(
        200,
        400,
        "groups",
        n ->
            app.user("owner", IntStream.range(0, n).mapToObj(i -> "g" + i).toArray(String[]::new))
                .get("/v1/widgets"));
    edge(
        256,
        403,
        "sub",
        n ->
            app.userIn("#".repeat(128), "#".repeat(n))
                .with("Idempotency-Key", "k")
                .post("/v1/widgets", Map.of("type", "t")));
    edge(128, 403, "tenant", n -> app.userIn("t".repeat(n), "owner").get("/v1/widgets"));
    IntStream.range(0, 49).forEach(i -> owner.post(path + "/links", null).expect(201));
    edge(50, 400, "links", n -> capped.post(path + "/links", null));
    app.drain();
    assertThat(app.logs()).noneMatch(line -> line.contains("setAside"));
  }

  @Test
  void configs() {
    String path = dashboard(1);
    for (String target : List.of(path, widget(path, 0), libraryWidget(owner, "Shared"))) {
      edge(
          256 * KB,
          413,
          "config",
          n -> capped.patch(target, Map.of("config", incompressible(n, 1))));
      // Its undo item holds the one before, which is as large.
      edge(
          200,
          400,
          "config",
          n ->
              capped.patch(target, "{\"config\":" + "{\"a\":".repeat(n) + "1" + "}".repeat(n + 1)));
    }
    edge(
        1_000, 400, "limit", n -> capped.patch(path, "{\"config\":{\"n\":" + "9".repeat(n) + "}}"));
    assertThat(capped.patch(path, "[".repeat(MB)).expect(400).text()).contains("nesting");
  }

  @Test
  void layouts() {
    String path = dashboard(100);
    List<String> ids = widgetIds(path);
    edge(
        4 * KB,
        413,
        ids.get(0),
        n -> capped.patch(path + "/layout", Map.of(ids.get(0), incompressible(n, 1))));
    edge(
        1_000_000,
        400,
        ".y",
        n -> capped.patch(path + "/layout", json("{'%s':{'y':%d}}", ids.get(0), n)));
    edge(
        32,
        400,
        "breakpoint",
        n ->
            capped.patch(
                path + "/layout?breakpoint=" + "b".repeat(n), json("{'%s':{}}", ids.get(0))));
    IntStream.range(0, 10)
        .forEach(
            i ->
                capped
                    .patch(path + "/layout?breakpoint=" + i, json("{'%s':{}}", ids.get(i)))
                    .expect(200));
    edge(
        12,
        400,
        "breakpoints",
        n -> capped.patch(path + "/layout?breakpoint=" + n, json("{'%s':{}}", ids.get(n))));

    BiFunction<String, IntFunction<Object>, Answer> moveAll =
        (breakpoint, position) ->
            capped.patch(
                path + "/layout?breakpoint=" + breakpoint,
                IntStream.range(0, 100)
                    .boxed()
                    .collect(Collectors.toMap(ids::get, position::apply)));
    moveAll.apply("0", i -> incompressible(3_900, i)).expect(200);
    assertThat(moveAll.apply("1", i -> incompressible(800, 100 + i)).expect(413).text())
        .contains("350 KB compressed");
    moveAll.apply("1", i -> Map.of("a", "a".repeat(3_900))).expect(200);
    assertThat(moveAll.apply("2", i -> Map.of("a", "a".repeat(3_900))).expect(413).text())
        .contains("1024 KB");
  }

  @Test
  void widgetsAndGrantsInOneRequest() {
    edge(1_000, 400, "widgets", n -> capped.post("/v1/dashboards", withWidgets("Full", n)));
    edge(
        199,
        400,
        "grants",
        n ->
            capped.post(
                "/v1/dashboards",
                Map.of(
                    "title",
                    "😀".repeat(500),
                    "description",
                    "😀".repeat(4_000),
                    "tags",
                    Collections.nCopies(50, "😀".repeat(100)),
                    "grants",
                    IntStream.range(0, n)
                        .mapToObj(
                            i ->
                                Map.of(
                                    "principal",
                                    "user:" + noise(256, i),
                                    "role",
                                    "viewer",
                                    "label",
                                    "😀".repeat(200),
                                    "expiresAt",
                                    "2999-01-01T00:00:00Z"))
                        .toList())));
    edge(
        90,
        400,
        "library widgets",
        n ->
            capped.put(
                "/v1/documents/" + n,
                Map.of(
                    "title",
                    "t",
                    "widgets",
                    IntStream.range(0, n)
                        .mapToObj(
                            i -> Map.of("key", "k" + i, "libraryKey", n + "-" + i, "type", "t"))
                        .toList())));
  }

  @Test
  void bodies() {
    edge(
        4 * MB,
        413,
        "body",
        n -> capped.post("/v1/widgets", "{\"type\":\"t\"}" + " ".repeat(n - 12)));
    // The most objects that a body can hold, and so the most memory that parsing one can take.
    String objects = "[" + "{},".repeat(85_000) + "{}]";
    String panels =
        String.join(",", Collections.nCopies(16, "{\"type\":\"t\",\"a\":" + objects + "}"));
    String id =
        capped
            .with("Idempotency-Key", "k")
            .post("/v1/imports/grafana", "{\"panels\":[" + panels + "]}")
            .expect(201)
            .id();
    capped.get("/v1/dashboards/" + id + "/exports/grafana").expect(200);
  }

  @Test
  @Slow
  void fourMegabytesThatDoNotCompressAreSavedReplacedRestoredAndCopied() {
    IntFunction<Object> document =
        seed ->
            Map.of(
                "title",
                "t",
                "widgets",
                IntStream.range(0, 16)
                    .mapToObj(
                        i ->
                            Map.of(
                                "key",
                                "k" + i,
                                "type",
                                "t",
                                "config",
                                incompressible(255 * KB, 100L * seed + i)))
                    .toList());
    String path =
        "/v1/dashboards/" + capped.put("/v1/documents/full", document.apply(1)).expect(201).id();
    byte[] first = capped.get("/v1/documents/full").expect(200).bytes();

    capped.put("/v1/documents/full", document.apply(2)).expect(200);
    capped.post(path + "/revisions/1/restore", null).expect(200);

    assertThat(Arrays.equals(capped.get("/v1/documents/full").bytes(), first)).isTrue();
    capped.post(path + "/copies", null).expect(201);
    int room = 4 * MB - 16 * (255 * KB + 1);
    edge(room, 413, "content", n -> capped.patch(path, Map.of("config", incompressible(n, 0))));
  }

  @Test
  void aResponseThatEscapingWouldTakePastSixMegabytesArrives() {
    String path = "/v1/dashboards/" + capped.put("/v1/documents/quotes", Map.of("title", "t")).id();
    for (int i = 0; i < 16; i++) {
      capped
          .post(
              path + "/widgets",
              Map.of("type", "t", "config", Map.of("text", "\"".repeat(127 * KB))))
          .expect(201);
    }

    Answer document = capped.get("/v1/documents/quotes").expect(200);

    assertThat(document.bytes().length).isGreaterThan(3 * MB + MB / 2);
    assertThat(document.json().get("widgets")).hasSize(16);
    place(
            owner,
            path,
            owner
                .post("/v1/widgets", Map.of("type", "t", "config", incompressible(256 * KB, 1)))
                .id())
        .expect(200);
    place(
            owner,
            path,
            owner
                .post("/v1/widgets", Map.of("type", "t", "config", incompressible(256 * KB, 2)))
                .id())
        .expect(200);
    assertThat(capped.get("/v1/documents/quotes").expect(200).json().at("/widgets/16").fieldNames())
        .toIterable()
        .containsExactly("key", "libraryKey", "layout");
    assertThat(capped.all(path + "/widgets")).hasSize(18);
  }

  private static void edge(int limit, int refusal, String named, IntFunction<Answer> request) {
    Answer under = request.apply(limit);
    assertThat(under.status()).as("%s", under).isBetween(200, 201);
    assertThat(request.apply(limit + 1).expect(refusal).json().get("detail").asText())
        .contains(named);
  }

  /** An object of exactly this many bytes of JSON, in random printable characters. */
  private static Map<String, String> incompressible(int bytes, long seed) {
    StringBuilder text = new StringBuilder();
    new Random(seed)
        .ints(' ', '~' + 1)
        .filter(c -> c != '"' && c != '\\')
        .limit(bytes - "{\"a\":\"\"}".length())
        .forEach(text::appendCodePoint);
    return Map.of("a", text.toString());
  }
}
