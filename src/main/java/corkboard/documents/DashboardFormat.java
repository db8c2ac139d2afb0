package corkboard.documents;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.dashboards.ImportedContent;
import corkboard.dashboards.Layout;
import corkboard.json.StoredJson;
import corkboard.values.Warning;
import corkboard.widgets.WidgetContent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Another product's dashboard files. An import keeps what Corkboard has no fields for in the
 * dashboard's import source, which is opaque to everything but the format.
 */
public interface DashboardFormat extends ImportedContent {
  /** A file that has been read, and can now be matched with the dashboard that it replaces. */
  interface ImportedFile {
    List<Warning> warnings();

    /** The dashboard is blank if the file creates it. Importers never share library widgets. */
    Draft draftOver(Document dashboard, String importer);
  }

  /**
   * What an import would save.
   *
   * @param predecessors for a widget's key, its key until now
   * @param referable the keys of the dashboard's library widgets that a file can name as such
   * @param likeness a digest that is the same for a widget and for the panel that an export makes
   *     of it
   */
  record Draft(
      Document document,
      Map<String, String> predecessors,
      Set<String> referable,
      Function<WidgetContent, String> likeness,
      List<Warning> warnings) {}

  /** As messages and history call it. */
  String name();

  ImportedFile read(JsonNode file);

  /** The imported file, with the edits made since. */
  JsonNode write(Document document);

  /** Refuses a client's document if no file could be written from its import source. */
  void check(Document document);

  /** Whether the document would give the same file with this import source as with its own. */
  boolean writesTheSameWith(Document document, StoredJson source);

  /** Takes out of the import source what it says about widgets that the document does not show. */
  Document redact(Document document);

  /** Puts back what was redacted, when a reader sends their document in again. */
  Document unredact(Document sent, @Nullable StoredJson storedSource);

  /**
   * Fills in the format's own keys in a document's positions. Its sender saw those keys, and may
   * have removed some on purpose.
   */
  Layout completeDocument(Layout before, Layout after);
}
