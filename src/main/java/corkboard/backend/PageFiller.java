package corkboard.backend;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.http.Page;
import corkboard.http.Paging;
import corkboard.http.Request;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills one page of an export, under the limits that every list has. */
final class PageFiller {
  private final int limit;
  private final List<ObjectNode> records = new ArrayList<>();
  private int bytes;
  private int examined;
  private @Nullable String position;

  PageFiller(int limit) {
    this.limit = limit;
  }

  /**
   * Takes what was found at a position, which may be nothing. False when the page has no room, and
   * then the next page starts with it.
   */
  boolean offer(Optional<ObjectNode> record, String at) {
    int size = record.map(json -> Json.bytes(json).length).orElse(0);
    // A page must fit in the body of an import.
    boolean overflows = !records.isEmpty() && bytes + size > Request.MAX_BODY_BYTES / 2;
    if (examined == Paging.MAX_ROWS_EXAMINED
        || (record.isPresent()
            && (records.size() == limit || bytes >= Paging.FULL_BYTES || overflows))) {
      return false;
    }
    record.ifPresent(records::add);
    bytes += size;
    examined++;
    position = at;
    return true;
  }

  Page<ObjectNode> unfinished() {
    return new Page<>(records, requireNonNull(position));
  }

  Page<ObjectNode> finished() {
    return new Page<>(records, null);
  }
}
