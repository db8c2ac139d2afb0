package corkboard.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RouterTest {
  private final List<String> made = new ArrayList<>();

  @Test
  void itMakesEachGroupOnceAndOnlyWhenARouteIsNotYetFound() {
    Router router = new Router(List.of(group("GET /a"), group("GET /b"), group("GET /c")));

    assertThat(status(router, "GET /b")).isEqualTo(204);
    assertThat(status(router, "GET /a")).isEqualTo(204);
    assertThat(made).containsExactly("GET /a", "GET /b");

    assertThat(router.routeKeys()).containsExactly("GET /a", "GET /b", "GET /c");
    assertThat(made).containsExactly("GET /a", "GET /b", "GET /c");
  }

  @Test
  void aGroupThatFailedToBeMadeIsTriedAgain() {
    Supplier<Router.Group> failingOnce =
        () -> {
          Router.Group group = group("GET /a").get();
          if (made.size() == 1) {
            throw new IllegalStateException("not this time");
          }
          return group;
        };
    Router router = new Router(List.of(failingOnce));

    assertThatThrownBy(() -> status(router, "GET /a")).hasMessage("not this time");
    assertThat(status(router, "GET /a")).isEqualTo(204);
  }

  private Supplier<Router.Group> group(String route) {
    return () -> {
      made.add(route);
      return router -> router.add(route, request -> () -> Response.empty(204));
    };
  }

  private static int status(Router router, String route) {
    return router
        .parse(new Request(null, route, Map.of(), Map.of(), Map.of(), new byte[0]))
        .get()
        .status();
  }
}
