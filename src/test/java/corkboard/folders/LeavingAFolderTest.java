package corkboard.folders;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.testing.Answer;
import corkboard.testing.Client;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An editor of the company's folder makes one inside it, where the owner puts a dashboard. */
class LeavingAFolderTest extends FolderTest {
  private Client editor;
  private String company;
  private String inner;
  private String board;

  @BeforeEach
  void file() {
    editor = app.user("editor", "team");
    company = folder(null);
    grant(company, "group:team", "editor");
    inner =
        "/v1/folders/"
            + editor
                .post("/v1/folders", Map.of("title", "Mine", "parentId", idIn(company)))
                .expect(201)
                .id();
    board = dashboardIn(inner);
  }

  @ParameterizedTest
  @ValueSource(strings = {"user:editor", "group:team"})
  void relabellingAGrantThatReachesYouDoesNotMakeItYourOwn(String principal) {
    String given = folder(company);
    grant(given, principal, "owner");
    String link =
        "/v1/shared/"
            + editor
                .post(dashboardIn(given) + "/links", null)
                .expect(201)
                .json()
                .get("token")
                .asText();
    JsonNode relabelled =
        editor
            .put(grantPath(given, principal), Map.of("role", "owner", "label", "Mine"))
            .expect(200)
            .json();
    assertThat(relabelled.get("label").asText()).isEqualTo("Mine");
    grant(company, "group:others", "viewer");

    revoke(company, "group:team");

    editor.get(given).expect(200);
    app.anonymous().get(link).expect(200);
    revoke(given, principal);
    editor.get(given).expect(404);
    app.anonymous().get(link).expect(404);
  }

  @Test
  void anHeirHoldsASubfolderOnTheLeaversTerms() {
    revoke(company, "group:team");
    app.backend().delete("/admin/tenants/default/users/editor?transferTo=user:heir").expect(202);
    app.drain();

    assertThat(texts(owner.all(inner + "/grants"), "principal")).containsExactly("user:heir");
    assertThat(role(app.user("heir"), board)).isEqualTo("none");
    grant(company, "user:heir", "viewer");
    assertThat(role(app.user("heir"), board)).isEqualTo("owner");
  }

  @Test
  void whatTheyGaveThemselvesEndsWithTheirRoleOnTheParent() {
    String own =
        "/v1/dashboards/"
            + editor.post("/v1/dashboards", Map.of("title", "Own", "folderId", idIn(inner))).id();
    editor.put(grantPath(inner, "everyone"), Map.of("role", "viewer")).expect(200);
    assertThat(role(editor, board)).isEqualTo("owner");
    assertThat(role(app.user("editor"), board)).as("without the group").isEqualTo("none");

    revoke(company, "group:team");
    app.drain();

    assertThat(List.of(role(editor, inner), role(editor, board), role(editor, own)))
        .containsExactly("none", "none", "owner");
    assertThat(role(app.user("colleague"), board)).isEqualTo("viewer");
    assertThat(ids(editor.all("/v1/dashboards"))).containsExactly(idIn(own));
    assertThat(editor.all("/v1/folders")).isEmpty();
    assertThat(editor.all("/v1/widgets")).isEmpty();
  }

  @Test
  void aGrantFromSomeoneElseLasts() {
    grant(inner, "user:editor", "owner");
    revoke(company, "group:team");

    assertThat(role(editor, board)).isEqualTo("owner");
  }

  @Test
  void theirLinkEndsForGoodWhenTheirRoleExpires() {
    String soon = app.clock().instant().plusSeconds(60).toString();
    owner
        .put(grantPath(company, "group:team"), Map.of("role", "editor", "expiresAt", soon))
        .expect(200);
    grant(company, "group:others", "viewer");
    String link = link();
    app.anonymous().get(link).expect(200);

    app.clock().advance(Duration.ofMinutes(2));
    assertThat(role(editor, board)).isEqualTo("none");
    app.anonymous().get(link).expect(404);
    grant(company, "group:team", "editor");
    app.anonymous().get(link).expect(404);
  }

  @Test
  void aLinkThatAFolderOrThePolicyEndsIsDeletedWithAnEvent() {
    Client admin = app.user("admin", "corkboard-admins");
    link();
    owner.post(dashboard(0) + "/links", null).expect(201);

    revoke(company, "group:team");
    app.drain();
    assertThat(texts(admin.all("/v1/events?action=link.revoked"), "resourceId"))
        .containsExactly(idIn(board));

    admin.patch("/v1/policy", json("{'link':[]}")).expect(200);
    app.drain();
    assertThat(admin.all("/v1/events?action=link.revoked")).hasSize(2);
    assertThat(app.scan()).noneMatch(item -> item.has("tokenDigest"));
  }

  @Test
  void onlyOwnersReadTheGrantsOfAFolderThatTheyCannotSee() {
    Client guest = app.user("guest");
    grant(board, "user:guest", "editor");
    for (String path : List.of(board, widget(board, 0))) {
      assertThat(guest.all(path + "/grants?inherited=true"))
          .allMatch(each -> each.get("folderId").isNull());
    }

    grant(inner, "user:guest", "viewer");
    assertThat(texts(guest.all(board + "/grants?inherited=true"), "folderId"))
        .contains(idIn(inner))
        .doesNotContain(idIn(company));
    grant(board, "user:guest", "owner");
    assertThat(texts(guest.all(board + "/grants?inherited=true"), "principal"))
        .contains("group:team");
  }

  @Test
  void aDeletedFoldersOwnersStillRecoverItsTrash() {
    editor.delete(board).expect(204);
    editor.delete(inner).expect(204);
    owner.delete(company).expect(204);
    app.drain();

    editor.get(inner).expect(404);
    assertThat(editor.all("/v1/folders")).isEmpty();
    assertThat(ids(editor.all("/v1/trash"))).containsExactly(idIn(board));
    assertThat(
            editor
                .post("/v1/trash/" + idIn(board) + "/restore", null)
                .expect(200)
                .json()
                .get("folderId")
                .isNull())
        .isTrue();
    assertThat(role(editor, board)).isEqualTo("owner");

    app.clock().advance(Duration.ofDays(31));
    app.expire();
    app.drain();
    assertThat(app.scan())
        .noneMatch(item -> item.key().pk().startsWith("f#") || item.key().sk().startsWith("f#"));
  }

  @Test
  void aDryRunOfAMoveSaysWhoGainsAndLosesAndChangesNothing() {
    String link = link();
    String other = folder(null);
    grant(other, "group:sales", "viewer");

    JsonNode ofBoard =
        owner.patch(board + "?dryRun=true", Map.of("folderId", idIn(other))).expect(200).json();
    JsonNode ofFolder =
        owner.patch(inner + "?dryRun=true", Map.of("parentId", idIn(other))).expect(200).json();

    for (JsonNode preview : List.of(ofBoard, ofFolder)) {
      assertThat(preview.get("gains"))
          .isEqualTo(json("[{'principal':'group:sales','role':'viewer'}]"));
      assertThat(texts(preview.get("loses"), "principal")).contains("group:team");
      assertThat(texts(preview.get("linksEnded"), "dashboardId")).containsExactly(idIn(board));
    }
    assertThat(texts(ofBoard.get("loses"), "principal")).contains("user:editor");
    app.anonymous().get(link).expect(200);
    editor.patch(board + "?dryRun=true", Map.of("folderId", idIn(other))).expect(404);
  }

  @Test
  void aDryRunNamesTheLinksOfADashboardInTheTrash() {
    String link = link();
    owner.delete(board).expect(204);
    Map<String, String> move = Map.of("parentId", idIn(folder(null)));

    JsonNode preview = owner.patch(inner + "?dryRun=true", move).expect(200).json();

    assertThat(texts(preview.get("linksEnded"), "dashboardId")).containsExactly(idIn(board));
    overwriting(owner).patch(inner, move).expect(200);
    owner.post("/v1/trash/" + idIn(board) + "/restore", null).expect(200);
    app.anonymous().get(link).expect(404);
  }

  @Test
  void aDryRunCountsNoRoleThatHasLapsedOnAFolderAbove() {
    revoke(company, "group:team");
    String moved = dashboardIn(company);

    JsonNode into =
        owner.patch(moved + "?dryRun=true", Map.of("folderId", idIn(inner))).expect(200).json();
    JsonNode outOf =
        owner.patch(board + "?dryRun=true", Map.of("folderId", idIn(company))).expect(200).json();

    assertThat(into.get("gains")).isEmpty();
    assertThat(outOf.get("loses")).isEmpty();
  }

  @Test
  void aDryRunNamesNobodyOfAHiddenFolderToSomeoneWhoWouldNoLongerOwnIt() {
    String hidden = folder(null);
    String drop = folder(hidden);
    grant(hidden, "group:secret", "viewer");
    grant(drop, "user:editor", "editor");

    Answer preview =
        editor.patch(board + "?dryRun=true", Map.of("folderId", idIn(drop))).expect(200);

    assertThat(preview.text()).doesNotContain("secret").contains("\"complete\":false");
    assertThat(preview.json().get("role").asText()).isEqualTo("editor");
  }

  private String link() {
    return "/v1/shared/"
        + editor.post(board + "/links", null).expect(201).json().get("token").asText();
  }
}
