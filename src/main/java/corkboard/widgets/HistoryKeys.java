package corkboard.widgets;

import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;

/**
 * The keys of a dashboard's or a library widget's history: its entries under "r#", and their undos
 * under "u#".
 */
public final class HistoryKeys {
  private HistoryKeys() {}

  public static Key entry(String id, long entry) {
    return new Key(Keys.HISTORY + id, "r#" + Keys.padded(entry));
  }

  public static Key undo(String id, long entry, long revision, String piece) {
    return new Key(
        Keys.HISTORY + id, "u#" + Keys.padded(entry) + "#" + Keys.padded(revision) + "#" + piece);
  }

  public static long revisionOfUndo(Key undo) {
    return Long.parseLong(undo.sk().split("#", -1)[2]);
  }

  public static Range entries(String id, long first, long last) {
    return Range.between(Keys.HISTORY + id, "r#" + Keys.padded(first), "r#" + Keys.padded(last));
  }

  public static Range undosBefore(String dashboardId, long entry) {
    return Range.between(Keys.HISTORY + dashboardId, "u#", "u#" + Keys.padded(entry));
  }

  public static Range partition(String id) {
    return Range.partition(Keys.HISTORY + id);
  }
}
