package corkboard.links;

import static org.assertj.core.api.Assertions.assertThat;

import corkboard.table.Item;
import corkboard.table.Write;
import corkboard.testing.Answer;
import corkboard.testing.BoardTest;
import corkboard.testing.Client;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A link lasts only as long as one of the owner grants that reached its maker. */
class LinkOwnersTest extends BoardTest {
  private String path;

  @BeforeEach
  void addAPartner() {
    path = dashboard(0);
    grant(path, "user:partner", "owner");
  }

  @Test
  void itEndsForGoodWhenItsMakerIsRemovedOrLowered() {
    String own = link(owner, path);
    String backends = link(app.backend(), "/admin/tenants/default" + path);
    for (Runnable loss :
        List.<Runnable>of(
            () -> revoke(path, "user:partner"), () -> grant(path, "user:partner", "editor"))) {
      String partners = link(app.user("partner"), path);

      loss.run();
      follow(partners).expect(404);
      grant(path, "user:partner", "owner");

      follow(partners).expect(404);
    }
    assertThat(owner.all(path + "/links")).hasSize(2);
    follow(own).expect(200);
    follow(backends).expect(200);
  }

  @Test
  void itRestsOnEachGrantThatItsMakerHadAndOnNoLaterOne() {
    grant(path, "group:ops", "owner");
    String link = link(app.user("partner", "ops"), path);

    revoke(path, "user:partner");
    follow(link).expect(200);
    grant(path, "user:partner", "owner");
    revoke(path, "group:ops");

    follow(link).expect(404);
  }

  @Test
  void anOlderLinkRestsOnItsMakersOwnGrantOrElseOnTheGroups() {
    grant(path, "group:ops", "owner");
    String byName = link(app.user("partner", "ops"), path);
    String byGroup = link(app.user("member", "ops"), path);
    forgetOwners();

    revoke(path, "user:partner");
    follow(byName).expect(404);
    follow(byGroup).expect(200);
    grant(path, "group:later", "owner");
    revoke(path, "group:ops");

    follow(byGroup).expect(404);
  }

  @Test
  void anOlderLinkWhoseMakerHadGoneStaysEndedWhenTheyReturn() {
    String link = link(app.user("partner"), path);
    forgetOwners();
    List<Write> stored =
        app.scan().stream().filter(item -> item.has("tokenDigest")).map(Write::put).toList();
    revoke(path, "user:partner");
    app.table().writeAll(stored);

    follow(link).expect(404);
    assertThat(owner.all(path + "/links")).isEmpty();
    grant(path, "user:partner", "owner");

    follow(link).expect(404);
  }

  @Test
  void fiftyLinksEndTogether() {
    List<String> links = Stream.generate(() -> link(app.user("partner"), path)).limit(50).toList();

    revoke(path, "user:partner");

    links.forEach(link -> follow(link).expect(404));
    assertThat(app.scan()).noneMatch(item -> item.has("tokenDigest"));
  }

  /** Leaves links as format 1 stored them. */
  private void forgetOwners() {
    app.table()
        .writeAll(
            app.scan().stream()
                .filter(item -> item.has("owners"))
                .map(
                    item ->
                        Write.put(
                            item.toBuilder()
                                .texts("owners", List.of())
                                .number(Item.FORMAT, 1)
                                .build()))
                .toList());
  }

  private static String link(Client maker, String dashboard) {
    return maker.post(dashboard + "/links", null).expect(201).json().get("token").asText();
  }

  private Answer follow(String token) {
    return app.anonymous().get("/v1/shared/" + token);
  }
}
