package corkboard.grafana;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides which old row, or which grid of a v2 layout, each panel is in after edits. A client that
 * moves one widget pushes many others along, so their order says more than their y.
 */
final class Sections {
  static final int NONE = -1;

  /** {@code home} is the section that it was imported in, or {@link #NONE}. */
  record Member<T>(T value, Box box, int home, boolean moved) {}

  /** The last link of a run of members whose homes are in order. */
  private record Run(int index, long weight, @Nullable Run before) {}

  private Sections() {}

  /** Each section's members, in reading order. There must be a section if there is a member. */
  static <T> List<List<Member<T>>> assign(List<Member<T>> members, int sectionCount) {
    List<Member<T>> ordered = new ArrayList<>(members);
    ordered.sort(Comparator.comparing(Member::box, Box.READING_ORDER));
    boolean[] stays = longestRunInOrder(ordered);

    // A panel that stays draws those beside it into its section; an unmoved one has the last word.
    Map<Integer, Integer> sectionOfLine = new HashMap<>();
    int section = NONE;
    for (int i = 0; i < ordered.size(); i++) {
      Member<T> member = ordered.get(i);
      if (!member.moved) {
        sectionOfLine.put(member.box.y(), member.home);
      } else if (stays[i]) {
        sectionOfLine.putIfAbsent(member.box.y(), member.home);
      }
      section = section == NONE && stays[i] ? member.home : section;
    }

    List<List<Member<T>>> sections = new ArrayList<>();
    for (int i = 0; i < sectionCount; i++) {
      sections.add(new ArrayList<>());
    }
    section = Math.max(0, section);
    for (Member<T> member : ordered) {
      section = member.moved ? sectionOfLine.getOrDefault(member.box.y(), section) : member.home;
      sections.get(section).add(member);
    }
    return sections;
  }

  /** The most members that can stay at home, an unmoved one counting for more than all others. */
  private static <T> boolean[] longestRunInOrder(List<Member<T>> ordered) {
    // The best run that ends in each section; weights rise with the section.
    TreeMap<Integer, Run> best = new TreeMap<>();
    for (int i = 0; i < ordered.size(); i++) {
      Member<T> member = ordered.get(i);
      if (member.home == NONE) {
        continue;
      }
      Map.Entry<Integer, Run> floor = best.floorEntry(member.home);
      Run before = floor == null ? null : floor.getValue();
      long weight = (before == null ? 0 : before.weight) + (member.moved ? 1 : ordered.size());
      best.put(member.home, new Run(i, weight, before));
      Iterator<Run> later = best.tailMap(member.home, false).values().iterator();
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
