package corkboard.widgets;

/** A library widget on a dashboard. Whether it is shared there is in the dashboard's own item. */
public record Reference(String id) implements Member {}
