package corkboard.widgets;

import static corkboard.access.SharedAttributes.COUNTER;
import static corkboard.access.SharedAttributes.GRANTS;
import static corkboard.table.Codec.FLAG;
import static corkboard.table.Codec.INTEGER;
import static corkboard.table.Codec.NUMBER;
import static corkboard.table.Codec.TEXT;
import static corkboard.table.Codec.TEXTS;
import static corkboard.table.Codec.TIME;

import corkboard.access.SharedAttributes;
import corkboard.commit.Reservations;
import corkboard.commit.UniqueNameStore;
import corkboard.index.IndexKeys;
import corkboard.index.ReindexRequest;
import corkboard.json.StoredJson;
import corkboard.json.Times;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Range;
import corkboard.table.Schema;
import corkboard.table.Transaction;
import corkboard.widgets.LibraryWidget.Imported;
import corkboard.widgets.LibraryWidget.LastEdit;
import corkboard.widgets.LibraryWidget.Revision;
import java.time.Instant;
import software.amazon.awssdk.enhanced.dynamodb.Expression;

/** How a library widget is stored, and the conditions under which it is written. */
public final class LibraryItems {
  public static final String KIND = "library";

  private static final String PLACEMENT = "#on#";

  private static final Schema<LastEdit> LAST_EDIT =
      Schema.of(LastEdit.class)
          .add("editedBy", TEXT.optional(), LastEdit::actor)
          .add("edit", TEXT, LastEdit::summary)
          .build(v -> new LastEdit(v.next(), v.next()));

  private static final Schema<Imported> IMPORTED =
      Schema.of(Imported.class)
          .add("importedVersion", NUMBER.orElse(1L), Imported::version)
          .add("importedOn", TEXT.optional(), Imported::dashboardId)
          .add("overruled", TEXTS, Imported::overruled)
          .build(v -> new Imported(v.next(), v.next(), v.next()));

  public static final Schema<LibraryWidget> HEAD =
      Schema.of(LibraryWidget.class)
          .flatten(WidgetItems.SUMMARY, LibraryWidget::summary)
          .add("tenant", TEXT, LibraryWidget::tenant)
          .add("key", TEXT, LibraryWidget::key)
          .add("grants", GRANTS, LibraryWidget::grants)
          .add("size", INTEGER, LibraryWidget::size)
          .add(COUNTER, NUMBER, LibraryWidget::counter)
          .readOnly(Reservations.PLACINGS, NUMBER.orElse(0L))
          .flatten(LAST_EDIT, LibraryWidget::lastEdit)
          .flatten(IMPORTED, LibraryWidget::imported)
          .add("narrowed", FLAG, LibraryWidget::narrowed)
          .build(
              v ->
                  new LibraryWidget(
                      v.next(), v.next(), v.next(), v.next(), v.next(), v.next(), v.next(),
                      v.next(), v.next(), v.next()));

  private static final Schema<LastEdit> EDIT =
      Schema.of(LastEdit.class)
          .add("actor", TEXT.optional(), LastEdit::actor)
          .add("summary", TEXT, LastEdit::summary)
          .build(v -> new LastEdit(v.next(), v.next()));

  /** An earlier version in its history. */
  static final Schema<Revision> REVISION =
      Schema.of(Revision.class)
          .add(WidgetItems.VERSION, NUMBER, Revision::version)
          .flatten(EDIT, Revision::edit)
          .add("at", TIME.as(Times::format, Instant::parse), Revision::at)
          .build(v -> new Revision(v.next(), v.next(), v.next()));

  static Item head(LibraryWidget widget, boolean reindex) {
    return HEAD.write(Keys.widget(widget.id()), widget)
        .text(Item.KIND, KIND)
        .text(ReindexRequest.ATTRIBUTE, reindex ? ReindexRequest.EVERYTHING.text() : null)
        .indexedAt(
            IndexKeys.inDirectory(
                widget.tenant(), IndexKeys.widgetIndexKey(widget.id(), null, false)))
        .build();
  }

  static Item config(LibraryWidget widget, StoredJson config) {
    return WidgetItems.CONFIG
        .write(configKey(widget.id()), config)
        .number(WidgetItems.VERSION, widget.summary().version())
        .build();
  }

  static void delete(Transaction transaction, LibraryWidget widget) {
    transaction
        .delete("library widget", Keys.widget(widget.id()), unchangedAndNotHeld(widget))
        .delete("library config", configKey(widget.id()), null);
    UniqueNameStore.release(
        transaction, UniqueNameStore.libraryName(widget.tenant(), widget.key()));
  }

  /** Also fails if the widget has been put on a dashboard since it was read. */
  static Expression unchangedAndNotHeld(LibraryWidget widget) {
    long seen = widget.placings();
    return SharedAttributes.unchanged(widget)
        .and(
            seen == 0
                ? Expressions.lacks(Reservations.PLACINGS)
                : Expressions.equal(Reservations.PLACINGS, seen));
  }

  public static Key configKey(String id) {
    return new Key(Keys.WIDGET + id, Keys.WIDGET + id + "#config");
  }

  public static Key placementKey(String widgetId, String dashboardId) {
    return new Key(Keys.WIDGET + widgetId, Keys.WIDGET + widgetId + PLACEMENT + dashboardId);
  }

  public static Range placementKeys(String widgetId) {
    return Range.prefix(Keys.WIDGET + widgetId, Keys.WIDGET + widgetId + PLACEMENT);
  }
}
