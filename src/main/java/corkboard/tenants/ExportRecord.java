package corkboard.tenants;

import static corkboard.table.Codec.BOOLEAN;
import static corkboard.table.Codec.NUMBER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.index.ReindexRequest;
import corkboard.index.VisibilityWriter;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.values.Digests;
import corkboard.values.ErrorCode;
import corkboard.values.Fields;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One record of a tenant's export: some stored items, less the attributes that name their tenant.
 * They travel as JSON with no number but whole ones, which any tool can read and write back.
 *
 * @param subject the id of the dashboard, library widget or person that the items belong to, or of
 *     the last of its events
 * @param part its place among the {@code parts} records of a dashboard's content
 */
public record ExportRecord(String kind, String subject, int part, int parts, List<Item> items) {
  private static final String CHECKSUM = "checksum";
  private static final String JSON_TEXT = "$json";
  private static final String DEFLATED = "$deflated";

  /** Nothing that is stored as compressed JSON is larger. */
  private static final int MAX_INFLATED_BYTES = 4 * 1024 * 1024;

  private static final int RECORD_BYTES = 768 * 1024;
  private static final Set<String> LEFT_OUT =
      Set.of(
          Item.PK,
          Item.GSI1_PK,
          Item.GSI1_SK,
          VisibilityWriter.FACETS,
          ReindexRequest.ATTRIBUTE,
          VisibilityWriter.WAKEUPS,
          "queued",
          "placings",
          OpenImports.MARK,
          "tenant");

  public static ExportRecord of(String kind, String subject, List<Item> items) {
    return new ExportRecord(kind, subject, 0, 1, items);
  }

  /** Spreads items over as many records as they need. */
  public static List<ExportRecord> partsOf(String kind, String subject, List<Item> items) {
    List<List<Item>> parts = new ArrayList<>();
    for (int from = 0; from < items.size(); from += parts.get(parts.size() - 1).size()) {
      parts.add(fitting(items.subList(from, items.size())));
    }
    List<ExportRecord> records = new ArrayList<>();
    for (List<Item> part : parts) {
      records.add(new ExportRecord(kind, subject, records.size(), parts.size(), part));
    }
    return records;
  }

  public boolean isLastPart() {
    return part == parts - 1;
  }

  /** The first items that fit a record; always at least one. */
  static List<Item> fitting(List<Item> items) {
    int bytes = 0;
    for (int i = 0; i < items.size(); i++) {
      bytes += Json.bytes(toJson(items.get(i))).length;
      if (bytes > RECORD_BYTES && i > 0) {
        return items.subList(0, i);
      }
    }
    return items;
  }

  /** An exported item, as it would be under this key. Its tenant is never taken from the record. */
  public static Item placed(Item item, Key key, String tenant) {
    return item.toBuilder()
        .text(Item.PK, key.pk())
        .text(Item.SK, key.sk())
        .text("tenant", tenant)
        .build();
  }

  public ExportRecord with(List<Item> others) {
    return new ExportRecord(kind, subject, part, parts, others);
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("kind", kind);
    json.put("subject", subject).put("part", part).put("parts", parts);
    ArrayNode array = json.putArray("items");
    items.forEach(item -> array.add(toJson(item)));
    return json.put(CHECKSUM, Digests.of(Json.sortedBytes(json)));
  }

  private static ObjectNode toJson(Item item) {
    return toJson(item.attributes()).without(LEFT_OUT);
  }

  public static ExportRecord read(JsonNode node, String path) {
    ObjectNode json = Fields.of(node, path).node().deepCopy();
    JsonNode checksum = json.remove(CHECKSUM);
    if (checksum == null || !checksum.asText().equals(Digests.of(Json.sortedBytes(json)))) {
      throw ErrorCode.INVALID_EXPORT.refusal(
          path + " is not a record as an export gave it: its checksum does not match.");
    }
    try {
      ExportRecord record =
          new ExportRecord(
              json.required("kind").asText(),
              json.required("subject").asText(),
              json.required("part").asInt(),
              json.required("parts").asInt(),
              json.required("items")
                  .valueStream()
                  .map(item -> new Item(attributes(Fields.of(item, path).node().without(LEFT_OUT))))
                  .toList());
      if (record.items.stream()
          .anyMatch(item -> item.numberOr(Item.FORMAT, 0) > Item.CURRENT_FORMAT)) {
        throw ErrorCode.INVALID_EXPORT.refusal(path + " was exported by a newer Corkboard.");
      }
      return record;
    } catch (IllegalArgumentException | IllegalStateException | UncheckedIOException e) {
      throw ErrorCode.INVALID_EXPORT.refusal(path + " is not a record as an export gave it.");
    }
  }

  private static ObjectNode toJson(Map<String, AttributeValue> attributes) {
    ObjectNode json = Json.object();
    new TreeMap<>(attributes).forEach((name, value) -> json.set(name, toJson(value)));
    return json;
  }

  private static JsonNode toJson(AttributeValue value) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (value.type()) {
      case S -> nodes.textNode(value.s());
      case N -> nodes.numberNode(Long.parseLong(value.n()));
      case BOOL -> nodes.booleanNode(value.bool());
      case B -> toJson(StoredJson.fromDeflated(value.b().asByteArrayUnsafe()));
      case L -> Json.array().addAll(value.l().stream().map(ExportRecord::toJson).toList());
      case M -> toJson(value.m());
      default ->
          throw new IllegalStateException("No item has an attribute of type " + value.type());
    };
  }

  /** A layout or an import source can be megabytes as text, more than a page holds. */
  private static ObjectNode toJson(StoredJson json) {
    return json.size() > StoredJson.MAX_CONFIG_BYTES
        ? Json.object().put(DEFLATED, Base64.getEncoder().encodeToString(json.deflated()))
        : Json.object().put(JSON_TEXT, json.text());
  }

  private static StoredJson inflated(String base64) {
    byte[] bytes = Base64.getDecoder().decode(base64);
    int size = bytes.length < Integer.BYTES ? -1 : ByteBuffer.wrap(bytes).getInt();
    if (size < 0 || size > MAX_INFLATED_BYTES) {
      throw new IllegalArgumentException("size");
    }
    return StoredJson.of(StoredJson.fromDeflated(bytes).tree());
  }

  private static Map<String, AttributeValue> attributes(JsonNode json) {
    return json.propertyStream()
        .collect(Collectors.toMap(Map.Entry::getKey, field -> attribute(field.getValue())));
  }

  private static AttributeValue attribute(JsonNode json) {
    if (json.has(DEFLATED) || json.has(JSON_TEXT)) {
      StoredJson stored =
          json.has(DEFLATED)
              ? inflated(json.path(DEFLATED).asText())
              : StoredJson.of(Json.read(json.path(JSON_TEXT).asText().getBytes(UTF_8)));
      return AttributeValue.fromB(SdkBytes.fromByteArrayUnsafe(stored.deflated()));
    }
    return switch (json.getNodeType()) {
      case STRING -> AttributeValue.fromS(json.textValue());
      case NUMBER -> AttributeValue.fromN(Long.toString(json.longValue()));
      case BOOLEAN -> AttributeValue.fromBool(json.booleanValue());
      case ARRAY -> AttributeValue.fromL(json.valueStream().map(ExportRecord::attribute).toList());
      case OBJECT -> AttributeValue.fromM(attributes(json));
      default -> throw new IllegalArgumentException("null");
    };
  }
}
