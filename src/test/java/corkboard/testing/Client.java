package corkboard.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import corkboard.local.Call;
import corkboard.local.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** One caller. A body is a String or byte[] sent as it is, a value to write as JSON, or null. */
public final class Client {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final int MAX_PAGES = 10_000;

  private final Function<Call, Reply> transport;
  private final Map<String, String> headers;

  public Client(Function<Call, Reply> transport) {
    this(transport, Map.of());
  }

  private Client(Function<Call, Reply> transport, Map<String, String> headers) {
    this.transport = transport;
    this.headers = headers;
  }

  /** The same caller, sending this header as well. */
  public Client with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header.toLowerCase(Locale.ROOT), value);
    return new Client(transport, more);
  }

  public Client withToken(String token) {
    return with("Authorization", "Bearer " + token);
  }

  public Answer get(String url) {
    return send("GET", url, null);
  }

  public Answer delete(String url) {
    return send("DELETE", url, null);
  }

  public Answer post(String url, Object body) {
    return send("POST", url, body);
  }

  public Answer put(String url, Object body) {
    return send("PUT", url, body);
  }

  public Answer patch(String url, Object body) {
    return send("PATCH", url, body);
  }

  /** Every item of a list, following its cursors. */
  public List<JsonNode> all(String url) {
    List<JsonNode> items = new ArrayList<>();
    String next = url;
    for (int pages = 0; pages < MAX_PAGES; pages++) {
      Answer page = get(next).expect(200);
      items.addAll(page.items());
      if (page.nextCursor() == null) {
        return items;
      }
      next =
          url
              + (url.contains("?") ? "&" : "?")
              + "cursor="
              + URLEncoder.encode(page.nextCursor(), UTF_8);
    }
    throw new AssertionError(url + " does not end");
  }

  public Answer send(String method, String url, Object body) {
    Map<String, String> sent = new HashMap<>(headers);
    if (body != null) {
      sent.putIfAbsent("content-type", "application/json");
    }
    Call call = new Call(method, url, sent, bytes(body));
    return new Answer(call, transport.apply(call));
  }

  private static byte[] bytes(Object body) {
    if (body == null) {
      return new byte[0];
    }
    if (body instanceof byte[] bytes) {
      return bytes;
    }
    if (body instanceof String text) {
      return text.getBytes(UTF_8);
    }
    try {
      return MAPPER.writeValueAsBytes(body);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
