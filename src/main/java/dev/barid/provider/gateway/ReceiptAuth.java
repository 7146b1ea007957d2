package dev.barid.provider.gateway;

import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.WebhookFormat.Signature;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.support.UrlEncodedForm;
import java.net.URI;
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
    Signature verify(WebhookRequest request);

    /** Where the receipts of one call go. */
    default URI urlFor(URI webhook, AttemptId attempt) {
        return webhook;
    }

    /** The attempt that the URL names, if this kind of authentication covers the URL. */
    default Optional<String> attemptIn(WebhookRequest request) {
        return Optional.empty();
    }

    static ReceiptAuth read(Field receipts) {
        Field hmac = receipts.at("hmac");
        Field token = receipts.at("token");
        receipts.rejectIf(
                hmac.isPresent() == token.isPresent(),
                "must have either hmac or token, as an unsigned receipt is not accepted");
        return hmac.isPresent()
                ? Hmac.read(hmac)
                : token.isPresent() ? Token.read(token) : new Token(Secret.random(), null, "");
    }

    /** Empty if the header is missing or lacks the prefix. */
    private static String after(String prefix, Optional<String> header) {
        String value = header.orElse("");
        return value.startsWith(prefix) ? value.substring(prefix.length()) : "";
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
                    hmac.at("header").text(RequestHeaders::name),
                    hmac.at("prefix").orElse("", Parsers::nonBlank),
                    hmac.at("algorithm").orElse(Algorithm.SHA256, Parsers.oneOf(Algorithm.class)),
                    hmac.at("encoding").orElse(Encoding.HEX, Parsers.oneOf(Encoding.class)));
            hmac.rejectUnknownKeys();
            return read;
        }

        @Override
        public Signature verify(WebhookRequest request) {
            byte[] mac = new HmacUtils("Hmac" + algorithm.name(), secret.bytes()).hmac(request.body());
            String given = after(prefix, request.header(header));
            return encoding == Encoding.HEX
                    ? Signature.compare(HexFormat.of().formatHex(mac), given.toLowerCase(Locale.ROOT))
                    : Signature.compare(Base64.getEncoder().encodeToString(mac), given);
        }
    }

    /** @param header null if the token is in the URL */
    record Token(Secret secret, @Nullable String header, String prefix) implements ReceiptAuth {
        private static final Pattern SECRET = Pattern.compile("[\\w.~=+/-]{16,}");

        static Token read(Field token) {
            var read = new Token(
                    new Secret(token.at("secret")
                            .text(Parsers.matching(SECRET, "at least 16 letters, digits or any of _.~=+/-"))),
                    token.nonEmptyAt("header").orNull(RequestHeaders::name),
                    token.at("header").isPresent() ? token.at("prefix").orElse("", Parsers::nonBlank) : "");
            token.rejectUnknownKeys();
            return read;
        }

        @Override
        public Signature verify(WebhookRequest request) {
            String given = header == null
                    ? UrlEncodedForm.parse(request.query()).get("token").orElse("")
                    : after(prefix, request.header(header));
            return Signature.compare(secret.value(), given);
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
