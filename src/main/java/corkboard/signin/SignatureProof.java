package corkboard.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SingleKeyJWSKeySelector;
import com.nimbusds.jwt.SignedJWT;
import java.security.Key;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Supplier;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Proves a token by its signature. Keys are cached, and fetched again when a signature fits none of
 * them, so a new key works at once and a withdrawn one ends with the cache. Nimbus's own cache
 * fetches again only when no key has the token's kid, so it would miss a rotated secret.
 */
public final class SignatureProof implements Proof {
  /** RFC 7518 asks for 256 bits. A shorter secret can be guessed from any one token. */
  private static final int MIN_SECRET_BYTES = 32;

  private static final Duration KEEP_KEYS = Duration.ofMinutes(5);

  /** Without it, every forged token would be a request to the provider. */
  private static final Duration PAUSE_AFTER_A_MISS = Duration.ofSeconds(2);

  private record Keys(JWSKeySelector<?> selector, Instant expires, Instant nextFetch) {}

  private final Set<JWSAlgorithm> algorithms;
  private final Supplier<JWSKeySelector<?>> source;
  private final Clock clock;
  private volatile @Nullable Keys cached;

  private SignatureProof(
      Set<JWSAlgorithm> algorithms, Supplier<JWSKeySelector<?>> source, Clock clock) {
    this.algorithms = algorithms;
    this.source = source;
    this.clock = clock;
  }

  /** RS256 and ES256, with the keys of a JWKS. */
  public static Proof ofKeySet(Supplier<byte[]> jwks, Clock clock) {
    Set<JWSAlgorithm> algorithms = Set.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256);
    return new SignatureProof(
        algorithms,
        () -> new JWSVerificationKeySelector<>(algorithms, new ImmutableJWKSet<>(keys(jwks.get()))),
        clock);
  }

  /** HS256, with a shared secret. */
  public static Proof ofSecret(Supplier<byte[]> secret, Clock clock) {
    return new SignatureProof(
        Set.of(JWSAlgorithm.HS256),
        () -> new SingleKeyJWSKeySelector<>(JWSAlgorithm.HS256, secretKey(secret.get())),
        clock);
  }

  public static Key secretKey(byte[] secret) {
    if (secret.length < MIN_SECRET_BYTES) {
      throw new ProviderFailed(
          "the secret has " + secret.length + " bytes, and HS256 needs " + MIN_SECRET_BYTES);
    }
    return new SecretKeySpec(secret, "HmacSHA256");
  }

  @Override
  public ObjectNode claims(SignedJWT token, ObjectNode payload) throws TokenRefused {
    if (!algorithms.contains(token.getHeader().getAlgorithm())) {
      throw new TokenRefused("its alg is not one of " + algorithms);
    }
    Instant now = clock.instant();
    Keys keys = cached;
    boolean signed;
    if (keys == null || now.isAfter(keys.expires())) {
      signed = isSigned(token, fetch(now, now));
    } else {
      signed =
          isSigned(token, keys)
              || (!now.isBefore(keys.nextFetch())
                  && isSigned(token, fetch(now, now.plus(PAUSE_AFTER_A_MISS))));
    }
    if (!signed) {
      throw new TokenRefused("its signature fits no key");
    }
    return payload;
  }

  private Keys fetch(Instant now, Instant nextFetch) {
    Keys keys = new Keys(source.get(), now.plus(KEEP_KEYS), nextFetch);
    cached = keys;
    return keys;
  }

  private static boolean isSigned(SignedJWT token, Keys keys) {
    try {
      for (Key key : keys.selector().selectJWSKeys(token.getHeader(), null)) {
        if (token.verify(
            new DefaultJWSVerifierFactory().createJWSVerifier(token.getHeader(), key))) {
          return true;
        }
      }
      return false;
    } catch (JOSEException e) {
      return false;
    }
  }

  private static JWKSet keys(byte[] jwks) {
    try {
      return JWKSet.parse(new String(jwks, UTF_8));
    } catch (ParseException e) {
      throw new ProviderFailed("JwksUrl answered with something other than a key set", e);
    }
  }
}
