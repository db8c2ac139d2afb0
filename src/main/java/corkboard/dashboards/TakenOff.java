package corkboard.dashboards;

import corkboard.access.Caller;
import corkboard.values.Digests;
import corkboard.widgets.LibraryWidget;

/**
 * A library widget that had the grant "dashboard:id" when it was taken off that dashboard.
 *
 * @param by a digest of who took it off; empty if that is not known
 * @param version the widget's at that moment
 */
public record TakenOff(String widgetId, String by, long version) {
  public static TakenOff by(Caller caller, LibraryWidget widget) {
    return new TakenOff(widget.id(), digestOf(caller), widget.summary().version());
  }

  public static TakenOff parse(String text) {
    String[] words = text.split(" ", -1);
    return new TakenOff(words[0], words[1], Long.parseLong(words[2]));
  }

  public String text() {
    return widgetId + " " + by + " " + version;
  }

  public boolean wasBy(Caller caller) {
    return by.equals(digestOf(caller));
  }

  private static String digestOf(Caller caller) {
    return Digests.of(caller.kind().name(), caller.userId()).substring(0, 16);
  }
}
