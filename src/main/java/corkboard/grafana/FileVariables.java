package corkboard.grafana;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.values.Digests;
import corkboard.values.Fields;
import corkboard.values.Refusal;
import corkboard.variables.Variable;
import corkboard.variables.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A file's time range and variables. They become Corkboard's variables, and also stay in the
 * config. The skeleton notes a digest of each as it arrived, so an export touches only those that
 * were edited since, and otherwise follows the config.
 *
 * @param dashboard the file's settings, in either schema
 */
record FileVariables(ObjectNode dashboard, boolean isV2) {
  /** The name of the variable that holds the time range. */
  private static final String TIME = "time";

  private static final String NOTES = "variables";

  /** A variable as a client would send it, and the part of the file that it comes from. */
  private record Found(ObjectNode variable, JsonNode source) {}

  Variables read(ObjectNode skeleton, Warnings warnings) {
    Variables variables =
        Variables.of(fitting(warnings).stream().map(Found::variable).toList(), "");
    variables
        .byName()
        .forEach((name, each) -> Nodes.child(skeleton, NOTES).put(name, digest(each)));
    return variables;
  }

  Stream<String> names() {
    return fitting(new Warnings()).stream().map(each -> each.variable.path("name").asText());
  }

  private List<Found> fitting(Warnings warnings) {
    List<Found> found = new ArrayList<>();
    JsonNode time = dashboard.path(timeField());
    if (time.has("from")) {
      ObjectNode range = Json.object().put("from", "").put("to", "now");
      range.setAll(Nodes.without(time).retain("from", "to"));
      found.add(
          new Found(
              Json.object().put("name", TIME).put("kind", "timeRange").set("default", range),
              time));
    }
    entries()
        .forEach(
            entry -> entry.read().ifPresent(json -> found.add(new Found(json, entry.entry()))));

    List<Found> kept = new ArrayList<>();
    for (Found each : found) {
      try {
        Variable.read(Fields.of(each.variable, "variable"));
        Variables.of(
            Stream.concat(kept.stream(), Stream.of(each)).map(Found::variable).toList(), "");
        kept.add(each);
      } catch (Refusal unfit) {
        warnings.add(
            "variable_unfit",
            "The variable '{name}' is left out, though the export keeps it: {cause}",
            each.variable.path("name").asText(),
            String.valueOf(unfit.getMessage()));
      }
    }
    return kept;
  }

  void write(Variables variables, JsonNode skeleton) {
    Map<String, Variable> now = variables.byName();
    JsonNode noted = skeleton.path(NOTES);
    if (noted.propertyStream().anyMatch(note -> !now.containsKey(note.getKey()))) {
      // An entry that the import left out can have the name of a variable, and must not go with it.
      Set<JsonNode> removed = Collections.newSetFromMap(new IdentityHashMap<>());
      for (Found each : fitting(new Warnings())) {
        String name = each.variable.path("name").asText();
        if (noted.has(name) && !now.containsKey(name)) {
          removed.add(each.source);
        }
      }
      list().removeIf(removed::contains);
    }
    Optional<Variable> time =
        now.values().stream()
            .filter(each -> each.kind() == Variable.Kind.TIME_RANGE)
            .min(Comparator.comparing(each -> !each.name().equals(TIME)));
    for (Variable variable : now.values()) {
      if (digest(variable).equals(Nodes.text(noted.path(variable.name())))) {
        continue;
      }
      if (variable.kind() != Variable.Kind.TIME_RANGE) {
        entries()
            .filter(entry -> entry.name().equals(variable.name()))
            .findFirst()
            .orElseGet(this::newEntry)
            .write(variable);
      } else if (time.orElseThrow().equals(variable)
          && variable.byDefault() instanceof ObjectNode range) {
        Nodes.child(dashboard, timeField()).setAll(range);
      }
    }
  }

  /** Sets the current values that Grafana Operator's resource gives. */
  void select(ArrayNode given, Warnings warnings) {
    Map<String, String> values = new HashMap<>();
    given.forEach(each -> values.put(each.path("name").asText(), each.path("value").asText("")));
    Set<String> unused = new TreeSet<>(values.keySet());
    for (VariableEntry entry : entries().toList()) {
      if (values.containsKey(entry.name())) {
        entry.select(values.get(entry.name()));
        unused.remove(entry.name());
      }
    }
    if (!unused.isEmpty()) {
      warnings.add(
          "unused_inputs",
          "spec.variables names what the dashboard does not have: {names}.",
          Warnings.quote(List.copyOf(unused)));
    }
  }

  /** Takes out the values of variables that a link hides. */
  void hide(Set<String> names) {
    entries().filter(entry -> names.contains(entry.name())).forEach(VariableEntry::hideValues);
    if (names.contains(TIME)) {
      Nodes.object(dashboard.path(timeField())).remove(List.of("from", "to"));
    }
  }

  private VariableEntry newEntry() {
    ArrayNode list = list();
    ObjectNode entry = list.addObject();
    if (isV2) {
      entry.putObject("spec");
      dashboard.set("variables", list);
    } else {
      Nodes.child(dashboard, "templating").set("list", list);
    }
    return new VariableEntry(entry);
  }

  private Stream<VariableEntry> entries() {
    return list().valueStream().map(VariableEntry::new);
  }

  private ArrayNode list() {
    return Nodes.array(dashboard.at(isV2 ? "/variables" : "/templating/list"));
  }

  private String timeField() {
    return isV2 ? "timeSettings" : "time";
  }

  private static String digest(Variable variable) {
    return Digests.of(Json.sortedBytes(variable.toJson()));
  }
}
