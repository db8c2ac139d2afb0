package corkboard.dashboards;

import corkboard.access.Authorship;
import corkboard.access.FolderPath;
import corkboard.access.Grants;
import corkboard.access.Resource;
import corkboard.access.SharedAttributes;
import corkboard.index.Facets;
import corkboard.index.SortOrder;
import corkboard.table.Guard;
import corkboard.table.Keys;
import corkboard.values.SearchText;
import corkboard.values.Version;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.Widget;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dashboard's head: all of it but its config, layout and widgets. Every list reads it and every
 * change writes it, so it stays small.
 *
 * @param key its name as a document, if it has one
 * @param fileName what the last import called its file, by which the next tells it from another
 *     file that has the same key
 * @param shared the library widgets that have the grant "dashboard:id"
 * @param unshared its other library widgets, so that a head tells which to read. Some may be
 *     missing, which only costs an open its cache
 * @param formerlyShared those that had it when they were taken off, and may get it back; oldest
 *     first
 * @param pending names a staged change that has committed, but whose parts are not all applied
 */
public record Dashboard(
    String id,
    String tenant,
    @Nullable String key,
    @Nullable String fileName,
    Header header,
    FolderPath folderPath,
    Grants grants,
    Set<String> shared,
    Set<String> unshared,
    List<TakenOff> formerlyShared,
    Authorship authorship,
    Versions versions,
    Stamps stamps,
    long contentBytes,
    Status status,
    @Nullable String pending)
    implements Resource {
  public static final int MAX_CONTENT_BYTES = 4 * 1024 * 1024;
  public static final int MAX_FILE_NAME = 200;

  /** Its content, and room for its keys and positions. As base64 it is under 6 MB. */
  public static final int MAX_DOCUMENT_BYTES = MAX_CONTENT_BYTES + 256 * 1024;

  /** A library widget's rows on dashboards hold no title, so a rename need not rewrite them. */
  private static final Facets SHARED_LIBRARY_WIDGET =
      new Facets(null, List.of(), null, null, true, List.of());

  /** Live, in the trash, or being taken apart by the erasure of its tenant. */
  public sealed interface Status {}

  public record Live() implements Status {}

  public record Trashed(Instant purgeAt) implements Status {}

  public record Erasing() implements Status {}

  /** What callers see change, and the number of the newest history entry. */
  public record Versions(long version, long layoutVersion, long revision, long historyEntry) {}

  /**
   * A Query can see half of a transaction. To detect that, the counter rises with every write, each
   * item is stamped with the counter that wrote it, and the head says here which stamps to expect.
   *
   * @param access the last write that could have ended someone's access
   * @param importSource 0 if there is none
   * @param widgets the last write that overwrote a widget's item
   * @param overwritten the widgets that it overwrote
   * @param accessChangedAt when anyone last could have gained or lost access, by which an export
   *     tells whether its library widgets had the same viewers throughout
   */
  public record Stamps(
      long counter,
      long access,
      long config,
      long layout,
      long importSource,
      long widgets,
      List<String> overwritten,
      Instant accessChangedAt) {}

  @Override
  public long counter() {
    return stamps.counter;
  }

  /** The library widgets that the head names, shared or not, sorted by id. */
  public Stream<String> libraryIds() {
    return Stream.concat(shared.stream(), unshared.stream()).sorted();
  }

  public Optional<TakenOff> takenOff(String widgetId) {
    return formerlyShared.stream().filter(each -> each.widgetId().equals(widgetId)).findFirst();
  }

  @Override
  public String kind() {
    return DashboardItems.KIND;
  }

  @Override
  public Guard accessGuard() {
    return new Guard(
        "access to a dashboard", Keys.dashboard(id), SharedAttributes.ACCESS_STAMP, stamps.access);
  }

  @Override
  public boolean shares(String widgetId) {
    return shared.contains(widgetId);
  }

  public Facets facets() {
    return new Facets(
        SearchText.fold(header.title()),
        header.tags(),
        null,
        authorship.createdBy(),
        false,
        folderPath.path());
  }

  /** Null if there is no widget, or if the dashboard does not let its viewers see it. */
  @Nullable Facets facetsOf(@Nullable DashboardWidget widget) {
    if (widget instanceof Widget bound) {
      return bound.summary().facets(false);
    }
    return widget != null && shares(widget.id()) ? SHARED_LIBRARY_WIDGET : null;
  }

  public String positionIn(SortOrder order) {
    return switch (order) {
      case CREATED -> id;
      case TITLE -> SortOrder.byTitle(header.title(), id);
      case UPDATED -> authorship.updatedAt() + "#" + id;
    };
  }

  @Override
  public boolean isLive() {
    return status instanceof Live;
  }

  @Override
  public @Nullable Instant purgeAt() {
    return status instanceof Trashed trashed ? trashed.purgeAt() : null;
  }

  @Override
  public boolean isBeingErased() {
    return status instanceof Erasing;
  }

  public boolean wasImported() {
    return stamps.importSource != 0;
  }

  public Version fieldsVersion() {
    return new Version(Version.Part.FIELDS, id, versions.version);
  }

  public Version layoutVersion() {
    return new Version(Version.Part.LAYOUT, id, versions.layoutVersion);
  }

  public Version contentVersion() {
    return new Version(Version.Part.CONTENT, id, versions.revision);
  }
}
