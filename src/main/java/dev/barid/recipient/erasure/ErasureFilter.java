package dev.barid.recipient.erasure;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Ids;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.consent.ConsentStore;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Lets a reader skip people who were erased after the data that it reads was written. */
@Component
public class ErasureFilter {
    private final ErasureStore erasures;
    private final ConsentStore consents;
    private final IdentityHasher hasher;

    ErasureFilter(ErasureStore erasures, ConsentStore consents, IdentityHasher hasher) {
        this.erasures = erasures;
        this.consents = consents;
        this.hasher = hasher;
    }

    /**
     * Tells which contacts a running erasure has yet to remove from the row with this id. Finished erasures have
     * already removed theirs, so with no erasure running this costs one index look-up, however old the row.
     */
    public Predicate<Contact> awaitingErasureFrom(UUID rowId, String tenant, List<Contact> contacts) {
        Instant createdAt = Ids.timeOf(rowId);
        if (!erasures.isAnyUnfinished(tenant, Ids.lowerBound(createdAt))) {
            return any -> false;
        }
        Function<Contact, List<IdentityHash>> identitiesOf = contact -> hasher.ofSpellings(tenant, contact);
        var histories = consents.historiesOf(
                contacts.stream().map(identitiesOf).flatMap(List::stream).collect(toSet()));
        return contact -> histories.of(identitiesOf.apply(contact)).isErasedSince(createdAt);
    }

    /**
     * Tells who was erased since the time, for a dropped file, which erasure does not change. It loads all those
     * erasures, so pass a recent time.
     */
    public Predicate<Contact> erasedSince(Instant time, String tenant) {
        Set<String> erased = consents.erasedSince(tenant, time);
        return contact -> !erased.isEmpty()
                && hasher.ofSpellings(tenant, contact).stream()
                        .map(IdentityHash::hash)
                        .anyMatch(erased::contains);
    }
}
