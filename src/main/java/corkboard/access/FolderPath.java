package corkboard.access;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a dashboard or a folder is filed.
 *
 * @param path the ids of the folders above it, from the top. Only the last, its own folder, is
 *     certain. The rest are a hint, which a move further up leaves stale until the stream consumer
 *     has been by
 * @param stamp its counter when it was last moved
 * @param keptLines the tokens that a move left unchanged, by its new folder's token. See {@link
 *     #line}
 */
public record FolderPath(List<String> path, long stamp, Map<String, String> keptLines) {
  public static final FolderPath TOP = new FolderPath(List.of(), 0, Map.of());

  /** Null at the top level. */
  public @Nullable String folderId() {
    return path.isEmpty() ? null : path.get(path.size() - 1);
  }

  public boolean isIn(@Nullable String folderId) {
    return Objects.equals(folderId(), folderId);
  }

  /** After a move in the write that has this counter. */
  public FolderPath moved(Ancestors from, Ancestors to, long counter) {
    Map<String, String> kept = new HashMap<>();
    Map<String, String> before = from.lines();
    to.lines()
        .forEach(
            (folderId, line) ->
                Optional.ofNullable(before.get(folderId))
                    .ifPresent(old -> kept.put(line, line(old))));
    return new FolderPath(to.ids(), counter, kept);
  }

  public FolderPath withPath(List<String> newPath) {
    return new FolderPath(newPath, stamp, keptLines);
  }

  /**
   * Returns a token that changes for good when this item leaves an ancestor, or a folder between
   * them does. A link that rests on the ancestor's grant stores it, so moving out ends the link
   * with no write. A move that stays under the ancestor keeps the token.
   *
   * @param ofItsFolder its own folder's token for that ancestor
   */
  public String line(String ofItsFolder) {
    return keptLines.getOrDefault(ofItsFolder, ofItsFolder + "/" + stamp);
  }
}
