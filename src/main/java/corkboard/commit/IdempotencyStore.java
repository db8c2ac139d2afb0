package corkboard.commit;

import static corkboard.table.Codec.TEXT;

import corkboard.access.Caller;
import corkboard.access.IdempotencyKey;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Schema;
import corkboard.table.Table;
import corkboard.tenants.Register;
import corkboard.values.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** What requests with an idempotency key did. Each record commits with its change. */
final class IdempotencyStore {
  /** Labels the action that fails if a concurrent request with the same Idempotency-Key has won. */
  static final String LABEL = "idempotency record";

  private static final Duration KEPT = Duration.ofHours(24);

  /** {@code input} is a digest of the body. */
  private record Result(String input, String words) {}

  private static final Schema<Result> RECORD =
      Schema.of(Result.class)
          .add("input", TEXT, Result::input)
          .add("resource", TEXT, Result::words)
          .build(v -> new Result(v.next(), v.next()));

  private final Table table;

  public IdempotencyStore(Table table) {
    this.table = table;
  }

  /** GetItem {@code PK = USER#T#user, SK = RETRY#digest}, or the backend's {@code r#digest}. */
  public Optional<String> resultOf(IdempotencyKey key, Instant now) {
    var record = table.get(keyOf(key)).filter(item -> !item.pastTtl(now)).map(RECORD::read);
    if (record.isPresent() && !record.get().input.equals(key.input())) {
      throw ErrorCode.IDEMPOTENCY_KEY_REUSED.refusal(
          "Idempotency-Key was already used with a different body.");
    }
    return record.map(Result::words);
  }

  static Effect remembering(IdempotencyKey key, String result) {
    return plan -> {
      Instant end = plan.now().plus(KEPT);
      Item record = RECORD.write(keyOf(key), new Result(key.input(), result)).ttl(end).build();
      plan.transaction()
          .put(LABEL, record, Expressions.absentOrExpired(plan.now()))
          .put(Register.LABEL, Register.scratch(key.caller().tenant(), record.key(), end), null);
    };
  }

  private static Key keyOf(IdempotencyKey key) {
    Caller caller = key.caller();
    return Keys.idempotencyRecord(
        caller.tenant(), caller.isBackend() ? null : caller.userId(), key.request());
  }
}
