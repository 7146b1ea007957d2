package dev.barid.recipient.consent;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.policy.ConsentEvent;
import dev.barid.policy.ConsentEvent.Answer;
import dev.barid.policy.ConsentEvent.Via;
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

/** The opt-outs that a tenant manages for a user on its own settings page. It can withdraw those, and no others. */
@Component
public class PreferenceService {
    /** @param otherOptOuts the active opt-outs from other sources, of the user or of an address in the profile */
    public record View(List<OptOut> optOuts, List<Other> otherOptOuts) {}

    /** @param except the types within the scope that are still sent, for example after an opt-in to one type */
    public record OptOut(
            @JsonUnwrapped ConsentScope scope,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ConsentScope> except) {}

    public record Other(@JsonUnwrapped OptOut optOut, String via, Instant givenAt) {}

    private final ConsentStore store;
    private final ProfileStore profiles;
    private final IdentityHasher hasher;
    private final EffectiveConsent effective;
    private final Database database;
    private final Clock clock;

    PreferenceService(
            ConsentStore store,
            ProfileStore profiles,
            IdentityHasher hasher,
            EffectiveConsent effective,
            Database database,
            Clock clock) {
        this.store = store;
        this.profiles = profiles;
        this.hasher = hasher;
        this.effective = effective;
        this.database = database;
        this.clock = clock;
    }

    /** Empty for a user of whom nothing is known. */
    public Optional<View> of(UserKey user) {
        return database.using(Pool.INTAKE, () -> {
            Map<Channel, ConsentHistory> histories = historiesOf(user);
            boolean hasHistory = histories.values().stream()
                    .anyMatch(history -> !history.events().isEmpty());
            return hasHistory || profiles.find(user).isPresent()
                    ? Optional.of(viewOf(user, histories))
                    : Optional.empty();
        });
    }

    /** @param withExceptions the opt-outs that were sent back with their {@code except}, which is then kept */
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
                    .map(scope -> scope.event(Answer.WITHDRAWN, Via.PREFERENCES, now));
            Stream<ConsentEvent> events = optOuts.stream()
                    .distinct()
                    .filter(scope -> !(withExceptions.contains(scope) && before.contains(scope)))
                    .map(scope -> scope.event(Answer.NO, Via.PREFERENCES, now))
                    .filter(optOut -> !histories.values().stream().allMatch(history -> history.alreadyRecords(optOut)));
            store.record(Stream.concat(withdrawals, events)
                    .map(event -> new ConsentChange(hash, event, "preferences", null))
                    .toList());
            return viewOf(user, historiesOf(user));
        });
    }

    /** A delivery's consent depends on its user and its own address, so each channel has its own history. */
    private Map<Channel, ConsentHistory> historiesOf(UserKey user) {
        Contact contact = profiles.complete(user.tenant(), Contact.ofUser(user.userId()));
        var all = store.historiesOf(hasher.ofSpellings(user.tenant(), contact));
        var histories = new EnumMap<Channel, ConsentHistory>(Channel.class);
        for (Channel channel : Channel.values()) {
            Contact identity = contact.withAddressesOn(other -> other == channel);
            histories.put(channel, all.of(hasher.ofSpellings(user.tenant(), identity)));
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
        return optOut.via() == Via.PREFERENCES;
    }

    private View viewOf(UserKey user, Map<Channel, ConsentHistory> histories) {
        var sent = new EnumMap<Channel, List<NotificationType>>(Channel.class);
        histories.forEach((channel, history) -> sent.put(
                channel,
                effective.allowedTypes(new RecipientContext(List.of(history), null, null), user.tenant(), channel)));
        List<ConsentEvent> events = optOutsIn(histories).toList();
        return new View(
                events.stream()
                        .filter(PreferenceService::isFromPreferences)
                        .map(optOut -> optOutOf(optOut, sent))
                        .distinct()
                        .toList(),
                events.stream()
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
