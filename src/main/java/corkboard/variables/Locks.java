package corkboard.variables;

import static corkboard.table.Codec.JSON;
import static corkboard.table.Codec.TEXTS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.table.Schema;
import corkboard.tenants.Untrusted;
import corkboard.values.Fields;
import corkboard.values.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What a public link lets its visitor set. It is fixed when the link is made, and goes by names, so
 * no later edit of the dashboard's variables opens anything.
 *
 * @param locked values by variable's name
 * @param open the variables that existed, unlocked, when the link was made
 */
public record Locks(StoredJson locked, List<String> open) {
  public static final int MAX_BYTES = 16 * 1024;

  public static final Schema<Locks> SCHEMA =
      Schema.of(Locks.class)
          .add("locked", JSON.omitting(StoredJson.EMPTY), Locks::locked)
          .add("open", TEXTS, Locks::open)
          .build(v -> new Locks(v.next(), v.next()));

  /** Takes the values that a link's maker asked for. */
  public static Locks of(Fields asked, Variables variables) {
    Map<String, Variable> unlocked = variables.byName();
    for (Map.Entry<String, JsonNode> lock : asked.node().properties()) {
      String name = lock.getKey();
      Variable variable = unlocked.remove(name);
      if (variable == null) {
        throw Refusal.invalid(
            "locked names " + Refusal.quote(name) + ", which is not a variable of this dashboard.");
      }
      // An app would take an empty list for no filter at all.
      if (lock.getValue().isNull() || (lock.getValue().isArray() && lock.getValue().isEmpty())) {
        throw asked.invalid(name, "must not be null or an empty list");
      }
      variable.check(asked, name);
      if (variable.constant() && !lock.getValue().equals(variable.byDefault())) {
        throw asked.invalid(name, "is a constant, which has another value");
      }
    }
    return new Locks(
        Fields.stored(asked.node(), "locked", MAX_BYTES),
        unlocked.values().stream().filter(each -> !each.constant()).map(Variable::name).toList());
  }

  /**
   * Those that are locked, and those that are not open but have options. If anything is locked,
   * also all others that are not open: one may be a locked one, under its new or its former name.
   *
   * @param imported the names that the dashboard's variables had in its file
   */
  public Set<String> withHiddenValues(Variables variables, Supplier<Set<String>> imported) {
    Set<String> names = new HashSet<>(lockedNames());
    boolean anyLocked = !names.isEmpty();
    variables.byName().values().stream()
        .filter(each -> anyLocked || each.options() != null)
        .forEach(each -> names.add(each.name()));
    if (anyLocked) {
      names.addAll(imported.get());
    }
    open.forEach(names::remove);
    return names;
  }

  /** For those that came in an export. */
  public void check() {
    Untrusted.require(
        locked.size() <= MAX_BYTES
            && locked.tree().isObject()
            && open.size() <= Variables.MAX_COUNT,
        "A link's locks are malformed");
  }

  private Set<String> lockedNames() {
    return locked.tree().propertyStream().map(Map.Entry::getKey).collect(Collectors.toSet());
  }

  public ObjectNode addTo(ObjectNode json) {
    return json.putPOJO("locked", locked).set("open", Json.array(open));
  }

  /**
   * Adds what a visitor gets. Options often name other customers, so only a variable that the
   * visitor may set shows them.
   */
  public ObjectNode addTo(ObjectNode json, Variables variables) {
    Set<String> lockedNames = lockedNames();
    List<String> settable = new ArrayList<>(open);
    ArrayNode shown = json.putArray(Variables.FIELD);
    variables
        .byName()
        .forEach(
            (name, variable) -> {
              if (variable.constant()) {
                settable.remove(name);
              }
              ObjectNode each = variable.toJson();
              shown.add(
                  settable.contains(name)
                      ? each
                      : each.remove(
                          lockedNames.contains(name)
                              ? List.of("options", "default")
                              : List.of("options")));
            });
    return new Locks(locked, settable).addTo(json);
  }
}
