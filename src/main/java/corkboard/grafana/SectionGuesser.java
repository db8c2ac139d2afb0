package corkboard.grafana;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells which section a widget lies in from the widgets around it. A client that moves one widget
 * pushes many others along, so their order says more than their y.
 */
final class SectionGuesser {
  /**
   * Where a widget is. Its home is the section that it was in, counted from the top, or {@link
   * Sections#NONE}. If it has not moved, it is certainly still there.
   */
  record Place(Box box, int home, boolean moved) {}

  /** The last link of a run of places whose homes are in order. */
  private record Run(int index, long weight, @Nullable Run before) {}

  /**
   * The section of each place.
   *
   * @param ordered in reading order
   * @param earlierLines the section that each y was in, used for sections that are now empty
   */
  static int[] sections(List<Place> ordered, Map<Integer, Integer> earlierLines) {
    boolean[] stays = longestRunInOrder(ordered);

    // Widgets on one line share a section: that of an unmoved one, or else of one that stays.
    Map<Integer, Integer> sectionOfLine = new HashMap<>();
    int section = Sections.NONE;
    for (int i = 0; i < ordered.size(); i++) {
      Place place = ordered.get(i);
      if (!place.moved) {
        sectionOfLine.put(place.box.y(), place.home);
      } else if (stays[i]) {
        sectionOfLine.putIfAbsent(place.box.y(), place.home);
      }
      section = section == Sections.NONE && stays[i] ? place.home : section;
    }
    Map<Integer, Integer> emptied = new HashMap<>(earlierLines);
    emptied.values().removeAll(ordered.stream().map(Place::home).collect(Collectors.toSet()));
    emptied.forEach(sectionOfLine::putIfAbsent);

    int[] sections = new int[ordered.size()];
    section = Math.max(0, section);
    for (int i = 0; i < sections.length; i++) {
      Place place = ordered.get(i);
      section = place.moved ? sectionOfLine.getOrDefault(place.box.y(), section) : place.home;
      sections[i] = section;
    }
    return sections;
  }

  /** The longest run of places whose homes are in order. Unmoved ones always belong to it. */
  private static boolean[] longestRunInOrder(List<Place> ordered) {
    // The best run that ends in each section; weights rise with the section.
    TreeMap<Integer, Run> best = new TreeMap<>();
    for (int i = 0; i < ordered.size(); i++) {
      Place place = ordered.get(i);
      if (place.home == Sections.NONE) {
        continue;
      }
      Map.Entry<Integer, Run> floor = best.floorEntry(place.home);
      Run before = floor == null ? null : floor.getValue();
      long weight = (before == null ? 0 : before.weight) + (place.moved ? 1 : ordered.size());
      best.put(place.home, new Run(i, weight, before));
      Iterator<Run> later = best.tailMap(place.home, false).values().iterator();
      while (later.hasNext() && later.next().weight <= weight) {
        later.remove();
      }
    }
    boolean[] stays = new boolean[ordered.size()];
    Run run = best.isEmpty() ? null : best.lastEntry().getValue();
    for (; run != null; run = run.before) {
      stays[run.index] = true;
    }
    return stays;
  }
}
