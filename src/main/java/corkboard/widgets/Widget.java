package corkboard.widgets;

import corkboard.access.Authorship;
import corkboard.access.Caller;
import corkboard.json.StoredJson;
import java.time.Instant;

/** A widget with its config. In a dashboard's partition, it is a bound one. */
public record Widget(WidgetSummary summary, StoredJson config) implements DashboardWidget {
  public static Widget create(String id, WidgetContent content, Caller creator, Instant now) {
    return new Widget(
        new WidgetSummary(id, content.header(), 1, Authorship.of(creator, now)), content.config());
  }

  @Override
  public String id() {
    return summary.id();
  }

  public WidgetContent content() {
    return new WidgetContent(summary.header(), config);
  }

  public Widget edited(WidgetContent content, Instant now) {
    return edited(content, summary.version() + 1, now);
  }

  public Widget edited(WidgetContent content, long version, Instant now) {
    return new Widget(
        new WidgetSummary(id(), content.header(), version, summary.authorship().updated(now)),
        content.config());
  }

  public int size() {
    return content().size();
  }
}
