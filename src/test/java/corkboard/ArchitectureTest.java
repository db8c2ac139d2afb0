package corkboard;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import corkboard.access.AccessPolicy;
import corkboard.access.Grants;
import corkboard.access.GuardedRead;
import corkboard.access.Permit;
import corkboard.app.Wiring;
import corkboard.commit.Changes;
import corkboard.commit.Committer;
import corkboard.commit.Plan;
import corkboard.dashboards.DashboardRead;
import corkboard.runtime.Retries;
import corkboard.table.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the product to the layout in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Wiring.class.getProtectionDomain().getCodeSource().getLocation());

  /** From the bottom. A package may use only those before it, so there is no cycle. */
  private static final List<String> PACKAGES =
      List.of(
          "json",
          "values",
          "runtime",
          "table",
          "access",
          "signin",
          "http",
          "index",
          "events",
          "tenants",
          "commit",
          "catalog",
          "variables",
          "folders",
          "widgets",
          "dashboards",
          "history",
          "links",
          "sharing",
          "people",
          "stars",
          "documents",
          "grafana",
          "lists",
          "migration",
          "app");

  /** What serves HTTP in a feature. */
  private static final String ROUTES = ".*(Routes|Json|Responses|TenantPaths)(\\$.*)?";

  @Test
  void everyClassIsInAKnownPackage() {
    classes().should().resideInAnyPackage(packages(PACKAGES)).check(PRODUCT);
  }

  @Test
  void importsOnlyGoDown() {
    for (int i = 0; i < PACKAGES.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(PACKAGES.subList(i, i + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(PACKAGES.subList(i + 1, PACKAGES.size())))
          .check(PRODUCT);
    }
  }

  /** Stores build conditions, so they may hold the SDK's Expression. */
  @Test
  void awsTypesStayInTheTableAndTheEntryPoints() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(List.of("table", "migration", "app")))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "(software\\.amazon|com\\.amazonaws)\\.(?!.*\\.(Expression|AttributeValue|SdkBytes)\\b).*")
        .check(PRODUCT);
  }

  /** So that no other function loads them when it starts. */
  @Test
  void onlyTheAuthorizerUsesNimbusAndSecretsManager() {
    noClasses()
        .that()
        .haveNameNotMatching("corkboard\\.(signin\\.|app\\.(Authorizer|StoredSecret)).*")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*(nimbusds|secretsmanager|signin|app\\.(Authorizer|StoredSecret)).*")
        .check(PRODUCT);
  }

  @Test
  void inAFeatureOnlyRoutesSeeHttp() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(List.of("http", "app")))
        .and()
        .haveNameNotMatching(ROUTES)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("corkboard.http")
        .check(PRODUCT);
  }

  @Test
  void routesSeeNeitherItemsNorPermits() {
    noClasses()
        .that()
        .haveNameMatching(ROUTES)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("corkboard\\.(table\\..*|access\\.(Permit|AccessPolicy))")
        .check(PRODUCT);
  }

  @Test
  void onlyTheWiringKnowsWhichFormatsThereAre() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(List.of("grafana", "app")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("corkboard.grafana")
        .check(PRODUCT);
  }

  @Test
  void onePlaceDecidesARole() {
    assertThat(users(Grants.class, "reaching")).containsExactly("Roles", "Star");
    assertThat(users(PRODUCT.get("corkboard.access.Roles").reflect(), "of"))
        .containsExactly("AccessPolicy");
    assertThat(users(Permit.class, "<init>")).containsExactly("AccessPolicy", "Permit");
    assertThat(users(GuardedRead.class, "content")).containsExactly("AccessPolicy");
    assertThat(users(DashboardRead.class, "content")).isEmpty();
  }

  @Test
  void onlyChangesAndViewersPointAPermitAtMoreOfItsSubject() {
    assertThat(users(Permit.class, "about"))
        .isNotEmpty()
        .allMatch(name -> name.matches("AccessPolicy|.*Changes?|WidgetAccess|DashboardViewer"));
  }

  @Test
  void aRuleWritesOnlyThroughAChange() {
    assertThat(users(Committer.class, ".*")).containsExactly("Committer", "Wiring");
    assertThat(users(Plan.class, "<init>")).containsExactly("Change");
    assertThat(users(Changes.class, "<init>"))
        .containsExactly("Changes", "DashboardChanges", "Wiring");
    // A rule is a class that asks for permits. Those that act for a job write what the job has no
    // permit for.
    assertThat(users(Table.class, "commit.*|putAll|deleteAll|writeAll"))
        .isNotEmpty()
        .doesNotContainAnyElementsOf(users(AccessPolicy.class, "(?!system).*"));
  }

  @Test
  void onlyJobsExportsAndIndexingAskForASystemPermit() {
    assertThat(users(AccessPolicy.class, "system.*"))
        .isNotEmpty()
        .allMatch(name -> name.matches("AccessPolicy|.*(Data|Exporter|Indexer)|EndedLinks"));
  }

  @Test
  void onlyTheTopOfARequestOrTaskLoops() {
    assertThat(users(Retries.class, "retryOnConflict"))
        .containsExactly(
            "Backfill",
            "DashboardIndexer",
            "FolderIndexer",
            "HttpHandler",
            "JobRunner",
            "Repair",
            "Retries");
  }

  /** The classes that call a member of this name, or refer to it. */
  private static List<String> users(Class<?> owner, String member) {
    return PRODUCT.get(owner).getAccessesToSelf().stream()
        .filter(access -> access.getName().matches(member))
        .map(access -> access.getOriginOwner().getName().replaceAll(".*\\.|\\$.*", ""))
        .distinct()
        .sorted()
        .toList();
  }

  private static String[] packages(List<String> names) {
    return names.stream().map(name -> "corkboard." + name).toArray(String[]::new);
  }
}
