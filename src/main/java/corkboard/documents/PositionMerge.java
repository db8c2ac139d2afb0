package corkboard.documents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Positions;
import corkboard.dashboards.Slot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The three-way merge of one widget's positions. A position is people's only if they chose it: not
 * if a grid pushed it along, filled it in for a phone, or added keys of its own.
 *
 * @param slot the widget as it is on the dashboard
 */
record PositionMerge(DocumentDigests.OfWidget base, Slot slot) {
  boolean wasMovedByPeople() {
    return names(Map.of()).anyMatch(this::isPeoples);
  }

  FieldValues with(DocumentWidget inDocument, Consumer<String> conflict) {
    Map<String, ObjectNode> sent = inDocument.positions();
    Map<String, JsonNode> merged = new LinkedHashMap<>(sent);
    for (String name : names(sent).toList()) {
      ObjectNode now = slot.positions().get(name);
      boolean sentChanged =
          !Objects.equals(FieldValues.digest(sent.get(name)), base.positions().get(name));
      boolean samePlace = Objects.equals(place(sent.get(name)), place(now));
      // Putting a pushed widget back would undo the arrangement that pushed it.
      if (isPeoples(name) || (!sentChanged && (samePlace || wasPushed(name)))) {
        merged.compute(name, (same, ours) -> now);
        if (sentChanged && !samePlace) {
          conflict.accept(name);
        }
      }
    }
    return new FieldValues(merged);
  }

  /**
   * For each position that a grid has pushed along and this merge keeps, the digest of where the
   * last merge put it.
   */
  Map<String, String> stillPushed(DocumentWidget result) {
    Map<String, String> left = new HashMap<>(base.leftAt());
    left.keySet()
        .removeIf(
            name ->
                !wasPushed(name)
                    || isPeoples(name)
                    || !Objects.equals(result.positions().get(name), slot.positions().get(name)));
    return left;
  }

  private boolean isPeoples(String name) {
    ObjectNode now = slot.positions().get(name);
    ObjectNode chosen = now;
    if (wasPushed(name)) {
      chosen =
          now != null && slot.drags().pushedFrom().get(name) instanceof ObjectNode box
              ? now.deepCopy().setAll(box)
              : null;
    }
    String left = base.leftAt().get(name);
    return Stream.of(now, place(now), chosen, place(chosen))
        .noneMatch(each -> Objects.equals(FieldValues.digest(each), left));
  }

  private boolean wasPushed(String name) {
    return slot.drags().pushedFrom().has(name);
  }

  private Stream<String> names(Map<String, ObjectNode> sent) {
    return Stream.of(slot.positions().keySet(), base.leftAt().keySet(), sent.keySet())
        .flatMap(Set::stream)
        .distinct();
  }

  private static @Nullable ObjectNode place(@Nullable ObjectNode position) {
    return position == null ? null : Positions.place(position);
  }
}
