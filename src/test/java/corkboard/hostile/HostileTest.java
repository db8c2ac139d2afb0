package corkboard.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import corkboard.testing.Client;
import corkboard.testing.NeedsEngine;
import corkboard.testing.TestApp;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test the product behind the hostile layer, with every fault off. */
@NeedsEngine
public abstract class HostileTest {
  private static final int MAX_CALLS = 100;

  protected HostileApp product;
  protected TestApp app;
  protected Client owner;

  @BeforeEach
  protected final void startProduct() {
    product = HostileApp.start(1);
    app = product.app();
    owner = app.user("owner");
  }

  @AfterEach
  protected final void closeProduct() {
    product.close();
  }

  /** Tries calls 0, 1, 2 and so on, until the attempt says that the work had no such call. */
  protected static void atEveryCall(IntPredicate attempt) {
    int call = 0;
    while (attempt.test(call)) {
      assertThat(++call).as("calls").isLessThan(MAX_CALLS);
    }
    assertThat(call).as("calls that were interrupted").isPositive();
  }

  protected boolean diesAt(int call, Runnable work) {
    return product.dynamo().interrupt(new Interruption.Death(call), work);
  }

  protected boolean meetsAt(int call, Runnable rival, Runnable work) {
    return product.dynamo().interrupt(new Interruption.Rival(call, rival), work);
  }
}
