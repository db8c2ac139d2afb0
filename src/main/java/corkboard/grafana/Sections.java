package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A dashboard's old rows, or the grids in its v2 rows and tabs. A widget's layout names its section
 * by title, and also by number where the title is not enough.
 */
final class Sections {
  static final int NONE = -1;

  /**
   * A panel to export.
   *
   * @param json the panel of an old row, or the item of a v2 grid
   * @param home the section that it was imported in, or {@link #NONE}
   * @param named the sections that its layout can mean
   */
  record Member(ObjectNode json, Box box, int home, boolean moved, List<Integer> named) {
    SectionGuesser.Place place() {
      return named.size() == 1
          ? new SectionGuesser.Place(box, named.get(0), false)
          : new SectionGuesser.Place(box, home, moved);
    }
  }

  private final List<String> titles;
  private final Map<String, List<Integer>> byTitle = new HashMap<>();
  private final Map<Integer, Integer> importedLines = new HashMap<>();
  private final List<Member> members = new ArrayList<>();

  Sections(List<String> titles) {
    this.titles = titles;
    for (int i = 0; i < titles.size(); i++) {
      byTitle.computeIfAbsent(titles.get(i), title -> new ArrayList<>()).add(i);
    }
  }

  /** The keys that name a section in a layout. */
  ObjectNode heading(int section) {
    String title = titles.get(section);
    List<Integer> namesakes = byTitle.getOrDefault(title, List.of());
    ObjectNode heading =
        title.isEmpty() ? Json.object() : Json.object().put(WidgetLayouts.SECTION, title);
    boolean ambiguous = namesakes.size() > 1 || (title.isEmpty() && titles.size() > 1);
    int number = Collections.binarySearch(namesakes, section) + 1;
    return ambiguous ? heading.put(WidgetLayouts.SECTION_NUMBER, number) : heading;
  }

  /** Notes the line on which a section's panel was imported, for when the section is emptied. */
  void imported(JsonNode slot, int section) {
    if (slot.has(Skeleton.PLACED_AT)) {
      importedLines.putIfAbsent(Box.of(slot.path(Skeleton.PLACED_AT)).y(), section);
    }
  }

  void add(ObjectNode json, ExportedPanel panel, int home) {
    boolean moved = panel.moved() || home == NONE;
    members.add(new Member(json, panel.box(), home, moved, named(panel.widget().layout())));
  }

  /**
   * Each section's members, in reading order. Those that changed section count as moved. A member
   * whose layout does not name exactly one section is placed by its neighbours. If there are
   * members but no section, the result has one, which the caller must add to the file.
   */
  List<List<Member>> assign() {
    List<Member> ordered = Grid.inReadingOrder(members, Member::box);
    int[] guesses =
        SectionGuesser.sections(ordered.stream().map(Member::place).toList(), importedLines);
    List<List<Member>> sections = new ArrayList<>();
    while (sections.size() < Math.max(titles.size(), members.isEmpty() ? 0 : 1)) {
      sections.add(new ArrayList<>());
    }
    for (int i = 0; i < ordered.size(); i++) {
      Member member = ordered.get(i);
      int section = guesses[i];
      if (!member.named.isEmpty() && !member.named.contains(section)) {
        section = member.named.contains(member.home) ? member.home : member.named.get(0);
      }
      boolean moved = member.moved || section != member.home;
      sections
          .get(section)
          .add(new Member(member.json, member.box, member.home, moved, member.named));
    }
    return sections;
  }

  /** The sections that a layout can mean: several if it gives a repeated title and no number. */
  List<Integer> named(JsonNode layout) {
    if (WidgetLayouts.section(layout).isEmpty()) {
      return List.of();
    }
    var namesakes = byTitle.getOrDefault(Nodes.text(layout.path(WidgetLayouts.SECTION)), List.of());
    int number = Box.size(layout.path(WidgetLayouts.SECTION_NUMBER), 0);
    return number >= 1 && number <= namesakes.size()
        ? List.of(namesakes.get(number - 1))
        : namesakes;
  }
}
