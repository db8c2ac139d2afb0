package corkboard.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import corkboard.testing.Answer;
import corkboard.testing.ApiTest;
import corkboard.testing.Client;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the OpenAPI file calls invalid is refused even where the request would not have used it. */
class UnusedInputTest extends ApiTest {
  @Test
  void aBadLimitIsRefusedWithoutInclude() {
    Client owner = app.user("owner");
    String id = owner.post("/v1/dashboards", Map.of("title", "Revenue")).id();
    owner.put("/v1/me", Map.of("displayName", "Owner")).expect(200);

    for (String path : List.of("/v1/dashboards/" + id, "/v1/users/owner")) {
      assertThat(owner.get(path + "?limit=201").expect(400).text()).contains("limit must be");
      owner.get(path + "?limit=200").expect(200);
    }
  }

  @Test
  void badGrantsAreRefusedWhenADocumentReplacesButExpiredOnesAreNot() {
    Client owner = app.user("owner");
    String soon = app.clock().instant().plusSeconds(60).toString();
    put(owner, Map.of("principal", "everyone", "role", "viewer", "expiresAt", soon)).expect(201);
    app.clock().advance(Duration.ofMinutes(2));

    put(owner, Map.of("principal", "everyone", "role", "viewer", "expiresAt", soon)).expect(200);
    assertThat(put(owner, Map.of("principal", "everyone", "role", "reader")).expect(400).text())
        .contains("grants[0].role");
  }

  private static Answer put(Client caller, Map<String, String> grant) {
    return caller.put(
        "/v1/documents/revenue", Map.of("title", "Revenue", "grants", List.of(grant)));
  }
}
