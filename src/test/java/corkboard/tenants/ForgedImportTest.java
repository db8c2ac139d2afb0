package corkboard.tenants;

import static corkboard.testing.BoardTest.idIn;
import static corkboard.testing.BoardTest.ids;
import static corkboard.testing.BoardTest.overwriting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import corkboard.json.Json;
import corkboard.table.Item;
import corkboard.testing.Answer;
import corkboard.testing.Client;
import corkboard.testing.Slow;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A customer can bring an edited export. Whatever it holds, it must not reach another tenant. */
class ForgedImportTest extends TransferTest {
  private static final int FORGERIES = Integer.getInteger("forgeries", 60);

  private Admin victim;
  private Admin.Filled theirs;
  private List<String> theirIds;
  private JsonNode honest;

  @BeforeEach
  void fillBothTenants() {
    victim = new Admin(other, "victim");
    theirs = fillWithFolder(victim);
    other.drain();
    theirIds =
        Forger.ID
            .matcher(
                victim.export(200).get(0).json().get("items").findValues("subject")
                    + victim.user("owner").get(theirs.dashboard()).text())
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    fillWithFolder(source);
    product.stream().drain();
    honest = source.export(200).get(0).json();
  }

  @Test
  void noIdOfAnotherTenantIsTakenForAThingOfAnyKind() {
    List<String> things =
        List.of(
            idIn(theirs.dashboard()),
            idIn(theirs.library()),
            ids(victim.user("owner").all(theirs.dashboard() + "/widgets")).get(0),
            ids(victim.user("owner").all("/v1/folders")).get(0));
    List<Item> before = other.scan();

    for (String own :
        Stream.of("/v1/dashboards", "/v1/widgets", "/v1/folders")
            .flatMap(url -> ids(app.backend().all(source.path() + url)).stream())
            .toList()) {
      for (String taken : things) {
        JsonNode forged =
            Forger.signed(Json.read(honest.toString().replace(own, taken).getBytes(UTF_8)));
        assertThat(send(forged).expect(409).text()).contains("id_in_use");
      }
    }

    assertThat(other.scan()).isEqualTo(before);
  }

  @Test
  @Slow
  void noEditOfAnyFieldChangesOrShowsAnythingOfAnotherTenant() {
    other.withoutContractCheck();
    Random random = new Random(Long.getLong("seed", 21));
    List<Item> before = other.stored();
    List<JsonPointer> fields = Forger.fieldsOf(honest);
    Collections.shuffle(fields, random);
    int accepted = 0;

    for (int round = 0; round < FORGERIES; round++) {
      JsonPointer field = fields.get(round % fields.size());
      JsonNode forged = new Forger("victim", theirIds, random).edited(honest, field);
      String what = field + " = " + forged.at(field);

      Answer answer = send(forged);
      other.drain();
      assertThat(answer.status()).as(what + ": " + answer.text()).isIn(200, 400, 409);
      accepted += answer.status() == 200 ? 1 : 0;
      assertThat(other.scan()).as(what).containsAll(before);
      assertThat(answer.status() == 200 ? target.everythingShown(what) : "")
          .as(what)
          .doesNotContain("victim's");
      target.erase();
      other.drain();
      assertThat(other.stored()).as(what).containsExactlyInAnyOrderElementsOf(before);
    }

    assertThat(accepted).isBetween(1, FORGERIES - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"u#", "r#"})
  void aRevisionWhoseHistoryWasLeftOutIsNotFound(String prefix) {
    for (JsonNode record : honest.get("items")) {
      if (record.get("kind").asText().equals("history")) {
        ((ArrayNode) record.get("items"))
            .removeIf(item -> item.get("SK").asText().startsWith(prefix));
      }
    }
    send(Forger.signed(honest)).expect(200);
    String edited = ids(owner.all("/v1/dashboards?q=again")).get(0);

    ownerThere().get("/v1/dashboards/" + edited + "/revisions/1").expect(404);
  }

  @Test
  void aPersonsItemsAreHeldToTheLimitsOfTheApi() {
    owner.put("/v1/me", Map.of("bio", "Honest", "avatarUrl", "https://example.com/a")).expect(200);
    owner.post("/v1/me/posts", Map.of("title", "Honest post")).expect(201);
    owner.post("/v1/me/todos", Map.of("text", "Honest todo")).expect(201);
    owner.put("/v1/me/settings/a", Map.of("value", "Honest setting")).expect(200);
    String page = source.export(200).get(0).text();

    Map.of(
            "https://example.com/a",
            "http://example.com/a",
            "Honest post",
            "x".repeat(501),
            "Honest todo",
            " ",
            "Honest setting",
            "x".repeat(300_000))
        .forEach(
            (value, edited) -> {
              JsonNode forged = Json.read(page.replace(value, edited).getBytes(UTF_8));
              assertThat(send(Forger.signed(forged)).expect(400).text()).contains("invalid_export");
            });
  }

  private Answer send(JsonNode page) {
    return other.backend().post(target.path() + "/import", page);
  }

  private static Admin.Filled fillWithFolder(Admin admin) {
    Admin.Filled filled = admin.fill();
    Client user = admin.user("owner");
    String secret = admin.tenant() + "'s";
    String folder = user.post("/v1/folders", Map.of("title", secret)).expect(201).id();
    overwriting(user).patch(filled.library(), Map.of("title", secret)).expect(200);
    overwriting(user)
        .patch(
            "/v1/widgets/" + ids(user.all(filled.dashboard() + "/widgets")).get(0),
            Map.of("title", secret))
        .expect(200);
    overwriting(user)
        .patch(filled.dashboard(), Map.of("title", secret, "folderId", folder))
        .expect(200);
    overwriting(user).patch(filled.dashboard(), Map.of("title", secret + " again")).expect(200);
    return filled;
  }
}
