package corkboard.links;

import static org.assertj.core.api.Assertions.assertThat;

import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import corkboard.testing.TestApp;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LinksTest extends BoardTest {
  @Test
  void aLinkShowsTheDashboardAndNamesNoUser() {
    Client author = app.user("auth0|author");
    String path = dashboard(author, "Public", 2);
    String shared = libraryWidget(author, "Shared");
    String foreign = libraryWidget(owner, "Private");
    grant(foreign, "everyone", "viewer");
    place(author, path, shared).expect(200);
    place(author, path, foreign).expect(200);
    String url =
        "/v1/shared/" + author.post(path + "/links", null).expect(201).json().get("token").asText();

    Answer seen = app.anonymous().get(url).expect(200);

    assertThat(texts(seen.json().at("/widgets/items"), "title"))
        .containsExactly("Widget 0", "Widget 1", "Shared", "");
    assertThat(seen.text()).doesNotContain("author", "owner", "Private");
    String cursor = app.anonymous().get(url + "?limit=3").json().at("/widgets/nextCursor").asText();
    assertThat(ids(app.anonymous().get(url + "?cursor=" + cursor).json().at("/widgets/items")))
        .containsExactly(idIn(foreign));
  }

  @Test
  void aLinkStopsWhenRevokedExpiredOrTrashed() {
    String path = dashboard(0);
    Answer lasting = owner.post(path + "/links", null);
    Answer brief =
        owner.post(
            path + "/links", json("{'expiresAt':'%s'}", app.clock().instant().plusSeconds(60)));
    follow(brief).expect(200);

    app.clock().advance(Duration.ofSeconds(60));
    follow(brief).expect(404);
    assertThat(ids(owner.all(path + "/links"))).containsExactly(lasting.id());
    owner.delete(path).expect(204);
    assertThat(follow(lasting).expect(404).json()).isEqualTo(follow(brief).json());
    owner.post("/v1/trash/" + idIn(path) + "/restore", null).expect(200);
    follow(lasting).expect(200);
    owner.delete(path + "/links/" + lasting.id()).expect(204);
    follow(lasting).expect(404);
  }

  @Test
  void aReplayGivesTheSameTokenThoughNoTokenIsStoredOrLogged() {
    String path = dashboard(0);
    Client retrying = owner.with("Idempotency-Key", "k");
    Answer first = retrying.post(path + "/links", null).expect(201);
    follow(first).expect(200);

    assertThat(retrying.post(path + "/links", null).expect(201).json()).isEqualTo(first.json());
    assertThat(app.scan() + " " + app.logs() + owner.all(path + "/links"))
        .doesNotContain(first.json().get("token").asText());
  }

  @Test
  void linksAreOffUnlessTheStackTurnsThemOn() {
    try (TestApp off = TestApp.start(TestApp.options().variable("LINKS_ENABLED", "false"))) {
      Client client = off.user("owner");
      assertThat(client.post(dashboard(client, "Board", 0) + "/links", null).expect(403).text())
          .contains("turned off");
      assertThat(off.measure(() -> off.anonymous().get("/v1/shared/anything").expect(404)).calls())
          .isZero();
    }
  }

  private Answer follow(Answer link) {
    return app.anonymous().get("/v1/shared/" + link.json().get("token").asText());
  }
}
