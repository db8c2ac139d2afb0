package corkboard.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.DashboardKeys;
import corkboard.json.Json;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.OnBothEngines;
import corkboard.testing.Slow;
import corkboard.testing.TestApp;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is accepted, at or near any limit, reads back and can be sent back. */
@OnBothEngines
class RoundTripTest extends BoardTest {
  private static final int KB = 1024;

  /** Characters that grow when they are escaped in a key or in JSON, encoded, or folded. */
  private static final List<String> CHARACTERS =
      List.of("a", "#", "%", "\"", "\\", "\u0001", "😀", "ﷺ", "é");

  private static final List<String> NUMBERS =
      List.of(
          "10e2147483647",
          "-1e-2147483647",
          "0e2147483647",
          "123e2147483645",
          "1e99999999999",
          "1.50",
          "-0",
          "9".repeat(1_000),
          "9".repeat(999) + "e1",
          "9." + "9".repeat(997) + "e-6",
          "0.000000" + "1".repeat(993));

  private Random random;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  @Slow
  void aDashboard(long seed) {
    random = new Random(seed);
    String tenant = any(List.of("#", "%", "t")).repeat(128);
    Client user =
        app.userIn(tenant, "%".repeat(256)).with("Content-Type", "application/octet-stream");
    String url =
        "/v1/documents/" + URLEncoder.encode(any(List.of("😀", "#", "k")).repeat(200), UTF_8);
    String path = "/v1/dashboards/" + user.put(url, document()).expect(201).id();
    if (seed % 3 == 0) {
      fill(user, path);
    }

    Answer own = user.get(path).expect(200);
    Answer read = user.get(url).expect(200);
    Answer sentBack = user.with("If-Match", read.header("ETag")).put(url, read.bytes()).expect(200);

    assertThat(sentBack.json().get("revision")).isEqualTo(own.json().get("revision"));
    assertThat(Arrays.equals(user.get(url).bytes(), read.bytes())).isTrue();
    assertThat(overwriting(user).patch(path, own.bytes()).expect(200).text()).isEqualTo(own.text());
    for (JsonNode widget : user.get(path + "/widgets?limit=3").expect(200).items()) {
      String id = widget.get("id").asText();
      Answer again = overwriting(user).patch("/v1/widgets/" + id, Json.bytes(widget)).expect(200);
      assertThat(again.json().get("version")).isEqualTo(widget.get("version"));
      overwriting(user)
          .patch(path + "/layout", Json.bytes(Json.object().set(id, widget.get("layout"))))
          .expect(200);
    }
    assertThat(user.get(path).text()).isEqualTo(own.text());
    user.put("/v1/documents/twin", read.bytes()).expect(201);
    moveToAnotherTable(tenant, url, read);
  }

  @Test
  void aSetting() {
    for (String number : NUMBERS) {
      Answer saved = owner.put("/v1/me/settings/n", "{\"value\":" + number + "}").expect(200);

      assertThat(owner.put("/v1/me/settings/n", saved.bytes()).expect(200).text())
          .isEqualTo(saved.text());
    }
  }

  @Test
  void aNumberThatFormat1StoredAndCouldNotReadOpensAgain() {
    String path =
        "/v1/dashboards/"
            + owner
                .put(
                    "/v1/documents/d",
                    "{\"title\":\"t\",\"widgets\":[{\"key\":\"a\",\"type\":\"t\",\"layout\":{\"z\":10e2147483647}}]}")
                .expect(201)
                .id();

    assertThat(app.table().get(DashboardKeys.layout(idIn(path))).orElseThrow().json("json").text())
        .as("what format 1 wrote for this number")
        .contains("\"z\":1.0E+2147483648");
    assertThat(owner.get(path + "?include=widgets").expect(200).text()).contains("1.0E+2147483648");
    assertThat(app.backend().all("/admin/tenants/default/export")).isNotEmpty();
  }

  private void moveToAnotherTable(String tenant, String url, Answer expected) {
    String admin = "/admin/tenants/" + URLEncoder.encode(tenant, UTF_8);
    try (TestApp other = TestApp.start()) {
      String cursor = "";
      for (int pages = 0; cursor != null; pages++) {
        assertThat(pages).isLessThan(100);
        Answer page = app.backend().get(admin + "/export?cursor=" + cursor).expect(200);
        other.backend().post(admin + "/import", page.bytes()).expect(200);
        cursor = page.nextCursor();
      }
      assertThat(
              Arrays.equals(other.backend().get(admin + url).expect(200).bytes(), expected.bytes()))
          .isTrue();
    }
  }

  /** Adds ever smaller widgets until not one more byte fits. */
  private void fill(Client user, String path) {
    int size = 250 * KB;
    for (int requests = 0; size > 0; requests++) {
      assertThat(requests).isLessThan(200);
      Answer added =
          user.post(
              path + "/widgets", Map.of("type", "t", "config", Map.of("a", "a".repeat(size))));
      if (added.status() != 201) {
        added.expect(413);
        size /= 2;
      }
    }
  }

  private byte[] document() {
    ObjectNode document =
        Json.object().put("title", "t" + text(499)).put("description", text(4_000));
    IntStream.range(0, 50).forEach(i -> document.withArray("tags").add("t" + text(99)));
    document.set("config", object(any(List.of(20, 256)) * KB));
    int widgets = any(List.of(3, 90));
    for (int i = 0; i < widgets; i++) {
      ObjectNode widget =
          document
              .withArray("widgets")
              .addObject()
              .put("key", 100 + i + text(197))
              .put("type", "t" + text(99))
              .put("title", text(500));
      widget.set("config", object(i == 0 ? 256 * KB : 3 * KB));
      widget.set("layout", object(4 * KB));
      widget.putObject("layouts").set(String.valueOf(i % 12).repeat(16), object(4 * KB));
      if (i % 30 == 1) {
        widget.put("libraryKey", 100 + i + "😀".repeat(197));
      }
    }
    return Json.bytes(document);
  }

  /**
   * An object of exactly this size once it is stored, with an awkward number, or nested to the
   * limit.
   */
  private ObjectNode object(int bytes) {
    int depth = random.nextBoolean() ? 199 : 0;
    String value = "[".repeat(depth) + any(NUMBERS) + "]".repeat(depth);
    ObjectNode object =
        (ObjectNode) Json.read(("{\"z\":" + value + ",\"a\":\"\"}").getBytes(UTF_8));
    return object.put("a", "a".repeat(bytes - Json.bytes(object).length));
  }

  private String text(int characters) {
    return any(CHARACTERS).repeat(characters);
  }

  private <T> T any(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
