package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads profiles and consent for a batch of recipients, in two statements. */
@Component
public class RecipientContextLoader {
    /** @param addressHashes one for each spelling of the address; empty if there is no address */
    public record Key(String tenant, @Nullable String userId, List<String> addressHashes) {
        Optional<UserKey> user() {
            return Optional.ofNullable(userId).map(id -> new UserKey(tenant, id));
        }

        List<IdentityHash> address() {
            return addressHashes.stream()
                    .map(hash -> new IdentityHash(tenant, hash))
                    .toList();
        }
    }

    private final ProfileStore profiles;
    private final ConsentStore consents;
    private final IdentityHasher hasher;

    RecipientContextLoader(ProfileStore profiles, ConsentStore consents, IdentityHasher hasher) {
        this.profiles = profiles;
        this.consents = consents;
        this.hasher = hasher;
    }

    public Function<Key, RecipientContext> load(Set<Key> keys) {
        var profilesByUser = new HashMap<UserKey, ProfileStore.PolicyProfile>();
        var holders = new HashMap<IdentityHash, List<UserKey>>();
        for (ProfileStore.PolicyProfile profile : profiles.policyProfiles(
                keys.stream().flatMap(key -> key.user().stream()).collect(toSet()),
                keys.stream().flatMap(key -> key.address().stream()).collect(toSet()))) {
            profilesByUser.put(profile.key(), profile);
            for (String hash : profile.addressHashes()) {
                var address = new IdentityHash(profile.key().tenant(), hash);
                holders.computeIfAbsent(address, any -> new ArrayList<>()).add(profile.key());
            }
        }
        var people = new HashMap<Key, List<List<IdentityHash>>>();
        for (Key key : keys) {
            List<UserKey> holdersOfAddress = key.address().stream()
                    .flatMap(spelling -> holders.getOrDefault(spelling, List.of()).stream())
                    .toList();
            people.put(key, identitiesByPerson(key.user(), hasher::of, key.address(), holdersOfAddress));
        }
        var histories = consents.historiesOf(people.values().stream()
                .flatMap(List::stream)
                .flatMap(List::stream)
                .collect(toSet()));
        return key -> {
            Optional<ProfileStore.PolicyProfile> profile = key.user().map(profilesByUser::get);
            return new RecipientContext(
                    requireNonNull(people.get(key)).stream().map(histories::of).toList(),
                    profile.map(ProfileStore.PolicyProfile::zone).orElse(null),
                    profile.map(ProfileStore.PolicyProfile::quietHours).orElse(null));
        };
    }

    /** Loads the holder of an unsubscribe link, whose user is known only by a hash. */
    RecipientContext load(UnsubscribeLink link) {
        // An inbox's address is its user's hash.
        List<IdentityHash> address = link.channel() == Channel.INBOX
                ? List.of()
                : List.of(new IdentityHash(link.tenant(), link.addressHash()));
        List<List<IdentityHash>> people = identitiesByPerson(
                Optional.ofNullable(link.userHash()).map(hash -> new IdentityHash(link.tenant(), hash)),
                Function.identity(),
                address,
                profiles.policyProfiles(List.of(), address).stream()
                        .map(holder -> hasher.of(holder.key()))
                        .toList());
        var histories =
                consents.historiesOf(people.stream().flatMap(List::stream).collect(toSet()));
        return new RecipientContext(people.stream().map(histories::of).toList(), null, null);
    }

    /**
     * The people whose consent counts, each as a list of identities. Every user whose profile holds the address counts,
     * so that a spreadsheet of bare addresses cannot bypass their opt-outs. If the recipient's own profile holds the
     * address, only the recipient counts.
     */
    private static <U> List<List<IdentityHash>> identitiesByPerson(
            Optional<U> user, Function<U, IdentityHash> identityOf, List<IdentityHash> address, List<U> holders) {
        List<U> users = user.filter(holders::contains).isPresent()
                ? List.of(user.orElseThrow())
                : Stream.concat(user.stream(), holders.stream()).toList();
        if (users.isEmpty()) {
            return List.of(address);
        }
        return users.stream()
                .map(each -> Stream.concat(Stream.of(identityOf.apply(each)), address.stream())
                        .toList())
                .toList();
    }
}
