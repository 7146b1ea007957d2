package dev.barid.catalog;

import dev.barid.infra.Secret;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a tenant's callbacks are posted. The URL comes only from configuration, so no caller can aim the hub at a host.
 *
 * @param keys the signing keys in Base64; two while a secret is being rotated
 */
public record CallbackSettings(URI url, List<Secret> keys, Duration timeout, Rate rate, int inFlight) {
    private static final String PREFIX = "whsec_";
    private static final int MIN_KEY_BYTES = 24;

    public static @Nullable CallbackSettings read(Field callback) {
        if (!callback.isPresent()) {
            return null;
        }
        Field secret = callback.at("secret").required();
        List<Secret> keys = secret.node().isArray()
                ? secret.list(CallbackSettings::key)
                : secret.optional(CallbackSettings::key).stream().toList();
        secret.rejectIf(keys.isEmpty() && secret.node().isEmpty(), "must hold a secret");
        var settings = new CallbackSettings(
                callback.at("url").required().orElse(URI.create(""), CallbackSettings::url),
                keys,
                callback.at("timeout").orElse(Duration.ofSeconds(10), Parsers.durationUpTo("1m")),
                callback.at("rate").orElse(Rate.perSecond(500), Rate::parse),
                callback.at("in_flight").orElse(32, Parsers.integer(1, 1_000)));
        callback.rejectUnknownKeys();
        return settings;
    }

    private static URI url(String text) {
        // Validated like a base URL, but the query and a trailing slash are kept.
        Parsers.baseUrl(text.replaceFirst("\\?[^#\\s]*", ""));
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new BadValue("is not a URL");
        }
    }

    private static Secret key(String text) {
        String encoded = text.startsWith(PREFIX) ? text.substring(PREFIX.length()) : text;
        String expected =
                "must be whsec_ and the Base64 of at least 24 bytes, such as `echo whsec_$(openssl rand -base64 32)` prints";
        try {
            BadValue.check(Base64.getDecoder().decode(encoded).length >= MIN_KEY_BYTES, expected);
            return new Secret(encoded);
        } catch (IllegalArgumentException notBase64) {
            throw new BadValue(expected);
        }
    }

    @Override
    public String toString() {
        return "CallbackSettings[" + url.getHost() + "]";
    }
}
