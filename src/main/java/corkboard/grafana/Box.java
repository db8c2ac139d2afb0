package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place on Grafana's grid. Until {@link Grid} has placed it, x and y may be {@link #UNSET}. */
record Box(int x, int y, int w, int h) {
  static final int COLUMNS = 24;
  static final int UNSET = -1;
  static final Comparator<Box> READING_ORDER =
      Comparator.comparingInt(Box::y).thenComparingInt(Box::x);

  /** A grid line is 30 pixels high, with 8 between lines. */
  private static final int LINE_PIXELS = 38;

  private static final int GAP_PIXELS = 8;
  private static final int MAX = 1_000_000;
  private static final Pattern NUMBER =
      Pattern.compile("\\s{0,9}(-?\\d{1,15}(?:\\.\\d{1,20})?)\\s?(?:px)?\\s{0,9}");

  Box {
    x = Math.min(x, MAX);
    y = Math.min(y, MAX);
    w = Math.min(w, MAX);
    h = Math.min(h, MAX);
  }

  /** What a file asks for, with the usual size of a panel or a row where it names none. */
  static Box requested(JsonNode position, String width, String height, boolean row) {
    Box box =
        new Box(
            coordinate(position.path("x")),
            coordinate(position.path("y")),
            size(position.path(width), row ? COLUMNS : COLUMNS / 2),
            size(position.path(height), row ? 1 : 8));
    // A default width, or a full-width row, may not fit at the file's x, so it is moved left.
    return !(number(position.path(width)) > 0) || (row && box.w == COLUMNS) ? box.onGrid() : box;
  }

  /** A widget's layout, or a gridPos as Grafana takes it. */
  static Box of(JsonNode layout) {
    Box box = requested(layout, "w", "h", false);
    return box.at(Math.max(0, box.x), Math.max(0, box.y));
  }

  /** A number, also when it is written as "12" or "250px"; otherwise NaN. */
  static double number(JsonNode value) {
    if (value.isNumber()) {
      return value.doubleValue();
    }
    Matcher matcher = NUMBER.matcher(Nodes.text(value));
    return matcher.matches() ? Double.parseDouble(matcher.group(1)) : Double.NaN;
  }

  static int size(JsonNode value, int otherwise) {
    double number = number(value);
    return number > 0 ? (int) Math.max(1, Math.min(MAX, Math.rint(number))) : otherwise;
  }

  static int coordinate(JsonNode value) {
    double number = number(value);
    return Double.isNaN(number) ? UNSET : (int) Math.max(0, Math.min(MAX, Math.rint(number)));
  }

  /** Whether each of the four values that a position has can be taken as it is. */
  static boolean isExact(JsonNode position, String width, String height) {
    Box box = requested(position, width, height, false);
    return Nodes.absent(position)
        || (position.isObject()
            && means(position.path("x"), box.x)
            && means(position.path("y"), box.y)
            && means(position.path(width), box.w)
            && means(position.path(height), box.h));
  }

  private static boolean means(JsonNode value, int taken) {
    return Nodes.absent(value) || number(value) == taken;
  }

  static int linesOf(int pixels) {
    return (pixels + LINE_PIXELS - 1) / LINE_PIXELS;
  }

  int pixelsHigh() {
    return h * LINE_PIXELS - GAP_PIXELS;
  }

  int bottom() {
    return y + h;
  }

  boolean overlaps(Box other) {
    return x < other.x + other.w && other.x < x + w && y < other.bottom() && other.y < bottom();
  }

  /** The nearest box within Grafana's columns. */
  Box onGrid() {
    int width = Math.min(w, COLUMNS);
    return new Box(Math.min(x, COLUMNS - width), y, width, h);
  }

  Box at(int newX, int newY) {
    return new Box(newX, newY, w, h);
  }

  Box down(int lines) {
    return at(x, y + lines);
  }

  ObjectNode json() {
    return Json.object().put("x", x).put("y", y).put("w", w).put("h", h);
  }
}
