package corkboard.widgets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Digests;
import corkboard.values.Fields;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a widget shows, wherever it is. */
public record WidgetContent(WidgetHeader header, StoredJson config) {

  /** Its fields in a request. */
  public static final Set<String> FIELDS =
      Stream.concat(
              WidgetHeader.SCHEMA.attributeNames().stream(), Stream.of("config", "typeVersion"))
          .collect(Collectors.toUnmodifiableSet());

  /** For a file of another product, which has no more than these. */
  public WidgetContent(String type, @Nullable String title, StoredJson config) {
    this(new WidgetHeader(type, title), config);
  }

  /** The fields of a request that takes a widget's content and these. */
  public static Set<String> fieldsAnd(String... others) {
    return Stream.concat(FIELDS.stream(), Stream.of(others))
        .collect(Collectors.toUnmodifiableSet());
  }

  public static WidgetContent read(Fields fields) {
    return new WidgetContent(WidgetHeader.read(fields), readConfig(fields));
  }

  public static UnaryOperator<WidgetContent> readPatch(Fields fields) {
    var header = WidgetHeader.readPatch(fields);
    var config = fields.patch("config", name -> readConfig(fields));
    return old -> new WidgetContent(header.apply(old.header), config.apply(old.config));
  }

  private static StoredJson readConfig(Fields fields) {
    return fields.config("config").forTypeVersion(fields.wholeNumber("typeVersion", 1).orElse(0));
  }

  public ObjectNode addTo(ObjectNode json) {
    return header
        .addTo(json)
        .putPOJO("config", config)
        .put("typeVersion", Math.max(1, config.typeVersion()));
  }

  public String type() {
    return header.type();
  }

  public @Nullable String title() {
    return header.title();
  }

  public WidgetContent with(StoredJson otherConfig) {
    return new WidgetContent(header, otherConfig);
  }

  /** The bytes that it adds to a page. */
  public int size() {
    return config.size() + header.texts().getBytes(UTF_8).length;
  }

  /** The bytes that it adds to a dashboard's content, where its texts are escaped as JSON. */
  public int jsonSize() {
    return config.size() + Json.escapedSize(header.texts());
  }

  /** Of what a file can set. Equal contents have one digest, whatever the order of their keys. */
  public String digest() {
    return Digests.of(Json.sortedBytes(Json.array().add(type()).add(title()).add(config.tree())));
  }
}
