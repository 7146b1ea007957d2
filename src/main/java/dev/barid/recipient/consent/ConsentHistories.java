package dev.barid.recipient.consent;

import dev.barid.policy.ConsentHistory;
import dev.barid.recipient.IdentityHash;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The consent histories of many users and addresses, read in one statement. */
public final class ConsentHistories {
    private static final Comparator<ConsentStore.Entry> OLDEST_FIRST =
            Comparator.<ConsentStore.Entry, Instant>comparing(
                            entry -> entry.change().event().at())
                    .thenComparingLong(ConsentStore.Entry::number);

    private final Map<IdentityHash, List<ConsentStore.Entry>> entries;

    public ConsentHistories(ConsentStore store, Collection<IdentityHash> identities) {
        this.entries = store.latest(identities);
    }

    /** Merges the events of one person's identities into one history. */
    public ConsentHistory of(Collection<IdentityHash> person) {
        return new ConsentHistory(person.stream()
                .flatMap(hash -> entries.getOrDefault(hash, List.of()).stream())
                .sorted(OLDEST_FIRST)
                .map(entry -> entry.change().event())
                .toList());
    }
}
