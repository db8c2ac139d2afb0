package corkboard.dashboards;

import corkboard.json.StoredJson;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one change does to one dashboard. It is conditional on the counter in {@code before}.
 *
 * @param dangling references to library widgets that do not exist, which only keep a place
 * @param oldSource the import source that the change replaces, if any
 * @param newSource the import source that the change stores, if any
 */
public record DashboardDiff(
    Snapshot before,
    Snapshot after,
    List<WidgetChange> widgets,
    Set<String> dangling,
    @Nullable StoredJson oldSource,
    @Nullable StoredJson newSource) {
  public boolean changesContent() {
    return differs(head -> head.versions().revision());
  }

  /** The header or the config, which share a version. */
  public boolean changesOwnFields() {
    return differs(head -> head.versions().version());
  }

  public boolean changesConfig() {
    return differs(head -> head.stamps().config());
  }

  public boolean changesLayout() {
    return differs(head -> head.stamps().layout());
  }

  public boolean changesImportSource() {
    return differs(head -> head.stamps().importSource());
  }

  /** Whether it creates the dashboard, or moves it into or out of the trash. */
  public boolean changesStatus() {
    return before.isBlank() || differs(Dashboard::status);
  }

  public boolean changesFolder() {
    return differs(head -> head.folderPath().folderId());
  }

  public boolean isEmpty() {
    return !changesContent()
        && !changesStatus()
        && !differs(Dashboard::grants)
        && !differs(Dashboard::folderPath)
        && !differs(Dashboard::shared)
        && !differs(Dashboard::key)
        && !differs(Dashboard::fileName);
  }

  /** A dashboard that is over a limit already may still change, so long as it does not grow. */
  public void requireWithinLimits() {
    long content = after.head().contentBytes();
    if (content > Math.max(Dashboard.MAX_CONTENT_BYTES, before.head().contentBytes())) {
      throw ErrorCode.TOO_LARGE.refusal(
          "The dashboard's content would be " + content + " bytes; the limit is 4 MB.");
    }
    long document = after.documentBytes();
    if (document > Dashboard.MAX_DOCUMENT_BYTES && document > before.documentBytes()) {
      throw ErrorCode.TOO_LARGE.refusal(
          "With its keys and positions the dashboard would be %s bytes; the limit is %s."
              .formatted(document, Refusal.megabytes(Dashboard.MAX_DOCUMENT_BYTES)));
    }
  }

  private boolean differs(Function<Dashboard, @Nullable Object> part) {
    return !Objects.equals(part.apply(before.head()), part.apply(after.head()));
  }
}
