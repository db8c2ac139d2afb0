package corkboard.dashboards;

import static corkboard.table.Codec.JSON;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.table.Schema;
import corkboard.values.Fields;
import corkboard.variables.Variables;
import corkboard.widgets.UntrustedWidget;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A dashboard's own content that lists leave out. It is one item. */
public record Settings(StoredJson config, Variables variables) {
  static final Set<String> FIELDS = Set.of("config", Variables.FIELD);
  static final Settings EMPTY = new Settings(StoredJson.EMPTY, Variables.NONE);

  public static final Schema<Settings> SCHEMA =
      Schema.of(Settings.class)
          .add(DashboardItems.CONTENT, JSON, Settings::config)
          .add(
              Variables.FIELD,
              JSON.as(Variables::new, Variables::json).omitting(Variables.NONE),
              Settings::variables)
          .build(v -> new Settings(v.next(), v.next()));

  public static Settings read(Fields body) {
    return new Settings(body.config("config"), Variables.read(body));
  }

  static UnaryOperator<Settings> readPatch(Fields body) {
    var config = body.patch("config", body::config);
    var variables = body.patch(Variables.FIELD, name -> Variables.read(body));
    return old -> new Settings(config.apply(old.config), variables.apply(old.variables));
  }

  /** For those that came in an export. */
  public Settings checked() {
    return new Settings(
        UntrustedWidget.config(config),
        Variables.read(Fields.of(Json.object().set(Variables.FIELD, variables.json().tree()), "")));
  }

  Settings with(StoredJson otherConfig) {
    return new Settings(otherConfig, variables);
  }

  public ObjectNode addTo(ObjectNode json) {
    return json.putPOJO("config", config).putPOJO(Variables.FIELD, variables.json());
  }

  /** What it adds to the dashboard's content. */
  int size() {
    return config.size() + (variables.isEmpty() ? 0 : variables.json().size());
  }
}
