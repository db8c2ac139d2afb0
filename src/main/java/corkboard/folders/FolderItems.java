package corkboard.folders;

import static corkboard.access.SharedAttributes.ACCESS_STAMP;
import static corkboard.access.SharedAttributes.AUTHORSHIP;
import static corkboard.access.SharedAttributes.COUNTER;
import static corkboard.access.SharedAttributes.FOLDER_PATH;
import static corkboard.access.SharedAttributes.GRANTS;
import static corkboard.table.Codec.BOOLEAN;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TIME;

import corkboard.access.Folder;
import corkboard.access.Principal;
import corkboard.index.ReindexRequest;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Schema;

/** How a folder is stored. */
public final class FolderItems {
  public static final String KIND = "folder";

  static final Schema<Folder> FOLDER =
      Schema.of(Folder.class)
          .idFromKey()
          .add("tenant", TEXT, Folder::tenant)
          .add("title", TEXT, Folder::title)
          .add("inherits", BOOLEAN.orElse(false), Folder::inherits)
          .flatten(FOLDER_PATH, Folder::folderPath)
          .add("grants", GRANTS, Folder::grants)
          .add("ownerSince", NUMBER.by(Principal::new, Principal::text), Folder::ownerSince)
          .flatten(AUTHORSHIP, Folder::authorship)
          .add("version", NUMBER, Folder::version)
          .add(COUNTER, NUMBER, Folder::counter)
          .add(ACCESS_STAMP, NUMBER, Folder::accessStamp)
          .add("closedStamp", NUMBER.orElse(0L), Folder::closedStamp)
          .add("reshapedAt", TIME, Folder::reshapedAt)
          .add("deletedUntil", TIME.optional(), Folder::purgeAt)
          .build(
              v ->
                  new Folder(
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next(),
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next()));

  private FolderItems() {}

  static Item toItem(Folder folder, ReindexRequest reindex) {
    return FOLDER
        .write(Keys.folder(folder.id()), folder)
        .text(Item.KIND, KIND)
        .ttl(folder.purgeAt())
        .text(ReindexRequest.ATTRIBUTE, reindex.isEmpty() ? null : reindex.text())
        .build();
  }
}
