package dev.barid.provider.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.support.UrlEncodedForm;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;

/** How a gateway's receipts are authenticated. */
sealed interface ReceiptAuth {
    boolean verify(WebhookRequest request);

    /** Where the receipts of one call go. */
    URI urlFor(URI webhook, AttemptId attempt);

    /** The attempt that the URL names, if this kind of authentication covers the URL. */
    Optional<String> attemptIn(WebhookRequest request);

    static ReceiptAuth read(Field receipts) {
        Field hmac = receipts.at("hmac");
        Field token = receipts.at("token");
        if (hmac.isPresent() == token.isPresent()) {
            receipts.reject("must have either hmac or token, as an unsigned receipt is not accepted");
        }
        return hmac.isPresent()
                ? Hmac.read(hmac)
                : token.isPresent() ? Token.read(token) : new Token(Secret.random(), null, "");
    }

    private static Optional<String> after(String prefix, Optional<String> header) {
        return header.filter(value -> value.startsWith(prefix)).map(value -> value.substring(prefix.length()));
    }

    private static boolean same(String expected, String given) {
        return MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    /** An HMAC of the raw body. It does not cover the URL, so nothing is read from the URL. */
    record Hmac(Secret secret, String header, String prefix, Algorithm algorithm, Encoding encoding)
            implements ReceiptAuth {
        enum Algorithm {
            SHA256,
            SHA512,
            SHA1
        }

        enum Encoding {
            HEX,
            BASE64
        }

        static Hmac read(Field hmac) {
            var read = new Hmac(
                    new Secret(hmac.at("secret").text()),
                    hmac.at("header").required().orElse("", RequestHeaders::name),
                    hmac.at("prefix").orElse("", Parsers::nonBlank),
                    hmac.at("algorithm").orElse(Algorithm.SHA256, Parsers.oneOf(Algorithm.class)),
                    hmac.at("encoding").orElse(Encoding.HEX, Parsers.oneOf(Encoding.class)));
            hmac.rejectUnknownKeys();
            return read;
        }

        @Override
        public boolean verify(WebhookRequest request) {
            byte[] mac = new HmacUtils("Hmac" + algorithm.name(), secret.bytes()).hmac(request.body());
            return after(prefix, request.header(header))
                    .filter(given -> encoding == Encoding.HEX
                            ? same(HexFormat.of().formatHex(mac), given.toLowerCase(Locale.ROOT))
                            : same(Base64.getEncoder().encodeToString(mac), given))
                    .isPresent();
        }

        @Override
        public URI urlFor(URI webhook, AttemptId attempt) {
            return webhook;
        }

        @Override
        public Optional<String> attemptIn(WebhookRequest request) {
            return Optional.empty();
        }
    }

    /** @param header null if the token is in the URL */
    record Token(Secret secret, @Nullable String header, String prefix) implements ReceiptAuth {
        private static final Pattern SECRET = Pattern.compile("[\\w.~=+/-]{16,}");

        static Token read(Field token) {
            var read = new Token(
                    new Secret(token.at("secret")
                            .required()
                            .orElse("", Parsers.matching(SECRET, "at least 16 letters, digits or any of _.~=+/-"))),
                    token.nonEmptyAt("header").optional(RequestHeaders::name).orElse(null),
                    token.at("header").isPresent() ? token.at("prefix").orElse("", Parsers::nonBlank) : "");
            token.rejectUnknownKeys();
            return read;
        }

        @Override
        public boolean verify(WebhookRequest request) {
            return (header == null
                            ? UrlEncodedForm.parse(request.query()).get("token")
                            : after(prefix, request.header(header)))
                    .filter(given -> same(secret.value(), given))
                    .isPresent();
        }

        @Override
        public URI urlFor(URI webhook, AttemptId attempt) {
            return URI.create(webhook + "?attempt=" + attempt
                    + (header == null ? "&" + UrlEncodedForm.encode(Map.of("token", secret.value())) : ""));
        }

        @Override
        public Optional<String> attemptIn(WebhookRequest request) {
            return UrlEncodedForm.parse(request.query()).get("attempt");
        }
    }
}
