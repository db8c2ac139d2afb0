package corkboard.documents;

import corkboard.commit.ContentChange;
import org.jspecify.annotations.Nullable;

/**
 * How a whole dashboard is being saved.
 *
 * @param format that of an imported file; null for a document
 */
record SavedFrom(@Nullable String format, boolean merged) {
  static final SavedFrom DOCUMENT = new SavedFrom(null, false);
  static final SavedFrom MERGE = new SavedFrom(null, true);

  ContentChange.Summary summary(boolean creates) {
    ContentChange replacing =
        merged ? ContentChange.MERGED_FROM_FILE : ContentChange.REPLACED_FROM_FILE;
    return (creates ? ContentChange.CREATED_FROM_FILE : replacing).from(format);
  }
}
