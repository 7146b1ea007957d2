package dev.barid.recipient.consent;

import dev.barid.policy.ConsentHistory;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.consent.ConsentStore.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The consent histories of many users and addresses, read in one statement. */
public record ConsentHistories(Map<IdentityHash, List<Entry>> entries) {
    private static final Comparator<Entry> OLDEST_FIRST =
            Comparator.comparing((Entry entry) -> entry.change().event().at()).thenComparingLong(Entry::number);

    /** Merges the events of one person's identities into one history. */
    public ConsentHistory of(Collection<IdentityHash> person) {
        var merged = new ArrayList<Entry>();
        for (IdentityHash hash : person) {
            merged.addAll(entries.getOrDefault(hash, List.of()));
        }
        if (merged.isEmpty()) {
            return ConsentHistory.EMPTY;
        }
        merged.sort(OLDEST_FIRST);
        return new ConsentHistory(
                merged.stream().map(entry -> entry.change().event()).toList());
    }

    ConsentHistories with(ConsentHistories others) {
        var all = new HashMap<>(entries);
        all.putAll(others.entries);
        return new ConsentHistories(all);
    }
}
