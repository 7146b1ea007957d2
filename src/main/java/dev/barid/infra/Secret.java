package dev.barid.infra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** A credential that cannot reach a log through a record's {@code toString}. */
public record Secret(@JsonProperty("value") String value) {
    private static final SecureRandom RANDOM = new SecureRandom();

    /** 192 random bits, in characters that need no quoting in a shell, a URL or YAML. */
    public static Secret random() {
        return new Secret(HexFormat.of().formatHex(randomBytes(24)));
    }

    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    /** Compares in a time that tells nothing about the secret. */
    public boolean matches(String given) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), bytes());
    }

    public byte[] bytes() {
        return value.getBytes(UTF_8);
    }

    @Override
    public String toString() {
        return "***";
    }
}
