package corkboard.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import corkboard.local.StackParameters;
import corkboard.testing.TestApp;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The template's own patterns and rules, which CloudFormation applies before it deploys. */
class ParametersTest {
  private static final String SECRET = "SecretArn=" + SignInTest.SECRET_ARN;

  @ParameterizedTest
  @CsvSource({
    "GroupsClaim=user_metadata.roles, users can write",
    "GroupsClaim=user_metadata, users can write",
    "TenantClaim=user_metadata.org.id, users can write",
    "TenantClaim=, or none to put everyone in one tenant",
    "TenantClaim=user.unsafe_metadata.org, users can write",
    "TenantClaim=https://example.com/user_metadata, users can write",
    "JwksUrl=https://a.example.com/jwks, Set Issuer",
    "Issuer=https://a.example.com, Set Audience",
    "Issuer=http://a.example.com Audience=b, https",
    "UserInfoUrl=http://a.example.com/user, https",
    "UserInfoUrl=http://127.0.0.1:1@a.example.com/user, https",
    "Issuer=https://a JwksUrl=https://a/jwks UserInfoUrl=https://a/user, only one",
    "Issuer=https://a JwksUrl=https://a/jwks " + SECRET + ", only one",
    "UserInfoUrl=https://a/user " + SECRET + ", only one",
    "SecretArn=arn:aws:secretsmanager:eu-west-1:123456789012:secret:*, ARN",
    "Links=yes, one of true",
    "Jwks=https://a, no parameter 'Jwks'"
  })
  void refuses(String parameters, String cause) {
    assertThatThrownBy(() -> checked(parameters)).hasMessageContaining(cause);
  }

  @Test
  void aVariableThatDependsOnAConditionFollowsIt() {
    String rate = "TENANT_REQUESTS_PER_SECOND";
    assertThat(checked("TenantRequestsPerSecond=5").variables()).containsEntry(rate, "5");
    assertThat(checked("TenantRequestsPerSecond=5 TenantClaim=none").variables())
        .doesNotContainKey(rate);
  }

  @ParameterizedTest
  @CsvSource({
    "GroupsClaim=app_metadata.roles TenantClaim=none, true, false",
    "Issuer=https://a Audience=b, false, false",
    "Issuer=https://a JwksUrl=https://a/jwks, false, true",
    "UserInfoUrl=http://127.0.0.1:9999/user, false, true",
    SECRET + ", false, true",
    SECRET + " Issuer=my-app, false, true"
  })
  void makesOnlyWhatTheSignInNeeds(String parameters, boolean pool, boolean function) {
    assertThat(checked(parameters).holds("OwnUserPool")).isEqualTo(pool);
    assertThat(checked(parameters).holds("HasAuthorizerFunction")).isEqualTo(function);
  }

  private static StackParameters checked(String parameters) {
    return StackParameters.checked(
        TestApp.TEMPLATE,
        Stream.of(parameters.split(" ", -1))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
  }
}
