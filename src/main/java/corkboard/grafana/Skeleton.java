package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The names in an import source, which is a file with its content taken out. It is stored, so a
 * name here never changes its meaning. It also arrives in documents, so no part of it can be
 * trusted.
 *
 * <p>Where the file had a panel, the skeleton has a <i>slot</i>: an object that names the widget by
 * {@link #KEY}, or holds something that was no panel under {@link #VERBATIM}.
 */
final class Skeleton {
  static final String FORMAT = "format";
  static final int CURRENT_FORMAT = 1;
  static final String SCHEMA = "schema";
  static final String CLASSIC = "classic";
  static final String V2 = "v2";

  /** The Kubernetes-style resource, less its spec. */
  static final String RESOURCE = "resource";

  /** Settings for which the dashboard's config had no room. */
  static final String OVERFLOW = "overflowSettings";

  /** An array of slots: at the top, in a row panel's slot, and in each of {@link #ROWS}. */
  static final String PANELS = "panels";

  /** The old schema's rows. */
  static final String ROWS = "rows";

  /** The file's {@code __elements}, less the models that became widgets. */
  static final String LIBRARY = "libraryElements";

  /** A slot for each element of a v2 dashboard, by the element's name. */
  static final String ELEMENTS = "elements";

  /** A v2 dashboard's layout, which holds no content. */
  static final String LAYOUT = "layout";

  /** For each grid of that layout, the y at which it starts among the widgets. */
  static final String GRID_TOPS = "gridTops";

  static final String KEY = "key";
  static final String VERBATIM = "verbatim";

  /** The panel's id, which outlasts a replaced config. */
  static final String ID = "id";

  /** An old panel's span and height, which outlast a replaced config too. */
  static final String SIZE = "size";

  /** The widget's position at import, which tells whether it has been moved. */
  static final String PLACED_AT = "placedAt";

  /** Set for a row that was collapsed: Grafana shows nested panels only while it is. */
  static final String COLLAPSED = "collapsed";

  /** Set for a row that was open and had no array of panels. */
  static final String OPEN = "open";

  /** The uid of a library panel that the file has whole, and so is a bound widget. */
  static final String LIBRARY_UID = "libraryUid";

  /** A library panel's reference to its model. */
  static final String STUB = "stub";

  /** Set where the stub repeats the widget's title, and so must follow an edit of it. */
  static final String STUB_REPEATS_TITLE = "stubRepeatsTitle";

  /** A library element less its model, or a v2 element less its spec. */
  static final String ELEMENT = "element";

  private static final int MAX_BYTES = 4 * 1024 * 1024;

  static ObjectNode start(String schema) {
    return Json.object().put(FORMAT, CURRENT_FORMAT).put(SCHEMA, schema);
  }

  static ObjectNode verbatim(JsonNode value) {
    return Json.object().set(VERBATIM, value);
  }

  static String keyOf(JsonNode slot) {
    return Nodes.text(slot.path(KEY));
  }

  /** Every slot that names a widget, or did before the widget was removed. */
  static List<ObjectNode> slots(JsonNode skeleton) {
    List<ObjectNode> slots = new ArrayList<>();
    collect(Nodes.array(skeleton.path(PANELS)), slots);
    skeleton.path(ROWS).forEach(row -> collect(Nodes.array(row.path(PANELS)), slots));
    collect(skeleton.path(ELEMENTS), slots);
    return slots;
  }

  /** Empty unless the slot is a library panel's whose model was in the file. */
  static String libraryUid(JsonNode slot) {
    return slot.has(STUB)
        ? LibraryReader.uidOf(slot.path(STUB))
        : Nodes.text(slot.path(LIBRARY_UID));
  }

  static StoredJson stored(ObjectNode skeleton) {
    return Fields.stored(skeleton, "The part of the file outside its panels", MAX_BYTES);
  }

  /** Why no export can be made from it, if so. Faults further in are passed over by the writer. */
  static Optional<String> fault(JsonNode skeleton) {
    if (!skeleton.isObject()) {
      return Optional.of("grafana must be a JSON object");
    }
    if (!skeleton.path(FORMAT).isInt() || skeleton.path(FORMAT).intValue() != CURRENT_FORMAT) {
      return Optional.of("grafana.format must be " + CURRENT_FORMAT);
    }
    if (!List.of(CLASSIC, V2).contains(Nodes.text(skeleton.path(SCHEMA)))) {
      return Optional.of("grafana.schema must be 'classic' or 'v2'");
    }
    for (String name : List.of(PANELS, ROWS, GRID_TOPS)) {
      if (skeleton.has(name) && !skeleton.path(name).isArray()) {
        return Optional.of("grafana." + name + " must be an array");
      }
    }
    for (String name : List.of(RESOURCE, OVERFLOW, ELEMENTS)) {
      if (skeleton.has(name) && !skeleton.path(name).isObject()) {
        return Optional.of("grafana." + name + " must be a JSON object");
      }
    }
    return Json.depth(skeleton) > StoredJson.MAX_CONFIG_DEPTH
        ? Optional.of("grafana is nested more than " + StoredJson.MAX_CONFIG_DEPTH + " deep")
        : Optional.empty();
  }

  private static void collect(JsonNode container, List<ObjectNode> slots) {
    for (JsonNode item : container) {
      if (item instanceof ObjectNode slot && !slot.has(VERBATIM)) {
        slots.add(slot);
        collect(Nodes.array(slot.path(PANELS)), slots);
      }
    }
  }
}
