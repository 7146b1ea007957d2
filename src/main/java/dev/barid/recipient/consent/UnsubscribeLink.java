package dev.barid.recipient.consent;

import dev.barid.catalog.Channel;
import dev.barid.recipient.IdentityHash;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an unsubscribe link encodes. It holds only hashes and needs no row, so it outlives its delivery. */
public record UnsubscribeLink(
        String tenant,
        String type,
        Channel channel,
        String addressHash,
        @Nullable String userHash) {
    List<IdentityHash> identities() {
        return Stream.of(addressHash, userHash)
                .filter(Objects::nonNull)
                .distinct()
                .map(hash -> new IdentityHash(tenant, hash))
                .toList();
    }
}
