package corkboard.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import corkboard.values.Ids;
import corkboard.values.Refusal;
import java.util.Optional;

/** Whom a grant is for: "user:sub", "group:name", "everyone" or, on a widget, "dashboard:id". */
public record Principal(String text) implements Comparable<Principal> {
  /** Has index rows for all that a tenant's admins and its backend see. No grant can name it. */
  public static final Principal ADMINS = new Principal("admins");

  public static final Principal EVERYONE = new Principal("everyone");

  /** The limit on a user id or a group name, in UTF-8, so that an escaped one fits a key. */
  public static final int MAX_NAME_BYTES = 256;

  private static final String USER = "user:";
  private static final String GROUP = "group:";
  private static final String DASHBOARD = "dashboard:";

  public static Principal user(String userId) {
    return new Principal(USER + userId);
  }

  public static Principal group(String name) {
    return new Principal(GROUP + name);
  }

  public static Principal dashboard(String dashboardId) {
    return new Principal(DASHBOARD + dashboardId);
  }

  /** Reads a principal that a request may grant to. */
  public static Principal parse(String text, String path) {
    if (text.equals(EVERYONE.text)) {
      return EVERYONE;
    }
    if (!text.startsWith(USER) && !text.startsWith(GROUP)) {
      String hint = "; a dashboard gets its grant when the widget's owner places it.";
      String rule = path + " must be user:<id>, group:<name> or everyone";
      throw Refusal.invalid(rule + (text.startsWith(DASHBOARD) ? hint : "."));
    }
    if (!isName(text.substring(text.indexOf(':') + 1), MAX_NAME_BYTES)) {
      throw Refusal.invalid(path + " needs a name of 1 to " + MAX_NAME_BYTES + " bytes of UTF-8.");
    }
    return new Principal(text);
  }

  /** Whether text can name a user, group or tenant without being altered on its way to a key. */
  public static boolean isName(String name, int maxBytes) {
    return !name.isEmpty()
        && name.getBytes(UTF_8).length <= maxBytes
        && UTF_8.newEncoder().canEncode(name);
  }

  public static String requireName(String text, String field, int maxBytes) {
    if (!isName(text, maxBytes)) {
      throw Refusal.invalid(field + " must have 1 to " + maxBytes + " bytes of UTF-8.");
    }
    return text;
  }

  public boolean isUser() {
    return text.startsWith(USER);
  }

  Optional<String> groupName() {
    return text.startsWith(GROUP) ? Optional.of(text.substring(GROUP.length())) : Optional.empty();
  }

  /** Only for a user. */
  String userId() {
    return text.substring(USER.length());
  }

  public Optional<String> dashboardId() {
    return text.startsWith(DASHBOARD)
        ? Optional.of(text.substring(DASHBOARD.length())).filter(Ids::isValid)
        : Optional.empty();
  }

  @Override
  public int compareTo(Principal other) {
    return text.compareTo(other.text);
  }
}
