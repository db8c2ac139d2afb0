package corkboard.documents;

import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.JSON;
import static corkboard.table.Codec.TEXT;

import corkboard.access.Caller;
import corkboard.dashboards.DashboardChange;
import corkboard.json.StoredJson;
import corkboard.table.Schema;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;

/**
 * What the last merge under a document key or a libraryKey was sent. It outlives the dashboard or
 * widget, so that a later merge does not bring back what people have deleted.
 *
 * @param resourceId the dashboard or library widget that the merge made or adopted
 * @param digests of the fields that were sent. Only the merge looks inside
 */
public record MergeBase(
    Kind kind, String key, String resourceId, boolean byBackend, StoredJson digests) {
  public enum Kind {
    DASHBOARD,
    LIBRARY_WIDGET
  }

  static final Schema<MergeBase> SCHEMA =
      Schema.of(MergeBase.class)
          .add("of", TEXT.as(MergeBase.Kind::valueOf, Enum::name), MergeBase::kind)
          .add("key", TEXT, MergeBase::key)
          .add("id", TEXT, MergeBase::resourceId)
          .add("byBackend", FLAG, MergeBase::byBackend)
          .add("digests", JSON, MergeBase::digests)
          .build(v -> new MergeBase(v.next(), v.next(), v.next(), v.next(), v.next()));

  /** The backend ignores users' bases: a member's own dashboard must not pass for its starter. */
  public boolean countsFor(Caller caller) {
    return byBackend || !caller.isBackend();
  }

  public void requireMayMerge(Caller caller) {
    if (byBackend && !caller.isBackend()) {
      throw ErrorCode.MERGED_BY_BACKEND.refusal(
          "The backend has merged " + Refusal.quote(key) + ", so nobody else may merge it.");
    }
  }

  /** The digests, as their widgets' types are now. */
  StoredJson digestsFor(DashboardChange change) {
    return new BaseVersions(change.types().catalogs()).current(digests);
  }
}
