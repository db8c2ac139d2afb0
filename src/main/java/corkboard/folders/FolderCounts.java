package corkboard.folders;

import corkboard.access.Folder;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each folder's {@link Folder.Contents} as atomic counters. They have an item of their own,
 * so that counting does not collide with the checks on the folder's grants. Whatever enters a
 * folder needs that item to exist, and a delete needs it to be zero: one of the two must fail.
 */
public final class FolderCounts {
  private static final String LABEL = "folder contents";
  private static final String DASHBOARDS = "dashboards";
  private static final List<String> LEVELS = List.of("level1", "level2", "level3");

  /** Each folder is null at the top level, and for a dashboard that is not live. */
  public static void moveDashboard(
      Transaction transaction, @Nullable String from, @Nullable String to) {
    if (!Objects.equals(from, to)) {
      Optional.ofNullable(from).ifPresent(id -> add(transaction, id, Map.of(DASHBOARDS, -1L)));
      Optional.ofNullable(to).ifPresent(id -> add(transaction, id, Map.of(DASHBOARDS, 1L)));
    }
  }

  /**
   * Takes a folder and those below it off the counts of its old ancestors, and adds them to the
   * new.
   */
  static void follow(FolderWrite change, Transaction transaction) {
    Folder before = change.before();
    boolean wasLive = before != null && before.isLive();
    Folder after = change.after().isLive() ? change.after() : null;
    if (wasLive == (after != null)
        && (before == null || change.after().folderPath().isIn(before.folderPath().folderId()))) {
      return;
    }
    Key own = FolderKeys.contents(change.after().id());
    Folder.Contents contents = change.contents();
    if (before == null) {
      Item.Builder empty = Item.at(own).number(DASHBOARDS, 0);
      LEVELS.forEach(level -> empty.number(level, 0));
      transaction.put(LABEL, empty.build(), null);
    } else {
      for (int i = 0; i < LEVELS.size(); i++) {
        transaction.check(LABEL, own, Expressions.equal(LEVELS.get(i), contents.folders().get(i)));
      }
    }
    if (after == null) {
      transaction.delete(LABEL, own, Expressions.equal(DASHBOARDS, 0));
    }
    Map<String, Map<String, Long>> changes = new HashMap<>();
    tally(changes, change.formerAncestors(), contents, -1);
    tally(changes, after == null ? List.of() : after.folderPath().path(), contents, 1);
    changes.forEach((id, amounts) -> add(transaction, id, amounts));
  }

  static Folder.Contents toContents(Item item) {
    return new Folder.Contents(item.number(DASHBOARDS), LEVELS.stream().map(item::number).toList());
  }

  private static void tally(
      Map<String, Map<String, Long>> changes,
      List<String> ancestors,
      Folder.Contents below,
      int sign) {
    for (int i = 0; i < ancestors.size(); i++) {
      Map<String, Long> amounts = changes.computeIfAbsent(ancestors.get(i), id -> new TreeMap<>());
      int own = ancestors.size() - 1 - i;
      for (int level = own; level < LEVELS.size(); level++) {
        amounts.merge(
            LEVELS.get(level),
            sign * (level == own ? 1 : below.folders().get(level - own - 1)),
            Long::sum);
      }
    }
  }

  private static void add(Transaction transaction, String folderId, Map<String, Long> amounts) {
    String each =
        amounts.keySet().stream()
            .map(name -> "#" + name + " :" + name)
            .collect(Collectors.joining(", "));
    transaction.update(
        LABEL,
        FolderKeys.contents(folderId),
        Expressions.of("ADD " + each, amounts),
        Expressions.present());
  }
}
