package corkboard.table;

import java.util.Set;

/** What was read has changed, or was changing. Nothing was written: read again and decide again. */
public final class LostRace extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Set<String> failedConditions;

  public LostRace(String what) {
    this(what, Set.of());
  }

  LostRace(String what, Set<String> failedConditions) {
    super(what, null, false, false);
    this.failedConditions = failedConditions;
  }

  /** Whether the condition of the action with this label was false. */
  public boolean failed(String label) {
    return failedConditions.contains(label);
  }
}
