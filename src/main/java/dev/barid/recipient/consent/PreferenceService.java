package dev.barid.recipient.consent;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.policy.ConsentEvent;
import dev.barid.policy.ConsentHistory;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.ProfileStore;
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
public class PreferenceService {
    /** @param otherOptOuts what stands besides, for the user or an address in the profile */
    public record View(List<OptOut> optOuts, List<Other> otherOptOuts) {}

    /** @param except each channel and type within it that is sent all the same, as after a yes to one type */
    public record OptOut(
            @JsonUnwrapped ConsentScope scope,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ConsentScope> except) {}

    public record Other(@JsonUnwrapped OptOut optOut, String via, Instant givenAt) {}

    private final ConsentStore store;
    private final ProfileStore profiles;
    private final IdentityHasher hasher;
    private final EffectiveConsent standing;
    private final Database database;
    private final Clock clock;

    PreferenceService(
            ConsentStore store,
            ProfileStore profiles,
            IdentityHasher hasher,
            EffectiveConsent standing,
            Database database,
            Clock clock) {
        this.store = store;
        this.profiles = profiles;
        this.hasher = hasher;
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
                                        .anyMatch(history -> !history.events().isEmpty())
                                || profiles.find(user).isPresent())
                        .map(histories -> viewOf(user, histories)));
    }

    /** @param withExceptions those that were put back with their {@code except}, which then stays */
    public View replace(UserKey user, Collection<ConsentScope> optOuts, Collection<ConsentScope> withExceptions) {
        IdentityHash hash = hasher.of(user);
        return database.inTransaction(Pool.INTAKE, () -> {
            store.lock(hash);
            Instant now = clock.instant();
            Map<Channel, ConsentHistory> histories = historiesOf(user);
            List<ConsentScope> before = optOutsIn(histories)
                    .filter(PreferenceService::isFromPreferences)
                    .map(ConsentScope::of)
                    .distinct()
                    .toList();
            Stream<ConsentEvent> withdrawals = before.stream()
                    .filter(scope -> !optOuts.contains(scope))
                    .map(scope -> scope.event(ConsentEvent.Answer.WITHDRAWN, ConsentEvent.Via.PREFERENCES, now));
            Stream<ConsentEvent> refusals = optOuts.stream()
                    .distinct()
                    .filter(scope -> !(withExceptions.contains(scope) && before.contains(scope)))
                    .map(scope -> scope.event(ConsentEvent.Answer.NO, ConsentEvent.Via.PREFERENCES, now))
                    .filter(optOut -> !histories.values().stream().allMatch(history -> history.alreadyRecords(optOut)));
            store.record(Stream.concat(withdrawals, refusals)
                    .map(event -> new ConsentChange(hash, event, "preferences", null))
                    .toList());
            return viewOf(user, historiesOf(user));
        });
    }

    /** A delivery is judged by its user and its own address, so each channel has a history of its own. */
    private Map<Channel, ConsentHistory> historiesOf(UserKey user) {
        Contact contact = profiles.complete(user.tenant(), Contact.ofUser(user.userId()));
        var all = new ConsentHistories(store, hasher.ofSpellings(user.tenant(), contact));
        var histories = new EnumMap<Channel, ConsentHistory>(Channel.class);
        for (Channel channel : Channel.values()) {
            var reached = new Contact(
                    user.userId(),
                    channel == Channel.SMS ? contact.phone() : null,
                    channel == Channel.EMAIL ? contact.email() : null,
                    null,
                    null);
            histories.put(channel, all.of(hasher.ofSpellings(user.tenant(), reached)));
        }
        return histories;
    }

    private static Stream<ConsentEvent> optOutsIn(Map<Channel, ConsentHistory> histories) {
        return histories.entrySet().stream()
                .flatMap(entry -> entry.getValue().optOuts().stream()
                        .filter(optOut -> optOut.channel() == null || optOut.channel() == entry.getKey()))
                .distinct()
                .sorted(Comparator.comparing(ConsentEvent::at));
    }

    private static boolean isFromPreferences(ConsentEvent optOut) {
        return optOut.via() == ConsentEvent.Via.PREFERENCES;
    }

    private View viewOf(UserKey user, Map<Channel, ConsentHistory> histories) {
        var sent = new EnumMap<Channel, List<NotificationType>>(Channel.class);
        histories.forEach((channel, history) -> sent.put(
                channel,
                standing.allowedTypes(new RecipientContext(List.of(history), null, null), user.tenant(), channel)));
        List<ConsentEvent> refusals = optOutsIn(histories).toList();
        return new View(
                refusals.stream()
                        .filter(PreferenceService::isFromPreferences)
                        .map(optOut -> optOutOf(optOut, sent))
                        .distinct()
                        .toList(),
                refusals.stream()
                        .filter(optOut -> !isFromPreferences(optOut))
                        .map(optOut ->
                                new Other(optOutOf(optOut, sent), optOut.via().apiName(), optOut.at()))
                        .toList());
    }

    private static OptOut optOutOf(ConsentEvent optOut, Map<Channel, List<NotificationType>> sent) {
        return new OptOut(
                ConsentScope.of(optOut),
                sent.entrySet().stream()
                        .flatMap(onChannel -> onChannel.getValue().stream()
                                .filter(type -> optOut.appliesTo(onChannel.getKey(), type.rules()))
                                .map(type -> new ConsentScope(onChannel.getKey(), null, type.name())))
                        .toList());
    }
}
