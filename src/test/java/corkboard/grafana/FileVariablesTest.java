package corkboard.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.variables.Variable;
import corkboard.variables.Variables;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file's time range and variables. */
class FileVariablesTest {
  private static final String CUSTOM =
      "'name':'env','label':'Stage','query':'Live : prod, a\\\\,b','multi':true,'current':{'value':['$__all']}";
  private static final String CONSTANT = "'name':'zone','query':'UTC'";
  private static final String TEXT = "'name':'host','query':'a','current':{'value':'b'}";
  private static final String CLASSIC =
      "{'title':'A','panels':[],'time':{'from':'now-6h','to':'now'},'templating':{'list':[{'type':'custom',%s},{'type':'constant',%s},{'type':'textbox',%s},{'type':'query','name':'q'}]}}"
          .formatted(CUSTOM, CONSTANT, TEXT);
  private static final String V2 =
      "{'title':'A','elements':{},'layout':{'kind':'GridLayout','spec':{'items':[]}},'timeSettings':{'from':'now-6h','to':'now','timezone':'utc'},'variables':[{'kind':'CustomVariable','spec':{%s}},{'kind':'ConstantVariable','spec':{%s}},{'kind':'TextVariable','spec':{%s}},{'kind':'QueryVariable','spec':{'name':'q'}}]}"
          .formatted(CUSTOM, CONSTANT, TEXT);

  static List<String> files() {
    return List.of(CLASSIC, V2);
  }

  @ParameterizedTest
  @MethodSource("files")
  void theyArriveAsVariablesAndExportEqual(String file) {
    Edited imported = Edited.of(file);

    assertThat(imported.variables.json().tree())
        .isEqualTo(
            Edited.json(
                """
        [{'name':'time','kind':'timeRange','default':{'from':'now-6h','to':'now'}},
         {'name':'env','kind':'choice','label':'Stage','default':['prod','a,b'],'options':['prod','a,b'],'multiple':true},
         {'name':'zone','kind':'text','default':'UTC','constant':true},
         {'name':'host','kind':'text','default':'b'}]"""));
    assertThat(imported.export()).isEqualTo(Edited.json(file));
  }

  @ParameterizedTest
  @MethodSource("files")
  void anExportCarriesEditsAdditionsAndRemovals(String file) {
    Edited edited = Edited.of(file);
    edited.variables =
        Variables.of(
            Edited.json(
                    """
        [{'name':'time','kind':'timeRange','default':{'from':'now-1d','to':'now'}},
         {'name':'env','kind':'choice','default':'a,b','options':['prod','a,b']},
         {'name':'zone','kind':'text','default':'CET','constant':true},
         {'name':'team','kind':'choice','default':'x,y','options':['w','x,y']}]""")
                .valueStream()
                .toList(),
            "");

    JsonNode exported = edited.export();

    assertThat(Edited.of(exported).variables).isEqualTo(edited.variables);
    assertThat(exported.findValuesAsText("name")).containsExactly("env", "zone", "q", "team");
    assertThat(exported.findValuesAsText("query").get(0)).startsWith("Live : prod");
  }

  @Test
  void oneThatDoesNotFitIsLeftOutWithAWarning() {
    String file = CLASSIC.replace("now-6h", "now/d").replace("host", "env");
    Edited imported = Edited.of(file);

    assertThat(imported.variables.byName()).containsOnlyKeys("env", "zone");
    assertThat(imported.warnings)
        .satisfiesExactly(
            first -> assertThat(first).contains("'time'"),
            second -> assertThat(second).contains("'env' twice"));
    assertThat(imported.export()).isEqualTo(Edited.json(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"time", "env"})
  void oneThatWasLeftOutStaysInTheFileWhenItsNamesakeIsRemoved(String name) {
    Edited edited = Edited.of(CLASSIC.replace("host", name));
    Map<String, Variable> rest = edited.variables.byName();
    rest.remove(name);
    edited.variables = Variables.of(rest.values().stream().map(Variable::toJson).toList(), "");

    assertThat(edited.export().at("/templating/list"))
        .filteredOn(entry -> entry.path("name").asText().equals(name))
        .extracting(entry -> entry.path("type").asText())
        .containsExactly("textbox");
  }

  @Test
  void anOperatorsValuesBecomeTheDefaults() {
    ObjectNode resource =
        (ObjectNode)
            Edited.json(
                "{'apiVersion':'grafana.integreatly.org/v1beta1','kind':'GrafanaDashboard','spec':{'variables':[{'name':'env','value':'test'},{'name':'zone','value':'CET'},{'name':'host','value':'c'}]}}");
    resource.withObjectProperty("spec").put("json", Edited.json(CLASSIC).toString());

    JsonNode variables = Edited.of(resource).variables.json().tree();

    assertThat(variables.findValues("default").subList(1, 4))
        .containsExactlyElementsOf(Edited.json("[['test'],'CET','c']"));
  }

  @Test
  void anEditOfTheConfigStillReachesTheExport() {
    Edited edited = Edited.of(CLASSIC);
    edited.config = Edited.of(CLASSIC.replace("now-6h", "now-2h")).config;

    assertThat(edited.export().at("/time/from").asText()).isEqualTo("now-2h");
  }
}
