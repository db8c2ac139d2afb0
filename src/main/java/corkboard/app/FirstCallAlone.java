package corkboard.app;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/**
 * Holds a client's other calls back until its first is ready to send. They do not wait for its
 * answer.
 *
 * <p>A function's first request makes three calls at once. Threads that reach a lambda together for
 * the first time each generate a class for it, and all but one are thrown away. A call passes
 * through hundreds of the SDK's lambdas.
 */
final class FirstCallAlone implements ExecutionInterceptor {
  /** In case the first call is stuck or has failed, as it may while it gets credentials. */
  private static final int LONGEST_WAIT_MILLIS = 1_000;

  private final AtomicBoolean begun = new AtomicBoolean();
  private final CountDownLatch ready = new CountDownLatch(1);

  @Override
  public void beforeExecution(Context.BeforeExecution call, ExecutionAttributes attributes) {
    try {
      if (begun.getAndSet(true) && !ready.await(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
        ready.countDown();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void beforeTransmission(Context.BeforeTransmission call, ExecutionAttributes attributes) {
    ready.countDown();
  }
}
