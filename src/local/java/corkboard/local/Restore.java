package corkboard.local;

import corkboard.dashboards.DashboardItems;
import corkboard.index.Repair;
import corkboard.jobs.Job;
import corkboard.lambda.Environment;
import corkboard.table.Item;
import corkboard.table.Table;
import corkboard.table.TableUnavailable;
import corkboard.table.Write;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The operator's command that copies a table restored from a backup into a stack's empty one. */
public final class Restore {
  private Restore() {}

  public static void main(String[] arguments) {
    DynamoDbClient client = Environment.ofProcess().client();
    try {
      copy(client, arguments[0], arguments[1]);
    } catch (SdkException | TableUnavailable | IllegalArgumentException e) {
      System.err.println("Cannot restore: " + e.getMessage());
      System.exit(1);
    }
    Repair.main(new String[] {arguments[1]});
  }

  public static void copy(DynamoDbClient client, String from, String to) {
    if (client
        .scanPaginator(scan -> scan.tableName(to).limit(1).consistentRead(true))
        .items()
        .iterator()
        .hasNext()) {
      throw new IllegalArgumentException(to + " is not empty.");
    }
    Table target = new Table(client, to);
    // The target's consumer is running, so each kind that wakes it follows all that it will read.
    for (int pass = 0; pass < 3; pass++) {
      int current = pass;
      client
          .scanPaginator(scan -> scan.tableName(from).consistentRead(true))
          .forEach(
              page ->
                  target.writeAll(
                      page.items().stream()
                          .map(Item::new)
                          .filter(item -> passOf(item) == current)
                          .map(Write::put)
                          .toList()));
    }
  }

  private static int passOf(Item item) {
    if (item.isKind(Job.KIND)) {
      return 2;
    }
    return item.isKind(DashboardItems.KIND) ? 1 : 0;
  }
}
