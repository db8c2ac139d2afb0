package corkboard.widgets;

/**
 * A library widget on a dashboard.
 *
 * @param shared whether the widget has the grant "dashboard:id"
 */
public record Reference(String id, boolean shared) implements Member, MemberSummary {}
