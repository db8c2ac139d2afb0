package corkboard.documents;

import corkboard.access.Permit;
import corkboard.access.Role;
import corkboard.dashboards.WholeDashboardChange;
import corkboard.runtime.Conflict;
import corkboard.values.Refusal;
import corkboard.values.Warning;
import corkboard.widgets.LibraryWidget;
import corkboard.widgets.WidgetContent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Links an imported file's library panels. Unlike a document, a file was not read from Corkboard,
 * so it never overwrites an edit, and what it may not do is a warning, not a refusal.
 *
 * @param titleOf for a dashboard's id, its title if the caller may see it
 */
record PanelLinker(
    LibraryLinker library,
    WholeDashboardChange change,
    Documents.LibraryPanels choice,
    Function<String, Optional<String>> titleOf,
    List<Warning> warnings) {
  /** The id of the panel's library widget; empty when it has to be bound instead. */
  Optional<String> link(DocumentWidget panel) {
    WidgetContent model = panel.content();
    Optional<String> id = library.found.idOf(panel);
    Permit<LibraryWidget> permit = library.found.permitFor(panel).orElse(null);
    boolean placed = id.filter(change.before().widgets()::containsKey).isPresent();
    if (model == null) {
      return Optional.of(id.orElseThrow(() -> new Conflict("a library widget that was shown")));
    }
    if (!placed && !change.hasRoomFor(1)) {
      return bound(panel, "it is one too many for one import");
    }
    if (id.isEmpty()) {
      return Optional.of(library.create(panel, model));
    }
    // Anyone can make a widget under the key that this import will use. Linking to theirs would
    // write this caller's content into a widget that they can read.
    if (!placed && (permit == null || !isCallers(permit.subject()))) {
      return bound(panel, "its library widget is no longer yours");
    }

    String obstacle = permit == null ? "you may not see it" : update(panel.key(), permit, model);
    if (permit != null && !placed && obstacle != null && permit.subject().isEditedSinceImport()) {
      // Someone may have taken it off and put something private in it, so the import must not share
      // it.
      change.refer(permit.subject());
      obstacle += ". This dashboard's viewers will not see it until its owner places it again";
    } else if (permit != null && !placed) {
      change.place(permit);
    }
    if (obstacle != null) {
      warnings.add(
          Warning.of(
              "library_panel_kept",
              "Library panel {panel} keeps its widget's content, not the file's: {cause}.",
              name(panel),
              obstacle));
    }
    return id;
  }

  /** Gives the widget the file's content, or answers why not. */
  private @Nullable String update(String key, Permit<LibraryWidget> permit, WidgetContent model) {
    LibraryWidget widget = permit.subject();
    if (library.found.hasContent(widget.id(), model)) {
      // The file has caught up with the widget's edits, so later files may change it again.
      if (widget.isEditedSinceImport() && permit.allows(Role.EDITOR) && change.hasRoomFor(1)) {
        change.noteImport(permit);
      }
      return null;
    }
    if (!permit.allows(Role.EDITOR)) {
      return "you may not edit it";
    }
    if (widget.isEditedSinceImport()) {
      return "it has been edited since the last import";
    }
    if (choice == Documents.LibraryPanels.KEEP) {
      return "the request asks to keep it";
    }
    if (choice != Documents.LibraryPanels.REPLACE
        && widget.imported().overrules(change.resourceId(), model)) {
      String other =
          Optional.ofNullable(widget.imported().dashboardId())
              .flatMap(titleOf)
              .map(Refusal::quote)
              .orElse("another dashboard");
      return "this file and that of %s disagree on it. To choose this one, import it with libraryPanels=replace"
          .formatted(other);
    }
    if (!library.mayReplace(widget)) {
      return "the request's precondition does not cover it";
    }
    if (!change.hasRoomFor(2)) {
      return "it is one too many for one import; import the file again";
    }
    library.edit(key, permit, model);
    return null;
  }

  private boolean isCallers(LibraryWidget widget) {
    return widget.summary().authorship().createdBy().equals(change.actor().userId());
  }

  private Optional<String> bound(DocumentWidget panel, String cause) {
    warnings.add(
        Warning.of(
            "library_panel_bound",
            "Library panel {panel} became a bound widget: {cause}.",
            name(panel),
            cause));
    return Optional.empty();
  }

  private static String name(DocumentWidget panel) {
    WidgetContent model = panel.content();
    return model == null || model.title() == null
        ? Refusal.quote(panel.key())
        : Refusal.quote(model.title()) + " (" + panel.key() + ")";
  }
}
