package dev.barid.recipient.consent;

import dev.barid.policy.ConsentHistory;
import dev.barid.recipient.Subject;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The consent of many subjects, read in one statement. */
public final class Histories {
    private static final Comparator<ConsentStore.Entry> AS_GIVEN = Comparator.<ConsentStore.Entry, Instant>comparing(
                    entry -> entry.statement().word().at())
            .thenComparingLong(ConsentStore.Entry::number);

    private final Map<Subject, List<ConsentStore.Entry>> entries;

    public Histories(ConsentStore store, Collection<Subject> subjects) {
        this.entries = store.latest(subjects);
    }

    /** The words of subjects that are one person, as one history. */
    public ConsentHistory of(Collection<Subject> person) {
        return new ConsentHistory(person.stream()
                .flatMap(subject -> entries.getOrDefault(subject, List.of()).stream())
                .sorted(AS_GIVEN)
                .map(entry -> entry.statement().word())
                .toList());
    }
}
