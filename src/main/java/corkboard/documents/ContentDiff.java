package corkboard.documents;

import corkboard.dashboards.Slot;
import corkboard.dashboards.Snapshot;
import corkboard.variables.Variables;
import corkboard.widgets.DashboardWidget;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Lists what a change does to a dashboard's content, by the names that a document uses. */
final class ContentDiff {
  /** An edit of a library widget, which the document has under this key. */
  record LibraryEdit(String widgetKey, WidgetContent before, WidgetContent after) {}

  private ContentDiff() {}

  static List<Difference> of(Snapshot before, Snapshot after, List<LibraryEdit> edits) {
    List<Difference> changes = new ArrayList<>();
    BiConsumer<@Nullable String, List<String>> add =
        (key, fields) -> fields.forEach(field -> changes.add(new Difference(key, field)));
    add.accept(null, before.isBlank() ? List.of(Difference.ADDED) : ofOwnFields(before, after));
    Map<String, Slot> old = byKey(before);
    Map<String, Slot> now = byKey(after);
    if (MergedOrder.differs(old.keySet(), now.keySet())) {
      add.accept(null, List.of(Difference.ORDER));
    }
    now.forEach(
        (key, slot) -> {
          Slot was = old.remove(key);
          if (was == null) {
            add.accept(key, List.of(Difference.ADDED));
          } else {
            add.accept(key, ofWidget(before.widget(was.widgetId()), after.widget(slot.widgetId())));
            add.accept(key, positions(slot).differingFrom(positions(was)));
          }
        });
    old.keySet().forEach(key -> add.accept(key, List.of(Difference.REMOVED)));
    edits.forEach(edit -> add.accept(edit.widgetKey, ofContent(edit.before, edit.after)));
    return changes;
  }

  private static List<String> ofOwnFields(Snapshot before, Snapshot after) {
    List<String> fields = new ArrayList<>(ownFields(after).differingFrom(ownFields(before)));
    if (MergedOrder.differs(
        ownFields(before).variableFields(), ownFields(after).variableFields())) {
      fields.add(Variables.FIELD);
    }
    if (before.head().stamps().importSource() != after.head().stamps().importSource()) {
      fields.add(FieldValues.IMPORT_SOURCE);
    }
    return fields;
  }

  private static List<String> ofWidget(DashboardWidget before, DashboardWidget after) {
    if (before instanceof Widget old && after instanceof Widget now) {
      return ofContent(old.content(), now.content());
    }
    return before.id().equals(after.id()) ? List.of() : List.of(FieldValues.LIBRARY_KEY);
  }

  private static List<String> ofContent(WidgetContent before, WidgetContent after) {
    return before.equals(after)
        ? List.of()
        : FieldValues.ofContent(after).differingFrom(FieldValues.ofContent(before));
  }

  private static FieldValues ownFields(Snapshot dashboard) {
    return FieldValues.ofDashboard(dashboard.head().header(), dashboard.settings(), null);
  }

  private static FieldValues positions(Slot slot) {
    return FieldValues.ofPositions(DocumentWidget.in(slot, null, null));
  }

  private static Map<String, Slot> byKey(Snapshot dashboard) {
    Map<String, Slot> slots = new LinkedHashMap<>();
    dashboard.layout().slots().forEach(slot -> slots.put(slot.key(), slot));
    return slots;
  }
}
