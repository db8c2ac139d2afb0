package corkboard.widgets;

/** A reference as seen from the widget's side, written in the same change. */
public record Placement(String dashboardId, boolean shared) {}
