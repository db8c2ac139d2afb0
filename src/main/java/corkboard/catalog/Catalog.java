package corkboard.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.values.ErrorCode;
import corkboard.values.Fields;
import corkboard.values.Refusal;
import corkboard.values.Version;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The widget types of the whole stack.
 *
 * @param version rises with each change, from 0 for a stack that has never had a catalog
 * @param digest of the content, which tells two stacks' catalogs apart
 * @param closed whether a new widget must be of a type that it lists
 */
public record Catalog(
    long version, String digest, boolean closed, NavigableMap<String, WidgetType> types) {
  public static final int MAX_TYPES = 500;
  public static final int MAX_TYPE_NAME = 100;
  public static final Catalog NONE = new Catalog(0, "", false, Collections.emptyNavigableMap());

  static Catalog read(Fields body, long version, String digest) {
    body.only(Set.of("closed", "types"), Set.of("version"));
    Fields listed =
        Fields.of(
            body.value("types").orElseThrow(() -> body.invalid("types", "is required")), "types");
    if (listed.node().size() > MAX_TYPES) {
      throw Refusal.overLimit("types has", listed.node().size(), " types", MAX_TYPES);
    }
    NavigableMap<String, WidgetType> types = new TreeMap<>();
    for (Map.Entry<String, JsonNode> type : listed.node().properties()) {
      String name = type.getKey();
      Fields.notBlank(Fields.checkText(name, "A type's name", MAX_TYPE_NAME), "A type's name");
      types.put(name, new WidgetType(Fields.of(type.getValue(), listed.pathOf(name))));
    }
    return new Catalog(version, digest, body.bool("closed").orElse(false), types);
  }

  /** A type that is not listed has version 1, and takes any config. */
  public WidgetType type(String name) {
    return types.getOrDefault(name, WidgetType.UNLISTED);
  }

  public Version fieldsVersion() {
    return new Version(Version.Part.FIELDS, "catalog " + digest, version);
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object().put("closed", closed);
    ObjectNode listed = json.putObject("types");
    types.forEach(
        (name, type) -> listed.set(name, type.json.deepCopy().put("version", type.version())));
    return json;
  }

  /**
   * Refuses a successor under which stored configs would be read differently, or shown where they
   * were not.
   */
  void requireSucceededBy(Catalog next, boolean force) {
    types.forEach((name, old) -> requireSuccessor(name, old, next.types.get(name), force));
  }

  private static void requireSuccessor(
      String name, WidgetType old, @Nullable WidgetType type, boolean force) {
    String problem = null;
    if (type != null && type.version() < old.version()) {
      problem =
          "has " + (old.version() - 1) + " published migrations, and that list never gets shorter";
    } else if (force) {
      return;
    } else if (type == null) {
      problem = "would be dropped. Retire it, or add ?force=true";
    } else if (!type.privateKeys().containsAll(old.privateKeys())) {
      problem =
          "would lose a private key, which public links would then show. Keep it, or add ?force=true";
    } else if (!type.continues(old)) {
      problem = "would have a published migration changed. Add another, or add ?force=true";
    }
    if (problem != null) {
      throw ErrorCode.CATALOG_CONFLICT.refusal(
          "The type " + Refusal.quote(name) + " " + problem + ".");
    }
  }

  /** For a page of a tenant's export: what an import's catalog must have for the widgets in it. */
  public ObjectNode needsOf(JsonNode records) {
    ObjectNode needs = Json.object();
    for (String name : new TreeSet<>(records.findValuesAsText("type"))) {
      if (types.containsKey(name)) {
        ObjectNode needed = needs.putObject(name).put("version", type(name).version());
        needed.set("private", Json.array(type(name).privateKeys()));
      }
    }
    return needs;
  }

  /** Refuses to import a page unless this catalog has what {@link #needsOf} noted for it. */
  public void requireMeets(JsonNode needs) {
    for (Map.Entry<String, JsonNode> needed : needs.properties()) {
      WidgetType type = type(needed.getKey());
      int version = needed.getValue().path("version").asInt();
      JsonNode keys = needed.getValue().path("private");
      if (type.version() < version
          || !keys.valueStream().map(JsonNode::asText).allMatch(type.privateKeys()::contains)) {
        throw ErrorCode.CATALOG_CONFLICT.refusal(
            "The export has widgets of the type %s, at version %s and with the private keys %s. Push its catalog here first."
                .formatted(
                    Refusal.quote(needed.getKey()), version, Refusal.quote(keys.toString())));
      }
    }
  }
}
