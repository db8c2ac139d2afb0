package corkboard.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.Times;
import corkboard.values.Fields;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Grants in requests and responses. */
public final class GrantJson {
  /**
   * The "grants" array of a request that creates something. Expiries are checked only when it does:
   * a replay, or a document that is sent again, may come after they have passed.
   */
  public static List<Grant> readAll(Fields body) {
    Set<Principal> seen = new HashSet<>();
    return body.objects(
        "grants", Grants.MAX_GRANTS, fields -> read(fields, newPrincipal(fields, seen)));
  }

  private static Principal newPrincipal(Fields fields, Set<Principal> seen) {
    String text = fields.text("principal", 2 * Principal.MAX_NAME_BYTES);
    Principal principal = Principal.parse(text, fields.pathOf("principal"));
    if (!seen.add(principal)) {
      throw fields.invalid("principal", "is named twice");
    }
    return principal;
  }

  public static Grant read(Fields fields, Principal principal) {
    fields.only(
        Set.of("principal", "role", "label", "expiresAt"),
        Set.of("grantedBy", "grantedAt", "folderId"));
    Role role =
        Role.named(fields.text("role", 100))
            .orElseThrow(() -> fields.invalid("role", "must be viewer, editor or owner"));
    if (role == Role.OWNER && fields.value("expiresAt").isPresent()) {
      throw fields.invalid("expiresAt", "cannot be set on an owner's grant");
    }
    String label = fields.optionalText("label", Grant.MAX_LABEL);
    return new Grant(principal, role, label, fields.time("expiresAt"), 0);
  }

  public static ObjectNode write(Grant grant) {
    Grant.Origin origin = grant.origin();
    return Json.object()
        .put("principal", grant.principal().text())
        .put("role", grant.role().text())
        .put("label", grant.label())
        .put("expiresAt", Times.formatOrNull(grant.expiresAt()))
        .put("grantedBy", origin == null ? null : origin.grantedBy())
        .put("grantedAt", origin == null ? null : Times.format(origin.grantedAt()));
  }
}
