package corkboard.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.json.Json;
import corkboard.local.Call;
import corkboard.local.Reply;
import corkboard.local.Route;
import corkboard.testing.TestApp;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenApiTest {
  @Test
  void listsTheTemplatesRoutesWithTheirAuthorizers() {
    assertThat(keys(Contract.OPERATIONS))
        .containsExactlyInAnyOrderElementsOf(keys(TestApp.TEMPLATE.routes()));
  }

  @Test
  void everyExampleMatchesItsSchema() {
    JsonNode schemas = Contract.DOCUMENT.at("/components/schemas");
    assertThat(schemas.findValues("examples")).isNotEmpty();
    schemas.forEachEntry(
        (name, schema) -> {
          JsonNode reference = Json.object().put("$ref", "#/components/schemas/" + name);
          for (JsonNode example : schema.path("examples")) {
            assertThat(Contract.faults(reference, example)).as(name).isEmpty();
          }
        });
    for (JsonNode media : Contract.DOCUMENT.at("/components/responses").findParents("example")) {
      assertThat(Contract.faults(media.get("schema"), media.get("example"))).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /v1/trash   | 200 | application/json         | {"items": []}                                 | nextCursor
          /v1/trash   | 200 | application/json         | {"items": [], "nextCursor": 1}                | nextCursor
          /v1/trash   | 200 | application/json         | {"items": [], "nextCursor": null, "total": 0} | total
          /v1/trash   | 200 | application/json         | {"items": [{"tenant": "a"}], "nextCursor": null} | tenant
          /v1/trash   | 202 | application/json         | {}                                            | status is not listed
          /v1/trash   | 409 | application/problem+json | {}                                            | not listed for this status
          /v1/me      | 200 | application/json         | {}                                            | ETag is missing
          /v1/unknown | 200 | application/json         | {}                                            | no such operation
          /admin/tenants/a/v1/trash | 200 | application/json | {"items": []}                           | nextCursor
          """)
  void theCheckOnResponsesCanFail(String path, int status, String type, String body, String fault) {
    Call call = new Call("GET", path, Map.of(), new byte[0]);
    Reply reply = new Reply(status, Map.of("content-type", type), body.getBytes(UTF_8));

    assertThatThrownBy(() -> Contract.check(call, reply)).hasMessageContaining(fault);
  }

  private static List<String> keys(List<Route> routes) {
    return routes.stream().map(route -> route.key() + " " + route.authorizer()).toList();
  }
}
