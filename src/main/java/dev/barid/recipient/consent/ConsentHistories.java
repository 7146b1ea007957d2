package dev.barid.recipient.consent;

import dev.barid.policy.ConsentHistory;
import dev.barid.recipient.IdentityHash;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The consent of many subjects, read in one statement. */
public final class ConsentHistories {
    private static final Comparator<ConsentStore.Entry> AS_GIVEN = Comparator.<ConsentStore.Entry, Instant>comparing(
                    entry -> entry.change().event().at())
            .thenComparingLong(ConsentStore.Entry::number);

    private final Map<IdentityHash, List<ConsentStore.Entry>> entries;

    public ConsentHistories(ConsentStore store, Collection<IdentityHash> hashs) {
        this.entries = store.latest(hashs);
    }

    /** The words of subjects that are one person, as one history. */
    public ConsentHistory of(Collection<IdentityHash> person) {
        return new ConsentHistory(person.stream()
                .flatMap(hash -> entries.getOrDefault(hash, List.of()).stream())
                .sorted(AS_GIVEN)
                .map(entry -> entry.change().event())
                .toList());
    }
}
