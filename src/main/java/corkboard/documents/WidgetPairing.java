package corkboard.documents;

import corkboard.dashboards.Layout;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Says which widget of a dashboard each key of a merged document stands for. The key alone cannot:
 * if people remove "w3" and add a widget of their own, theirs may be given "w3" too.
 */
final class WidgetPairing {
  private WidgetPairing() {}

  /**
   * For each key of the base or the document, the widget's key on the dashboard. One that is not
   * there gets a key that is free, and its own if it can.
   */
  static Map<String, String> dashboardKeys(
      DocumentDigests base, DocumentDigests sent, ThreeWayMerge.Current current) {
    Map<String, DocumentWidget> widgets = ThreeWayMerge.byKey(current.document().widgets());
    Map<String, String> keysById = new HashMap<>();
    current.slots().forEach((key, slot) -> keysById.put(slot.widgetId(), key));
    Map<String, String> names = new HashMap<>();
    base.widgets()
        .forEach((key, old) -> names.compute(key, (k, none) -> keysById.remove(old.id())));

    Set<String> paired = new HashSet<>(names.values());
    Set<String> all = new LinkedHashSet<>(base.keys());
    all.addAll(sent.keys());
    Set<String> taken = new HashSet<>(all);
    taken.addAll(widgets.keySet());
    for (String key : all.stream().filter(each -> !names.containsKey(each)).toList()) {
      DocumentWidget namesake = widgets.get(key);
      boolean same =
          namesake == null
              || (!paired.contains(key)
                  && (!Layout.isDefaultKey(key)
                      || hasContent(namesake, base)
                      || hasContent(namesake, sent)));
      names.put(key, same ? key : Layout.freeKey(taken));
      taken.add(names.get(key));
    }
    return names;
  }

  private static boolean hasContent(DocumentWidget widget, DocumentDigests document) {
    DocumentDigests.OfWidget digests = document.widgets().get(widget.key());
    return digests != null && digests.content().equals(FieldValues.ofContent(widget).digests());
  }
}
