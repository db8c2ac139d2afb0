package corkboard.bench;

import java.util.Locale;
import java.util.stream.IntStream;

/** Dollars for a million requests, at us-east-1's on-demand prices. */
final class Prices {
  private static final double MILLION_READ_UNITS = 0.125;
  private static final double MILLION_WRITE_UNITS = 0.625;
  private static final double MILLION_REQUESTS = 1.00 + 0.20;
  private static final double GIGABYTE_SECOND = 0.0000133334;
  private static final int ROUNDS = 200;

  private Prices() {}

  static void report(Rig rig, String what, Rig.Event event) {
    Runnable send = rig.sender(event);
    double millis =
        Report.median(
            IntStream.range(0, ROUNDS).mapToDouble(round -> Report.millis(send)).toArray());
    Capacity.Used used = rig.used(event);
    double table = used.readUnits() * MILLION_READ_UNITS + used.writeUnits() * MILLION_WRITE_UNITS;
    double compute = Math.ceil(millis) * 1_000 * GIGABYTE_SECOND;
    Report.note(
        "A million " + what,
        String.format(
            Locale.ROOT,
            "$%.2f (%d calls, %.1f read and %.0f write units, %.1f ms each)",
            table + compute + MILLION_REQUESTS,
            used.calls(),
            used.readUnits(),
            used.writeUnits(),
            millis));
  }
}
