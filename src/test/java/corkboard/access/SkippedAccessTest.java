package corkboard.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A write that skips its access condition does not compile. */
class SkippedAccessTest {
  /** A rule, with all that the wiring gives one. */
  private static final String RULE =
      """
      package corkboard.careless;
      import corkboard.access.*;
      import corkboard.commit.*;
      import corkboard.dashboards.*;
      import corkboard.widgets.*;
      import java.util.*;
      class Careless {
        void write(AccessPolicy policy, DashboardChanges changes, DashboardStore dashboards,
            Caller caller, Snapshot unchecked, LibraryWidget widget, ContentChange.Summary summary) {
          %s;
        }
      }
      """;

  @TempDir Path classes;

  @Test
  void aChangeThatStartsFromThePolicysAnswerCompiles() {
    assertThat(
            errors(
                "changes.toDashboard(policy.dashboard(caller, Role.EDITOR, dashboards.whole(\"id\"))).commit(summary)"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      changes.toDashboard(unchecked)                                           | cant.apply|prob.found.req
      changes.toDashboard(dashboards.whole("id"))                              | cant.apply|prob.found.req
      changes.toLibraryWidget(widget)                                          | cant.apply|prob.found.req
      changes.newDashboard(caller, List.of())                                  | cant.apply|prob.found.req
      new Change(changes, new Person("tenant", "another"))                     | cant.apply|prob.found.req
      changes.toDashboard(policy.toCreate(caller))                             | cant.apply|prob.found.req
      new Permit<Snapshot>(caller, unchecked, Role.OWNER, List.of(), false, null) | not.def.public|
      class Forged extends Permit<Snapshot> {}                                 | cant.inherit.from.final|
      policy.toCreate(caller).restsOn.clear()                                  | report.access|
          new DashboardChange(changes, null, null)                                 | not.def.public|
      changes.committer.accept(null)                                           | not.def.public|
      dashboards.table.commit(null)                                            | report.access|
      changes.toDashboard(policy.dashboard(caller, Role.EDITOR, dashboards.withoutWidgets("id"))).replaceContent(null, null, null, null) | cant.resolve|
      """)
  void anyOtherWayToTheCommitDoesNot(String statement, String error, String orError) {
    assertThat(errors(statement))
        .as(statement)
        .anyMatch(code -> code.contains(error) || (orError != null && code.contains(orError)));
  }

  private List<String> errors(String statement) {
    JavaFileObject source =
        new SimpleJavaFileObject(
            URI.create("string:///Careless.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return RULE.formatted(statement);
          }
        };
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options =
        List.of(
            "-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path"));
    ToolProvider.getSystemJavaCompiler()
        .getTask(null, null, found, options, null, List.of(source))
        .call();
    return found.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .map(Diagnostic::getCode)
        .toList();
  }
}
