package corkboard.widgets;

import corkboard.commit.UniqueNameStore;
import corkboard.json.StoredJson;
import corkboard.tenants.Untrusted;
import corkboard.values.Fields;

/** Checks a widget in a record of an export. See {@link Untrusted}. */
public final class UntrustedWidget {
  private UntrustedWidget() {}

  public static String key(String key) {
    return Fields.notBlank(
        Fields.checkText(key, "A key", UniqueNameStore.MAX_KEY_CHARACTERS), "A key");
  }

  public static StoredJson config(StoredJson config) {
    Fields.stored(
        Fields.of(config.tree(), "A config").node(), "A config", StoredJson.MAX_CONFIG_BYTES);
    return config;
  }

  public static DashboardWidget checked(DashboardWidget widget) {
    Untrusted.id(widget.id());
    if (widget instanceof Widget bound) {
      bound.summary().header().check();
      Untrusted.counters(bound.summary().version());
      Untrusted.authorship(bound.summary().authorship());
      config(bound.config());
    }
    return widget;
  }
}
