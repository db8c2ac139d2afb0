package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Layout;
import corkboard.dashboards.Positions;
import corkboard.dashboards.Slot;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Fills in the row and section that a new position on an imported dashboard leaves out, as grid
 * libraries do. They are settled when it is saved, so later edits to other widgets cannot change
 * them.
 */
final class HeadingKeeper {
  /** After widgets were added or moved: each keeps its row, and then gets its section. */
  static Layout rowsAndSections(Layout before, Layout after) {
    List<Slot> slots = new ArrayList<>();
    for (Slot slot : after.slots()) {
      JsonNode row = earlier(before, slot).get(WidgetLayouts.ROW);
      boolean lost = row != null && !slot.layout().has(WidgetLayouts.ROW);
      slots.add(lost ? with(slot, Json.object().set(WidgetLayouts.ROW, row)) : slot);
    }
    return sections(before, Layout.of(slots));
  }

  /**
   * A widget that names no section keeps its own, unless it was dropped in another. A new one joins
   * the section that it lies in.
   */
  static Layout sections(Layout before, Layout after) {
    if (before.slots().stream().allMatch(slot -> WidgetLayouts.section(slot.layout()).isEmpty())) {
      return after;
    }
    // A title can come back further down, so each run of widgets with one title is a section.
    List<ObjectNode> runs = new ArrayList<>();
    Map<String, Integer> homes = new HashMap<>();
    Map<Integer, Integer> lines = new HashMap<>();
    for (Slot slot : inReadingOrder(before)) {
      ObjectNode section = WidgetLayouts.section(slot.layout());
      if (runs.isEmpty() || !runs.get(runs.size() - 1).equals(section)) {
        runs.add(section);
      }
      homes.put(slot.widgetId(), runs.size() - 1);
      lines.putIfAbsent(Box.of(slot.layout()).y(), runs.size() - 1);
    }

    List<Slot> ordered = inReadingOrder(after);
    List<SectionGuesser.Place> places = new ArrayList<>();
    for (Slot slot : ordered) {
      int home = homes.getOrDefault(slot.widgetId(), Sections.NONE);
      Box box = Box.of(slot.layout());
      ObjectNode named = WidgetLayouts.section(slot.layout());
      if (home == Sections.NONE || !(named.isEmpty() || sameTitle(named, runs.get(home)))) {
        places.add(new SectionGuesser.Place(box, Sections.NONE, true));
      } else {
        boolean moved = named.isEmpty() && !box.equals(Box.of(earlier(before, slot)));
        places.add(new SectionGuesser.Place(box, home, moved));
      }
    }
    int[] liesIn = SectionGuesser.sections(places, lines);

    Map<String, Slot> settled = new HashMap<>();
    for (int i = 0; i < ordered.size(); i++) {
      Slot slot = ordered.get(i);
      int home = places.get(i).home();
      ObjectNode section = runs.get(liesIn[i]);
      if (home != Sections.NONE && home != liesIn[i]) {
        section = !section.isEmpty() && wasDropped(i, places) ? section : runs.get(home);
      }
      ObjectNode named = WidgetLayouts.section(slot.layout());
      if (named.isEmpty()
          || (!named.has(WidgetLayouts.SECTION_NUMBER) && sameTitle(named, section))) {
        settled.put(slot.widgetId(), with(slot, section));
      }
    }
    return Layout.of(
        after.slots().stream().map(slot -> settled.getOrDefault(slot.widgetId(), slot)).toList());
  }

  /**
   * Whether a widget is in a free place beside or between others, as a drag on one flat grid leaves
   * it. A client that draws each section apart lets it overlap other sections, or run past them.
   */
  private static boolean wasDropped(int index, List<SectionGuesser.Place> places) {
    SectionGuesser.Place own = places.get(index);
    Box box = own.box();
    boolean startsAtOrAbove = false;
    boolean endsBelow = false;
    for (SectionGuesser.Place other : places) {
      if (other.home() != own.home()) {
        if (other.box().overlaps(box)) {
          return false;
        }
        startsAtOrAbove |= other.box().y() <= box.y();
        endsBelow |= other.box().bottom() > box.y();
      }
    }
    return startsAtOrAbove && endsBelow;
  }

  private static List<Slot> inReadingOrder(Layout layout) {
    return Grid.inReadingOrder(layout.slots(), slot -> Box.of(slot.layout()));
  }

  private static boolean sameTitle(JsonNode one, JsonNode other) {
    return one.path(WidgetLayouts.SECTION).equals(other.path(WidgetLayouts.SECTION));
  }

  private static ObjectNode earlier(Layout before, Slot slot) {
    return before.widgetIds().contains(slot.widgetId())
        ? before.slot(slot.widgetId()).layout()
        : Json.object();
  }

  /** Checks the position again, since the added keys count towards its size limit. */
  private static Slot with(Slot slot, ObjectNode keys) {
    ObjectNode layout = Nodes.without(slot.layout()).setAll(keys);
    return layout.equals(slot.layout())
        ? slot
        : new Slot(slot.widgetId(), slot.key(), Positions.read(layout, "layout"), slot.layouts());
  }
}
