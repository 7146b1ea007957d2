package dev.barid.recipient;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/** A user id means something only within its tenant. */
public record UserKey(String tenant, String userId) {
    /** What the user's values are sealed under. */
    UUID encryptionId() {
        return UUID.nameUUIDFromBytes((tenant + " " + userId).getBytes(UTF_8));
    }
}
