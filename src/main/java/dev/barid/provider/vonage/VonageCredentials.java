package dev.barid.provider.vonage;

import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.support.PrivateKeys;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** How an account logs in: with its API key and secret, or as one of its applications. */
interface VonageCredentials {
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
            if (!apiSecret.isPresent()) {
                apiSecret.reject("is required, unless application_id and private_key are given");
            }
            return basic(key, new Secret(apiSecret.text()));
        }
        if (apiSecret.isPresent()) {
            apiSecret.reject("cannot be given together with application_id or private_key");
        }
        return application(applicationId, privateKey).orElseGet(() -> basic(key, new Secret("")));
    }

    private static VonageCredentials basic(String apiKey, Secret apiSecret) {
        String header = HttpCall.basic(apiKey, apiSecret);
        return clock -> () -> header;
    }

    /** Empty if a fault was reported. */
    private static Optional<VonageCredentials> application(Field applicationId, Field privateKey) {
        String id = applicationId
                .required()
                .orElse(
                        "",
                        Parsers.matching(
                                Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"), "a UUID"));
        return privateKey
                .required()
                .optional(PrivateKeys::rsa)
                .map(key -> clock -> new ApplicationTokens(id, key, clock)::authorization);
    }
}
