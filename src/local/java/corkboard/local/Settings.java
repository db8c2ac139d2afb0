package corkboard.local;

import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What scripts/run was asked for. The script has checked every value. */
record Settings(
    Path project,
    int port,
    Path data,
    Engine engine,
    Set<String> origins,
    boolean demo,
    @Nullable Path page) {
  static Settings of(String[] arguments) {
    return new Settings(
        Path.of(arguments[0]),
        Integer.parseInt(arguments[1]),
        Path.of(arguments[2]),
        new Engine(URI.create(arguments[3])),
        Pattern.compile(",")
            .splitAsStream(arguments[4].toLowerCase(Locale.ROOT))
            .filter(origin -> !origin.isEmpty())
            .collect(Collectors.toSet()),
        Boolean.parseBoolean(arguments[5]),
        arguments[6].isEmpty() ? null : Path.of(arguments[6]));
  }
}
