package corkboard.grafana;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Header;
import corkboard.dashboards.Settings;
import corkboard.documents.Document;
import corkboard.documents.DocumentWidget;
import corkboard.json.Json;
import corkboard.json.StoredJson;
import corkboard.values.Fields;
import corkboard.values.Warning;
import corkboard.variables.Variables;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetHeader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** An imported dashboard that a test edits as the API would. Its JSON may use single quotes. */
final class Edited {
  final List<String> warnings;
  final List<DocumentWidget> entries;
  Header header;
  StoredJson config;
  StoredJson skeleton;
  Variables variables;

  private Edited(GrafanaImport imported) {
    Document document = imported.document();
    warnings = imported.warnings().stream().map(Warning::message).toList();
    header = document.header();
    variables = document.settings().variables();
    config = throughBytes(document.config());
    skeleton = throughBytes(document.importSource());
    entries = new ArrayList<>();
    for (DocumentWidget entry : document.widgets()) {
      WidgetContent content = entry.content();
      entries.add(
          new DocumentWidget(
              entry.key(),
              entry.libraryKey(),
              new WidgetContent(content.type(), content.title(), throughBytes(content.config())),
              (ObjectNode) Json.read(Json.bytes(entry.layout())),
              entry.layouts()));
    }
  }

  static Edited of(JsonNode file) {
    return new Edited(GrafanaImport.read(file));
  }

  static Edited of(String text) {
    return of(json(text));
  }

  static ObjectNode fixture(String name) {
    try (InputStream in = Edited.class.getResourceAsStream("/grafana/" + name + ".json")) {
      return (ObjectNode) Json.read(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode json(String text) {
    return Json.read(text.replace('\'', '"').getBytes(UTF_8));
  }

  static List<String> each(JsonNode array, String pointer) {
    return array.valueStream().map(item -> item.at(pointer).asText()).toList();
  }

  private static StoredJson throughBytes(StoredJson json) {
    return StoredJson.fromDeflated(json.deflated());
  }

  Document document() {
    return new Document(header, new Settings(config, variables), entries, skeleton);
  }

  JsonNode export() {
    return Json.read(Json.bytes(new GrafanaFormat().write(Redaction.redact(document()))));
  }

  List<String> keys() {
    return entries.stream().map(DocumentWidget::key).toList();
  }

  DocumentWidget entry(String key) {
    return entries.get(keys().indexOf(key));
  }

  WidgetContent content(String key) {
    return entry(key).content();
  }

  JsonNode layout(String key) {
    return entry(key).layout();
  }

  Edited move(String key, int x, int y, int w, int h) {
    entry(key).layout().removeAll().setAll(new Box(x, y, w, h).json());
    return this;
  }

  Edited set(String key, WidgetContent content) {
    DocumentWidget old = entry(key);
    entries.set(
        keys().indexOf(key), new DocumentWidget(key, null, content, old.layout(), old.layouts()));
    return this;
  }

  Edited set(String key, String type, String title, String config) {
    return set(key, new WidgetContent(type, title, StoredJson.of(json(config))));
  }

  Edited retitle(String key, String title) {
    return set(key, new WidgetContent(content(key).type(), title, content(key).config()));
  }

  Edited add(String key, String type, String config, int x, int y, int w, int h) {
    WidgetContent content = new WidgetContent(type, "Added", StoredJson.of(json(config)));
    entries.add(new DocumentWidget(key, null, content, new Box(x, y, w, h).json(), Json.object()));
    return this;
  }

  Edited remove(String key) {
    entries.remove(keys().indexOf(key));
    return this;
  }

  /** Everything that the API demands of a dashboard that it stores. */
  void assertWithinLimits() {
    assertText(header.title(), Header.MAX_TITLE);
    assertThat(header.title()).isNotBlank();
    assertText(header.description(), Header.MAX_DESCRIPTION);
    assertThat(header.tags()).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(Header.MAX_TAGS);
    header.tags().forEach(tag -> assertText(tag, Header.MAX_TAG));
    assertThat(header.tags()).noneMatch(String::isBlank);
    assertThat(config.size()).isLessThanOrEqualTo(StoredJson.MAX_CONFIG_BYTES);
    assertThat(keys())
        .doesNotHaveDuplicates()
        .allMatch(key -> key.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,199}"));
    for (DocumentWidget entry : entries) {
      assertThat(entry.content().type()).isNotBlank();
      assertText(entry.content().type(), WidgetHeader.MAX_TYPE);
      assertText(entry.content().title(), WidgetHeader.MAX_TITLE);
      if (entry.libraryKey() != null) {
        assertThat(entry.libraryKey()).matches("[A-Za-z0-9][A-Za-z0-9._-]{0,149}");
      }
      assertThat(Json.bytes(entry.layout()).length).isLessThanOrEqualTo(1024);
      for (String name : List.of("x", "y", "w", "h")) {
        assertThat(entry.layout().get(name).isInt()).isTrue();
        assertThat(entry.layout().get(name).intValue())
            .isBetween("xy".contains(name) ? 0 : 1, 1_000_000);
      }
    }
    assertThat(warnings).hasSizeLessThanOrEqualTo(51);
    warnings.forEach(warning -> assertText(warning, 500));
    new GrafanaFormat().check(document());
  }

  private static void assertText(String text, int maxCharacters) {
    if (text != null) {
      Fields.checkText(text, "text", maxCharacters);
    }
  }
}
