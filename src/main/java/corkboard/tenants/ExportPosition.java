package corkboard.tenants;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.access.Principal;
import corkboard.json.Json;
import corkboard.values.Ids;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where an export has got to, which is its cursor.
 *
 * @param exportId tells when the export began
 * @param page the number of the page that ends here
 * @param subject the id of the last thing that the pass has begun
 * @param feature which of the section's {@link TenantData} is being read; past the last when the
 *     subject is finished
 * @param plan names the copy of a dashboard that is being followed, or is empty. It tells when the
 *     dashboard was read
 * @param index the plan's next record
 * @param after where the feature's next record starts
 */
public record ExportPosition(
    String exportId,
    int page,
    Pass pass,
    String subject,
    int feature,
    String plan,
    int index,
    String after) {
  private static final int MAX_KEY_BYTES = 1_000;
  private static final int FINISHED = 1_000;

  /** Something is registered with the time of its request, which can commit this much later. */
  private static final Duration LONGEST_REQUEST = Duration.ofMinutes(1);

  /** In the order that an import needs. */
  enum Pass {
    FOLDERS(Section.FOLDERS),
    /**
     * Before the dashboards, since a base that is newer than its dashboard would hide a release
     * from it.
     */
    BASES(Section.BASES),
    LIBRARY(Section.WIDGETS),
    DASHBOARDS(Section.DASHBOARDS),
    /** A promote can put a widget in the library after the first pass has gone by. */
    LATE_LIBRARY(Section.WIDGETS),
    PEOPLE(Section.PEOPLE),
    TENANT(Section.TENANT);

    final Section section;

    Pass(Section section) {
      this.section = section;
    }
  }

  public Instant startedAt() {
    return Ids.timeOf(exportId);
  }

  /** Things made from this time on may be missing from a pass that has already gone by. */
  public Instant lateFrom() {
    return startedAt().minus(LONGEST_REQUEST);
  }

  public ExportPosition nextFeature() {
    return new ExportPosition(exportId, page, pass, subject, feature + 1, plan, index, "");
  }

  /** Past all that is left of the subject. */
  public ExportPosition finished() {
    return new ExportPosition(exportId, page, pass, subject, FINISHED, "", 0, "");
  }

  /** Further on in this feature's items or, if the position is null, at the next feature. */
  public ExportPosition resumingAfter(@Nullable String position) {
    return position == null
        ? nextFeature()
        : new ExportPosition(exportId, page, pass, subject, feature, plan, index, position);
  }

  public ExportPosition following(String name, int nextIndex) {
    return new ExportPosition(exportId, page, pass, subject, feature, name, nextIndex, after);
  }

  static ExportPosition start(String exportId) {
    return new ExportPosition(exportId, 0, Pass.FOLDERS, "", FINISHED, "", 0, "");
  }

  ExportPosition onNextPage() {
    return new ExportPosition(exportId, page + 1, pass, subject, feature, plan, index, after);
  }

  ExportPosition beginning(Pass in, String nextSubject) {
    return new ExportPosition(exportId, page, in, nextSubject, 0, "", 0, "");
  }

  String text() {
    Stream<?> parts = Stream.of(exportId, page, pass, subject, feature, plan, index, after);
    return Json.array(parts.map(Object::toString).toList()).toString();
  }

  static ExportPosition parse(String text) {
    JsonNode json = Json.read(text.getBytes(UTF_8));
    return new ExportPosition(
        json.required(0).asText(),
        Integer.parseInt(json.required(1).asText()),
        Pass.valueOf(json.required(2).asText()),
        json.required(3).asText(),
        Integer.parseInt(json.required(4).asText()),
        json.required(5).asText(),
        Integer.parseInt(json.required(6).asText()),
        json.required(7).asText());
  }

  static boolean isValid(String text) {
    try {
      ExportPosition position = parse(text);
      return position.text().equals(text) && position.makesKeys();
    } catch (IllegalArgumentException | UncheckedIOException e) {
      return false;
    }
  }

  /** A cursor can be forged, and what it holds must not make a key that DynamoDB refuses. */
  private boolean makesKeys() {
    return pass.section.isSubject(subject)
        && Ids.isValid(exportId)
        && page > 0
        && page < Integer.MAX_VALUE
        && feature >= 0
        && (plan.isEmpty() || Ids.isValid(plan))
        && index >= 0
        && (after.isEmpty() || Principal.isName(after, MAX_KEY_BYTES));
  }
}
