package corkboard.local;

import corkboard.index.Repair;
import corkboard.lambda.Environment;
import java.io.IOException;
import java.net.BindException;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The local server, as scripts/run starts it. */
public final class Main {
  private static final String TABLE = "corkboard";

  private final Settings settings;
  private final Template template;
  private final DataFolder data;
  private final TokenIssuer issuer;
  private final DynamoDbClient client;
  private final Functions functions;
  private final Gateway gateway;

  private Main(Settings settings) {
    this.settings = settings;
    template = Template.read(settings.project().resolve("template.yaml"));
    data = new DataFolder(settings.data());
    issuer = data.issuer();
    client = settings.engine().clientBuilder().build();
    Environment environment =
        new Environment(client, Clock.systemUTC(), Functions.variables(TABLE));
    functions = new Functions(template, function -> environment, System.out::println);
    gateway = new Gateway(template, issuer, functions);
  }

  public static void main(String[] arguments) {
    Settings settings = Settings.of(arguments);
    try {
      new Main(settings).start();
    } catch (BindException e) {
      fail(
          "cannot listen on port "
              + settings.port()
              + " ("
              + e.getMessage()
              + "); choose another with --port.");
    } catch (SdkException e) {
      fail("the engine at " + settings.engine().url() + " failed: " + e.getMessage());
    } catch (IOException | RuntimeException e) {
      fail("cannot start: " + e);
    }
  }

  private static void fail(String reason) {
    System.err.println("corkboard: " + reason);
    System.exit(1);
  }

  private void start() throws IOException {
    Site site =
        new Site(
            gateway,
            issuer,
            new Cors(settings.origins(), template.cors()),
            new Pages(settings.project(), settings.page()));
    WebServer server = WebServer.start(settings.port(), site::answer);
    Runtime.getRuntime().addShutdownHook(new Thread(server::stop));

    boolean newTable = Tables.createIfAbsent(client, template, TABLE);
    if (newTable) {
      data.setDemoWanted(settings.demo());
    }
    StreamPump pump = pump(newTable);
    if (settings.demo() && data.demoWanted()) {
      loadDemo();
    }
    pump.start();
    site.open();
    greet();
  }

  private StreamPump pump(boolean newTable) {
    String stream = Tables.streamArn(client, TABLE);
    Optional<Map<String, String>> places = newTable ? Optional.of(Map.of()) : data.places(stream);
    StreamFeeder feeder =
        new StreamFeeder(
            settings.engine().streams(),
            stream,
            template,
            functions::consume,
            places.orElse(Map.of()));
    if (places.isEmpty()) {
      System.out.println(
          "Repairing the index, since this table's stream was not followed from here.");
      // In this order, whatever is written during the repair is still fed afterwards.
      feeder.skipToEnd();
      new Repair(client, TABLE, Clock.systemUTC()).run().forEach(System.err::println);
    }
    data.savePlaces(stream, feeder.places());
    return new StreamPump(feeder, reached -> data.savePlaces(stream, reached));
  }

  private void loadDemo() throws IOException {
    Environment environment =
        new Environment(client, Clock.systemUTC(), Functions.variables(TABLE));
    Functions quiet = new Functions(template, function -> environment, line -> {});
    SampleIds ids = Demo.load(new Gateway(template, issuer, quiet)::send, issuer);
    data.saveEvents(settings.project().resolve("events"), ids);
    data.setDemoWanted(false);
  }

  private void greet() {
    String url = "http://127.0.0.1:" + settings.port();
    System.out.printf(
        "%nCorkboard is at %s, on the engine at %s, with its data in %s.%nTry:%n%n"
            + "curl -H 'Authorization: Bearer %s' %s/v1/dashboards%n%n",
        url, settings.engine().url(), settings.data(), Demo.token(issuer, "owner"), url);
  }
}
