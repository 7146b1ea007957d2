package dev.barid.recipient.consent;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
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
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The opt-outs that a tenant keeps for a user on its own settings page. It can take back those, and no others. */
@Component
public class Preferences {
    /** @param otherOptOuts what stands besides, for the user or an address in the profile */
    public record View(List<OptOut> optOuts, List<Other> otherOptOuts) {}

    /** @param except each channel and type within it that is sent all the same, as after a yes to one type */
    public record OptOut(
            @JsonUnwrapped Topic topic,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Topic> except) {}

    public record Other(@JsonUnwrapped OptOut optOut, String via, Instant givenAt) {}

    private final ConsentStore store;
    private final ProfileStore profiles;
    private final Subjects subjects;
    private final StandingConsent standing;
    private final Database database;
    private final Clock clock;

    Preferences(
            ConsentStore store,
            ProfileStore profiles,
            Subjects subjects,
            StandingConsent standing,
            Database database,
            Clock clock) {
        this.store = store;
        this.profiles = profiles;
        this.subjects = subjects;
        this.standing = standing;
        this.database = database;
        this.clock = clock;
    }

    /** Empty for a user of whom nothing is known. */
    public Optional<View> of(UserKey user) {
        return database.using(
                Pool.INTAKE,
                () -> Optional.of(historiesOf(user))
                        .filter(histories -> histories.values().stream()
                                        .anyMatch(history -> !history.words().isEmpty())
                                || profiles.find(user).isPresent())
                        .map(histories -> viewOf(user, histories)));
    }

    /** @param withExceptions those that were put back with their {@code except}, which then stays */
    public View replace(UserKey user, Collection<Topic> optOuts, Collection<Topic> withExceptions) {
        Subject subject = subjects.of(user);
        return database.inTransaction(Pool.INTAKE, () -> {
            store.lock(subject);
            Instant now = clock.instant();
            Map<Channel, ConsentHistory> histories = historiesOf(user);
            List<Topic> before = refusalsIn(histories)
                    .filter(Preferences::isOwn)
                    .map(Topic::of)
                    .distinct()
                    .toList();
            Stream<Word> withdrawals = before.stream()
                    .filter(topic -> !optOuts.contains(topic))
                    .map(topic -> topic.word(Word.Answer.WITHDRAWN, Word.Voice.PREFERENCES, now));
            Stream<Word> refusals = optOuts.stream()
                    .distinct()
                    .filter(topic -> !(withExceptions.contains(topic) && before.contains(topic)))
                    .map(topic -> topic.word(Word.Answer.NO, Word.Voice.PREFERENCES, now))
                    .filter(no -> !histories.values().stream().allMatch(history -> history.endsWith(no)));
            store.record(Stream.concat(withdrawals, refusals)
                    .map(word -> new Statement(subject, word, "preferences", null))
                    .toList());
            return viewOf(user, historiesOf(user));
        });
    }

    /** A delivery is judged by its user and its own address, so each channel has a history of its own. */
    private Map<Channel, ConsentHistory> historiesOf(UserKey user) {
        Contact contact = profiles.complete(user.tenant(), Contact.ofUser(user.userId()));
        var all = new Histories(store, subjects.ofSpellings(user.tenant(), contact));
        var histories = new EnumMap<Channel, ConsentHistory>(Channel.class);
        for (Channel channel : Channel.values()) {
            var reached = new Contact(
                    user.userId(),
                    channel == Channel.SMS ? contact.phone() : null,
                    channel == Channel.EMAIL ? contact.email() : null,
                    null,
                    null);
            histories.put(channel, all.of(subjects.ofSpellings(user.tenant(), reached)));
        }
        return histories;
    }

    private static Stream<Word> refusalsIn(Map<Channel, ConsentHistory> histories) {
        return histories.entrySet().stream()
                .flatMap(entry -> entry.getValue().refusals().stream()
                        .filter(no -> no.channel() == null || no.channel() == entry.getKey()))
                .distinct()
                .sorted(Comparator.comparing(Word::at));
    }

    private static boolean isOwn(Word no) {
        return no.voice() == Word.Voice.PREFERENCES;
    }

    private View viewOf(UserKey user, Map<Channel, ConsentHistory> histories) {
        var sent = new EnumMap<Channel, List<NotificationType>>(Channel.class);
        histories.forEach((channel, history) ->
                sent.put(channel, standing.sentTo(new Person(List.of(history), null, null), user.tenant(), channel)));
        List<Word> refusals = refusalsIn(histories).toList();
        return new View(
                refusals.stream()
                        .filter(Preferences::isOwn)
                        .map(no -> optOutOf(no, sent))
                        .distinct()
                        .toList(),
                refusals.stream()
                        .filter(no -> !isOwn(no))
                        .map(no -> new Other(optOutOf(no, sent), no.voice().via(), no.at()))
                        .toList());
    }

    private static OptOut optOutOf(Word no, Map<Channel, List<NotificationType>> sent) {
        return new OptOut(
                Topic.of(no),
                sent.entrySet().stream()
                        .flatMap(onChannel -> onChannel.getValue().stream()
                                .filter(type -> no.concerns(onChannel.getKey(), type.rules()))
                                .map(type -> new Topic(onChannel.getKey(), null, type.name())))
                        .toList());
    }
}
