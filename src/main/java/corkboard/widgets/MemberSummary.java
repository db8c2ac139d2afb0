package corkboard.widgets;

/** A member as lists read it: without a bound widget's config. */
public sealed interface MemberSummary permits WidgetSummary, Reference {
  String id();
}
