package corkboard.widgets;

import static corkboard.table.Codec.TEXT;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.catalog.Catalog;
import corkboard.table.Schema;
import corkboard.tenants.Untrusted;
import corkboard.values.Fields;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The part of a widget's content that lists show. Each field's limit, JSON and attribute are all
 * here, so routes, documents, merges, history and exports follow a field that is added to it.
 */
public record WidgetHeader(String type, @Nullable String title) {
  public static final int MAX_TYPE = Catalog.MAX_TYPE_NAME;
  public static final int MAX_TITLE = 500;

  static final Schema<WidgetHeader> SCHEMA =
      Schema.of(WidgetHeader.class)
          .add("type", TEXT, WidgetHeader::type)
          .add("title", TEXT.optional(), WidgetHeader::title)
          .build(v -> new WidgetHeader(v.next(), v.next()));

  /** Takes fields that have been checked already. */
  public static WidgetHeader fromJson(JsonNode json) {
    return new WidgetHeader(json.path("type").asText(), json.path("title").textValue());
  }

  static WidgetHeader read(Fields fields) {
    return new WidgetHeader(fields.text("type", MAX_TYPE), fields.optionalText("title", MAX_TITLE));
  }

  static UnaryOperator<WidgetHeader> readPatch(Fields fields) {
    var type = fields.patch("type", name -> fields.text(name, MAX_TYPE));
    var title = fields.patch("title", name -> fields.optionalText(name, MAX_TITLE));
    return old -> new WidgetHeader(type.apply(old.type), title.apply(old.title));
  }

  /** For one that came in an export. */
  void check() {
    Untrusted.text(type, "A type", MAX_TYPE);
    Untrusted.text(title, "A title", MAX_TITLE);
  }

  public ObjectNode addTo(ObjectNode json) {
    return json.put("type", type).put("title", title);
  }

  /** All that counts towards a widget's size. */
  String texts() {
    return type + requireNonNullElse(title, "");
  }
}
