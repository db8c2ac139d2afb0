package corkboard.access;

import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;
import static corkboard.table.Codec.TIME;

import corkboard.table.Codec;
import corkboard.table.Expressions;
import corkboard.table.Schema;
import java.util.List;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/** The attributes that several kinds of item have in common. */
public final class SharedAttributes {
  public static final String TRASHED_UNTIL = "trashedUntil";
  public static final String ACCESS_STAMP = "accessStamp";
  public static final String COUNTER = "counter";

  public static final Codec<Principal> PRINCIPAL = TEXT.as(Principal::new, Principal::text);

  private static final Schema<Grant.Origin> ORIGIN =
      Schema.of(Grant.Origin.class)
          .add("by", TEXT, Grant.Origin::grantedBy)
          .add("at", TIME, Grant.Origin::grantedAt)
          .build(v -> new Grant.Origin(v.next(), v.next()));

  private static final Schema<Grant> GRANT =
      Schema.of(Grant.class)
          .add("principal", PRINCIPAL, Grant::principal)
          .add("role", TEXT.as(text -> Role.named(text).orElseThrow(), Role::text), Grant::role)
          .add("label", TEXT.optional(), Grant::label)
          .add("expiresAt", TIME.optional(), Grant::expiresAt)
          .add("since", NUMBER, Grant::since)
          .flatten(ORIGIN.optional(), Grant::origin)
          .build(v -> new Grant(v.next(), v.next(), v.next(), v.next(), v.next(), v.next()));

  /** Grants are a list inside the item that they protect, so one read has both. */
  public static final Codec<Grants> GRANTS =
      Codec.nested(GRANT)
          .list()
          .as(Grants::of, grants -> List.copyOf(grants.byPrincipal().values()));

  public static final Schema<Authorship> AUTHORSHIP =
      Schema.of(Authorship.class)
          .add("createdBy", TEXT, Authorship::createdBy)
          .add("createdAt", TEXT, Authorship::createdAt)
          .add("updatedAt", TEXT, Authorship::updatedAt)
          .add("madeByAdmin", FLAG, Authorship::byAdmin)
          .build(v -> new Authorship(v.next(), v.next(), v.next(), v.next()));

  public static final Schema<FolderPath> FOLDER_PATH =
      Schema.of(FolderPath.class)
          .add("folders", TEXTS, FolderPath::path)
          .add("filedStamp", NUMBER.omitting(0L), FolderPath::stamp)
          .add("keptLines", TEXT.byName(), FolderPath::keptLines)
          .build(v -> new FolderPath(v.next(), v.next(), v.next()));

  private SharedAttributes() {}

  /** Optimistic locking: every write to a head raises its counter, on this condition. */
  public static Expression unchanged(Resource head) {
    return Expressions.equal(COUNTER, head.counter());
  }
}
