package corkboard.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.json.Json;
import corkboard.local.Call;
import corkboard.local.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** A response, with what tests usually ask of it. */
public final class Answer {
  private final Call call;
  private final Reply reply;

  Answer(Call call, Reply reply) {
    this.call = call;
    this.reply = reply;
  }

  public int status() {
    return reply.status();
  }

  /** The body as it was sent, so still compressed if it was. */
  public byte[] bytes() {
    return reply.body();
  }

  public String text() {
    if (!"gzip".equals(header("Content-Encoding"))) {
      return new String(bytes(), UTF_8);
    }
    try (InputStream body = new GZIPInputStream(new ByteArrayInputStream(bytes()))) {
      return new String(body.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public JsonNode json() {
    return Json.read(text().getBytes(UTF_8));
  }

  /** Null when the header is absent. */
  public String header(String name) {
    return reply.headers().get(name.toLowerCase(Locale.ROOT));
  }

  public String id() {
    return field("id").asText();
  }

  public List<JsonNode> items() {
    return field("items").valueStream().toList();
  }

  /** Null at the end of the list. */
  public String nextCursor() {
    return field("nextCursor").textValue();
  }

  public Answer expect(int status) {
    if (status() != status) {
      throw new AssertionError("Expected " + status + ", but " + this);
    }
    return this;
  }

  @Override
  public String toString() {
    return "%s %.300s answered %d %.2000s"
        .formatted(call.method(), call.target(), status(), text());
  }

  private JsonNode field(String name) {
    JsonNode value = json().get(name);
    if (value == null) {
      throw new AssertionError("Expected \"" + name + "\", but " + this);
    }
    return value;
  }
}
