package corkboard.links;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.dashboards.DashboardJson;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.dashboards.DashboardViewer.OpenDashboard;
import corkboard.dashboards.ImportedContent;
import corkboard.dashboards.OpenResponses;
import corkboard.dashboards.Outline;
import corkboard.dashboards.PlacedWidget;
import corkboard.dashboards.Settings;
import corkboard.dashboards.WidgetJson;
import corkboard.http.PageJson;
import corkboard.http.Request;
import corkboard.http.Router;
import corkboard.http.Router.Action;
import corkboard.json.Json;
import corkboard.runtime.BoundedCache;
import corkboard.tenants.RateLimits;
import corkboard.values.Digests;
import corkboard.values.Fields;
import corkboard.values.PageRequest;
import corkboard.values.Refusal;
import corkboard.widgets.WidgetTypes;
import corkboard.widgets.WidgetView;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one route that needs no sign-in: following a link. */
public record PublicRoutes(
    OpenResponses opens,
    Links links,
    WidgetTypes types,
    ImportedContent format,
    RateLimits rates,
    boolean enabled,
    BoundedCache<String, String> tenantsByToken)
    implements Router.Group {
  private static final int TOKENS_REMEMBERED = 10_000;

  // Lists of what may be shown, so that a field added later is private until it is named here.
  private static final Set<String> DASHBOARD_FIELDS =
      Fields.names(
          "id title description tags config role version layoutVersion revision createdAt updatedAt");
  private static final Set<String> WIDGET_FIELDS =
      Fields.names(
          "id key type title config typeVersion library role version createdAt updatedAt layout layouts available");

  public PublicRoutes(
      OpenResponses opens,
      Links links,
      WidgetTypes types,
      ImportedContent format,
      RateLimits rates,
      boolean enabled) {
    this(
        opens,
        links,
        types,
        format,
        rates,
        enabled,
        new BoundedCache<>(TOKENS_REMEMBERED, tenant -> 1));
  }

  @Override
  public void addTo(Router router) {
    router.addPaged("GET /v1/shared/{token}", this::follow);
  }

  private Action follow(Request request) {
    if (!enabled) {
      throw Refusal.notFound("link");
    }
    String token = request.path("token");
    String tenant = request.optionalCaller().map(Caller::tenant).orElse(null);
    PageRequest paging = PageJson.byId(request);
    String digest = Digests.of(token);
    Action open =
        () -> {
          try {
            return open(request, links.named(token), tenant, paging).get();
          } catch (Refusal ended) {
            // Whoever holds a revoked link must not use up the allowance of the tenant's other
            // visitors.
            tenantsByToken.remove(digest);
            throw ended;
          }
        };
    // A token does not say whose it is, so a function's first open of each link goes uncounted.
    return tenantsByToken
        .get(digest)
        .filter(owner -> tenant == null)
        .<Action>map(owner -> rates.admit(owner, RateLimits.Audience.LINKS, open)::get)
        .orElse(open);
  }

  private Action open(Request request, Link link, @Nullable String tenant, PageRequest paging) {
    String subject = Digests.of(Json.bytes(link.toJson().put("token", link.tokenDigest())));
    return opens.answer(
        request,
        new OpenResponses.Opening(
            subject,
            paging,
            lastId -> noting(link, links.outline(link, tenant, paging, lastId), Outline::dashboard),
            () -> noting(link, links.follow(link, tenant, paging), OpenDashboard::dashboard),
            opened -> List.of(),
            opened -> write(opened, link)));
  }

  /** Remembers whose link it is, so that its next open can be counted before anything is read. */
  private <T> T noting(Link link, T opened, Function<T, DashboardView> dashboard) {
    tenantsByToken.put(link.tokenDigest(), dashboard.apply(opened).head().tenant());
    return opened;
  }

  private ObjectNode write(PlacedWidget placed) {
    ObjectNode json = WidgetJson.write(placed).retain(WIDGET_FIELDS);
    WidgetView widget = placed.widget();
    Set<String> hidden =
        widget == null ? Set.of() : types.type(widget.summary().type()).privateKeys();
    return widget == null || hidden.isEmpty()
        ? json
        : json.set("config", ((ObjectNode) widget.widget().config().tree()).remove(hidden));
  }

  private ObjectNode write(OpenDashboard opened, Link link) {
    ObjectNode json = DashboardJson.write(opened.dashboard()).retain(DASHBOARD_FIELDS);
    Settings settings = requireNonNull(opened.dashboard().settings());
    Set<String> hidden =
        link.locks()
            .withHiddenValues(settings.variables(), () -> format.variablesIn(settings.config()));
    if (!hidden.isEmpty()) {
      json.putPOJO("config", format.configWithout(hidden, settings.config()));
    }
    return link.addTerms(json, settings.variables())
        .set("widgets", PageJson.write(opened.widgets(), this::write));
  }
}
