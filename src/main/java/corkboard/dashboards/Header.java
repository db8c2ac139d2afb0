package corkboard.dashboards;

import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.table.Schema;
import corkboard.tenants.Untrusted;
import corkboard.values.Fields;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The part of a dashboard's content that lists show. */
public record Header(String title, @Nullable String description, List<String> tags) {
  public static final int MAX_TITLE = 500;
  public static final int MAX_DESCRIPTION = 4_000;
  public static final int MAX_TAGS = 50;
  public static final int MAX_TAG = 100;

  public static final Schema<Header> SCHEMA =
      Schema.of(Header.class)
          .add("title", TEXT, Header::title)
          .add("description", TEXT.optional(), Header::description)
          .add("tags", TEXTS, Header::tags)
          .build(v -> new Header(v.next(), v.next(), v.next()));

  /** Its fields in a request have the names of their attributes. */
  static final List<String> FIELDS = SCHEMA.attributeNames();

  /** Takes fields that have been checked already. */
  public static Header fromJson(JsonNode json) {
    return new Header(
        json.path("title").asText(),
        json.path("description").textValue(),
        json.path("tags").valueStream().map(JsonNode::asText).toList());
  }

  public static Header read(Fields fields) {
    return new Header(
        fields.text("title", MAX_TITLE),
        fields.optionalText("description", MAX_DESCRIPTION),
        readTags(fields));
  }

  static UnaryOperator<Header> readPatch(Fields fields) {
    var title = fields.patch("title", name -> fields.text(name, MAX_TITLE));
    var description =
        fields.patch("description", name -> fields.optionalText(name, MAX_DESCRIPTION));
    var tags = fields.patch("tags", name -> readTags(fields));
    return old ->
        new Header(
            title.apply(old.title()), description.apply(old.description()), tags.apply(old.tags()));
  }

  private static List<String> readTags(Fields fields) {
    return fields.list(
        "tags", MAX_TAGS, (node, path) -> Fields.notBlank(Fields.text(node, path, MAX_TAG), path));
  }

  /** For one that came in an export. */
  public Header checked() {
    Untrusted.text(title, "A title", MAX_TITLE);
    Untrusted.text(description, "A description", MAX_DESCRIPTION);
    Untrusted.require(tags.size() <= MAX_TAGS, "There are too many tags");
    tags.forEach(tag -> Untrusted.text(tag, "A tag", MAX_TAG));
    return this;
  }

  public ObjectNode addTo(ObjectNode json) {
    return json.put("title", title).put("description", description).set("tags", Json.array(tags));
  }

  /** What it adds to a page. */
  public int size() {
    return (title + requireNonNullElse(description, "") + String.join("", tags))
        .getBytes(UTF_8)
        .length;
  }
}
