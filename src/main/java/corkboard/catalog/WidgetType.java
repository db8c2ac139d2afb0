package corkboard.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Fields;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One type in the catalog. Its schema is compiled when a config is first checked against it. */
public final class WidgetType {
  static final int MAX_TEXT = 500;
  private static final int MAX_BYTES = 64 * 1024;
  private static final int MAX_DESCRIPTION = 5_000;
  private static final int MAX_LIST = 1_000;
  private static final Set<String> FIELDS =
      Fields.names("title description size schema defaults private retired migrations");

  /** What a type that the catalog does not list is like. */
  public static final WidgetType UNLISTED = new WidgetType(Fields.of(Json.object(), "type"));

  final ObjectNode json;
  private final List<List<MigrationStep>> migrations;
  private final Set<String> privateKeys;
  private volatile @Nullable ConfigSchema schema;

  WidgetType(Fields fields) {
    fields.only(FIELDS, Set.of("version"));
    json = fields.node().deepCopy().without("version");
    if (fields.has("version") && fields.wholeNumber("version", 1).isEmpty()) {
      throw fields.invalid("version", "must be a whole number, or be left out");
    }
    migrations = fields.list("migrations", MAX_LIST, WidgetType::readSteps);
    privateKeys =
        withOtherNames(
            fields.list("private", MAX_LIST, (key, path) -> Fields.text(key, path, MAX_TEXT)));
  }

  /** Refuses what must not be published. A type that is stored has passed this already. */
  void validate(String path) {
    Fields fields = Fields.of(json, path);
    Fields.stored(json, path, MAX_BYTES);
    fields.optionalText("title", MAX_TEXT);
    fields.optionalText("description", MAX_DESCRIPTION);
    fields.bool("retired");
    if (json.hasNonNull("size")) {
      Fields size = Fields.of(size(), fields.pathOf("size")).only("w", "h");
      for (String side : List.of("w", "h")) {
        if (size.wholeNumber(side, 1).filter(length -> length <= MAX_LIST).isEmpty()) {
          throw size.invalid(side, "must be from 1 to " + MAX_LIST);
        }
      }
    }
    if (json.hasNonNull("schema")) {
      schema = ConfigSchema.validated(json.get("schema"), fields.pathOf("schema"));
    }
    List<ConfigSchema.Misfit> misfits = misfits(fields.config("defaults"));
    if (!misfits.isEmpty() && fields.value("defaults").isPresent()) {
      throw fields.invalid("defaults", "do not fit the schema: " + misfits.get(0).text());
    }
  }

  /** Whether this type's migrations begin with all those of an older version. */
  boolean continues(WidgetType old) {
    return migrations.subList(0, old.migrations.size()).equals(old.migrations);
  }

  /** 1, plus the number of its migrations. */
  public int version() {
    return migrations.size() + 1;
  }

  public boolean isRetired() {
    return json.path("retired").asBoolean();
  }

  public StoredJson defaults() {
    return json.hasNonNull("defaults") ? StoredJson.of(json.get("defaults")) : StoredJson.EMPTY;
  }

  /** Its w and h, or a missing node. */
  public JsonNode size() {
    return json.path("size");
  }

  /**
   * The keys that a public link never shows, under every name that they have had or been moved to.
   */
  public Set<String> privateKeys() {
    return privateKeys;
  }

  /** The keys that migrations have moved or removed, and have not filled again. */
  public Set<String> abandonedKeys() {
    Set<String> abandoned = new HashSet<>();
    for (MigrationStep step : stepsFrom(1)) {
      if (step.op() == MigrationStep.Op.MOVE || step.op() == MigrationStep.Op.REMOVE) {
        abandoned.add(step.from());
      }
      if (step.op() == MigrationStep.Op.MOVE || step.op() == MigrationStep.Op.DEFAULT) {
        abandoned.remove(step.path());
      }
    }
    return abandoned;
  }

  /** A config of an earlier version, as one of today's. Any other is left as it is. */
  public StoredJson migrate(StoredJson config) {
    if (config.typeVersion() >= version()) {
      return config;
    }
    Map<String, JsonNode> values = new LinkedHashMap<>();
    config.tree().forEachEntry(values::put);
    migrate(values, config.typeVersion(), value -> value);
    return StoredJson.of(Json.object().setAll(values)).forTypeVersion(version());
  }

  /** Migrates, in place, a config's values or whatever {@code encode} makes of them. */
  public <T> void migrate(Map<String, T> byKey, int fromVersion, Function<JsonNode, T> encode) {
    stepsFrom(fromVersion).forEach(step -> step.apply(byKey, encode));
  }

  public List<ConfigSchema.Misfit> misfits(StoredJson config) {
    if (!json.hasNonNull("schema")) {
      return List.of();
    }
    ConfigSchema compiled = schema;
    if (compiled == null) {
      compiled = new ConfigSchema(json.get("schema"));
      schema = compiled;
    }
    return compiled.misfits(config.tree());
  }

  private List<MigrationStep> stepsFrom(int version) {
    return migrations.stream().skip(Math.max(0, version - 1)).flatMap(List::stream).toList();
  }

  private static List<MigrationStep> readSteps(JsonNode steps, String path) {
    return Fields.of(Json.object().set("steps", steps), path)
        .objects("steps", MAX_LIST, MigrationStep::read);
  }

  private Set<String> withOtherNames(List<String> keys) {
    Set<String> names = new TreeSet<>(keys);
    List<MigrationStep> steps = stepsFrom(1);
    for (int known = 0; known < names.size(); ) {
      known = names.size();
      for (MigrationStep step : steps) {
        if (names.contains(step.from()) || names.contains(step.path())) {
          names.addAll(List.of(step.from(), step.path()));
        }
      }
    }
    return names;
  }
}
