package corkboard.hostile;

import corkboard.local.Tables;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Table;
import corkboard.table.Write;
import corkboard.testing.TestApp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** Holds GSI1 back, by answering its Queries from a copy in a second table. */
public final class LaggingIndex implements AutoCloseable {
  private final TestApp app;
  private final HostileDynamo dynamo;
  private final Random random;
  private final String copyName;
  private final Map<Key, Item> copied = new HashMap<>();
  private Table copy;

  LaggingIndex(TestApp app, HostileDynamo dynamo, long seed) {
    this.app = app;
    this.dynamo = dynamo;
    this.random = new Random(seed);
    this.copyName = app.tableName() + "-index";
  }

  /** From now on the index shows the table as it is at this moment. */
  public void freeze() {
    update(1);
  }

  /** Lets about half of the changes through, in no order. */
  public void creep() {
    update(0.5);
  }

  public void catchUp() {
    dynamo.readIndexFrom(null);
  }

  private void update(double share) {
    if (copy == null) {
      Tables.createIfAbsent(app.client(), TestApp.TEMPLATE, copyName);
      copy = new Table(app.client(), copyName);
    }
    Map<Key, Item> current = new HashMap<>();
    app
        .client()
        .scanPaginator(scan -> scan.tableName(app.tableName()).indexName("GSI1"))
        .items()
        .stream()
        .map(Item::new)
        .forEach(item -> current.put(item.key(), item));
    List<Write> writes = new ArrayList<>();
    for (Key key :
        Stream.concat(current.keySet().stream(), copied.keySet().stream()).distinct().toList()) {
      Item item = current.get(key);
      if (!Objects.equals(item, copied.get(key)) && random.nextDouble() < share) {
        copied.compute(key, (same, old) -> item);
        writes.add(item == null ? Write.delete(key) : Write.put(item));
      }
    }
    copy.writeAll(writes);
    dynamo.readIndexFrom(copyName);
  }

  @Override
  public void close() {
    if (copy != null) {
      app.client().deleteTable(delete -> delete.tableName(copyName));
    }
  }
}
