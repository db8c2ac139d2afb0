package corkboard.index;

import static java.util.Objects.requireNonNullElse;

import corkboard.dashboards.Dashboard;
import corkboard.table.Item;
import corkboard.widgets.Member;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetSummary;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a list can be filtered by. Visibility rows carry a copy, so that a filter passes over most
 * things without reading them.
 *
 * @param title folded for search; null when the row knows no more than {@code library}
 */
public record Facets(
    @Nullable String title,
    List<String> tags,
    @Nullable String type,
    @Nullable String createdBy,
    boolean library) {
  static final String ATTRIBUTE = "facets";

  /** A library widget's rows on dashboards say no more, so that an edit need not visit them all. */
  private static final Facets SHARED_LIBRARY_WIDGET = new Facets(null, List.of(), null, null, true);

  private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");

  static Facets of(Dashboard dashboard) {
    return new Facets(
        fold(dashboard.header().title()), dashboard.header().tags(), null, null, false);
  }

  public static Facets of(WidgetSummary widget, boolean library) {
    return new Facets(
        fold(requireNonNullElse(widget.title(), "")),
        List.of(),
        widget.type(),
        widget.authorship().createdBy(),
        library);
  }

  /** Null for a member, or none, that the dashboard gives no sight of. */
  static @Nullable Facets of(@Nullable Member member, Dashboard dashboard) {
    if (member instanceof Widget widget) {
      return of(widget.summary(), false);
    }
    return member != null && dashboard.shared().contains(member.id())
        ? SHARED_LIBRARY_WIDGET
        : null;
  }

  /**
   * Drops case and accents. The last four letters have a stroke that Unicode does not split off.
   */
  static String fold(String text) {
    String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    return bare.toLowerCase(Locale.ROOT)
        .toUpperCase(Locale.ROOT)
        .replace('Ø', 'O')
        .replace('Ł', 'L')
        .replace('Đ', 'D')
        .replace('Ħ', 'H');
  }

  static Facets from(Item map) {
    return new Facets(
        map.optionalText("title"),
        map.texts("tags"),
        map.optionalText("type"),
        map.optionalText("by"),
        map.flag("library"));
  }

  Item toItem() {
    return Item.map()
        .text("title", title)
        .texts("tags", tags)
        .text("type", type)
        .text("by", createdBy)
        .flag("library", library)
        .build();
  }
}
