package corkboard.dashboards;

import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.commit.Effect;
import corkboard.json.StoredJson;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.LibraryWrites;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A change that has read all of its dashboard, and so can replace it. */
public final class WholeDashboardChange extends DashboardChange {
  private final Permit<Snapshot.Whole> whole;

  WholeDashboardChange(DashboardChanges changes, Permit<Snapshot.Whole> permit, Instant now) {
    super(changes, permit, now);
    whole = permit;
  }

  public Permit<Snapshot.Whole> permit() {
    return whole;
  }

  @Override
  public Snapshot.Whole before() {
    return whole.subject();
  }

  /**
   * Makes the dashboard hold just this, touching only what differs. Each widget in the layout must
   * be on the dashboard already, or be put by this change.
   */
  public void replaceContent(
      Header header, Settings settings, Layout layout, @Nullable StoredJson importSource) {
    setOwnFields(header, settings);
    setLayout(layout);
    remove(
        before().widgets().keySet().stream()
            .filter(id -> !layout.widgetIds().contains(id) && widget(id) != null)
            .toList());
    boolean same = Objects.equals(importSource, before().importSource());
    oldSource = same ? null : before().importSource();
    newSource = same ? null : importSource;
  }

  /** Changes a library widget's content, on every dashboard that shows it. */
  public void edit(
      Permit<LibraryWidget> widget, StoredJson oldConfig, LibraryWidget after, StoredJson config) {
    rewrite(widget, LibraryWrites.edit(widget.subject(), oldConfig, after, config));
  }

  /** Notes that an imported file has a library widget's present content. */
  public void noteImport(Permit<LibraryWidget> widget) {
    rewrite(
        widget,
        LibraryWrites.update(
            widget.subject(),
            widget
                .subject()
                .imported(
                    widget.subject().imported().matchedAt(widget.subject().summary().version()))));
  }

  private void rewrite(Permit<LibraryWidget> widget, Effect effect) {
    dependOn(widget.require(Role.EDITOR, "widget"));
    hold(widget.subject());
    add(effect);
  }
}
