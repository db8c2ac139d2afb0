package corkboard.modeltest;

import corkboard.hostile.Fault;
import corkboard.hostile.HostileApp;
import corkboard.hostile.Interruption;
import corkboard.modeltest.PlanRules.Plan;
import java.util.List;
import java.util.Random;

/** One seeded sequence of operations, on a table of its own. */
final class RandomRun {
  enum Mode {
    /** One request at a time, on an engine that behaves. */
    CALM,
    /** Every fault, deaths, and requests between the calls of another. */
    HOSTILE,
    /** Every fault, and several requests at once from real threads. */
    THREADS
  }

  private static final int STEPS_BETWEEN_SETTLING = 80;
  private static final int STEPS_BETWEEN_EPISODES = 100;
  private static final int REQUESTS_IN_A_PHASE = 12;

  /** Two of these stay inside history's 90 days, which the model leaves to HistoryTest. */
  private static final int MONTH = 31 * 24;

  final Random random;
  final Generator generator;
  final Trial trial;
  private final Mode mode;
  private final HostileApp product;
  private final List<Runnable> episodes =
      List.of(this::suspend, this::transfer, () -> job(true), this::transfer, () -> job(false));

  /** Seeds begin at different episodes, so that a few short runs have them all. */
  private long episode;

  private RandomRun(Mode mode, long seed, Trial trial) {
    this.mode = mode;
    this.random = new Random(~seed);
    this.generator = new Generator(seed);
    this.trial = trial;
    this.product = trial.product;
    this.episode = 2 * seed;
  }

  /** Runs at least this many operations, and adds what it did to the report. */
  static void run(Mode mode, long seed, int operations, Report report) {
    run(mode, seed, operations, report, true);
  }

  static void run(Mode mode, long seed, int operations, Report report, boolean checksContract) {
    try (Trial trial = new Trial(seed)) {
      if (!checksContract) {
        trial.product.app().withoutContractCheck();
      }
      try {
        new RandomRun(mode, seed, trial).run(operations);
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError(
            "%s run with seed %d: %s\nIt came after:\n%s"
                .formatted(mode, seed, failure.getMessage(), trial.story()),
            failure);
      }
      report.add(trial);
    }
  }

  private void run(int operations) {
    if (mode != Mode.CALM) {
      product.dynamo().inject(HostileApp.ROUGH);
      product.stream().setUnruly(true);
    }
    for (int step = 1; trial.operations.total() < operations; step++) {
      generator.focus(trial.world());
      generator.readDocument(trial);
      request();
      if (random.nextInt(6) == 0) {
        consume();
      }
      if (random.nextInt(120) == 0) {
        trial.pass(trial.world().hour < 2 * MONTH && random.nextInt(3) == 0 ? MONTH : 1);
        generator.follow(trial.world());
      }
      if (random.nextInt(40) == 0) {
        publish();
      }
      if (step % STEPS_BETWEEN_EPISODES == 0) {
        episodes.get(Math.floorMod(episode++, episodes.size())).run();
      }
      if (step % STEPS_BETWEEN_SETTLING == 0) {
        settle();
      }
    }
    if (mode == Mode.HOSTILE) {
      tearARead();
    }
    trial.inspect();
  }

  /** A random rival seldom writes the very items that a read has, so one is aimed at them. */
  private void tearARead() {
    Fresh fresh = generator.fresh;
    for (var board : trial.world().boards.entrySet()) {
      if (board.getValue().live() && product.faults().of(Fault.TORN_READ) == 0) {
        Actor backend = Actor.backendOf(board.getValue().tenant);
        trial.forgetOpens();
        trial.race(
            BoardRules.open(backend, board.getKey()),
            List.of(BoardRules.edit(backend, board.getKey(), fresh.content(), "red", null)),
            rivals -> new Interruption.Tear(0, rivals, position -> position > 0));
      }
    }
  }

  void requests(int count) {
    for (int i = 0; i < count; i++) {
      generator.focus(trial.world());
      request();
    }
  }

  /** Runs work whose function may die before one of its first calls, unless the run is calm. */
  void mortally(int calls, Runnable work) {
    if (mode == Mode.CALM) {
      work.run();
    } else {
      product.dynamo().interrupt(new Interruption.Death(random.nextInt(calls)), work);
    }
  }

  private void request() {
    if (random.nextInt(3) == 0) {
      product.app().switchCopies();
    }
    int draw = mode == Mode.CALM ? 100 : random.nextInt(100);
    if (mode == Mode.THREADS && draw < 30) {
      trial.note("at once:");
      trial.together(
          List.of(generator.write(), generator.write(), generator.write(), generator.read()));
    } else if (mode == Mode.HOSTILE && draw < 25) {
      trial.note("between calls:");
      trial.race(
          draw < 12 ? generator.read() : generator.write(), generator.rivals(), this::meeting);
    } else if (mode == Mode.HOSTILE && draw < 33) {
      Operation write = generator.write();
      trial.crash(write, random.nextInt(6), () -> {});
      trial.play(write);
    } else {
      Operation operation = generator.next();
      trial.play(operation);
      if (operation.headers().containsKey("Idempotency-Key") && random.nextInt(5) == 0) {
        trial.play(operation);
      }
    }
  }

  Interruption meeting(Runnable rivals) {
    int call = Math.min(random.nextInt(6), random.nextInt(6));
    long newer = random.nextLong();
    return random.nextBoolean()
        ? new Interruption.Rival(call, rivals)
        : new Interruption.Tear(call, rivals, position -> (newer >> position & 1) == 1);
  }

  private void consume() {
    int draw = mode == Mode.CALM ? 100 : random.nextInt(100);
    if (draw < 15) {
      product
          .dynamo()
          .interrupt(new Interruption.Death(random.nextInt(10)), product.stream()::deliver);
    } else if (draw < 45) {
      List<Operation> rivals = generator.rivals();
      trial.note("while the consumer works:");
      product
          .dynamo()
          .interrupt(meeting(() -> rivals.forEach(trial::play)), product.stream()::deliver);
    } else {
      product.stream().deliver();
    }
  }

  /**
   * One copy of the backend's function learns of it at once, and the rest later, each in its own
   * time.
   */
  private void publish() {
    Operation publish = trial.sender.migrations.next();
    Operation other = generator.next();
    if (mode != Mode.CALM && !Migrations.isGrafanaFile(other)) {
      trial.note("between calls:");
      trial.race(other, List.of(publish), this::meeting);
    }
    trial.play(publish);
  }

  private void suspend() {
    String tenant = anyTenant();
    for (Plan plan : List.of(new Plan(true, true), new Plan(false, false), Plan.INITIAL)) {
      trial.play(PlanRules.set(tenant, plan));
      requests(REQUESTS_IN_A_PHASE / 2);
      trial.pass(1);
      requests(REQUESTS_IN_A_PHASE / 2);
      followLinks();
    }
  }

  private void transfer() {
    new Transfer(this, anyTenant()).run();
    followLinks();
  }

  private void followLinks() {
    Audit.links(trial.world()).forEach(trial::play);
  }

  private String anyTenant() {
    return Cast.TENANTS.get(random.nextInt(4) == 0 ? 1 : 0);
  }

  private void job(boolean offboards) {
    JobRules.Job job =
        offboards ? generator.offboarding() : JobRules.erase(Cast.TENANTS.get(random.nextInt(2)));
    if (mode != Mode.CALM) {
      trial.lag(false);
    }
    // The index shows nothing of these until the job has ended. Half meet its fence.
    requests(REQUESTS_IN_A_PHASE);
    trial.request(job);
    requests(REQUESTS_IN_A_PHASE);
    trial.release(job);
    for (int i = 0; i < 4; i++) {
      mortally(40, product.stream()::deliver);
      trial.tryWhileRunning(generator.createWhile(job.leaving()));
    }
    trial.finish(job);
    keepOldTokensAfter(job.leaving());
  }

  /** Through the first hour of the block, its last, and the one after. */
  private void keepOldTokensAfter(Leaving left) {
    trial.sender.keepOldTokens(true);
    trial.change(
        world -> {
          world.blocked = left;
          world.blockedUntil = world.hour + 24;
        });
    for (int hours : List.of(0, 23, 1)) {
      if (hours > 0) {
        trial.pass(hours);
      }
      generator.focus(trial.world());
      trial.play(generator.createWhile(left));
      requests(REQUESTS_IN_A_PHASE / 2);
    }
    trial.sender.keepOldTokens(false);
  }

  private void settle() {
    if (random.nextInt(3) == 0) {
      trial.inspect();
    } else {
      trial.settle();
    }
    followLinks();
    // Filters and small pages, while the lists must be complete.
    for (int i = 0; i < 8; i++) {
      generator.focus(trial.world());
      trial.play(generator.read());
    }
    if (mode != Mode.CALM && random.nextBoolean()) {
      trial.lag(random.nextBoolean());
    }
  }
}
