package corkboard.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Reads a template as JSON, with short forms spelled out: {@code !Ref x} is {"Ref": "x"}. */
final class CloudFormationYaml {
  private CloudFormationYaml() {}

  static JsonNode read(Path file) {
    try (Reader reader = Files.newBufferedReader(file)) {
      return json(new Yaml().compose(reader));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode json(Node node) {
    String tag = node.getTag().getValue();
    return tag.startsWith("!")
        ? Json.object().set(tag.equals("!Ref") ? "Ref" : "Fn::" + tag.substring(1), untagged(node))
        : untagged(node);
  }

  private static JsonNode untagged(Node node) {
    if (node instanceof MappingNode mapping) {
      ObjectNode object = Json.object();
      for (NodeTuple entry : mapping.getValue()) {
        object.set(((ScalarNode) entry.getKeyNode()).getValue(), json(entry.getValueNode()));
      }
      return object;
    }
    if (node instanceof SequenceNode sequence) {
      return Json.array()
          .addAll(sequence.getValue().stream().map(CloudFormationYaml::json).toList());
    }
    return JsonNodeFactory.instance.textNode(((ScalarNode) node).getValue());
  }
}
