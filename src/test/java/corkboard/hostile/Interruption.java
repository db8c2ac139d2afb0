package corkboard.hostile;

import java.util.function.IntPredicate;

/** Something that happens at one call of a piece of work. Calls are numbered from 0. */
public sealed interface Interruption {
  int call();

  /** The function dies before the call. */
  record Death(int call) implements Interruption {}

  /** Other requests run, from start to end, before the call. */
  record Rival(int call, Runnable requests) implements Interruption {}

  /**
   * Other requests run while the call reads, if it is a Query or a batch, and else before it.
   * {@code newer} picks, by position, the items that are read after them. Only one transaction can
   * be half seen, so if they write more than once, every item after the first such one is new too.
   */
  record Tear(int call, Runnable requests, IntPredicate newer) implements Interruption {}
}
