package corkboard.widgets;

import static java.util.Objects.requireNonNullElse;

import corkboard.sharing.Caller;
import corkboard.sharing.Grants;
import corkboard.sharing.Role;
import corkboard.table.Digests;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A library widget's own item. Its config is stored beside it, so that lists do not pay for it.
 *
 * @param key its name in documents, unique in the tenant
 * @param size of its content, known here so that a page can be cut before configs are read
 * @param counter rises with every write, placing included
 */
public record LibraryWidget(
    WidgetSummary summary, String tenant, String key, Grants grants, int size, long counter) {
  public static LibraryWidget of(
      Widget widget, String tenant, @Nullable String key, Grants grants) {
    return new LibraryWidget(
        widget.summary(),
        tenant,
        requireNonNullElse(key, defaultKey(widget.id())),
        grants,
        widget.size(),
        1);
  }

  public String id() {
    return summary.id();
  }

  /** The role that its own grants give; a dashboard may give sight of it too. */
  public Optional<Role> directRoleOf(Caller caller, Instant now) {
    return grants.roleOf(caller, tenant, now);
  }

  public LibraryWidget withGrants(Grants changed) {
    return new LibraryWidget(summary, tenant, key, changed, size, counter + 1);
  }

  public LibraryWidget withContent(Widget changed) {
    return new LibraryWidget(changed.summary(), tenant, key, grants, changed.size(), counter + 1);
  }

  /** Raising the counter makes a delete that saw no placements lose its race. */
  public LibraryWidget placed() {
    return withGrants(grants);
  }

  private static String defaultKey(String id) {
    return "widget-" + Digests.of(id).substring(0, 16);
  }
}
