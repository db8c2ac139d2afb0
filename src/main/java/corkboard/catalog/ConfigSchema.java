package corkboard.catalog;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import com.networknt.schema.regex.RegularExpression;
import corkboard.json.Json;
import corkboard.values.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema 2020-12 that configs are checked against. It never fetches a $ref. Its patterns are
 * RE2's, which take linear time, and a check that would still take long is cut short.
 */
public final class ConfigSchema {
  private static final String DIALECT = "https://json-schema.org/draft/2020-12/schema";
  private static final int MAX_STEPS = 500_000;
  private static final int MAX_DEPTH = 600;
  private static final int MAX_MISFITS = 20;
  private static final int MAX_REPEATS = 10_000;
  private static final int MAX_EXPONENT = 400;

  /** A pattern's size times a text's length, for which one step is charged. */
  private static final int MATCHING_PER_STEP = 200;

  /** A count such as {3} or {1,50}, with the bracket before it if it repeats a group. */
  private static final Pattern REPEAT = Pattern.compile("(\\))?\\{(?:\\d*,)?(\\d{1,9}),?}");

  /** The library gives a pattern no context, so it finds the budget of its check here. */
  private static final ThreadLocal<@Nullable Budget> BUDGET = new ThreadLocal<>();

  /** All that a $ref may load: the dialect's own schemas, which ship with the library. */
  private static final String META_SCHEMAS =
      "(https://json-schema\\.org/|classpath:)draft/2020-12/(schema|meta/[a-z-]+)";

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12, ConfigSchema::configure);

  /** One way in which a config does not fit. The pointer starts at the config. */
  public record Misfit(String pointer, String message) {
    private static Misfit of(com.networknt.schema.Error error) {
      var at = error.getInstanceLocation();
      String property = error.getProperty();
      return new Misfit(
          (property == null ? at : at.append(property)).toString(), error.getMessage());
    }

    public String text() {
      return pointer.isEmpty() ? message : pointer + ": " + message;
    }

    public ObjectNode toJson() {
      return Json.object().put("pointer", pointer).put("message", message);
    }
  }

  private static final class TooSlow extends RuntimeException {
    TooSlow(String cause) {
      super(cause, null, false, false);
    }
  }

  private static final class Budget extends ExecutionContext {
    private long steps;

    Budget() {
      super(ExecutionConfig.builder().locale(Locale.ENGLISH).build());
    }

    @Override
    public void evaluationPathAddLast(String keyword) {
      spend(1);
      if (getEvaluationSchema().size() > MAX_DEPTH) {
        throw new TooSlow("the schema refers to itself too deeply");
      }
      super.evaluationPathAddLast(keyword);
    }

    void spend(long more) {
      steps += more;
      if (steps > MAX_STEPS) {
        throw new TooSlow("checking it would take too long");
      }
    }
  }

  private final Schema schema;
  private final boolean divides;

  ConfigSchema(JsonNode json) {
    this(REGISTRY.getSchema(json), json.findValue("multipleOf") != null);
  }

  private ConfigSchema(Schema schema, boolean divides) {
    this.schema = schema;
    this.divides = divides;
  }

  /**
   * Refuses a schema that is not valid, that refers to anything outside itself, or that never ends.
   */
  static ConfigSchema validated(JsonNode json, String path) {
    String problem;
    try {
      List<Misfit> misfits =
          new ConfigSchema(REGISTRY.getSchema(SchemaLocation.of(DIALECT)), false).misfits(json);
      problem =
          misfits.isEmpty()
              ? unsupportedIn(json)
              : "is not a valid JSON Schema: " + misfits.get(0).text();
      if (problem == null) {
        ConfigSchema compiled = new ConfigSchema(json);
        compiled.schema.initializeValidators();
        compiled.run(Json.object());
        return compiled;
      }
    } catch (TooSlow | SchemaException | PatternSyntaxException | IllegalArgumentException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      problem =
          "cannot be used: "
              + (cause instanceof TooSlow
                  ? cause.getMessage()
                  : Refusal.quote(String.valueOf(cause.getMessage())));
    }
    throw Refusal.invalid(path + " " + problem + ".");
  }

  List<Misfit> misfits(JsonNode config) {
    try {
      if (divides && hasHugeExponent(config)) {
        throw new TooSlow("it has a number too large or too small to divide");
      }
      return run(config);
    } catch (TooSlow e) {
      return List.of(new Misfit("", String.valueOf(e.getMessage())));
    }
  }

  private static void configure(SchemaRegistry.Builder registry) {
    registry.schemaLoader(
        loader ->
            loader.fetchRemoteResources(false).allow(iri -> iri.toString().matches(META_SCHEMAS)));
    registry.schemaRegistryConfig(
        SchemaRegistryConfig.builder()
            .locale(Locale.ENGLISH)
            .pathType(PathType.JSON_POINTER)
            .regularExpressionFactory(ConfigSchema::compile)
            .build());
  }

  private List<Misfit> run(JsonNode config) {
    Budget budget = new Budget();
    BUDGET.set(budget);
    try {
      schema.validate(budget, config);
    } finally {
      BUDGET.remove();
    }
    return budget.getErrors().stream().limit(MAX_MISFITS).map(Misfit::of).toList();
  }

  private static @Nullable String unsupportedIn(JsonNode json) {
    if (json.findValues("$schema").stream()
        .anyMatch(dialect -> dialect.isTextual() && !dialect.asText().startsWith(DIALECT))) {
      return "must be JSON Schema 2020-12, but its $schema names another";
    }
    if (json.findValue("multipleOf") != null && hasHugeExponent(json)) {
      return "has a number too large or too small to divide";
    }
    for (String keyword : List.of("$ref", "$dynamicRef")) {
      for (JsonNode target : json.findValues(keyword)) {
        if (target.isTextual() && !target.asText().startsWith("#")) {
          return "refers to %s, but a $ref must begin with # and stay inside it"
              .formatted(Refusal.quote(target.asText()));
        }
      }
    }
    return null;
  }

  private static boolean hasHugeExponent(JsonNode json) {
    return json.isNumber()
        ? Math.abs((long) json.decimalValue().scale()) > MAX_EXPONENT
        : json.valueStream().anyMatch(ConfigSchema::hasHugeExponent);
  }

  /** RE2 unrolls counted repeats, and repeated groups multiply. */
  private static RegularExpression compile(String pattern) {
    double ofGroups = 1;
    long longest = 1;
    for (Matcher repeat = REPEAT.matcher(pattern); repeat.find(); ) {
      long count = Math.max(1, Long.parseLong(repeat.group(2)));
      if (repeat.group(1) == null) {
        longest = Math.max(longest, count);
      } else {
        ofGroups *= count;
      }
    }
    if (ofGroups * longest > MAX_REPEATS) {
      throw new TooSlow("the pattern " + Refusal.quote(pattern) + " repeats too much");
    }
    var compiled = com.google.re2j.Pattern.compile(pattern);
    return text -> {
      Budget budget = BUDGET.get();
      if (budget != null) {
        budget.spend((long) compiled.programSize() * text.length() / MATCHING_PER_STEP);
      }
      return compiled.matcher(text).find();
    };
  }
}
