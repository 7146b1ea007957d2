package dev.barid.provider.smtp;

import dev.barid.provider.spi.AttemptId;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Base32;

/**
 * A token ties a bounce to an attempt. It holds the attempt's id and, since anyone can mail the mailbox, 80 bits of a
 * signature. It is Base32, as servers may change an address's letter case.
 */
record BounceTokens(Function<String, byte[]> signer) {
    static final int LENGTH = 48;
    /** RFC 9477's CFBL-Feedback-ID is not used, as some relays set that header themselves or refuse it. */
    static final String HEADER = "X-Barid-Token";

    private static final Pattern FORM = Pattern.compile("(?i)(?<![a-z2-7])[a-z2-7]{" + LENGTH + "}(?![a-z2-7])");
    private static final int SIGNATURE_BYTES = 10;
    private static final Base32 BASE32 = new Base32();

    String of(AttemptId attempt) {
        return BASE32.encodeToString(bytesOf(attempt)).toLowerCase(Locale.ROOT);
    }

    /** The attempt of the first genuine token in the text. */
    Optional<AttemptId> findIn(String text) {
        return FORM.matcher(text)
                .results()
                .flatMap(token -> verify(token.group()).stream())
                .findFirst();
    }

    private Optional<AttemptId> verify(String token) {
        byte[] bytes = BASE32.decode(token.toUpperCase(Locale.ROOT));
        ByteBuffer claimed = ByteBuffer.wrap(bytes);
        var attempt = new AttemptId(new UUID(claimed.getLong(), claimed.getLong()), claimed.getInt());
        return MessageDigest.isEqual(bytes, bytesOf(attempt)) ? Optional.of(attempt) : Optional.empty();
    }

    private byte[] bytesOf(AttemptId attempt) {
        return ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES + SIGNATURE_BYTES)
                .putLong(attempt.work().getMostSignificantBits())
                .putLong(attempt.work().getLeastSignificantBits())
                .putInt(attempt.number())
                .put(signer.apply("Bounce " + attempt), 0, SIGNATURE_BYTES)
                .array();
    }
}
