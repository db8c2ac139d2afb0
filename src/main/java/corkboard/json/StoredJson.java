package corkboard.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * A client's JSON, kept as bytes. The table holds it deflated, and a response takes it as it is, so
 * reading a config never parses it. Put one in a tree with {@code putPOJO}.
 */
public final class StoredJson extends JsonSerializable.Base {
  public static final int MAX_CONFIG_BYTES = 256 * 1024;
  public static final int MAX_CONFIG_DEPTH = 200;
  public static final StoredJson EMPTY = new StoredJson("{}".getBytes(UTF_8), null, 0);

  // Each form is made from the other on first use.
  private volatile byte @Nullable [] plain;
  private volatile byte @Nullable [] deflated;

  private final int typeVersion;

  private StoredJson(byte @Nullable [] plain, byte @Nullable [] deflated, int typeVersion) {
    this.plain = plain;
    this.deflated = deflated;
    this.typeVersion = typeVersion;
  }

  public static StoredJson of(JsonNode node) {
    return new StoredJson(Json.bytes(node), null, 0);
  }

  public static StoredJson fromDeflated(byte[] deflated) {
    return new StoredJson(null, deflated, 0);
  }

  /**
   * For a widget's config: the version of its type that it is written for, or 0 if nobody has said.
   * Equality ignores it.
   */
  public int typeVersion() {
    return typeVersion;
  }

  public StoredJson forTypeVersion(int version) {
    return new StoredJson(plain, deflated, version);
  }

  /**
   * Whether it stands for a value that was left out, as {@link #EMPTY} does and a sent {} does not.
   */
  @SuppressWarnings("ReferenceEquality")
  public boolean isLeftOut() {
    return plain == EMPTY.plain;
  }

  public JsonNode tree() {
    return Json.read(plain());
  }

  public String text() {
    return new String(plain(), UTF_8);
  }

  /** Bytes of compact JSON. */
  public int size() {
    return plain().length;
  }

  /** The size in four bytes, so that inflating allocates once, and then a zlib stream. */
  public byte[] deflated() {
    byte[] bytes = deflated;
    if (bytes == null) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(size()).array());
      try (OutputStream deflating = new DeflaterOutputStream(out)) {
        deflating.write(plain());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      bytes = out.toByteArray();
      deflated = bytes;
    }
    return bytes;
  }

  private byte[] plain() {
    byte[] bytes = plain;
    if (bytes == null) {
      bytes = inflate(ByteBuffer.wrap(requireNonNull(deflated)));
      plain = bytes;
    }
    return bytes;
  }

  private static byte[] inflate(ByteBuffer stored) {
    byte[] bytes = new byte[stored.getInt()];
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(stored);
      if (inflater.inflate(bytes) != bytes.length || !inflater.finished()) {
        throw new DataFormatException("The size is not the one stated.");
      }
      return bytes;
    } catch (DataFormatException e) {
      throw new IllegalStateException("Stored JSON is damaged.", e);
    } finally {
      inflater.end();
    }
  }

  @Override
  public void serialize(JsonGenerator generator, SerializerProvider provider) throws IOException {
    // The generator would encode text again, so it writes only the separator before the bytes.
    generator.writeRawValue("");
    generator.flush();
    ((OutputStream) generator.getOutputTarget()).write(plain());
  }

  @Override
  public void serializeWithType(
      JsonGenerator generator, SerializerProvider provider, TypeSerializer type)
      throws IOException {
    serialize(generator, provider);
  }

  /** Equal as JSON: the order of an object's keys does not count, but every digit does. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredJson that
        && (this == that
            || Arrays.equals(plain(), that.plain())
            || (size() == that.size() && Arrays.equals(sorted(), that.sorted())));
  }

  @Override
  public int hashCode() {
    return size();
  }

  private byte[] sorted() {
    return Json.sortedBytes(tree());
  }
}
