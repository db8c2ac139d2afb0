package corkboard.tenants;

import corkboard.access.Person;
import corkboard.runtime.Retries;
import corkboard.table.Failures;
import corkboard.table.Keys;
import corkboard.table.Sweep;
import corkboard.tenants.RegisterReader.Listing;
import corkboard.tenants.RegisterReader.Part;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Takes a job's next step. A job walks some parts of its tenant's register, one batch at a step,
 * and then sweeps up. An erasure or an offboarding keeps new things out, so one walk finds them
 * all. Every step is safe to repeat.
 */
public record JobRunner(
    JobStore jobs,
    Purge purge,
    BiConsumer<String, String> deleteEndedLinks,
    BooleanSupplier migrated) {
  private static final int LISTINGS_PER_STEP = 100;

  /** Returns whether there was a step to take. */
  public boolean step(String id) {
    return Retries.retryOnConflict(() -> attempt(id));
  }

  private boolean attempt(String id) {
    Job job = jobs.running(id).orElse(null);
    if (job == null) {
      return false;
    }
    Optional<String> earlier = Optional.empty();
    try {
      if (jobs.closeTenantFor(job)) {
        return true;
      }
      // The register may lack something until the migration ends, which then wakes the job.
      if (job.closesTenant() && !migrated.getAsBoolean()) {
        return false;
      }
      if (job.type() == Job.Type.OFFBOARD_USER) {
        Person leaver = job.offboard().leaver();
        earlier = jobs.tenants().peek(leaver.tenant()).jobHandingOverTo(leaver.principal());
      }
      if (earlier.isPresent()) {
        jobs.advance(job, job.progress());
      } else {
        work(job);
      }
    } catch (RuntimeException failure) {
      if (!Failures.isRetryable(failure)) {
        jobs.end(job, Job.State.FAILED);
      }
      throw failure;
    }
    // An offboarding whose heir is this leaver could give them grants behind this job's walk. So
    // this job takes that one's steps first, which works even if its stream records were lost.
    earlier.ifPresent(this::attempt);
    return true;
  }

  private void work(Job job) {
    // A late repeat of a step must not touch what was stored after the job ended.
    Sweep sweep = new Sweep(purge.table(), () -> jobs.running(job.id()).isPresent());
    List<Part> parts = partsToWalk(job);
    if (job.progress().section() < parts.size()) {
      jobs.advance(job, walk(job, parts.get(job.progress().section()), sweep));
    } else if (sweepUp(job, sweep)) {
      jobs.end(job, Job.State.DONE);
    } else {
      jobs.advance(job, job.progress());
    }
  }

  private static List<Part> partsToWalk(Job job) {
    return switch (job.type()) {
      case PURGE_DASHBOARD, PURGE_LIBRARY_WIDGET -> List.of();
      case DELETE_ENDED_LINKS -> List.of(new Part(Section.DASHBOARDS));
      case OFFBOARD_USER -> Holdings.partsFor(job.offboard().leaver());
      case ERASE_TENANT -> Section.IN_ORDER_OF_ERASURE.stream().map(Part::new).toList();
    };
  }

  /** Deals with the part's next batch, and returns how far that got. */
  private Job.Progress walk(Job job, Part part, Sweep sweep) {
    String tenant = job.task().tenant();
    String finished = job.progress().finished();
    List<Listing> batch =
        new RegisterReader(purge.table())
            .after(tenant, part, finished, LISTINGS_PER_STEP)
            .flatMap(List::stream)
            .limit(LISTINGS_PER_STEP)
            .toList();
    List<String> ids = batch.stream().map(Listing::id).toList();
    if (job.type() == Job.Type.OFFBOARD_USER) {
      for (TenantData data : purge.data().get().in(part.section())) {
        data.offboard(job.offboard(), ids, sweep::isWanted);
      }
    }
    for (Listing listing : batch) {
      if (job.type() == Job.Type.DELETE_ENDED_LINKS) {
        deleteEndedLinks.accept(tenant, listing.id());
      } else if (job.type() == Job.Type.ERASE_TENANT
          && !purge.erase(tenant, part.section(), listing, sweep)) {
        return new Job.Progress(job.progress().section(), finished);
      }
      finished = listing.id();
    }
    return batch.size() < LISTINGS_PER_STEP
        ? new Job.Progress(job.progress().section() + 1, "")
        : new Job.Progress(job.progress().section(), finished);
  }

  /** Deletes what goes after the walk. Returns whether nothing is left. */
  private boolean sweepUp(Job job, Sweep sweep) {
    String tenant = job.task().tenant();
    String target = job.task().target();
    return switch (job.type()) {
      case PURGE_DASHBOARD -> purge.afterDashboard(tenant, target);
      case PURGE_LIBRARY_WIDGET -> purge.afterLibraryWidget(tenant, target);
      case DELETE_ENDED_LINKS -> true;
      case OFFBOARD_USER ->
          sweep.clear(Holdings.heldBy(job.offboard().leaver()))
              && purge.data().get().purge(Section.PEOPLE, tenant, target, sweep);
      // The tenant's own items go last, since a change to anything else would add an event.
      case ERASE_TENANT ->
          sweep.clear(new TenantKeys(tenant).section(Keys.HOLDINGS))
              && purge.data().get().purge(Section.TENANT, tenant, Section.ITSELF, sweep);
    };
  }
}
