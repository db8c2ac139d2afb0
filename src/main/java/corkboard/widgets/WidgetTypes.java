package corkboard.widgets;

import corkboard.catalog.Catalog;
import corkboard.catalog.Catalogs;
import corkboard.catalog.ConfigSchema;
import corkboard.catalog.WidgetType;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Holds widgets to the catalog. Every config is brought to its type's version as it is read or
 * sent, so the rules see only one version, and a migration is nobody's edit.
 */
public record WidgetTypes(Catalogs catalogs) {
  public WidgetType type(String name) {
    return catalogs.current().type(name);
  }

  /** For what was just read from the table. */
  public DashboardWidget current(DashboardWidget stored) {
    return stored instanceof Widget widget ? current(widget) : stored;
  }

  public Widget current(Widget stored) {
    StoredJson config = migrated(stored.summary().type(), stored.config());
    return new Widget(stored.summary(), config);
  }

  /** For what a request sent. With no config, it gets its type's defaults, if there are any. */
  public WidgetContent accepted(WidgetContent sent) {
    if (sent.config().isLeftOut() && !type(sent.type()).defaults().isLeftOut()) {
      return sent.with(type(sent.type()).defaults());
    }
    return withSentConfig(sent);
  }

  /** For what a PATCH makes of a widget. It is checked too, unless only its title has changed. */
  @SuppressWarnings("ReferenceEquality")
  public WidgetContent patched(WidgetContent old, UnaryOperator<WidgetContent> patch) {
    WidgetContent sent = patch.apply(old);
    boolean keepsConfig = sent.config() == old.config();
    return checked(
        old,
        keepsConfig
            ? sent.with(
                sent.type().equals(old.type()) ? sent.config() : sent.config().forTypeVersion(0))
            : withSentConfig(sent),
        List.of());
  }

  /**
   * Refuses a new widget, or with {@code old} an edit, that the catalog does not allow. Returns
   * what to store. Stored content is never refused.
   */
  public WidgetContent checked(@Nullable WidgetContent old, WidgetContent content) {
    return checked(old, content, List.of());
  }

  /** A merge keeps people's fields, so what was wrong with those before must not stop a release. */
  public WidgetContent checkedEdit(WidgetContent old, WidgetContent content, boolean merged) {
    return checked(old, content, merged ? type(content.type()).misfits(old.config()) : List.of());
  }

  private WidgetContent checked(
      @Nullable WidgetContent old, WidgetContent content, List<ConfigSchema.Misfit> tolerated) {
    boolean sameType = old != null && old.type().equals(content.type());
    if (old != null && sameType && old.config().equals(content.config())) {
      return content.with(old.config());
    }
    Catalog catalog = catalogs.current();
    WidgetType type = catalog.type(content.type());
    String name = Refusal.quote(content.type());
    if (!sameType
        && (type.isRetired()
            || (catalog.closed() && !catalog.types().containsKey(content.type())))) {
      throw ErrorCode.UNKNOWN_TYPE.refusal(
          "The type " + name + (type.isRetired() ? " is retired." : " is not in the catalog."));
    }
    if (content.config().typeVersion() > type.version()) {
      throw Refusal.invalid(
          "typeVersion is "
              + content.config().typeVersion()
              + ", but the type "
              + name
              + " has only reached "
              + type.version()
              + ".");
    }
    List<ConfigSchema.Misfit> misfits =
        type.misfits(content.config()).stream().filter(each -> !tolerated.contains(each)).toList();
    if (!misfits.isEmpty()) {
      throw ErrorCode.INVALID_CONFIG
          .refusal(
              "The config of %s does not fit its type %s: %s."
                  .formatted(
                      content.title() == null ? "a widget" : Refusal.quote(content.title()),
                      name,
                      misfits.get(0).text()))
          .with(
              "errors",
              Json.array().addAll(misfits.stream().map(ConfigSchema.Misfit::toJson).toList()));
    }
    return content.with(content.config().forTypeVersion(type.version()));
  }

  private WidgetContent withSentConfig(WidgetContent sent) {
    if (sent.config().typeVersion() > 0) {
      return sent.with(migrated(sent.type(), sent.config()));
    }
    // Taken for today's version, an old client's config would lose that key in silence.
    Set<String> abandoned = type(sent.type()).abandonedKeys();
    if (!abandoned.isEmpty()) {
      sent.config()
          .tree()
          .propertyStream()
          .map(Map.Entry::getKey)
          .filter(abandoned::contains)
          .findFirst()
          .ifPresent(
              key -> {
                throw Refusal.invalid(
                    "config has the key %s, which a migration of %s has moved or removed. Send typeVersion, to say which version the config is written for."
                        .formatted(Refusal.quote(key), Refusal.quote(sent.type())));
              });
    }
    return sent;
  }

  private StoredJson migrated(String name, StoredJson config) {
    if (config.typeVersion() > type(name).version()) {
      catalogs.requireLatest();
    }
    return type(name).migrate(config);
  }
}
