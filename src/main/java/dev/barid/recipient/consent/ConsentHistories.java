package dev.barid.recipient.consent;

import dev.barid.policy.ConsentHistory;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.consent.ConsentStore.Entry;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The consent histories of many users and addresses, read in one statement. */
public record ConsentHistories(Map<IdentityHash, List<Entry>> entries) {
    private static final Comparator<Entry> OLDEST_FIRST =
            Comparator.comparing((Entry entry) -> entry.change().event().at()).thenComparingLong(Entry::number);

    /** Merges the events of one person's identities into one history. */
    public ConsentHistory of(Collection<IdentityHash> person) {
        return new ConsentHistory(person.stream()
                .flatMap(hash -> entries.getOrDefault(hash, List.of()).stream())
                .sorted(OLDEST_FIRST)
                .map(entry -> entry.change().event())
                .toList());
    }
}
