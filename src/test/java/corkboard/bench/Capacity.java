package corkboard.bench;

import corkboard.table.Item;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;

/**
 * Works out capacity from item sizes by DynamoDB's rules, without trusting the engine's figures.
 */
final class Capacity implements ExecutionInterceptor {
  record Used(int calls, int items, double readUnits, double writeUnits) {}

  private int calls;
  private int items;
  private double readUnits;
  private double writeUnits;

  /** A strongly consistent read, or one Query, of this many bytes. */
  static int readUnits(int bytes) {
    return Math.max(1, (bytes + 4095) / 4096);
  }

  static int bytes(List<Map<String, AttributeValue>> items) {
    return items.stream().mapToInt(item -> new Item(item).size()).sum();
  }

  Used of(Runnable work) {
    synchronized (this) {
      calls = 0;
      items = 0;
      readUnits = 0;
      writeUnits = 0;
    }
    work.run();
    synchronized (this) {
      return new Used(calls, items, readUnits, writeUnits);
    }
  }

  /**
   * DynamoDB bills the whole item whatever is projected, so the whole item is fetched to be sized.
   */
  @Override
  public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
    if (context.request() instanceof QueryRequest query) {
      return query.toBuilder().projectionExpression(null).expressionAttributeNames(null).build();
    }
    if (context.request() instanceof BatchGetItemRequest batch) {
      Map<String, KeysAndAttributes> whole = new HashMap<>(batch.requestItems());
      whole.replaceAll(
          (table, keys) ->
              keys.toBuilder().projectionExpression(null).expressionAttributeNames(null).build());
      return batch.toBuilder().requestItems(whole).build();
    }
    return context.request();
  }

  @Override
  public synchronized void afterExecution(
      Context.AfterExecution context, ExecutionAttributes attributes) {
    calls++;
    if (context.response() instanceof QueryResponse query) {
      items += query.items().size();
      readUnits +=
          readUnits(bytes(query.items()))
              * (((QueryRequest) context.request()).consistentRead() ? 1 : 0.5);
    } else if (context.response() instanceof GetItemResponse get) {
      read(get.item(), 1);
    } else if (context.response() instanceof BatchGetItemResponse batch) {
      int asked =
          ((BatchGetItemRequest) context.request())
              .requestItems()
              .values()
              .iterator()
              .next()
              .keys()
              .size();
      List<Map<String, AttributeValue>> found =
          batch.responses().values().stream().flatMap(List::stream).toList();
      found.forEach(item -> read(item, 1));
      IntStream.range(found.size(), asked).forEach(miss -> read(Map.of(), 1));
    } else if (context.response() instanceof TransactGetItemsResponse snapshot) {
      snapshot.responses().forEach(each -> read(each == null ? Map.of() : each.item(), 2));
    } else if (context.request() instanceof TransactWriteItemsRequest write) {
      write
          .transactItems()
          .forEach(
              action ->
                  writeUnits +=
                      2
                          * (action.put() == null
                              ? 1
                              : Math.ceil(new Item(action.put().item()).size() / 1024.0)));
    }
  }

  private void read(Map<String, AttributeValue> item, int factor) {
    items++;
    readUnits += factor * readUnits(new Item(item).size());
  }
}
