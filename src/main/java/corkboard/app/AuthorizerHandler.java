package corkboard.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import corkboard.signin.Proof;
import corkboard.signin.Proof.TokenRefused;
import corkboard.signin.ProviderCall;
import corkboard.signin.ProviderFailed;
import corkboard.signin.SignatureProof;
import corkboard.signin.TokenVerifier;
import corkboard.signin.UserInfoProof;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The Lambda authorizer, for the tokens that API Gateway cannot check itself. It hands their claims
 * to the other functions, which therefore load nothing of Nimbus.
 */
public final class AuthorizerHandler implements RequestStreamHandler {
  private final TokenVerifier verifier;

  public AuthorizerHandler() {
    Map<String, String> variables = System.getenv();
    Supplier<byte[]> secret = new StoredSecret(variables.getOrDefault("SECRET_ARN", ""));
    verifier = verifier(variables, secret, Clock.systemUTC());
    if (!"false".equals(variables.get("PRIMING"))) {
      AuthorizerPriming.run(verifier(variables, secret, Clock.systemUTC()));
    }
  }

  public AuthorizerHandler(Map<String, String> variables, Supplier<byte[]> secret, Clock clock) {
    this(verifier(variables, secret, clock));
  }

  public AuthorizerHandler(TokenVerifier verifier) {
    this.verifier = verifier;
  }

  @Override
  public void handleRequest(InputStream input, OutputStream output, Context context)
      throws IOException {
    JsonNode event = Json.parse(input.readAllBytes());
    if (event.has(HttpHandler.DAILY_CALL)) {
      output.write(Json.bytes(Json.object()));
      return;
    }
    ObjectNode line =
        Json.object().put("requestId", event.at("/requestContext/requestId").asText());
    try {
      output.write(answer(event, line));
    } finally {
      // The request that a good token goes on to make has a line of its own.
      if (line.size() > 1) {
        Logs.write(context, line);
      }
    }
  }

  /** Throws when the provider fails: the gateway then answers 500, and caches nothing. */
  byte[] answer(JsonNode event, ObjectNode logLine) {
    ObjectNode answer = Json.object();
    try {
      JsonNode claims = verifier.verify(event.at("/headers/authorization").asText());
      // As one string, so that it cannot matter how the gateway passes on arrays and numbers.
      answer.putObject("context").put("claims", new String(Json.bytes(claims), UTF_8));
      return Json.bytes(answer.put("isAuthorized", true));
    } catch (TokenRefused refused) {
      logLine.put("tokenRefused", refused.getMessage());
      return Json.bytes(answer.put("isAuthorized", false));
    } catch (ProviderFailed failure) {
      Logs.describe(logLine.put("providerFailed", failure.getMessage()), failure);
      // Lambda logs what is thrown with all its causes, whose messages can quote an answer.
      throw new ProviderFailed(logLine.path("providerFailed").asText());
    }
  }

  private static TokenVerifier verifier(
      Map<String, String> variables, Supplier<byte[]> secret, Clock clock) {
    return new TokenVerifier(
        proof(variables, secret, clock),
        variables.getOrDefault("ISSUER", ""),
        variables.getOrDefault("AUDIENCE", ""),
        clock);
  }

  private static Proof proof(Map<String, String> variables, Supplier<byte[]> secret, Clock clock) {
    String jwksUrl = variables.getOrDefault("JWKS_URL", "");
    String userInfoUrl = variables.getOrDefault("USER_INFO_URL", "");
    if (!jwksUrl.isEmpty()) {
      return SignatureProof.ofKeySet(
          () -> ProviderCall.get(jwksUrl, Map.of()).successfulBody(), clock);
    }
    if (!userInfoUrl.isEmpty()) {
      return new UserInfoProof(
          token -> ProviderCall.get(userInfoUrl, Map.of("Authorization", "Bearer " + token)),
          clock);
    }
    return SignatureProof.ofSecret(secret, clock);
  }
}
