package corkboard.table;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.model.CancellationReason;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;
import software.amazon.awssdk.services.dynamodb.model.TransactionInProgressException;

/** Sorts DynamoDB's failures into lost races, unavailability, and faults of our own. */
public final class Failures {
  private static final int THROTTLED_TRANSACTION_TRIES = 6;
  private static final Set<String> THROTTLED =
      Set.of("ThrottlingError", "ProvisionedThroughputExceeded", "RequestLimitExceeded");

  private Failures() {}

  /** Whether trying again later can help. It cannot when the fault is in an item or in our code. */
  public static boolean mayPass(RuntimeException failure) {
    if (failure instanceof AwsServiceException answer) {
      return !(answer instanceof TransactionCanceledException)
          && !"ValidationException".equals(answer.awsErrorDetails().errorCode());
    }
    return failure instanceof TableUnavailable || failure instanceof LostRace;
  }

  static <T> T call(Supplier<T> call) {
    return transaction(List.of(), call);
  }

  /** The SDK retries throttled calls, but not a transaction that throttling cancelled. */
  static <T> T transaction(List<String> labels, Supplier<T> call) {
    for (int tries = 1; ; tries++) {
      try {
        return call.get();
      } catch (TransactionCanceledException e) {
        throwUnlessThrottled(e, labels);
        if (tries == THROTTLED_TRANSACTION_TRIES) {
          throw new TableUnavailable("DynamoDB throttled a transaction", e);
        }
        Attempts.pause(tries);
      } catch (TransactionConflictException e) {
        throw new LostRace("a transaction in progress");
      } catch (SdkException e) {
        throw isPassing(e) ? new TableUnavailable("DynamoDB did not answer", e) : e;
      }
    }
  }

  private static void throwUnlessThrottled(TransactionCanceledException e, List<String> labels) {
    List<String> codes =
        e.cancellationReasons().stream()
            .map(CancellationReason::code)
            .map(String::valueOf)
            .toList();
    Set<String> failed = new TreeSet<>();
    for (int i = 0; i < codes.size(); i++) {
      if (codes.get(i).equals("ConditionalCheckFailed")) {
        failed.add(labels.get(i));
      }
    }
    if (!failed.isEmpty()) {
      throw new LostRace(String.join(", ", failed), failed);
    }
    if (codes.contains("TransactionConflict")) {
      throw new LostRace("a transaction in progress");
    }
    if (Collections.disjoint(codes, THROTTLED)) {
      throw e;
    }
  }

  private static boolean isPassing(SdkException e) {
    return !(e instanceof AwsServiceException answer)
        || answer.isThrottlingException()
        || answer.statusCode() >= 500
        || answer instanceof TransactionInProgressException;
  }
}
