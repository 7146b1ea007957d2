package dev.barid.simulator.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import tools.jackson.databind.JsonNode;

/** A JSON Web Token, handled without the adapters' library, so as not to share its mistakes. */
public record Jwt(JsonNode header, JsonNode claims, String signingInput, String signature) {
    private static final Pattern FORM = Pattern.compile("(([\\w-]+)\\.([\\w-]+))\\.([\\w-]+)");

    public static Optional<Jwt> parse(String token) {
        Matcher parts = FORM.matcher(token);
        try {
            return parts.matches()
                    ? Optional.of(
                            new Jwt(decode(parts.group(2)), decode(parts.group(3)), parts.group(1), parts.group(4)))
                    : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    public static String signedWithHs256(JsonNode claims, String secret) {
        byte[] header = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}".getBytes(UTF_8);
        String signingInput = encode(header) + "." + encode(claims.toString().getBytes(UTF_8));
        return signingInput + "." + encode(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmac(signingInput));
    }

    private static String encode(byte[] part) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(part);
    }

    private static JsonNode decode(String part) {
        return AnyJson.parse(new String(Base64.getUrlDecoder().decode(part), UTF_8));
    }

    public boolean hasHeader(String name, String value) {
        return header.path(name).stringValue("").equals(value);
    }

    public String claim(String name) {
        return claims.path(name).stringValue("");
    }

    /** Returns the start of 1970 for a claim that is not a time. */
    public Instant time(String name) {
        JsonNode seconds = claims.path(name);
        boolean isTime = seconds.isIntegralNumber() && seconds.canConvertToLong() && seconds.longValue() >>> 40 == 0;
        return Instant.ofEpochSecond(isTime ? seconds.longValue() : 0);
    }

    public boolean isSignedBy(PublicKey key, String algorithm) {
        try {
            Signature verifier = Signature.getInstance(algorithm);
            verifier.initVerify(key);
            verifier.update(signingInput.getBytes(UTF_8));
            return verifier.verify(Base64.getUrlDecoder().decode(signature));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }
}
