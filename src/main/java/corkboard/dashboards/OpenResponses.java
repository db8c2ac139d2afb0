package corkboard.dashboards;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.catalog.Catalog;
import corkboard.catalog.Catalogs;
import corkboard.dashboards.DashboardViewer.OpenDashboard;
import corkboard.http.Body;
import corkboard.http.Request;
import corkboard.http.Response;
import corkboard.http.Router.Action;
import corkboard.json.Json;
import corkboard.runtime.BoundedCache;
import corkboard.values.Digests;
import corkboard.values.PageRequest;
import corkboard.values.Version;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Answers one route's opens of dashboards without reading their content twice.
 *
 * <p>Every request reads the page's {@link Outline} afresh, access check included, and takes its
 * digest. If the caller's ETag has that digest, the answer is 304. If a response with that digest
 * is in the cache, it is the answer. So nothing is ever invalidated, and nothing stale is served.
 * The outline holds times as well as versions, since a tenant that is erased and imported again
 * reaches the same versions by other edits.
 */
public final class OpenResponses {
  private static final int CACHE_BYTES = 64 * 1024 * 1024;
  private static final int PAGES_REMEMBERED = 4_096;
  private static final int BYTES_BESIDE_A_BODY = 1_024;

  /** How an ETag ends: with the digest, and unless the page is the last, its last widget's id. */
  private static final Pattern TAG =
      Pattern.compile("\"[\\w.-]{0,100}v([0-9a-f]{32})(?:-n([0-9A-Z]{26}))?\"");

  /** Reads the outline of the page, supposing that it ends with this widget. */
  public interface Outlining {
    Outline endingAt(@Nullable String lastId);
  }

  /**
   * One request.
   *
   * @param subject what is opened: a dashboard, or a link with all that its answer shows of it
   * @param versions what a write may replace with the ETag
   */
  public record Opening(
      String subject,
      PageRequest paging,
      Outlining outlining,
      Supplier<OpenDashboard> reading,
      Function<OpenDashboard, List<Version>> versions,
      Function<OpenDashboard, ObjectNode> writing) {
    private String pageName() {
      return subject + " " + paging.limit() + " " + paging.after();
    }
  }

  private record PageEnd(@Nullable String lastId) {}

  private record Kept(Body body, String tag, long readNanos) {}

  /** A page that is not here is read whole at once, so a first open takes no extra call. */
  private final BoundedCache<String, PageEnd> seen = new BoundedCache<>(PAGES_REMEMBERED, end -> 1);

  /** By digest. A body's gzipped and escaped forms can take three times as much again. */
  private final BoundedCache<String, Kept> responses =
      new BoundedCache<>(CACHE_BYTES, kept -> 4 * kept.body.bytes().length + BYTES_BESIDE_A_BODY);

  private final Catalogs catalogs;

  public OpenResponses(Catalogs catalogs) {
    this.catalogs = catalogs;
  }

  public Action answer(Request request, Opening opening) {
    String held = request.header("if-none-match").orElse("");
    return () -> withoutContent(opening, held).orElseGet(() -> respond(read(opening), held));
  }

  private Optional<Response> withoutContent(Opening opening, String held) {
    Matcher tag = TAG.matcher(held);
    boolean hasTag = tag.find();
    Optional<PageEnd> end =
        hasTag ? Optional.of(new PageEnd(tag.group(2))) : seen.get(opening.pageName());
    if (end.isEmpty()) {
      return Optional.empty();
    }
    long began = System.nanoTime();
    String digest =
        digest(opening.outlining.endingAt(end.get().lastId), opening, catalogs.current());
    if (hasTag && tag.group(1).equals(digest)) {
      return Optional.of(Response.empty(304).withETag(tag.group()));
    }
    // What was kept before the grants were read cannot have been saved after a revocation.
    return responses
        .get(digest)
        .filter(kept -> kept.readNanos - began < 0)
        .map(kept -> respond(kept, held));
  }

  private Kept read(Opening opening) {
    OpenDashboard opened = opening.reading.get();
    Body body = Body.of(opening.writing.apply(opened));
    Outline outline = Outline.of(opened);
    String digest = digest(outline, opening, catalogs.current());
    List<String> tokens =
        outline.lastId() == null
            ? List.of("v" + digest)
            : List.of("v" + digest, "n" + outline.lastId());
    String tag = Version.tag(opening.versions.apply(opened), tokens);
    Kept kept = new Kept(body, tag, System.nanoTime());
    responses.put(digest, kept);
    seen.put(opening.pageName(), new PageEnd(outline.lastId()));
    return kept;
  }

  private static Response respond(Kept kept, String held) {
    boolean unchanged = held.contains(kept.tag) || held.equals("*");
    return (unchanged ? Response.empty(304) : Response.json(200, kept.body)).withETag(kept.tag);
  }

  /** Of the outline as a response would show it, so that a field added there is covered here. */
  private static String digest(Outline outline, Opening opening, Catalog catalog) {
    PageRequest paging = opening.paging;
    ArrayNode parts =
        Json.array()
            .add(opening.subject)
            .add(catalog.digest())
            .add(paging.limit())
            .add(paging.after())
            .add(outline.lastId());
    parts.add(DashboardJson.write(outline.dashboard())).add(Json.array(outline.libraryIds()));
    outline.visible().forEach(widget -> parts.add(WidgetJson.write(widget)));
    return Digests.of(Json.bytes(parts));
  }
}
