package dev.barid.shipment;

import dev.barid.platform.Sealed;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Recipient} as it is stored, with what an erasure or a search finds it by. */
public record SealedRecipient(@Nullable String userId, List<String> addressHashes, Sealed sealed) {

    /** Whether the two share a user id or an address. */
    public boolean isSamePerson(SealedRecipient other) {
        return (userId != null && userId.equals(other.userId))
                || !Collections.disjoint(addressHashes, other.addressHashes);
    }
}
