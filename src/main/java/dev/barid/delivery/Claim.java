package dev.barid.delivery;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A delivery's latest claim.
 *
 * @param contentHash lets a look-up recognise the message after its secrets are wiped; null if its id is known
 */
public record Claim(String account, String sender, @Nullable String contentHash, Instant at) {

    Claim withContentHash(@Nullable String hash) {
        return new Claim(account, sender, hash, at);
    }
}
