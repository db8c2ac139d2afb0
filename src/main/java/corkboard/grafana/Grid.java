package corkboard.grafana;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Gives sibling panels their places. Results are in the order of the boxes requested. */
final class Grid {
  /** Keeps the places that the file gives, even when two panels claim the same one. */
  static List<Box> asGiven(List<Box> requested) {
    return arrange(requested, false);
  }

  /** Keeps only the order and columns: a y inside a collapsed row dates from when it was open. */
  static List<Box> compacted(List<Box> requested) {
    return arrange(requested, true);
  }

  static boolean collide(List<Box> requested) {
    List<Box> placed = requested.stream().filter(box -> box.y() != Box.UNSET).toList();
    var corners = placed.stream().map(box -> List.of(Math.max(0, box.x()), box.y()));
    return corners.distinct().count() < placed.size();
  }

  /** Indexes in reading order; equal places keep the order of the list. */
  static List<Integer> readingOrder(List<Box> boxes) {
    return IntStream.range(0, boxes.size())
        .boxed()
        .sorted(comparing(boxes::get, Box.READING_ORDER))
        .toList();
  }

  static <T> List<T> inReadingOrder(List<T> items, Function<T, Box> boxOf) {
    return readingOrder(items.stream().map(boxOf).toList()).stream().map(items::get).toList();
  }

  static int bottom(List<Box> boxes) {
    return boxes.stream().mapToInt(Box::bottom).max().orElse(0);
  }

  private static List<Box> arrange(List<Box> requested, boolean compact) {
    List<Box> boxes = new ArrayList<>(requested);
    int[] filledTo = new int[Box.COLUMNS];
    int bottom = 0;
    for (int i : readingOrder(requested)) {
      Box box = requested.get(i);
      if (box.y() == Box.UNSET) {
        continue;
      }
      int x = Math.max(0, box.x());
      int first = Math.min(x, Box.COLUMNS - 1);
      int end = Math.min(x + box.w(), Box.COLUMNS);
      int y = compact ? Arrays.stream(filledTo, first, end).max().orElse(0) : box.y();
      box = box.at(x, y);
      Arrays.fill(filledTo, first, end, box.bottom());
      bottom = Math.max(bottom, box.bottom());
      boxes.set(i, box);
    }
    flow(boxes, bottom);
    return boxes;
  }

  /** Puts the panels that have no y side by side, and starts a new line when one is full. */
  private static void flow(List<Box> boxes, int top) {
    int line = top;
    int bottom = top;
    int cursor = 0;
    for (int i = 0; i < boxes.size(); i++) {
      Box box = boxes.get(i);
      if (box.y() != Box.UNSET) {
        continue;
      }
      if (box.x() == Box.UNSET ? cursor + box.w() > Box.COLUMNS : box.x() < cursor) {
        line = bottom;
        cursor = 0;
      }
      box = box.at(Math.max(cursor, box.x()), line);
      cursor = box.x() + box.w();
      bottom = Math.max(bottom, box.bottom());
      boxes.set(i, box);
    }
  }
}
