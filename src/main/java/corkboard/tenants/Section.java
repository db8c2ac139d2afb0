package corkboard.tenants;

import corkboard.access.Principal;
import corkboard.table.Keys;
import corkboard.values.Digests;
import corkboard.values.Ids;
import java.time.Instant;
import java.util.List;

/** A part of a tenant's {@link Register}, which lists one kind of thing. */
public enum Section {
  DASHBOARDS(Keys.DASHBOARD),
  WIDGETS(Keys.WIDGET),
  PEOPLE(Keys.PERSON),
  FOLDERS(Keys.FOLDER),
  /** New dashboards that have staged parts. */
  STAGED("staged#"),
  /** Single items that nothing else leads to, such as idempotency records. */
  SCRATCH(Keys.SCRATCH),
  /** The bases of merges, which list themselves in their own partition. */
  BASES(Keys.BASE),
  /** What belongs to the tenant itself. It has one subject, {@link #ITSELF}. */
  TENANT("");

  static final String ITSELF = Ids.lowestAt(Instant.EPOCH);

  /** Dashboards go first, because a change to one can add to any later section. */
  static final List<Section> IN_ORDER_OF_ERASURE =
      List.of(DASHBOARDS, WIDGETS, PEOPLE, STAGED, SCRATCH, FOLDERS, BASES);

  final String prefix;

  Section(String prefix) {
    this.prefix = prefix;
  }

  boolean isSubject(String text) {
    return switch (this) {
      case PEOPLE -> Principal.isName(text, Principal.MAX_NAME_BYTES);
      case BASES -> Digests.isValid(text);
      default -> Ids.isValid(text);
    };
  }
}
