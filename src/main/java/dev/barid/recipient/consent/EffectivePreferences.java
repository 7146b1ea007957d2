package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.channel.AddressKind;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.policy.ConsentEvent;
import dev.barid.policy.ConsentEvent.Answer;
import dev.barid.policy.ConsentEvent.Via;
import dev.barid.policy.ConsentStatus;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.DeviceStore;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserKey;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A user's settings screen: a toggle for each type and channel, read by the rule that decides each delivery. */
@Component
public class EffectivePreferences {
    /**
     * @param locked the user cannot change it here: the type is exempt from opt-outs, or the user has texted STOP
     * @param unreachable the user has no address or device that works, whatever the toggle says
     */
    public record Toggle(
            boolean enabled,
            boolean locked,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unreachable) {}

    public record TypeToggles(
            String notificationType,
            @Nullable String category,
            @Nullable String title,
            Map<Channel, Toggle> channels) {}

    public record Change(ConsentScope scope, boolean enabled) {}

    /** A chat destination is no person's, so it has no toggle. */
    private static final List<Channel> PERSONAL = Stream.of(Channel.values())
            .filter(channel -> channel.addressKind() != AddressKind.DESTINATION)
            .toList();

    private final ConsentStore store;
    private final ProfileStore profiles;
    private final DeviceStore devices;
    private final RecipientContextLoader recipients;
    private final EffectiveConsent effective;
    private final IdentityHasher hasher;
    private final Catalog catalog;
    private final Database database;
    private final Clock clock;

    EffectivePreferences(
            ConsentStore store,
            ProfileStore profiles,
            DeviceStore devices,
            RecipientContextLoader recipients,
            EffectiveConsent effective,
            IdentityHasher hasher,
            Catalog catalog,
            Database database,
            Clock clock) {
        this.store = store;
        this.profiles = profiles;
        this.devices = devices;
        this.recipients = recipients;
        this.effective = effective;
        this.hasher = hasher;
        this.catalog = catalog;
        this.database = database;
        this.clock = clock;
    }

    /** @param locale of the titles; null for the user's own */
    public List<TypeToggles> of(Tenant tenant, UserKey user, @Nullable String locale) {
        return database.using(Pool.RECIPIENTS, () -> ofContact(tenant, contactOf(user), locale));
    }

    /** For a user or a guest with exactly these addresses, on the caller's connections. */
    public List<TypeToggles> ofContact(Tenant tenant, Contact contact, @Nullable String locale) {
        BiFunction<SendingRules, Channel, Toggle> toggles = togglesOf(keysOf(tenant, contact));
        return catalog.typesSentBy(tenant)
                .map(type -> new TypeToggles(
                        type.name(),
                        type.rules().category(),
                        type.titleIn(locale == null ? contact.locale() : locale),
                        channelsOf(type, toggles)))
                .filter(type -> !type.channels().isEmpty())
                .toList();
    }

    private static Map<Channel, Toggle> channelsOf(
            NotificationType type, BiFunction<SendingRules, Channel, Toggle> toggles) {
        var channels = new LinkedHashMap<Channel, Toggle>();
        type.rules().allChannels().stream()
                .filter(PERSONAL::contains)
                .forEach(channel -> channels.put(channel, toggles.apply(type.rules(), channel)));
        return channels;
    }

    /** Applies the changes in their order. A locked toggle stays as it is, and a repeated change records nothing. */
    public void change(Tenant tenant, UserKey user, List<Change> changes) {
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            store.lock(hasher.of(user));
            Map<Channel, RecipientContextLoader.Key> keys = keysOf(tenant, contactOf(user));
            BiFunction<SendingRules, Channel, Toggle> toggles = togglesOf(keys);
            for (Change change : changes) {
                List<ConsentEvent> events = eventsOf(change, tenant, hasher.of(user), toggles);
                if (!events.isEmpty()) {
                    store.record(events.stream()
                            .map(event -> new ConsentChange(hasher.of(user), event, "preferences", null))
                            .toList());
                    toggles = togglesOf(keys);
                }
            }
        });
    }

    /**
     * An opt-out covers its whole scope, and so the types that are added later. An opt-in names each type and channel,
     * as only one so specific lifts every opt-out, however it came.
     */
    private List<ConsentEvent> eventsOf(
            Change change, Tenant tenant, IdentityHash user, BiFunction<SendingRules, Channel, Toggle> toggles) {
        Instant now = clock.instant();
        ConsentEvent optOut = change.scope().event(Answer.NO, Via.PREFERENCES, now);
        var switched = new ArrayList<ConsentScope>();
        catalog.typesSentBy(tenant)
                .forEach(type -> channelsOf(type, toggles).forEach((channel, toggle) -> {
                    if (optOut.appliesTo(channel, type.rules())
                            && !toggle.locked()
                            && toggle.enabled() != change.enabled()) {
                        switched.add(new ConsentScope(channel, null, type.name()));
                    }
                }));
        if (!change.enabled()) {
            // What is off for another cause gets the opt-out too, or it would come back when that cause ends.
            boolean isRepeat = switched.isEmpty()
                    && store.historiesOf(List.of(user)).of(List.of(user)).alreadyRecords(optOut);
            return isRepeat ? List.of() : List.of(optOut);
        }
        return switched.isEmpty()
                ? List.of()
                : Stream.concat(
                                Stream.of(change.scope().event(Answer.WITHDRAWN, Via.PREFERENCES, now)),
                                switched.stream().map(scope -> scope.event(Answer.YES, Via.PREFERENCES, now)))
                        .toList();
    }

    private Contact contactOf(UserKey user) {
        return profiles.complete(user.tenant(), Contact.ofUser(user.userId()));
    }

    private Map<Channel, RecipientContextLoader.Key> keysOf(Tenant tenant, Contact contact) {
        List<String> tokens = contact.userKeyIn(tenant.name()).stream()
                .flatMap(user -> devices.of(user).stream())
                .filter(Device::active)
                .map(Device::token)
                .toList();
        var keys = new EnumMap<Channel, RecipientContextLoader.Key>(Channel.class);
        for (Channel channel : PERSONAL) {
            Stream<String> addresses = switch (channel.addressKind()) {
                case PHONE, EMAIL -> contact.addressOn(channel).stream();
                case DEVICE -> tokens.stream();
                case USER, DESTINATION -> Stream.empty();
            };
            keys.put(
                    channel,
                    new RecipientContextLoader.Key(
                            tenant.name(),
                            contact.userId(),
                            channel,
                            addresses
                                    .flatMap(address -> hasher.ofSpellings(address).stream())
                                    .toList()));
        }
        return keys;
    }

    private BiFunction<SendingRules, Channel, Toggle> togglesOf(Map<Channel, RecipientContextLoader.Key> keys) {
        Function<RecipientContextLoader.Key, RecipientContext> known = recipients.load(keys.values());
        return (rules, channel) -> {
            RecipientContextLoader.Key key = requireNonNull(keys.get(channel));
            ConsentStatus consent = effective.statusOf(known.apply(key), key.tenant(), channel, rules);
            boolean enabled = consent.allows(rules);
            boolean hasAddress = (channel.addressKind() == AddressKind.USER && key.userId() != null)
                    || !key.addressHashes().isEmpty();
            return new Toggle(
                    enabled,
                    enabled ? !rules.respectsOptOuts() : rules.respectsOptOuts() && consent.hasStop(),
                    !hasAddress || consent.addressInactive());
        };
    }
}
