package corkboard.tenants;

import corkboard.access.Caller;
import corkboard.access.Person;
import corkboard.events.AuditEvent;
import corkboard.events.AuditTrail;
import corkboard.index.ReindexRequest;
import corkboard.table.Expressions;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Transaction;
import corkboard.tenants.Job.Progress;
import corkboard.tenants.Job.State;
import corkboard.tenants.Job.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Jobs, each alone in j#id. One starts and ends together with its place in the {@link Tenant}. */
public record JobStore(TenantStore tenants) {
  public static final String KIND = "job";
  private static final Duration KEPT_AFTER_END = Duration.ofDays(7);
  private static final String LABEL = "job";

  public void start(Job.PurgeRemains remains) {
    Job.Type type =
        remains.ofDashboard() ? Job.Type.PURGE_DASHBOARD : Job.Type.PURGE_LIBRARY_WIDGET;
    start(type, Task.of(remains.tenant(), remains.id(), ""));
  }

  Job start(Job.Type type, Task task) {
    Transaction transaction = new Transaction();
    Job job = start(type, task, transaction);
    commit(transaction);
    return job;
  }

  /** The job starts if the transaction commits. */
  Job start(Job.Type type, Task task, Transaction transaction) {
    Job job = new Job(tenants.ids().next(), type, State.RUNNING, 0, task);
    transaction.put(LABEL, toItem(job).build(), Expressions.absent());
    if (job.closesTenant()) {
      Tenant tenant = tenants.get(task.tenant());
      tenants.save(transaction, tenant, tenant.starting(job));
    }
    return job;
  }

  Optional<Job> byId(String id) {
    Optional<Item> stored = tenants.table().get(Keys.job(id));
    return stored.filter(item -> !item.pastTtl(tenants.now())).map(Job.SCHEMA::read);
  }

  public Optional<Job> running(String id) {
    return byId(id).filter(job -> job.state() == State.RUNNING);
  }

  /** Records a step, unless a repeat of the same stream record has taken it first. */
  public void advance(Job job, Progress progress) {
    commit(step(job.at(progress)));
  }

  /** An ended job keeps only its state, and so nothing of the tenant or person that it was for. */
  void end(Job job, State state) {
    Transaction transaction =
        step(new Job(job.id(), job.type(), state, job.step(), Task.of("", "", "")));
    if (job.closesTenant()) {
      Tenant before = tenants.get(job.task().tenant());
      Tenant after = before.withoutJob(job.id());
      Instant now = tenants.now();
      if (state == State.DONE && job.type() == Job.Type.ERASE_TENANT) {
        after = after.erased(now);
      } else if (state == State.DONE && !before.erasureOverlaps(job.id())) {
        Person leaver = job.offboard().leaver();
        after = after.offboarded(leaver.principal(), now);
        AuditTrail events = new AuditTrail(Caller.backend(leaver.tenant()), now);
        Policies.announce(before, after, events);
        events.add(AuditEvent.offboarded(leaver));
        events.addTo(transaction, tenants.ids());
        transaction.put("leaver", TenantStore.left(leaver, now), null);
      }
      tenants.save(transaction, before, after);
    }
    commit(transaction);
  }

  /**
   * Closes the tenant for a job that its item does not name, and starts the job again, since things
   * may have been created behind it. False if there was no need.
   */
  boolean closeTenantFor(Job job) {
    Tenant tenant = job.closesTenant() ? tenants.get(job.task().tenant()) : null;
    if (tenant == null || tenant.jobs().containsKey(job.id())) {
      return false;
    }
    commit(tenants.save(step(job.at(Progress.START)), tenant, tenant.starting(job)));
    return true;
  }

  /** A restored tenant can name jobs that have ended, since a backup is not atomic. Counts them. */
  public int forgetEndedJobs(String name) {
    int forgotten = 0;
    // Only a job that has ended has a TTL.
    var notRunning =
        Expressions.of("attribute_not_exists(#PK) OR attribute_exists(#ttl)", Map.of());
    for (String id : tenants.peek(name).jobs().keySet()) {
      Transaction transaction = new Transaction().check(LABEL, Keys.job(id), notRunning);
      Tenant tenant = tenants.get(name);
      forgotten += commit(tenants.save(transaction, tenant, tenant.withoutJob(id))) ? 1 : 0;
    }
    return forgotten;
  }

  private boolean commit(Transaction transaction) {
    return tenants.table().commitUnless(LABEL, transaction);
  }

  private Transaction step(Job job) {
    Item next = toItem(job).number(Job.STEP, job.step() + 1).build();
    return new Transaction().put(LABEL, next, Expressions.equal(Job.STEP, job.step()));
  }

  /** A running job's work attribute passes the stream's filter, and so starts its next step. */
  private Item.Builder toItem(Job job) {
    Item.Builder item = Job.SCHEMA.write(Keys.job(job.id()), job).text(Item.KIND, KIND);
    return job.state() == State.RUNNING
        ? item.text(ReindexRequest.ATTRIBUTE, ReindexRequest.NONE.text())
        : item.ttl(tenants.now().plus(KEPT_AFTER_END));
  }
}
