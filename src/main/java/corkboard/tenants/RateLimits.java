package corkboard.tenants;

import corkboard.runtime.BoundedCache;
import corkboard.runtime.Deadline;
import corkboard.runtime.Parallel;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Keys;
import corkboard.table.Table;
import corkboard.values.Entropy;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Holds each tenant to its requests a second, across all copies of the functions.
 *
 * <p>The copies write a sample of their requests to a shared counter, refused ones included. When
 * it shows more than the limit, each copy admits only the share that fits. No request waits for the
 * counter before it starts: it is judged by the last reading, and may bring the next.
 */
public final class RateLimits {
  /** Links have an allowance apart, so that visitors cannot lock users out. */
  public enum Audience {
    USERS,
    LINKS
  }

  private static final Duration WINDOW = Duration.ofSeconds(10);
  private static final int SAMPLES_PER_SECOND = 5;

  /**
   * A window holds about 50 samples, so a reading can be off by a seventh. Refusals start five such
   * errors above the limit, and then aim for the middle between the limit and twice it.
   */
  private static final double REFUSING_ABOVE = 1.7;

  private static final double ADMITTED = 1.35;

  private static final Duration FRESH_WHEN_BUSY = Duration.ofSeconds(1);
  private static final Duration FRESH_WHEN_QUIET = Duration.ofSeconds(5);
  private static final int COUNTERS_REMEMBERED = 10_000;
  private static final Duration COUNTER_KEPT = Duration.ofHours(1);

  /** The counter is one item. It has a number for each second, named by this and the second. */
  private static final String SECOND = "s";

  /** DynamoDB limits the length of an expression. */
  private static final int MOST_REMOVED = 50;

  /** {@code outdated} names the seconds that have left the window. The next sample removes them. */
  private record Reading(Instant at, double perSecond, List<String> outdated) {}

  private final BoundedCache<Key, Tally> tallies =
      new BoundedCache<>(COUNTERS_REMEMBERED, tally -> 1);
  private final Table table;
  private final Clock clock;
  private final ToIntFunction<String> limitOf;

  /** A tenant whose limit is 0 has none, and is not counted. */
  public RateLimits(Table table, Clock clock, ToIntFunction<String> limitOf) {
    this.table = table;
    this.clock = clock;
    this.limitOf = limitOf;
  }

  /** Counts one request, however often its action is retried. */
  public <T> Supplier<T> admit(String tenant, Audience audience, Supplier<T> action) {
    int limit = limitOf.applyAsInt(tenant);
    if (limit == 0) {
      return action;
    }
    Tally tally = tallyOf(Keys.requestCounter(tenant, audience.name()));
    Instant now = clock.instant();
    boolean admitted = tally.admits(limit, now);
    CompletableFuture<?> beside = tally.count(limit, now);
    return () -> {
      try {
        if (!admitted) {
          throw ErrorCode.RATE_LIMITED
              .refusal("The tenant is over its %d requests a second.".formatted(limit))
              .with(Refusal.RETRY_AFTER, WINDOW.toSeconds());
        }
        return action.get();
      } finally {
        // It must end before Lambda freezes the function, but its failure is not the request's.
        beside.handle((result, failure) -> true).join();
      }
    };
  }

  private synchronized Tally tallyOf(Key key) {
    Tally tally = tallies.get(key).orElseGet(() -> new Tally(key));
    tallies.put(key, tally);
    return tally;
  }

  /** What this copy knows of one counter. Fractions are carried over, from a random start. */
  private final class Tally {
    private final Key counter;
    private volatile Reading last = new Reading(Instant.EPOCH, 0, List.of());
    private Instant asked = Instant.EPOCH;
    private double towardsSample = Entropy.SOURCE.nextDouble();
    private double towardsAdmission = Entropy.SOURCE.nextDouble();

    Tally(Key counter) {
      this.counter = counter;
    }

    synchronized boolean admits(int limit, Instant now) {
      double offered = offered(now);
      towardsAdmission =
          towardsAdmission % 1
              + (offered > REFUSING_ABOVE * limit ? ADMITTED * limit / offered : 1);
      return towardsAdmission >= 1;
    }

    synchronized CompletableFuture<?> count(int limit, Instant now) {
      double offered = offered(now);
      long weight = Math.max(1, (long) Math.max(limit, offered) / SAMPLES_PER_SECOND);
      towardsSample = towardsSample % 1 + 1.0 / weight;
      // The first request only reads, since it may be priming's, which must write nothing.
      boolean sampled = towardsSample >= 1 && !asked.equals(Instant.EPOCH);
      if (!sampled
          && now.isBefore(asked.plus(2 * offered > limit ? FRESH_WHEN_BUSY : FRESH_WHEN_QUIET))) {
        return CompletableFuture.completedFuture(last);
      }
      asked = now;
      // With no time left it is tried once, so a throttled counter does not hold the answer back.
      Supplier<Item> call = sampled ? () -> add(weight, now) : this::read;
      return Parallel.start(() -> last = toReading(Deadline.within(Duration.ZERO, call), now));
    }

    private Item read() {
      return table.getAll(List.of(counter)).getOrDefault(counter, counter.asItem());
    }

    private Item add(long requests, Instant now) {
      List<String> outdated = last.outdated;
      String change =
          "ADD #%s%s :requests SET #ttl = :ttl".formatted(SECOND, now.getEpochSecond())
              + (outdated.isEmpty() ? "" : " REMOVE " + String.join(", ", outdated));
      long ttl = now.plus(COUNTER_KEPT).getEpochSecond();
      return table.update(
          counter, Expressions.of(change, Map.of("requests", requests, "ttl", ttl)));
    }

    private double offered(Instant now) {
      Reading reading = last;
      return now.isBefore(reading.at().plus(WINDOW)) ? reading.perSecond() : 0;
    }
  }

  private static Reading toReading(Item counter, Instant now) {
    long first = now.getEpochSecond() - WINDOW.toSeconds() + 1;
    long requests = 0;
    List<String> outdated = new ArrayList<>();
    for (String name : counter.attributes().keySet()) {
      if (name.startsWith(SECOND) && Long.parseLong(name.substring(SECOND.length())) >= first) {
        requests += counter.number(name);
      } else if (name.startsWith(SECOND) && outdated.size() < MOST_REMOVED) {
        outdated.add(name);
      }
    }
    return new Reading(now, requests / (now.toEpochMilli() / 1000.0 - first), outdated);
  }
}
