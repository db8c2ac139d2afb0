package corkboard.widgets;

import static java.util.Objects.requireNonNullElse;

import corkboard.access.Authorship;
import corkboard.index.Facets;
import corkboard.values.SearchText;
import corkboard.values.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a widget that lists show. */
public record WidgetSummary(String id, WidgetHeader header, long version, Authorship authorship) {
  public String type() {
    return header.type();
  }

  public @Nullable String title() {
    return header.title();
  }

  public Version fieldsVersion() {
    return new Version(Version.Part.FIELDS, id, version);
  }

  public Facets facets(boolean library) {
    return new Facets(
        SearchText.fold(requireNonNullElse(title(), "")),
        List.of(),
        type(),
        authorship.createdBy(),
        library,
        List.of());
  }
}
