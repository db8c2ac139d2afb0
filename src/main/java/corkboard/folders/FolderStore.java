package corkboard.folders;

import corkboard.access.Folder;
import corkboard.table.Keys;
import corkboard.table.Table;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The access patterns that read a folder's partition, f#F. */
public record FolderStore(Table table) {
  /** A dashboard, live or in the trash, or a folder. */
  public record Child(String id, boolean isFolder) {}

  /** Query {@code PK = f#F, SK BETWEEN in#first AND in$}, from the start if the id is empty. */
  public List<Child> children(String id, String firstChildId, int count) {
    return table.first(FolderKeys.childrenFrom(id, firstChildId), null, count).stream()
        .map(FolderChildren::toChild)
        .toList();
  }

  /** BatchGetItem {@code PK = f#F, SK = f#F}, by id. */
  public Map<String, Folder> byIds(Collection<String> ids) {
    return table.getAll(ids.stream().map(Keys::folder).toList()).values().stream()
        .map(FolderItems.FOLDER::read)
        .collect(Collectors.toMap(Folder::id, folder -> folder));
  }

  public Optional<Folder> byId(String id) {
    return Optional.ofNullable(byIds(List.of(id)).get(id));
  }

  /** GetItem {@code PK = f#F, SK = contents}. */
  public Folder.Contents contents(String id) {
    return table
        .get(FolderKeys.contents(id))
        .map(FolderCounts::toContents)
        .orElse(Folder.Contents.NONE);
  }
}
