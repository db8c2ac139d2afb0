package corkboard.app;

import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.Context;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.app.StreamProcessor.Task;
import corkboard.index.Backlog;
import corkboard.index.ReindexRequest;
import corkboard.json.Json;
import corkboard.runtime.Parallel;
import corkboard.runtime.Usage;
import corkboard.table.Failures;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * The function that follows the table's stream: it keeps the index and the event log, purges, and
 * runs jobs.
 */
public final class StreamHandler extends BatchHandler {
  /** No step starts with less time than this left. */
  private static final int RESERVE_MILLIS = 15_000;

  private static final int STEPS_AT_ONCE = 25;

  /**
   * All that a batch asks for one item, done once. {@code position} is that of its first record.
   */
  private record Work(int position, Task task, ReindexRequest request) {}

  private final StreamProcessor processor;
  private final Clock clock;

  public StreamHandler() {
    this(Environment.ofProcess());
  }

  public StreamHandler(Environment environment) {
    processor = new Wiring(environment).streamProcessor();
    clock = environment.clock();
  }

  @Override
  Optional<String> handle(List<ItemChange> batch, Context context, ObjectNode logLine) {
    Usage usage = new Usage();
    Duration left = Duration.ofMillis(context.getRemainingTimeInMillis());
    int unfinished = usage.count(left, () -> performAll(batch, context));
    Logs.describe(logLine.put("records", batch.size()), usage);
    return batch.stream().skip(unfinished).map(ItemChange::sequenceNumber).findFirst();
  }

  /**
   * Tenants go side by side, each with a budget of its own. Returns the position of the first
   * record that is unfinished.
   */
  private int performAll(List<ItemChange> batch, Context context) {
    Map<Task, Work> tasks = new LinkedHashMap<>();
    Map<String, Backlog> backlogs = new HashMap<>();
    for (int position = 0; position < batch.size(); position++) {
      ItemChange change = batch.get(position);
      Task task = Task.of(change);
      tasks.merge(
          task,
          new Work(position, task, ReindexRequest.parse(change.text(ReindexRequest.ATTRIBUTE))),
          (first, next) -> new Work(first.position, task, first.request.and(next.request)));
      backlogs
          .computeIfAbsent(
              task.tenantDigest(), digest -> new Backlog(processor.indexer().rows(), digest))
          .carry(change.text(Backlog.WAITING));
    }
    var byTenant =
        tasks.values().stream().collect(Collectors.groupingBy(work -> work.task.tenantDigest()));
    return Parallel.map(
            byTenant.entrySet(),
            each -> perform(each.getValue(), requireNonNull(backlogs.get(each.getKey())), context))
        .stream()
        .reduce(batch.size(), Math::min);
  }

  /**
   * Runs the first steps of a tenant's tasks together. The later steps share its budget of rows, so
   * they run one at a time.
   */
  private int perform(List<Work> ofTenant, Backlog backlog, Context context) {
    AtomicInteger retryFrom = new AtomicInteger(Integer.MAX_VALUE);
    Map<Work, Runnable> rest = new ConcurrentHashMap<>();
    for (List<Work> together : Parallel.chunks(ofTenant, STEPS_AT_ONCE)) {
      Parallel.map(
          together,
          work ->
              mayStart(work, retryFrom, context)
                  && succeeds(
                      work,
                      () -> rest.put(work, processor.begin(work.task, work.request, backlog)),
                      retryFrom,
                      context));
    }
    for (Work work : ofTenant) {
      if (rest.containsKey(work) && mayStart(work, retryFrom, context)) {
        succeeds(work, rest.get(work), retryFrom, context);
      }
    }
    succeeds(ofTenant.get(0), () -> backlog.passOn(clock.instant()), retryFrom, context);
    return retryFrom.get();
  }

  /** Nothing runs after a failure, or when time is short. Lambda then sends the record again. */
  private static boolean mayStart(Work work, AtomicInteger retryFrom, Context context) {
    if (work.position > 0 && context.getRemainingTimeInMillis() < RESERVE_MILLIS) {
      retryFrom.accumulateAndGet(work.position, Math::min);
    }
    return work.position < retryFrom.get();
  }

  /**
   * Runs a step. One that can never succeed is logged for an alarm and skipped, so that it does not
   * block the stream.
   */
  private static boolean succeeds(
      Work work, Runnable step, AtomicInteger retryFrom, Context context) {
    try {
      step.run();
      return true;
    } catch (RuntimeException failure) {
      boolean setAside = !Failures.isRetryable(failure);
      ObjectNode line = Json.object().put("requestId", context.getAwsRequestId());
      line.put("kind", work.task.kind()).put("id", work.task.id()).put("setAside", setAside);
      Logs.describe(line, failure);
      Logs.write(context, line);
      if (!setAside) {
        retryFrom.accumulateAndGet(work.position, Math::min);
      }
      return false;
    }
  }
}
