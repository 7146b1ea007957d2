package dev.barid.recipient.erasure;

import static java.util.stream.Collectors.toSet;

import dev.barid.platform.Ids;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.recipient.consent.Histories;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Lets a reader leave out the people who were erased after what it reads was written. */
@Component
public class RecentErasures {

    private final ErasureStore erasures;
    private final ConsentStore consents;
    private final Subjects subjects;

    RecentErasures(ErasureStore erasures, ConsentStore consents, Subjects subjects) {
        this.erasures = erasures;
        this.consents = consents;
        this.subjects = subjects;
    }

    /**
     * Which of these an erasure has yet to take out of what is stored under this id. A finished one has done so, which
     * is why this costs one probe however old the id, unless an erasure is under way.
     */
    public Predicate<Contact> stillIn(UUID made, String tenant, List<Contact> contacts) {
        Instant madeAt = Ids.timeOf(made);
        if (!erasures.isAnyUnfinished(tenant, Ids.floor(madeAt))) {
            return any -> false;
        }
        Function<Contact, List<Subject>> subjectsOf = contact -> subjects.ofSpellings(tenant, contact);
        var histories = new Histories(
                consents,
                contacts.stream().map(subjectsOf).flatMap(List::stream).collect(toSet()));
        return contact -> histories.of(subjectsOf.apply(contact)).words().stream()
                .anyMatch(word ->
                        word.answer() == Word.Answer.ERASED && !word.at().isBefore(madeAt));
    }

    /** Whoever was erased from then on, for a file, which no erasure changes. It reads them all, so the time is recent. */
    public Predicate<Contact> from(Instant time, String tenant) {
        Set<String> erased = consents.erasedSince(tenant, time);
        return contact -> !erased.isEmpty()
                && subjects.ofSpellings(tenant, contact).stream()
                        .map(Subject::hash)
                        .anyMatch(erased::contains);
    }
}
