package corkboard.grafana;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.documents.DocumentWidget;
import corkboard.widgets.WidgetContent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rebuilds {@code __elements} from the content of the widgets that the reader may see. */
final class LibraryWriter {
  private final JsonNode notes;
  private final Set<String> uids = new HashSet<>();
  private final Map<String, WidgetContent> models = new HashMap<>();
  private final Map<String, WidgetContent> preferred = new HashMap<>();

  LibraryWriter(JsonNode notes, Map<String, DocumentWidget> widgets) {
    this.notes = notes;
    for (JsonNode note : notes) {
      if (!note.has(Skeleton.VERBATIM)) {
        String uid = Nodes.text(note.path(LibraryReader.UID));
        uids.add(uid);
        DocumentWidget firstUse = widgets.get(Skeleton.keyOf(note));
        if (firstUse != null && firstUse.content() != null) {
          preferred.putIfAbsent(uid, firstUse.content());
        }
      }
    }
  }

  /** Whether the stub can stand for this content: not if two uses were edited to differ. */
  boolean link(JsonNode stub, WidgetContent content) {
    String uid = LibraryReader.uidOf(stub);
    WidgetContent model = preferred.computeIfAbsent(uid, first -> content);
    // Sizes first, or a large model would be parsed again for every small use that differs.
    if (!uids.contains(uid)
        || model.config().size() != content.config().size()
        || !model.equals(content)) {
      return false;
    }
    models.put(uid, content);
    return true;
  }

  /** To be called after every stub has been linked. */
  void write(ObjectNode dashboard) {
    if (notes.isContainerNode()) {
      dashboard.set("__elements", Nodes.map(notes, (name, note) -> element(note)));
    }
  }

  private @Nullable JsonNode element(JsonNode note) {
    if (note.has(Skeleton.VERBATIM)) {
      return note.path(Skeleton.VERBATIM);
    }
    WidgetContent content = models.remove(Nodes.text(note.path(LibraryReader.UID)));
    if (content == null) {
      return null;
    }
    ObjectNode model = Nodes.object(content.config().tree());
    put(model, "type", content.type(), note);
    put(model, "title", content.title(), note);
    return Nodes.without(note.path(Skeleton.ELEMENT)).set("model", model);
  }

  private static void put(ObjectNode model, String field, @Nullable String value, JsonNode note) {
    JsonNode fallback = note.path(LibraryReader.FALLBACKS).path(field);
    boolean unedited =
        fallback.isTextual()
            && Texts.fitOr(model.path(field), LibraryReader.limitOf(field), fallback.textValue())
                .equals(requireNonNullElse(value, ""));
    if (!unedited) {
      Nodes.setOrRemove(model, field, Nodes.ofText(value));
    }
  }
}
