package corkboard.values;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says in plain words why bytes that the parser refused are not JSON, and where. */
public final class NotJson {
  private record Cause(Pattern sign, String sentence) {
    Cause(String sign, String sentence) {
      this(Pattern.compile(sign), sentence);
    }
  }

  private static final String CUT_OFF = "it ends too early, as a cut-off file does";
  private static final Set<String> UNFINISHED =
      Set.of("t", "tr", "tru", "f", "fa", "fal", "fals", "n", "nu", "nul", ".");

  /** A byte order mark, white space and the zeros of UTF-16 may come first. */
  private static final Pattern OPENING =
      Pattern.compile("[\\s\\x00\\xBB\\xBF\\xEF\\xFE\\xFF]*+(?:[{\\[]|\\z)");

  /** Told by the parser's message, which is written for programmers and names its own options. */
  private static final List<Cause> FAULTS =
      List.of(
          new Cause("^Unexpected end-of-input", CUT_OFF),
          new Cause(
              "^Invalid UTF-8 (?:middle|start)", "its encoding is not UTF-8; save it as UTF-8"),
          new Cause("nesting depth", "the nesting of arrays and objects is more than 400 deep"),
          new Cause("^Number value length", "a number has more than 1,000 digits"),
          new Cause("^Name length", "a name is longer than 256 KB"),
          new Cause(
              "\\(code (?:160|194)\\)", "a no-break space or other sign stands outside a string"),
          new Cause("^Non-standard token", "JSON has no NaN or Infinity; write null or a string"),
          new Cause("^Trailing token", "there is more after the end of the first value"),
          new Cause("^Unexpected character \\('[/#]'", "JSON has no comments"),
          new Cause(
              "^Unexpected character \\('[}\\],]'.*(?:field name|expected a (?:valid )?value)",
              "a value is missing, or there is a comma too many"),
          new Cause("expecting comma", "a comma is missing, or a quote in a string is not escaped"),
          new Cause("expecting a colon", "a colon is missing"),
          new Cause(
              "^Unexpected character \\('['‘’“”„]'|start field name",
              "names and strings need straight double quotes"),
          new Cause("close marker", "this bracket closes nothing that is open"),
          new Cause(
              "^Illegal unquoted", "a line break or control character in a string is not escaped"),
          new Cause("character escape", "a backslash starts no escape; write \\\\ for one"),
          new Cause("^Unrecognized token", "a word other than true, false or null needs quotes"),
          new Cause("(?i)numeric value|decimal|exponent", "a number is malformed or out of range"));

  /** The subject begins the sentence, as "The body" does. */
  public static Refusal refusal(String subject, byte[] bytes, IOException failure) {
    JsonLocation at = null;
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof JsonProcessingException parsing) {
      at = parsing.getLocation();
      message = parsing.getOriginalMessage();
    }
    String place =
        at == null || at.getLineNr() < 1
            ? ""
            : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    String cause = cause(message, bytes, at);
    return failure instanceof StreamConstraintsException
        ? ErrorCode.LIMIT_EXCEEDED.refusal(subject + " is over a limit: " + cause + ".")
        : ErrorCode.MALFORMED_JSON.refusal(
            subject + " is not valid JSON" + place + ": " + cause + ".");
  }

  private static String cause(String message, byte[] bytes, @Nullable JsonLocation at) {
    if (at != null && !OPENING.matcher(new String(bytes, ISO_8859_1)).lookingAt()) {
      return "it does not begin with { or [. Convert or unpack any other kind of file, such as YAML, and save JSON as UTF-8";
    }
    return at != null && endsInsideAValue(bytes, at.getByteOffset())
        ? CUT_OFF
        : FAULTS.stream()
            .filter(cause -> cause.sign.matcher(message).find())
            .map(Cause::sentence)
            .findFirst()
            .orElse(at == null ? "it is not text" : "this character does not belong here");
  }

  private static boolean endsInsideAValue(byte[] bytes, long offset) {
    long rest = bytes.length - offset;
    return offset > 0
        && rest > 0
        && rest < "false".length()
        && UNFINISHED.contains(new String(bytes, (int) offset, (int) rest, ISO_8859_1));
  }
}
