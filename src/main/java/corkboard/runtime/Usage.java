package corkboard.runtime;

import java.time.Duration;
import java.util.function.Supplier;

/** The calls and capacity that one request has used, on whichever threads it ran. */
public final class Usage {
  private int calls;
  private double readUnits;
  private double writeUnits;

  public static Usage current() {
    return Scope.current().usage();
  }

  /** Runs a request that has so much time left, and counts its calls here. */
  public <T> T count(Duration timeLeft, Supplier<T> request) {
    return new Scope(Deadline.before(timeLeft), this, new Attempt(null)).run(request);
  }

  public synchronized int calls() {
    return calls;
  }

  public synchronized double readUnits() {
    return readUnits;
  }

  public synchronized double writeUnits() {
    return writeUnits;
  }

  public synchronized void addCall(double read, double written) {
    calls++;
    readUnits += read;
    writeUnits += written;
  }
}
