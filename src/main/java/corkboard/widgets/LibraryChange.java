package corkboard.widgets;

import corkboard.access.Permit;
import corkboard.commit.Changes;
import corkboard.commit.ContentChange;
import corkboard.commit.Effect;
import corkboard.commit.Reservations;
import corkboard.commit.ResourceChange;
import java.util.Optional;

/** A change to one library widget: an edit, a change of grants, or its deletion. */
public final class LibraryChange extends ResourceChange {
  private final LibraryWidget before;

  private final Reservations reservations;

  public LibraryChange(Changes changes, Permit<LibraryWidget> permit, Reservations reservations) {
    super(changes, permit, changes.now(), permit.subject());
    before = permit.subject();
    this.reservations = reservations;
  }

  /** Returns the widget as it will be. Equal content is no edit. */
  public LibraryWidget edit(Widget old, WidgetContent content, ContentChange.Summary summary) {
    if (content.equals(old.content())) {
      return before;
    }
    LibraryWidget after = before.withContent(old.edited(content, now), actor(), summary);
    add(LibraryWrites.edit(before, old.config(), after, content.config()));
    add(LibraryWrites.afterHolds(before, reservations));
    return after;
  }

  public void delete() {
    requireOwner();
    add(LibraryWrites.delete(before, reservations));
  }

  @Override
  protected Optional<Effect> ownEffect() {
    boolean narrows =
        !permit.isSystem()
            && !before.grants().live(now).stream()
                .allMatch(old -> grants.find(old.principal(), now).isPresent());
    return grants.equals(before.grants())
        ? Optional.empty()
        : Optional.of(
            LibraryWrites.regrant(before, before.withGrants(grants, narrows), reservations));
  }
}
