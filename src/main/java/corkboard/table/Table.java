package corkboard.table;

import static java.util.Objects.requireNonNullElse;

import corkboard.runtime.Deadline;
import corkboard.runtime.Parallel;
import corkboard.runtime.Retries;
import corkboard.runtime.Unavailable;
import corkboard.runtime.Usage;
import corkboard.values.Entropy;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequest;
import software.amazon.awssdk.enhanced.dynamodb.Expression;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.ReturnConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.ReturnValue;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItem;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/**
 * Every call that a function makes to DynamoDB. Reads are strongly consistent wherever DynamoDB
 * offers that, and there is no Scan and no filter expression.
 */
public final class Table {
  private static final ReturnConsumedCapacity TOTAL = ReturnConsumedCapacity.TOTAL;
  private static final int BATCH_READS = 100;
  public static final int BATCH_WRITES = 25;

  /** One answer to a Query. It may be short or empty and still not be the last. */
  public record Slice(List<Item> items, @Nullable Item resumeAfter) {}

  private final DynamoDbClient client;
  private final String name;
  private final @Nullable Map<String, String> projection;
  private final UnaryOperator<List<Item>> reading;

  public Table(DynamoDbClient client, String name) {
    this(client, name, null, UnaryOperator.identity());
  }

  private Table(
      DynamoDbClient client,
      String name,
      @Nullable Map<String, String> projection,
      UnaryOperator<List<Item>> reading) {
    this.reading = reading;
    this.client = client;
    this.name = name;
    this.projection = projection;
  }

  /**
   * A view whose Queries and batches fetch only these attributes. It saves memory, not capacity.
   */
  public Table readingOnly(List<String> attributes) {
    Stream<String> all =
        Stream.concat(Stream.of(Item.PK, Item.SK, Item.FORMAT), attributes.stream()).distinct();
    return new Table(
        client, name, all.collect(Collectors.toMap(each -> "#" + each, each -> each)), reading);
  }

  /**
   * A view that passes the items of every read through a function, which may change or drop them.
   */
  public Table readingThrough(UnaryOperator<List<Item>> next) {
    return new Table(client, name, projection, items -> next.apply(reading.apply(items)));
  }

  public Optional<Item> get(Key key) {
    var request = GetItemRequest.builder().tableName(name).key(key.attributes());
    request.consistentRead(true).returnConsumedCapacity(TOTAL);
    GetItemResponse response = Failures.call(() -> client.getItem(timed(request).build()));
    countRead(Stream.ofNullable(response.consumedCapacity()));
    return read(Stream.of(response.item())).stream().findFirst();
  }

  /** The items that exist, each current, but not all from one moment. */
  public Map<Key, Item> getAll(Collection<Key> keys) {
    Map<Key, Item> found = new HashMap<>();
    Parallel.map(Parallel.chunks(new LinkedHashSet<>(keys), BATCH_READS), this::getBatch)
        .forEach(found::putAll);
    return found;
  }

  /** The items that exist, all from one moment, at twice the capacity. */
  public Map<Key, Item> snapshot(Collection<Key> keys) {
    List<TransactGetItem> gets = new ArrayList<>();
    for (Key key : keys) {
      gets.add(
          TransactGetItem.builder().get(get -> get.tableName(name).key(key.attributes())).build());
    }
    var request =
        TransactGetItemsRequest.builder().transactItems(gets).returnConsumedCapacity(TOTAL);
    var response = Failures.call(() -> client.transactGetItems(timed(request).build()));
    countRead(response.consumedCapacity().stream());
    return read(response.responses().stream().filter(Objects::nonNull).map(each -> each.item()))
        .stream()
        .collect(Collectors.toMap(Item::key, item -> item));
  }

  /** One Query call. {@code after} holds the key attributes of the table and the range's index. */
  public Slice query(Range range, @Nullable Item after, int limit) {
    Expression condition = range.condition();
    QueryRequest.Builder request =
        QueryRequest.builder()
            .tableName(name)
            .indexName(range.index() == Range.Index.TABLE ? null : range.index().name())
            .consistentRead(range.index() != Range.Index.GSI1)
            .keyConditionExpression(condition.expression())
            .expressionAttributeValues(condition.expressionValues())
            .projectionExpression(projectionExpression())
            .expressionAttributeNames(projection)
            .scanIndexForward(!range.descending())
            .exclusiveStartKey(after == null ? null : after.attributes())
            .limit(limit)
            .returnConsumedCapacity(TOTAL);
    QueryResponse response = Failures.call(() -> client.query(timed(request).build()));
    countRead(Stream.ofNullable(response.consumedCapacity()));
    return new Slice(
        read(response.items().stream()),
        response.lastEvaluatedKey().isEmpty() ? null : new Item(response.lastEvaluatedKey()));
  }

  /** A range's items, fetched {@code perCall} at a time and only as they are asked for. */
  public Iterable<Item> walk(Range range, int perCall) {
    return () -> stream(range, perCall).iterator();
  }

  public Stream<Item> stream(Range range, int perCall) {
    return calls(range, null, perCall).flatMap(List::stream);
  }

  /** A range's items, as one list for each call that found any. */
  public Stream<List<Item>> calls(Range range, @Nullable Item after, int perCall) {
    UnaryOperator<Slice> next =
        last -> last.resumeAfter == null ? null : query(range, last.resumeAfter, perCall);
    return Stream.iterate(query(range, after, perCall), Objects::nonNull, next)
        .map(Slice::items)
        .filter(items -> !items.isEmpty());
  }

  /** A range's first items: fewer than {@code count} only when it holds no more. */
  public List<Item> first(Range range, @Nullable Item after, int count) {
    List<Item> items = new ArrayList<>();
    Item position = after;
    do {
      Slice slice = query(range, position, count - items.size());
      items.addAll(slice.items());
      position = slice.resumeAfter();
    } while (position != null && items.size() < count);
    return items;
  }

  /**
   * Commits, or throws {@link ConditionFailed}. Every try that may repeat a commit has the same
   * client token, so a retry after a lost answer is not mistaken for a rival's write.
   */
  public void commit(Transaction transaction) {
    var items = transaction.actions().stream().map(action -> action.inTable(name)).toList();
    String token = new BigInteger(104, Entropy.SOURCE).toString(16);
    var request =
        TransactWriteItemsRequest.builder().transactItems(items).returnConsumedCapacity(TOTAL);
    var response =
        Failures.transaction(
            transaction,
            cancellations ->
                client.transactWriteItems(
                    timed(request).clientRequestToken(token + "-" + cancellations).build()));
    Usage.current().addCall(0, units(response.consumedCapacity().stream()));
  }

  /** Commits, unless the condition with this label fails because another got there first. */
  public boolean commitUnless(String label, Transaction step) {
    try {
      commit(step);
      return true;
    } catch (ConditionFailed failure) {
      if (!failure.failed(label)) {
        throw failure;
      }
      return false;
    }
  }

  /** One UpdateItem with no condition. Returns the item as it then is. */
  public Item update(Key key, Expression change) {
    var request =
        UpdateItemRequest.builder()
            .tableName(name)
            .key(key.attributes())
            .updateExpression(change.expression())
            .expressionAttributeNames(change.expressionNames())
            .expressionAttributeValues(change.expressionValues())
            .returnValues(ReturnValue.ALL_NEW)
            .returnConsumedCapacity(TOTAL);
    var response = Failures.call(() -> client.updateItem(timed(request).build()));
    Usage.current().addCall(0, units(Stream.ofNullable(response.consumedCapacity())));
    return new Item(response.attributes());
  }

  public void putAll(Collection<Item> items) {
    writeAll(items.stream().map(Write::put).toList());
  }

  public void deleteAll(Collection<Key> keys) {
    writeAll(keys.stream().map(Write::delete).toList());
  }

  /** Writes that need no condition and may land one by one. */
  public void writeAll(Collection<Write> writes) {
    for (List<Write> batch : Parallel.chunks(writes, BATCH_WRITES)) {
      untilProcessed(batch.stream().map(Table::request).toList(), this::sendWrites);
    }
  }

  /** Returns those that DynamoDB left unprocessed. */
  private List<WriteRequest> sendWrites(List<WriteRequest> writes) {
    var request = BatchWriteItemRequest.builder().requestItems(Map.of(name, writes));
    request.returnConsumedCapacity(TOTAL);
    var response = Failures.call(() -> client.batchWriteItem(timed(request).build()));
    Usage.current().addCall(0, units(response.consumedCapacity().stream()));
    return response.unprocessedItems().getOrDefault(name, List.of());
  }

  private Map<Key, Item> getBatch(List<Key> keys) {
    Map<Key, Item> found = new HashMap<>();
    untilProcessed(keys, left -> sendGets(left, found));
    return found;
  }

  /** Adds the items to {@code found}, and returns the keys that DynamoDB left unprocessed. */
  private List<Key> sendGets(List<Key> keys, Map<Key, Item> found) {
    var wanted = KeysAndAttributes.builder().keys(keys.stream().map(Key::attributes).toList());
    wanted.projectionExpression(projectionExpression()).expressionAttributeNames(projection);
    var request =
        BatchGetItemRequest.builder()
            .requestItems(Map.of(name, wanted.consistentRead(true).build()));
    request.returnConsumedCapacity(TOTAL);
    var response = Failures.call(() -> client.batchGetItem(timed(request).build()));
    countRead(response.consumedCapacity().stream());
    read(response.responses().getOrDefault(name, List.of()).stream())
        .forEach(item -> found.put(item.key(), item));
    KeysAndAttributes rest = response.unprocessedKeys().get(name);
    return rest == null ? List.of() : rest.keys().stream().map(key -> new Item(key).key()).toList();
  }

  private List<Item> read(Stream<Map<String, AttributeValue>> items) {
    return reading.apply(items.filter(item -> !item.isEmpty()).map(Item::read).toList());
  }

  /** Batches succeed in part. Sends the rest again, unless it is stuck at the deadline. */
  private static <T> void untilProcessed(List<T> batch, UnaryOperator<List<T>> send) {
    Deadline deadline = Deadline.current();
    int fruitless = 0;
    List<T> left = send.apply(batch);
    while (!left.isEmpty()) {
      if (fruitless > 0 && deadline.hasPassed()) {
        throw new Unavailable("DynamoDB left part of a batch unprocessed", null);
      }
      Retries.pause(fruitless);
      List<T> rest = send.apply(left);
      fruitless = rest.size() < left.size() ? 0 : fruitless + 1;
      left = rest;
    }
  }

  private static void countRead(Stream<ConsumedCapacity> capacity) {
    Usage.current().addCall(units(capacity), 0);
  }

  private static double units(Stream<ConsumedCapacity> capacity) {
    return capacity.mapToDouble(each -> requireNonNullElse(each.capacityUnits(), 0.0)).sum();
  }

  /** Gives a call no more time than the request has left. */
  private static <B extends AwsRequest.Builder> B timed(B request) {
    request.overrideConfiguration(call -> call.apiCallTimeout(Deadline.current().timeForCall()));
    return request;
  }

  private @Nullable String projectionExpression() {
    return projection == null ? null : String.join(", ", projection.keySet());
  }

  private static WriteRequest request(Write write) {
    Item item = write.item();
    WriteRequest.Builder request = WriteRequest.builder();
    return item == null
        ? request.deleteRequest(delete -> delete.key(write.key().attributes())).build()
        : request.putRequest(put -> put.item(item.attributes())).build();
  }
}
