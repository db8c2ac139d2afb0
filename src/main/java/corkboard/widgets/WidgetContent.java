package corkboard.widgets;

import corkboard.json.StoredJson;
import org.jspecify.annotations.Nullable;

/** What a widget shows, wherever it is. */
public record WidgetContent(String type, @Nullable String title, StoredJson config) {
  public static final int MAX_TYPE = 100;
  public static final int MAX_TITLE = 500;
}
