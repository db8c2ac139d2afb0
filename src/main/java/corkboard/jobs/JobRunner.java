package corkboard.jobs;

import corkboard.backend.Erasure;
import corkboard.backend.Offboarding;
import corkboard.dashboards.Stores;
import corkboard.index.Purge;
import corkboard.table.Attempts;
import corkboard.table.Failures;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Takes a job's next step. Every step is safe to repeat. */
public final class JobRunner {
  /** A job that searches GSI1 first waits this long for the writes made just before it. */
  public static final Duration INDEX_LAG = Duration.ofSeconds(5);

  private static final Duration NAP = Duration.ofMillis(250);

  private final Stores stores;
  private final Jobs jobs;

  public JobRunner(Stores stores) {
    this.stores = stores;
    this.jobs = new Jobs(stores);
  }

  /** Returns whether there was a step to take. */
  public boolean step(String id) {
    Optional<Job> running = jobs.byId(id).filter(job -> job.state() == Job.State.RUNNING);
    running.ifPresent(
        job -> {
          try {
            jobs.advance(next(job));
          } catch (RuntimeException failure) {
            if (!Failures.mayPass(failure)) {
              jobs.advance(job.ended(Job.State.FAILED));
            }
            throw failure;
          }
        });
    return running.isPresent();
  }

  private Job next(Job job) {
    return switch (job.type()) {
      case PURGE_DASHBOARD -> job.doneIf(new Purge(stores).afterDashboard(job.recall(Job.TARGET)));
      case PURGE_LIBRARY_WIDGET ->
          job.doneIf(new Purge(stores).afterLibraryWidget(job.recall(Job.TARGET)));
      case OFFBOARD_USER -> onceIndexed(job, new Offboarding(stores)::step);
      case ERASE_TENANT -> onceIndexed(job, new Erasure(stores)::step);
    };
  }

  /** Waits in short steps, so that other records in the shard get their turn. */
  private Job onceIndexed(Job job, UnaryOperator<Job> step) {
    if (job.needsIndexUpTo().plus(INDEX_LAG).isAfter(stores.clock().instant())) {
      Attempts.sleep(NAP.toMillis());
      return job;
    }
    return step.apply(job);
  }
}
