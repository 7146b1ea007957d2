package dev.barid.infra.crypto;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.Secret;
import java.util.List;
import java.util.stream.Stream;

/**
 * The keys that encrypt and hash stored values. The database holds them, wrapped by an {@link EncryptionKey}.
 *
 * @param hashing never changes, as consent is looked up by its hashes, and links that were sent contain them
 * @param encryption oldest first; the last one encrypts new values
 */
public record DataKeys(
        @JsonProperty("hashing") Secret hashing,
        @JsonProperty("sealing") List<Secret> encryption) {
    public static DataKeys random() {
        return new DataKeys(EncryptionKey.randomBase64(), List.of(EncryptionKey.randomBase64()));
    }

    public DataKeys withNewEncryptionKey() {
        return new DataKeys(
                hashing,
                Stream.concat(encryption.stream(), Stream.of(EncryptionKey.randomBase64()))
                        .toList());
    }
}
