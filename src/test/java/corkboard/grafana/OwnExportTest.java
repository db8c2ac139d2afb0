package corkboard.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.testing.Client;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Importing a dashboard's own export, when it has things that no Grafana file can hold. */
class OwnExportTest extends ImportedTest {
  private static final String KEYED = IMPORT + "?key=k";

  private String path;

  @BeforeEach
  void importFile() {
    path =
        imported(
            json(
                "{'title':'G','panels':[{'id':1,'type':'stat','title':'One','gridPos':{'x':0,'y':0,'w':6,'h':4}}]}"));
  }

  @Test
  void addedAndPromotedWidgetsStayTheSameWidgets() {
    owner.post(widget(path, 0) + "/promote", null).expect(200);
    owner
        .post(path + "/widgets", json("{'type':'text','title':'Added','config':{'options':{}}}"))
        .expect(201);
    List<String> before = widgetIds(path);

    owner.post(KEYED, ((ObjectNode) export(path)).put("title", "Renamed")).expect(200);

    assertThat(widgetIds(path)).isEqualTo(before);
    assertThat(titled(path, "One").get("library").asBoolean()).isTrue();
  }

  @Test
  void soDoTheyInV2() {
    path = imported(Edited.fixture("v2"));
    owner
        .post(path + "/widgets", json("{'type':'text','title':'Added','config':{'mode':'html'}}"))
        .expect(201);
    owner.put(path + "/widgets/" + idIn(libraryWidget(owner, "Placed")), Map.of()).expect(200);
    List<String> before = widgetIds(path);

    owner.post(KEYED, export(path)).expect(200);

    assertThat(widgetIds(path)).containsExactlyInAnyOrderElementsOf(before);
    assertThat(titled(path, "Placed").get("library").asBoolean()).isTrue();
  }

  @Test
  void aPromotedPanelThatWasEditedInTheFileArrivesAndLeavesTheLibraryAlone() {
    String promoted = widget(path, 0);
    owner.post(promoted + "/promote", null).expect(200);
    JsonNode file = export(path);
    ((ObjectNode) file.at("/panels/0")).put("description", "Edited");

    owner.post(KEYED, file).expect(200);

    assertThat(titled(path, "One").at("/config/description").asText()).isEqualTo("Edited");
    assertThat(owner.get(promoted).json().get("config").has("description")).isFalse();
  }

  @Test
  void aWidgetKeepsItsPositionsAtOtherBreakpoints() {
    overwriting(owner)
        .patch(
            path + "/layout?breakpoint=sm",
            json("{'%s':{'x':0,'y':3,'w':1,'h':2}}", idOf(path, "One")))
        .expect(200);
    JsonNode layouts = titled(path, "One").get("layouts");

    owner.post(KEYED, export(path)).expect(200);

    assertThat(titled(path, "One").get("layouts")).isNotNull().isEqualTo(layouts);
  }

  @Test
  void aPrivateLibraryWidgetIsNeitherTakenOffNorShown() {
    Client editor = app.user("editor");
    grant(path, "user:editor", "editor");
    String hidden = libraryWidget(editor, "Secret");
    editor.put(path + "/widgets/" + idIn(hidden), Map.of()).expect(200);
    editor.delete(grantPath(hidden, "dashboard:" + idIn(path))).expect(204);
    List<String> before = widgetIds(path);

    for (Client importer : List.of(owner, editor, owner)) {
      importer.post(KEYED, importer.get(path + "/exports/grafana").expect(200).json()).expect(200);

      assertThat(widgetIds(path)).isEqualTo(before);
      assertThat(owner.get(path + "?include=widgets").text()).doesNotContain("Secret");
      assertThat(export(path).toString()).doesNotContain("Secret");
    }

    editor.delete(hidden + "?force=true").expect(204);
    owner.post(KEYED, export(path)).expect(200);
    assertThat(widgetIds(path)).containsExactly(before.get(0));
  }
}
