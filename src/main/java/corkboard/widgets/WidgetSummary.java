package corkboard.widgets;

import corkboard.dashboards.Authorship;
import org.jspecify.annotations.Nullable;

/** The part of a widget that lists show. */
public record WidgetSummary(
    String id, String type, @Nullable String title, long version, Authorship authorship) {}
