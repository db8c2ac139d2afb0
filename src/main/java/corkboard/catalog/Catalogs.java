package corkboard.catalog;

import static java.util.Objects.requireNonNull;

import corkboard.json.Json;
import corkboard.runtime.Attempt;
import corkboard.runtime.Conflict;
import corkboard.runtime.Parallel;
import corkboard.table.Item;
import corkboard.values.Digests;
import corkboard.values.ExpectedVersion;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A function's copy of the catalog. It is read again at most once in 30 seconds, beside the other
 * calls of the request that finds it old.
 */
public final class Catalogs {
  private static final Duration FRESH_FOR = Duration.ofSeconds(30);

  private record Reading(Instant began, long beganNanos, CompletableFuture<Catalog> catalog) {}

  private final @Nullable CatalogStore store;
  private final Clock clock;
  private volatile Catalog known = Catalog.NONE;
  private @Nullable Reading reading;

  /**
   * Without a store there is never a catalog. That is for jobs and indexing, which show and change
   * no config.
   */
  public Catalogs(@Nullable CatalogStore store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  /** Starts any read that is due, and sees it end before Lambda freezes the function. */
  public <T> T beside(Supplier<T> request) {
    Reading used = pinned();
    try {
      return request.get();
    } finally {
      used.catalog.handle((catalog, failure) -> true).join();
    }
  }

  /**
   * One catalog serves a whole attempt. If a newer one came half way, a config that was migrated by
   * the first would be compared, checked and stored as if it fitted the second.
   */
  public Catalog current() {
    return Parallel.await(pinned().catalog);
  }

  /** As it stood at some moment of this attempt. */
  public Catalog latest() {
    return Parallel.await(notOlderThan(Attempt.current().age()).catalog);
  }

  /**
   * For an attempt that has met a sign of a newer catalog. If there is one, the attempt starts
   * again.
   */
  public void requireLatest() {
    if (!current().digest().equals(latest().digest())) {
      throw new Conflict("a newer catalog");
    }
  }

  /** Starts the attempt again if a head that was just read, or null, is another catalog's. */
  public void requireCurrent(@Nullable Item head) {
    if (!CatalogStore.isHeadOf(current(), head)) {
      Parallel.await(notOlderThan(Duration.ZERO).catalog);
      throw new Conflict("a newer catalog");
    }
  }

  /** Stores the catalog unless its content is the current one. Returns it with its version. */
  Catalog publish(Catalog asked, ExpectedVersion expected, boolean force, boolean dryRun) {
    Catalog before = latest();
    if (before.version() == Catalog.NONE.version()) {
      expected.checkForCreate(before.fieldsVersion());
    } else {
      expected.check(before.fieldsVersion());
    }
    before.requireSucceededBy(asked, force);
    String digest = Digests.of(Json.bytes(asked.toJson()));
    if (digest.equals(before.digest())) {
      return before;
    }
    Catalog after = new Catalog(before.version() + 1, digest, asked.closed(), asked.types());
    if (!dryRun) {
      requireNonNull(store).replace(before, after);
      known = after;
      Attempt.current().forbidRepeat();
      begin(() -> CompletableFuture.completedFuture(after));
    }
    return after;
  }

  private Reading pinned() {
    return Attempt.current().pin(Reading.class, this::fresh);
  }

  private synchronized Reading fresh() {
    return reading == null
            || reading.catalog.isCompletedExceptionally()
            || !clock.instant().isBefore(reading.began.plus(FRESH_FOR))
        ? start()
        : reading;
  }

  private synchronized Reading notOlderThan(Duration age) {
    Reading last = fresh();
    return System.nanoTime() - last.beganNanos > age.toNanos() ? start() : last;
  }

  private Reading start() {
    CatalogStore from = store;
    return from == null
        ? begin(() -> CompletableFuture.completedFuture(Catalog.NONE))
        : begin(() -> Parallel.start(() -> known = from.read(known)));
  }

  /** Notes the time before the read starts, so that its result is at least that new. */
  private synchronized Reading begin(Supplier<CompletableFuture<Catalog>> read) {
    reading = new Reading(clock.instant(), System.nanoTime(), read.get());
    return reading;
  }
}
