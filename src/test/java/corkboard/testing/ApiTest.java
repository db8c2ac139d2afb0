package corkboard.testing;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test the whole product on a table of its own. */
@NeedsEngine
public abstract class ApiTest {
  protected TestApp app;

  /** Override to change variables, or to inject faults, for a whole class. */
  protected TestApp.Options options() {
    return TestApp.options();
  }

  @BeforeEach
  protected final void startApp() {
    app = TestApp.start(options());
  }

  @AfterEach
  protected final void closeApp() {
    if (app != null) {
      app.close();
    }
  }
}
