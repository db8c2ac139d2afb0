package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.documents.Document;
import corkboard.documents.DocumentWidget;
import corkboard.json.StoredJson;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a skeleton what it says about widgets that were removed, or that the reader may not
 * see: a library panel's name, title and description, say. The stored skeleton stays whole, since
 * history can bring a widget back and other readers may see more.
 */
final class Redaction {
  private final Set<String> present = new HashSet<>();
  private final Set<String> hidden = new HashSet<>();

  private Redaction(Document document) {
    for (DocumentWidget widget : document.widgets()) {
      present.add(widget.key());
      if (widget.content() == null && widget.libraryKey() == null) {
        hidden.add(widget.key());
      }
    }
  }

  /** The document, with a skeleton that says no more than its widgets do. */
  static Document redact(Document document) {
    StoredJson skeleton = document.importSource();
    return skeleton == null
        ? document
        : document.withImportSource(StoredJson.of(new Redaction(document).redacted(skeleton)));
  }

  /** The skeleton to store for a document that was sent back, with what its reader was not told. */
  static @Nullable StoredJson unredact(Document sent, @Nullable StoredJson stored) {
    StoredJson skeleton = sent.importSource();
    if (skeleton == null || stored == null) {
      return skeleton;
    }
    Redaction redaction = new Redaction(sent);
    return redaction.redacted(skeleton).equals(redaction.redacted(stored))
        ? stored
        : StoredJson.of(redaction.withHiddenOf(stored.tree(), skeleton.tree()));
  }

  private JsonNode redacted(StoredJson stored) {
    JsonNode skeleton = stored.tree();
    Set<String> shownUids = new HashSet<>();
    Set<String> withheldUids = new HashSet<>();
    for (ObjectNode slot : Skeleton.slots(skeleton)) {
      String key = Skeleton.keyOf(slot);
      String uid = Skeleton.libraryUid(slot);
      (present.contains(key) && !hidden.contains(key) ? shownUids : withheldUids).add(uid);
      if (!present.contains(key)) {
        // Its id stays reserved, and a row's panels still name it by its key.
        slot.retain(Skeleton.KEY, Skeleton.ID, Skeleton.PLACED_AT, Skeleton.PANELS);
        if (slot.path(Skeleton.PANELS).isEmpty()) {
          slot.remove(Skeleton.KEY);
        }
      } else if (hidden.contains(key)) {
        hide(slot, uid);
      }
    }
    withheldUids.remove("");
    JsonNode notes = skeleton.path(Skeleton.LIBRARY);
    for (Iterator<JsonNode> each = notes.iterator(); each.hasNext(); ) {
      JsonNode note = each.next();
      String uid = uidOf(note);
      if (!shownUids.contains(uid)
          && (withheldUids.contains(uid) || !note.has(Skeleton.VERBATIM))) {
        each.remove();
      }
    }
    return skeleton;
  }

  /** Leaves only the uid, by which an import of the reader's export finds the widget again. */
  private static void hide(ObjectNode slot, String uid) {
    slot.remove(List.of(Skeleton.STUB_REPEATS_TITLE, Skeleton.LIBRARY_UID));
    OriginalValues.forget(slot, "title", "type");
    if (slot.get(Skeleton.STUB) instanceof ObjectNode stub) {
      stub.retain("id", "span", "height").putObject("libraryPanel").put("uid", uid);
    }
  }

  /** Puts the stored slots and notes of hidden widgets back into the skeleton that was sent. */
  private JsonNode withHiddenOf(JsonNode stored, JsonNode sent) {
    Map<String, ObjectNode> storedSlots = new HashMap<>();
    Skeleton.slots(stored).forEach(slot -> storedSlots.put(Skeleton.keyOf(slot), slot));
    Set<String> uids = new HashSet<>();
    Set<String> claimed = new HashSet<>();
    for (ObjectNode slot : Skeleton.slots(sent)) {
      String key = Skeleton.keyOf(slot);
      ObjectNode whole = storedSlots.get(key);
      if (!hidden.contains(key)) {
        claimed.add(Skeleton.libraryUid(slot));
      } else if (whole != null) {
        slot.setAll(Nodes.without(whole, Skeleton.ID, Skeleton.PLACED_AT, Skeleton.PANELS));
        uids.add(Skeleton.libraryUid(whole));
      }
    }
    // A visible widget that claimed one of these uids would be shown its note.
    uids.removeAll(claimed);
    sent.path(Skeleton.LIBRARY).forEach(note -> uids.remove(uidOf(note)));
    for (JsonNode note : stored.path(Skeleton.LIBRARY)) {
      String uid = uidOf(note);
      if (!uid.isEmpty() && uids.remove(uid)) {
        LibraryReader.addNote(sent.path(Skeleton.LIBRARY), uid, note);
      }
    }
    return sent;
  }

  private static String uidOf(JsonNode note) {
    JsonNode named = note.has(Skeleton.VERBATIM) ? note.path(Skeleton.VERBATIM) : note;
    return Nodes.text(named.path(LibraryReader.UID));
  }
}
