package corkboard.signin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.jwt.SignedJWT;
import corkboard.json.Json;
import corkboard.runtime.BoundedCache;
import corkboard.values.Digests;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Proves a token by showing it to the provider, whose answer is the claims. */
public final class UserInfoProof implements Proof {
  private static final Duration KEEP_ANSWERS = Duration.ofMinutes(1);
  private static final int MAX_ANSWERS = 1_000;

  /** Netlify Identity answers 404 for a deleted user, and 400 for a token of another audience. */
  private static final Set<Integer> REFUSALS = Set.of(400, 401, 403, 404);

  private record Answer(ObjectNode claims, Instant expires) {}

  private final Function<String, ProviderCall> provider;
  private final Clock clock;
  private final BoundedCache<String, Answer> byTokenDigest =
      new BoundedCache<>(MAX_ANSWERS, answer -> 1);

  /** {@code provider} is given a token, and asks the user info URL about it. */
  public UserInfoProof(Function<String, ProviderCall> provider, Clock clock) {
    this.provider = provider;
    this.clock = clock;
  }

  @Override
  public ObjectNode claims(SignedJWT token, ObjectNode payload) throws TokenRefused {
    String digest = Digests.of(token.getParsedString());
    Instant now = clock.instant();
    Answer answer = byTokenDigest.get(digest).orElse(null);
    if (answer == null || now.isAfter(answer.expires())) {
      answer = new Answer(ask(token, payload), now.plus(KEEP_ANSWERS));
      byTokenDigest.put(digest, answer);
    }
    return answer.claims().deepCopy();
  }

  private ObjectNode ask(SignedJWT token, ObjectNode payload) throws TokenRefused {
    ProviderCall call = provider.apply(token.getParsedString());
    if (REFUSALS.contains(call.status())) {
      throw new TokenRefused("UserInfoUrl answered " + call.status());
    }
    ObjectNode claims = object(call.successfulBody());
    if (!claims.hasNonNull("sub")) {
      claims.set("sub", claims.get("id"));
    }
    // Users can fill it with anything, so no claim path may name it and it is not worth keeping.
    claims.remove("user_metadata");
    List<String> fromToken = List.of("exp", "iat", "iss", "aud");
    return claims.remove(fromToken).setAll(payload.deepCopy().retain(fromToken));
  }

  private static ObjectNode object(byte[] body) {
    String problem = "UserInfoUrl answered with something other than a JSON object";
    try {
      if (Json.parse(body) instanceof ObjectNode object) {
        return object;
      }
    } catch (IOException e) {
      throw new ProviderFailed(problem, e);
    }
    throw new ProviderFailed(problem);
  }
}
