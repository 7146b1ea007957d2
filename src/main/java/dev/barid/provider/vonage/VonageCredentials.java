package dev.barid.provider.vonage;

import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.support.PrivateKeys;
import dev.barid.provider.support.ReusedToken;
import java.security.interfaces.RSAPrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** How an account logs in: with its API key and secret, or as one of its applications. */
interface VonageCredentials {
    Duration TOKEN_LIFE = Duration.ofHours(1);

    /** Gives the {@code Authorization} header of each request. */
    Supplier<String> open(Clock clock);

    static VonageCredentials read(Field file) {
        Field apiKey = file.at("api_key");
        Field apiSecret = file.at("api_secret");
        Field applicationId = file.at("application_id");
        Field privateKey = file.at("private_key");
        String key = apiKey.orElse("", Parsers.matching(Pattern.compile("[A-Za-z0-9]+"), "letters and digits"));
        if (!applicationId.isPresent() && !privateKey.isPresent()) {
            apiKey.required();
            apiSecret.rejectIf(!apiSecret.isPresent(), "is required, unless application_id and private_key are given");
            String header = HttpCall.basic(key, new Secret(apiSecret.text()));
            return clock -> () -> header;
        }
        apiSecret.rejectIf(apiSecret.isPresent(), "cannot be given together with application_id or private_key");
        String id = applicationId.text(
                Parsers.matching(Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"), "a UUID"));
        Optional<RSAPrivateKey> signingKey = privateKey.required().optional(PrivateKeys::rsa);
        return clock -> bearerTokens(id, signingKey.orElseThrow(), clock)::current;
    }

    /**
     * A token is reused, as an RSA signature would cost more than the rest of a call. Half of its life is left to a call
     * that waits for its connection, and to a clock that is behind Vonage's.
     */
    static ReusedToken bearerTokens(String applicationId, RSAPrivateKey key, Clock clock) {
        Function<Instant, String> issuer = now -> {
            Map<String, Object> claims = Map.of(
                    "application_id", applicationId,
                    "iat", now.getEpochSecond(),
                    "exp", now.plus(TOKEN_LIFE).getEpochSecond(),
                    "jti", UUID.randomUUID().toString());
            return "Bearer " + PrivateKeys.sign(key, null, claims);
        };
        return new ReusedToken(issuer, TOKEN_LIFE.dividedBy(2), Duration.ZERO, clock);
    }
}
