package dev.barid.recipient;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/** A user id means something only within its tenant. */
public record UserKey(String tenant, String userId) {
    /** The id from which the key for the user's encrypted columns is derived. */
    UUID encryptionId() {
        return UUID.nameUUIDFromBytes((tenant + " " + userId).getBytes(UTF_8));
    }
}
