package corkboard.commit;

import corkboard.values.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of change to content, in the words that history shows. History stores only the
 * sentence, and reads the kind back from it, so the wording must stay.
 */
public enum ContentChange {
  CREATED("Created"),
  COPIED("Created as a copy"),
  DASHBOARD_EDITED("Edited the dashboard"),
  RENAMED("Renamed to {title}"),
  WIDGETS_MOVED("Moved widgets"),

  // Only bound widgets are named, since not every editor may read a library widget's title.
  WIDGET_ADDED("Added {title}"),
  WIDGET_EDITED("Edited {title}"),
  WIDGET_REMOVED("Removed {title}"),
  WIDGET_BROUGHT_BACK("Brought {title} back"),
  WIDGET_PROMOTED("Moved {title} to the library"),
  LIBRARY_WIDGET_PLACED("Placed a library widget"),
  LIBRARY_WIDGET_TAKEN_OFF("Took a library widget off"),
  LIBRARY_WIDGET_BROUGHT_BACK("Brought a library widget back"),

  CREATED_FROM_FILE("Created from {format}"),
  MERGED_FROM_FILE("Merged from {format}"),
  REPLACED_FROM_FILE("Replaced from {format}"),
  RESTORED("Restored revision {revision}"),

  // In a library widget's own history.
  EDITED("Edited"),
  JOINED_LIBRARY("Moved to the library"),
  VERSION_RESTORED("Restored version {revision}");

  /** One change, and its sentence. */
  public record Summary(ContentChange kind, String text) {}

  public final String sentence;

  ContentChange(String sentence) {
    this.sentence = sentence;
  }

  public Summary summary() {
    return new Summary(this, sentence);
  }

  public Summary titled(@Nullable String title) {
    return with("{title}", title == null || title.isBlank() ? "a widget" : Refusal.quote(title));
  }

  /** A null format is a document of Corkboard's own. */
  public Summary from(@Nullable String format) {
    return with("{format}", format == null ? "a document" : "a " + format + " file");
  }

  public Summary numbered(long revision) {
    return with("{revision}", Long.toString(revision));
  }

  private Summary with(String gap, String words) {
    return new Summary(this, sentence.replace(gap, words));
  }
}
