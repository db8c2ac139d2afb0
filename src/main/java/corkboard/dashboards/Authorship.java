package corkboard.dashboards;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Times;
import corkboard.sharing.Caller;
import corkboard.table.Item;
import java.time.Instant;

/** Who made something, when, and when it last changed. */
public record Authorship(String createdBy, Instant createdAt, Instant updatedAt) {
  public static Authorship of(Caller creator, Instant now) {
    return new Authorship(creator.userId(), now, now);
  }

  public static Authorship from(Item item) {
    return new Authorship(item.text("createdBy"), item.time("createdAt"), item.time("updatedAt"));
  }

  public Authorship updated(Instant now) {
    return new Authorship(createdBy, createdAt, now);
  }

  public Item.Builder addTo(Item.Builder item) {
    return item.text("createdBy", createdBy)
        .time("createdAt", createdAt)
        .time("updatedAt", updatedAt);
  }

  public ObjectNode addTo(ObjectNode json) {
    return json.put("createdBy", createdBy)
        .put("createdAt", Times.format(createdAt))
        .put("updatedAt", Times.format(updatedAt));
  }
}
