package corkboard.folders;

import corkboard.access.Principal;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.values.Digests;

/** Keys of a folder's children, and of the visibility rows that folders add. */
final class FolderKeys {

  private static final String CHILD = "in#";

  private FolderKeys() {}

  static Key child(String folderId, String childId) {
    return new Key(Keys.FOLDER + folderId, CHILD + childId);
  }

  static Range childrenFrom(String folderId, String firstChildId) {
    return Range.between(Keys.FOLDER + folderId, CHILD + firstChildId, Keys.endOf(CHILD));
  }

  /** One of a folder's rows for a principal, named for what it is sorted by. */
  static Key row(String folderId, Principal principal, String by) {
    return new Key(Keys.ROWS + folderId, Keys.FOLDER + Digests.of(principal.text()) + "#" + by);
  }

  static Key contents(String id) {
    return new Key(Keys.FOLDER + id, "contents");
  }
}
