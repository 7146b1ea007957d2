package dev.barid.shipment.model;

import dev.barid.infra.crypto.Encrypted;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stored {@link ShipmentRecipient}, with the user id and address hashes by which erasure and search find it. */
public record EncryptedRecipient(@Nullable String userId, List<String> addressHashes, Encrypted encrypted) {

    /** Whether the two share a user id or an address. */
    public boolean isSamePerson(EncryptedRecipient other) {
        return (userId != null && userId.equals(other.userId))
                || !Collections.disjoint(addressHashes, other.addressHashes);
    }
}
