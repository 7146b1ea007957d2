package dev.barid.recipient.consent;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.platform.Names;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.policy.ConsentHistory;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.UserKey;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The opt-outs that a tenant keeps for a user on its own settings page. It can take back those, and no others. */
@Component
public class Preferences {
    /** @param otherOptOuts what stands besides, for the user or an address in the profile */
    public record View(List<Topic> optOuts, List<Other> otherOptOuts) {}

    public record Other(@JsonUnwrapped Topic topic, String via, Instant givenAt) {}

    private final ConsentStore store;
    private final ProfileStore profiles;
    private final Subjects subjects;
    private final Database database;
    private final Clock clock;

    Preferences(ConsentStore store, ProfileStore profiles, Subjects subjects, Database database, Clock clock) {
        this.store = store;
        this.profiles = profiles;
        this.subjects = subjects;
        this.database = database;
        this.clock = clock;
    }

    /** Empty for a user of whom nothing is known. */
    public Optional<View> of(UserKey user) {
        return database.using(
                Pool.INTAKE,
                () -> Optional.of(historyOf(user))
                        .filter(history -> !history.words().isEmpty()
                                || profiles.find(user).isPresent())
                        .map(Preferences::viewOf));
    }

    public View replace(UserKey user, Collection<Topic> optOuts) {
        Subject subject = subjects.of(user);
        return database.inTransaction(Pool.INTAKE, () -> {
            store.lock(subject);
            Instant now = clock.instant();
            ConsentHistory whole = historyOf(user);
            // Also the user's own words alone: a yes from one address leaves the no standing for the others.
            Stream<Word> withdrawals = Stream.of(whole, Histories.ofOne(store, List.of(subject)))
                    .flatMap(history -> viewOf(history).optOuts().stream())
                    .distinct()
                    .filter(topic -> !optOuts.contains(topic))
                    .map(topic -> topic.word(Word.Answer.WITHDRAWN, Word.Voice.PREFERENCES, now));
            Stream<Word> refusals = optOuts.stream()
                    .distinct()
                    .map(topic -> topic.word(Word.Answer.NO, Word.Voice.PREFERENCES, now))
                    .filter(no -> !whole.endsWith(no));
            store.record(Stream.concat(withdrawals, refusals)
                    .map(word -> new Statement(subject, word, "preferences", null))
                    .toList());
            return viewOf(historyOf(user));
        });
    }

    private ConsentHistory historyOf(UserKey user) {
        Contact contact = profiles.complete(user.tenant(), Contact.ofUser(user.userId()));
        return Histories.ofOne(store, subjects.ofSpellings(user.tenant(), contact));
    }

    private static View viewOf(ConsentHistory history) {
        List<Word> refusals = history.refusals();
        return new View(
                refusals.stream()
                        .filter(no -> no.voice() == Word.Voice.PREFERENCES)
                        .map(Topic::of)
                        .toList(),
                refusals.stream()
                        .filter(no -> no.voice() != Word.Voice.PREFERENCES)
                        .map(no -> new Other(Topic.of(no), Names.of(no.voice()), no.at()))
                        .toList());
    }
}
