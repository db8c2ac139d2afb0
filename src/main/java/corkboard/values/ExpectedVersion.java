package corkboard.values;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the caller of a write says that they have read: optimistic locking. It is checked after
 * access, so that a refusal tells a stranger nothing.
 *
 * @param number null when anything may be overwritten
 * @param tokens those of a {@link Version#tag}; empty for a bare number
 * @param missing the write needs an expected version, and the caller sent none
 */
public record ExpectedVersion(
    @Nullable Long number, List<String> tokens, boolean createOnly, boolean missing) {
  /** Refuses to replace this version, unless the caller read it or one of the alternatives. */
  public void check(Version current, Version... alternatives) {
    refuseIfCreateOnly();
    if (missing) {
      throw ErrorCode.VERSION_REQUIRED.refusal(
          "If-Match is required: send the ETag or the version that you read, or * to overwrite.");
    }
    if (covers(current)
        || (tokens.isEmpty() && Objects.equals(number, current.number()))
        || Stream.of(alternatives).anyMatch(this::covers)) {
      return;
    }
    String field = current.part().field;
    String cause =
        tokens.isEmpty()
            ? "If-Match names " + field + " " + number
            : mentions(current.part())
                ? "If-Match is the ETag of another " + field
                : "If-Match is the ETag of a response that does not cover " + field;
    throw ErrorCode.STALE_VERSION
        .refusal(cause + ", and " + field + " is now " + current.number() + ".")
        .with(field, current.number());
  }

  /** For a write that creates something inside what has this version, as "create only" allows. */
  public void checkForCreate(Version current) {
    new ExpectedVersion(number, tokens, false, missing).check(current);
  }

  /** For a write that found nothing to replace. Only version 0 stands for that. */
  public void checkAbsent(Version.Part part) {
    if (number != null && number != 0) {
      throw ErrorCode.STALE_VERSION
          .refusal("If-Match names something that does not exist.")
          .with(part.field, 0);
    }
  }

  /** For a write that found something to replace, and has no version to compare. */
  public void refuseIfCreateOnly() {
    if (createOnly) {
      throw ErrorCode.ALREADY_EXISTS.refusal(
          "If-None-Match: * asks to create, but it exists already.");
    }
  }

  /** Whether the caller overwrites anything, or has an ETag that lists this version. */
  public boolean covers(Version version) {
    return overwrites() || tokens.contains(version.token());
  }

  public boolean overwrites() {
    return number == null && !createOnly;
  }

  /** Whether the caller's ETag lists some version of this part. */
  public boolean mentions(Version.Part part) {
    return tokens.stream().anyMatch(token -> token.indexOf(part.letter) == 0);
  }
}
