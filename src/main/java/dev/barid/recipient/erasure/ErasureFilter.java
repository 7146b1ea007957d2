package dev.barid.recipient.erasure;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Ids;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.consent.ConsentHistories;
import dev.barid.recipient.consent.ConsentStore;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Lets a reader leave out the people who were erased after what it reads was written. */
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
     * Which of these an erasure has yet to take out of what is stored under this id. A finished one has done so, which
     * is why this costs one probe however old the id, unless an erasure is under way.
     */
    public Predicate<Contact> awaitingErasureFrom(UUID made, String tenant, List<Contact> contacts) {
        Instant madeAt = Ids.timeOf(made);
        if (!erasures.isAnyUnfinished(tenant, Ids.lowerBound(madeAt))) {
            return any -> false;
        }
        Function<Contact, List<IdentityHash>> subjectsOf = contact -> hasher.ofSpellings(tenant, contact);
        var histories = new ConsentHistories(
                consents,
                contacts.stream().map(subjectsOf).flatMap(List::stream).collect(toSet()));
        return contact -> histories.of(subjectsOf.apply(contact)).events().stream()
                .anyMatch(event -> event.answer() == ConsentEvent.Answer.ERASED
                        && !event.at().isBefore(madeAt));
    }

    /** Whoever was erased from then on, for a file, which no erasure changes. It reads them all, so the time is recent. */
    public Predicate<Contact> erasedSince(Instant time, String tenant) {
        Set<String> erased = consents.erasedSince(tenant, time);
        return contact -> !erased.isEmpty()
                && hasher.ofSpellings(tenant, contact).stream()
                        .map(IdentityHash::hash)
                        .anyMatch(erased::contains);
    }
}
