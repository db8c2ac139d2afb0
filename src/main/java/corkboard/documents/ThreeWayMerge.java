package corkboard.documents;

import static java.util.Objects.requireNonNull;

import corkboard.dashboards.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The three-way merge of a dashboard: the last document that was merged, the one just sent, and the
 * dashboard as people have changed it. Where both sides changed something, people win. It is a pure
 * function. The content of library widgets is left to {@link LibraryMerge}.
 */
final class ThreeWayMerge {
  /**
   * The dashboard as it is.
   *
   * @param slots of its widgets, by key
   * @param editedLibraryKeys library widgets whose content people have changed
   * @param deletedLibraryKeys those that an earlier merge made, and people have deleted
   */
  record Current(
      Document document,
      Map<String, Slot> slots,
      Set<String> editedLibraryKeys,
      Set<String> deletedLibraryKeys) {}

  /** {@code nextBase} takes the ids of the merged document's widgets, by key, once it has them. */
  record Merged(
      Document document,
      List<Difference> conflicts,
      Function<Map<String, String>, DocumentDigests> nextBase) {}

  private final DocumentDigests base;
  private final DocumentDigests sentDigests;
  private final Current current;

  /** The key on the dashboard, for each key of the base and the document. */
  private final Map<String, String> names;

  // By their keys on the dashboard.
  private final Map<String, DocumentWidget> sent = new LinkedHashMap<>();
  private final Map<String, DocumentWidget> theirs;
  private final Map<String, DocumentWidget> merged = new LinkedHashMap<>();

  private final List<Difference> conflicts = new ArrayList<>();

  private ThreeWayMerge(DocumentDigests base, DocumentDigests sentDigests, Current current) {
    this.base = base;
    this.sentDigests = sentDigests;
    this.current = current;
    names = WidgetPairing.dashboardKeys(base, sentDigests, current);
    theirs = byKey(current.document.widgets());
  }

  /** Every position in the document must have its y. */
  static Merged of(DocumentDigests base, Document sent, Current current) {
    DocumentDigests digests = DocumentDigests.of(sent);
    return digests.sameContent(base, DocumentDigests.OfWidget::sameAsSent)
            && digests.keys().equals(base.keys())
            && !MergedOrder.differs(digests.variableFields(), base.variableFields())
        ? new Merged(current.document, List.of(), ids -> base)
        : new ThreeWayMerge(base, digests, current).merge(sent);
  }

  static Map<String, DocumentWidget> byKey(List<DocumentWidget> widgets) {
    Map<String, DocumentWidget> byKey = new LinkedHashMap<>();
    widgets.forEach(widget -> byKey.put(widget.key(), widget));
    return byKey;
  }

  private Merged merge(Document document) {
    FieldValues now = FieldValues.ofDashboard(current.document);
    FieldValues fields =
        FieldValues.ofDashboard(document)
            .mergedInto(now, base.fields(), field -> conflict(null, field));
    List<String> variableOrder =
        MergedOrder.of(base.variableFields(), now.variableFields(), sentDigests.variableFields());
    merged.putAll(theirs);
    base.keys().stream().filter(key -> !sentDigests.widgets().containsKey(key)).forEach(this::drop);
    document.widgets().forEach(this::take);
    document.widgets().forEach(this::undoImpossiblePlacing);
    Map<String, DocumentWidget> placed = Overlaps.resolve(merged, theirs, sent);
    return new Merged(
        fields.toDocument(
            variableOrder, order().map(placed::get).filter(Objects::nonNull).toList()),
        conflicts,
        ids -> nextBase(placed, ids));
  }

  private void drop(String key) {
    DocumentWidget widget = theirs.get(name(key));
    DocumentDigests.OfWidget old = base.widget(key);
    if (widget != null && (changedContent(widget, old) || positionsOf(key).wasMovedByPeople())) {
      conflict(key, Difference.REMOVED);
    } else {
      merged.remove(name(key));
    }
  }

  private void take(DocumentWidget inDocument) {
    String key = inDocument.key();
    DocumentWidget ours = inDocument.named(name(key));
    DocumentWidget widget = theirs.get(ours.key());
    DocumentDigests.OfWidget old = base.widgets().get(key);
    sent.put(ours.key(), ours);
    if (widget == null && old == null) {
      merged.put(ours.key(), ours);
      if (!ours.key().equals(key)) {
        conflict(key, "key");
      }
    } else if (widget == null) {
      if (!requireNonNull(old).sameAsSent(sentDigests.widget(key))) {
        conflict(key, Difference.REMOVED);
      }
    } else if (old == null) {
      if (!DocumentDigests.of(widget).looksLike(sentDigests.widget(key))) {
        conflict(key, Difference.ADDED);
      }
    } else {
      DocumentWidget filled = mergeContent(key, old, ours, widget);
      FieldValues positions = positionsOf(key).with(ours, field -> conflict(key, field));
      merged.put(ours.key(), positions.placing(filled));
    }
  }

  /** Fields merge one by one only if the widget is a bound one on all three sides. */
  private DocumentWidget mergeContent(
      String key, DocumentDigests.OfWidget old, DocumentWidget ours, DocumentWidget widget) {
    Map<String, String> wanted = sentDigests.widget(key).content();
    if (wanted.equals(old.content())) {
      return widget;
    }
    Map<String, String> now = FieldValues.ofContent(widget).digests();
    if (Stream.of(old.content(), wanted, now)
        .noneMatch(digests -> digests.containsKey(FieldValues.LIBRARY_KEY))) {
      FieldValues content =
          FieldValues.ofContent(ours)
              .contentMergedInto(
                  FieldValues.ofContent(widget), old.content(), field -> conflict(key, field));
      return widget.showing(null, content.toContent(key));
    }
    if (!changedContent(widget, old)) {
      return ours;
    }
    if (!wanted.equals(now)) {
      conflict(key, FieldValues.LIBRARY_KEY);
    }
    return widget;
  }

  /** A library widget cannot be placed if people have deleted it, or have it under another key. */
  private void undoImpossiblePlacing(DocumentWidget inDocument) {
    String name = name(inDocument.key());
    String libraryKey = inDocument.libraryKey();
    if (libraryKey == null || !shows(merged, name, libraryKey) || shows(theirs, name, libraryKey)) {
      return;
    }
    if (current.deletedLibraryKeys.contains(libraryKey)
        || theirs.keySet().stream()
            .anyMatch(key -> shows(theirs, key, libraryKey) && shows(merged, key, libraryKey))) {
      merged.compute(name, (unused, placed) -> theirs.get(name));
      conflict(inDocument.key(), FieldValues.LIBRARY_KEY);
    }
  }

  private Stream<String> order() {
    return MergedOrder.of(
        base.keys().stream().map(this::name).toList(), theirs.keySet(), sent.keySet())
        .stream();
  }

  /** Notes where widgets gave way, or the next merge would take that for people's moves. */
  private DocumentDigests nextBase(Map<String, DocumentWidget> placed, Map<String, String> ids) {
    Map<String, DocumentDigests.OfWidget> widgets = new LinkedHashMap<>();
    for (String key : sentDigests.keys()) {
      Map<String, String> displaced = new HashMap<>();
      DocumentWidget widget = placed.get(name(key));
      if (widget != null) {
        displaced.putAll(FieldValues.ofPlaces(widget).digests());
        DocumentWidget wanted = requireNonNull(merged.get(widget.key()));
        displaced.entrySet().removeAll(FieldValues.ofPlaces(wanted).digests().entrySet());
        if (base.widgets().containsKey(key) && theirs.containsKey(widget.key())) {
          displaced.putAll(positionsOf(key).stillPushed(widget));
        }
      }
      widgets.put(key, sentDigests.widget(key).placed(ids.get(name(key)), displaced));
    }
    return new DocumentDigests(sentDigests.fields(), widgets);
  }

  /** For a key that both the base and the dashboard have. */
  private PositionMerge positionsOf(String key) {
    return new PositionMerge(base.widget(key), requireNonNull(current.slots.get(name(key))));
  }

  private boolean changedContent(DocumentWidget widget, DocumentDigests.OfWidget old) {
    return !FieldValues.ofContent(widget).digests().equals(old.content())
        || (widget.libraryKey() != null && current.editedLibraryKeys.contains(widget.libraryKey()));
  }

  private static boolean shows(Map<String, DocumentWidget> widgets, String key, String libraryKey) {
    DocumentWidget widget = widgets.get(key);
    return widget != null && libraryKey.equals(widget.libraryKey());
  }

  private String name(String documentKey) {
    return requireNonNull(names.get(documentKey));
  }

  private void conflict(@Nullable String widgetKey, String field) {
    conflicts.add(new Difference(widgetKey, field));
  }
}
