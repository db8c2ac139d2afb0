package corkboard.documents;

import corkboard.dashboards.Header;
import corkboard.dashboards.Positions;
import corkboard.dashboards.Settings;
import corkboard.dashboards.Snapshot;
import corkboard.json.StoredJson;
import corkboard.widgets.Widget;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetTypes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A whole dashboard with no server ids: what a client keeps in git, and what an imported file
 * becomes.
 *
 * @param importSource what an imported dashboard keeps of its file, so that it can be exported
 *     again. Only the file's format looks inside it
 */
public record Document(
    Header header,
    Settings settings,
    List<DocumentWidget> widgets,
    @Nullable StoredJson importSource) {
  static Document of(Snapshot.Whole dashboard, List<DocumentWidget> widgets) {
    return new Document(
        dashboard.head().header(), dashboard.settings(), widgets, dashboard.importSource());
  }

  /** With its library widgets only named, by what {@code libraryKeyOf} gives for their ids. */
  static Document naming(
      Snapshot.Whole dashboard, Function<String, Optional<String>> libraryKeyOf) {
    return of(
        dashboard,
        dashboard.layout().slots().stream()
            .map(
                slot ->
                    DocumentWidget.in(
                        slot,
                        libraryKeyOf.apply(slot.widgetId()).orElse(null),
                        dashboard.widget(slot.widgetId()) instanceof Widget bound
                            ? bound.content()
                            : null))
            .toList());
  }

  public StoredJson config() {
    return settings.config();
  }

  public Document withWidgets(List<DocumentWidget> others) {
    return new Document(header, settings, others, importSource);
  }

  /**
   * With each config at its type's version, and the types' defaults and sizes where it gave none.
   */
  Document acceptedBy(WidgetTypes types) {
    return withWidgets(
        widgets.stream()
            .map(
                widget -> {
                  WidgetContent sent = widget.content();
                  if (sent == null) {
                    return widget;
                  }
                  Positions at =
                      new Positions(widget.layout(), widget.layouts())
                          .sizedAs(types.type(sent.type()));
                  return widget
                      .showing(widget.libraryKey(), types.accepted(sent))
                      .at(at.layoutOrBottom(), at.layouts());
                })
            .toList());
  }

  public Document withImportSource(@Nullable StoredJson source) {
    return new Document(header, settings, widgets, source);
  }

  /** Whether library widgets are named without their content, for lack of room. */
  public boolean onlyNamesLibraryWidgets() {
    return widgets.stream()
        .anyMatch(widget -> widget.libraryKey() != null && widget.content() == null);
  }
}
