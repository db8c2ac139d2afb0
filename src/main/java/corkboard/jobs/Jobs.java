package corkboard.jobs;

import corkboard.dashboards.Stores;
import corkboard.index.Work;
import corkboard.json.Times;
import corkboard.table.Conditions;
import corkboard.table.Item;
import corkboard.table.Keys;
import corkboard.table.Transaction;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Where jobs are kept. */
public final class Jobs {
  private static final Duration KEPT_AFTER_END = Duration.ofDays(7);
  private static final String LABEL = "job";

  private final Stores stores;

  public Jobs(Stores stores) {
    this.stores = stores;
  }

  public Job start(Job.Type type, Map<String, String> arguments) {
    Job job =
        new Job(
            stores.ids().next(), type, Job.State.RUNNING, 0, Times.now(stores.clock()), arguments);
    stores
        .table()
        .commitUnless(LABEL, new Transaction().put(LABEL, toItem(job, 0), Conditions.absent()));
    return job;
  }

  public Optional<Job> byId(String id) {
    return stores
        .table()
        .get(Keys.job(id))
        .filter(item -> !item.pastTtl(stores.clock().instant()))
        .map(
            item -> {
              Item memory = item.nested("memory");
              return new Job(
                  id,
                  Job.Type.valueOf(item.text("type")),
                  Job.State.valueOf(item.text("state")),
                  item.number("step"),
                  item.time("startedAt"),
                  memory.attributes().keySet().stream()
                      .collect(Collectors.toMap(name -> name, memory::text)));
            });
  }

  /** Records a step, unless a repeat of the same stream record has taken it first. */
  void advance(Job job) {
    stores
        .table()
        .commitUnless(
            LABEL,
            new Transaction()
                .put(LABEL, toItem(job, job.step() + 1), Conditions.equal("step", job.step())));
  }

  private Item toItem(Job job, long step) {
    boolean running = job.state() == Job.State.RUNNING;
    Item.Builder memory = Item.map();
    job.memory().forEach(memory::text);
    return Item.at(Keys.job(job.id()))
        .text(Item.KIND, Job.KIND)
        .text("type", job.type().name())
        .text("state", job.state().name())
        .number("step", step)
        .time("startedAt", job.startedAt())
        .nested("memory", memory.build())
        .text(Work.ATTRIBUTE, running ? Work.NONE.text() : null)
        .ttl(running ? null : stores.clock().instant().plus(KEPT_AFTER_END))
        .build();
  }
}
