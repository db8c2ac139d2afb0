package corkboard.documents;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Slot;
import corkboard.widgets.WidgetContent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One widget of a document, in its place.
 *
 * @param key names it within the dashboard
 * @param libraryKey names it within the tenant; null for a bound widget
 * @param content null for a library widget that is only named, is deleted, or that the reader may
 *     not see
 * @param layouts a layout for each breakpoint that has one
 */
public record DocumentWidget(
    String key,
    @Nullable String libraryKey,
    @Nullable WidgetContent content,
    ObjectNode layout,
    ObjectNode layouts) {
  static DocumentWidget in(
      Slot slot, @Nullable String libraryKey, @Nullable WidgetContent content) {
    return new DocumentWidget(slot.key(), libraryKey, content, slot.layout(), slot.layouts());
  }

  /** By name: "layout", "layouts.sm" and so on. */
  public Map<String, ObjectNode> positions() {
    return slot().positions();
  }

  /** It has no id, so its key stands for one. */
  Slot slot() {
    return new Slot(key, key, layout, layouts);
  }

  public DocumentWidget named(String otherKey) {
    return new DocumentWidget(otherKey, libraryKey, content, layout, layouts);
  }

  public DocumentWidget showing(@Nullable String otherLibraryKey, @Nullable WidgetContent other) {
    return new DocumentWidget(key, otherLibraryKey, other, layout, layouts);
  }

  public DocumentWidget at(ObjectNode otherLayout, ObjectNode otherLayouts) {
    return new DocumentWidget(key, libraryKey, content, otherLayout, otherLayouts);
  }
}
