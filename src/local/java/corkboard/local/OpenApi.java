package corkboard.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.yaml.snakeyaml.Yaml;

/** The API's description, which is written in YAML and served as JSON. */
public final class OpenApi {
  private OpenApi() {}

  public static JsonNode read(Path project) {
    try (Reader reader = Files.newBufferedReader(project.resolve("src/openapi/openapi.yaml"))) {
      return new ObjectMapper().valueToTree(new Yaml().load(reader));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
