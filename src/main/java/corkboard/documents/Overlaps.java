package corkboard.documents;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Positions;
import corkboard.dashboards.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a merge from laying one widget over another. A widget that stays where the dashboard has it
 * never gives way. One that the document adds or moves goes down to the first free place.
 */
final class Overlaps {
  private record Box(double x, double y, double w, double h) {
    static Box of(DocumentWidget widget, @Nullable String breakpoint) {
      ObjectNode at = widget.slot().at(breakpoint);
      return new Box(
          at.path("x").doubleValue(),
          at.path("y").doubleValue(),
          at.path("w").doubleValue(),
          at.path("h").doubleValue());
    }

    boolean overlaps(Box other) {
      return x < other.x + other.w && other.x < x + w && y < other.y + other.h && other.y < y + h;
    }
  }

  /** Two that are both where the document has them may overlap, since it says so. */
  private record Placed(Box box, boolean asSent) {}

  private Overlaps() {}

  /** All three are by the widgets' keys. Returns the merged widgets, in their order. */
  static Map<String, DocumentWidget> resolve(
      Map<String, DocumentWidget> merged,
      Map<String, DocumentWidget> current,
      Map<String, DocumentWidget> sent) {
    Map<String, DocumentWidget> result = new LinkedHashMap<>(merged);
    Set<String> breakpoints = new TreeSet<>();
    merged.values().forEach(each -> each.layouts().fieldNames().forEachRemaining(breakpoints::add));
    // The default comes first, since a breakpoint falls back on it.
    resolveAt(null, result, current, sent);
    breakpoints.forEach(breakpoint -> resolveAt(breakpoint, result, current, sent));
    return result;
  }

  private static void resolveAt(
      @Nullable String breakpoint,
      Map<String, DocumentWidget> merged,
      Map<String, DocumentWidget> current,
      Map<String, DocumentWidget> sent) {
    BiPredicate<DocumentWidget, Map<String, DocumentWidget>> sameIn =
        (widget, others) -> {
          DocumentWidget other = others.get(widget.key());
          return other != null && Box.of(other, breakpoint).equals(Box.of(widget, breakpoint));
        };
    List<Placed> placed = new ArrayList<>();
    List<DocumentWidget> arriving = new ArrayList<>();
    for (DocumentWidget widget : merged.values()) {
      if (sameIn.test(widget, current)) {
        placed.add(new Placed(Box.of(widget, breakpoint), sameIn.test(widget, sent)));
      } else {
        arriving.add(widget);
      }
    }
    arriving.sort(Comparator.comparingDouble(widget -> Box.of(widget, breakpoint).y));
    for (DocumentWidget widget : arriving) {
      Box box = Box.of(widget, breakpoint);
      boolean asSent = sameIn.test(widget, sent);
      if (placed.stream().anyMatch(other -> !(asSent && other.asSent) && other.box.overlaps(box))) {
        DocumentWidget lowered = moved(widget, breakpoint, firstFreeLine(box, placed));
        merged.put(widget.key(), lowered);
        placed.add(new Placed(Box.of(lowered, breakpoint), false));
      } else {
        placed.add(new Placed(box, asSent));
      }
    }
  }

  private static int firstFreeLine(Box start, List<Placed> placed) {
    placed.sort(Comparator.comparingDouble(other -> other.box.y));
    Box box = start;
    for (Placed other : placed) {
      if (other.box.overlaps(box)) {
        box = new Box(box.x, Math.ceil(other.box.y + other.box.h), box.w, box.h);
      }
    }
    return (int) Math.min(box.y, Positions.MAX_COORDINATE);
  }

  private static DocumentWidget moved(DocumentWidget widget, @Nullable String breakpoint, int y) {
    Slot lowered =
        widget.slot().moved(breakpoint, widget.slot().at(breakpoint).deepCopy().put("y", y));
    return widget.at(lowered.layout(), lowered.layouts());
  }
}
