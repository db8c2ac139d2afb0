package corkboard.index;

import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;

import corkboard.access.Folder;
import corkboard.table.Schema;
import corkboard.values.SearchText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a list can be filtered by. Visibility rows carry a copy, so a filter passes over most things
 * without reading them. The title is folded for search, or null if the row has none.
 *
 * @param path the ids of the folders above it, from the top
 */
public record Facets(
    @Nullable String title,
    List<String> tags,
    @Nullable String type,
    @Nullable String createdBy,
    boolean library,
    List<String> path) {

  static final Schema<Facets> SCHEMA =
      Schema.of(Facets.class)
          .add("title", TEXT.optional(), Facets::title)
          .add("tags", TEXTS, Facets::tags)
          .add("type", TEXT.optional(), Facets::type)
          .add("by", TEXT.optional(), Facets::createdBy)
          .add("library", FLAG, Facets::library)
          .add("path", TEXTS, Facets::path)
          .build(v -> new Facets(v.next(), v.next(), v.next(), v.next(), v.next(), v.next()));

  public static Facets of(Folder folder) {
    return new Facets(
        SearchText.fold(folder.title()), List.of(), null, null, false, folder.folderPath().path());
  }

  public static Facets ofName(String displayName) {
    return new Facets(SearchText.fold(displayName), List.of(), null, null, false, List.of());
  }
}
