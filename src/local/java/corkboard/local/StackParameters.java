package corkboard.local;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The stack parameters that a local run sets, held to the template as CloudFormation would. */
public record StackParameters(Template template, Map<String, String> given) {
  private static final String LOOPBACK_URL = "^http://(127\\.0\\.0\\.1|localhost)(:\\d+)?(?=/|$)";

  public static StackParameters checked(Template template, Map<String, String> given) {
    StackParameters parameters = new StackParameters(template, given);
    given.forEach(parameters::checkValue);
    template.root().path("Rules").forEach(parameters::checkRule);
    return parameters;
  }

  /** As given, or else the template's default. */
  String value(String name) {
    return given.getOrDefault(name, declared().path(name).path("Default").asText());
  }

  public boolean holds(String condition) {
    return isTrue(template.root().path("Conditions").required(condition));
  }

  /** The functions' variables that the given parameters set. */
  public Map<String, String> variables() {
    List<JsonNode> functions = new ArrayList<>(List.of(template.root().at("/Globals/Function")));
    template.functions().forEach(function -> functions.add(template.properties(function)));
    Map<String, String> variables = new HashMap<>();
    for (JsonNode function : functions) {
      function
          .at("/Environment/Variables")
          .forEachEntry(
              (name, written) -> {
                JsonNode value = chosenBranch(written);
                if (given.containsKey(value.path("Ref").asText())) {
                  variables.put(name, text(value));
                }
              });
    }
    return variables;
  }

  private void checkValue(String name, String value) {
    JsonNode parameter = declared().path(name);
    if (parameter.isMissingNode()) {
      TreeSet<String> names = new TreeSet<>();
      declared().fieldNames().forEachRemaining(names::add);
      throw new CannotStart(
          "the stack has no parameter '" + name + "'; it has " + String.join(", ", names) + ".");
    }
    List<String> allowed =
        parameter.path("AllowedValues").valueStream().map(JsonNode::asText).toList();
    if (!allowed.isEmpty() && !allowed.contains(value)) {
      throw new CannotStart(name + " must be one of " + String.join(", ", allowed) + ".");
    }
    if (value.length() > parameter.path("MaxLength").asInt(Integer.MAX_VALUE)) {
      throw new CannotStart(
          name + " may have " + parameter.path("MaxLength").asText() + " characters at most.");
    }
    if (parameter.path("Type").asText().equals("Number") && !value.matches("\\d+")) {
      throw new CannotStart(name + " must be a number.");
    }
    String pattern = parameter.path("AllowedPattern").asText("(?s).*");
    if (!value.replaceFirst(LOOPBACK_URL, "https://$1$2").matches(pattern)) {
      throw new CannotStart(
          name
              + " "
              + parameter.path("ConstraintDescription").asText("must match " + pattern)
              + ".");
    }
  }

  private void checkRule(JsonNode rule) {
    if (rule.has("RuleCondition") && !isTrue(rule.path("RuleCondition"))) {
      return;
    }
    for (JsonNode assertion : rule.path("Assertions")) {
      if (!isTrue(assertion.path("Assert"))) {
        throw new CannotStart(assertion.path("AssertDescription").asText());
      }
    }
  }

  private boolean isTrue(JsonNode condition) {
    String function = condition.fieldNames().next();
    JsonNode arguments = condition.path(function);
    return switch (function) {
      case "Fn::Equals" -> text(arguments.path(0)).equals(text(arguments.path(1)));
      case "Fn::Not" -> !isTrue(arguments.path(0));
      case "Fn::And" -> arguments.valueStream().allMatch(this::isTrue);
      case "Fn::Or" -> arguments.valueStream().anyMatch(this::isTrue);
      case "Fn::Condition" -> holds(arguments.asText());
      default -> throw new IllegalStateException("The template uses " + function);
    };
  }

  private JsonNode chosenBranch(JsonNode value) {
    JsonNode choice = value.path("Fn::If");
    return choice.isArray() ? choice.path(holds(choice.path(0).asText()) ? 1 : 2) : value;
  }

  private String text(JsonNode value) {
    return value.has("Ref") ? value(value.path("Ref").asText()) : value.asText();
  }

  private JsonNode declared() {
    return template.root().path("Parameters");
  }
}
