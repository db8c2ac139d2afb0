package corkboard.hostile;

import java.util.Map;
import java.util.TreeMap;

/** Counts by name, so that a run can show what it really did. */
public final class Tally {
  private final Map<String, Long> counts = new TreeMap<>();

  public void add(Object name) {
    add(name, 1);
  }

  public synchronized void add(Object name, long count) {
    counts.merge(name.toString(), count, Long::sum);
  }

  public void addAll(Tally other) {
    other.counts().forEach(this::add);
  }

  public synchronized long of(Object name) {
    return counts.getOrDefault(name.toString(), 0L);
  }

  public synchronized long total() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  public synchronized Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }
}
