package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads profiles and consent for a set of recipients, in two statements. */
@Component
public class RecipientContextLoader {
    /** @param addressHashes of the spellings of one address; none where there is no address */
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
        var outlines = new HashMap<UserKey, ProfileStore.PolicyProfile>();
        var holders = new HashMap<IdentityHash, List<UserKey>>();
        for (ProfileStore.PolicyProfile profile : profiles.policyProfiles(
                keys.stream().flatMap(key -> key.user().stream()).collect(toSet()),
                keys.stream().flatMap(key -> key.address().stream()).collect(toSet()))) {
            outlines.put(profile.key(), profile);
            profile.addressHashes()
                    .forEach(hash -> holders.computeIfAbsent(
                                    new IdentityHash(profile.key().tenant(), hash), any -> new ArrayList<>())
                            .add(profile.key()));
        }
        Map<Key, List<List<IdentityHash>>> people = keys.stream()
                .collect(toMap(
                        key -> key,
                        key -> identitiesByPerson(
                                key.user(),
                                hasher::of,
                                key.address(),
                                key.address().stream()
                                        .flatMap(spelling -> holders.getOrDefault(spelling, List.of()).stream())
                                        .toList())));
        var histories = new ConsentHistories(
                consents,
                people.values().stream()
                        .flatMap(List::stream)
                        .flatMap(List::stream)
                        .collect(toSet()));
        return key -> {
            Optional<ProfileStore.PolicyProfile> own = key.user().map(outlines::get);
            return new RecipientContext(
                    requireNonNull(people.get(key)).stream().map(histories::of).toList(),
                    own.map(ProfileStore.PolicyProfile::zone).orElse(null),
                    own.map(ProfileStore.PolicyProfile::quietHours).orElse(null));
        };
    }

    /** The same for the holder of a link, which knows its user only by a hash. */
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
        var histories = new ConsentHistories(
                consents, people.stream().flatMap(List::stream).collect(toSet()));
        return new RecipientContext(people.stream().map(histories::of).toList(), null, null);
    }

    /**
     * A spreadsheet of bare addresses must not get around what their users have said. Only a user whose own profile
     * holds the address is known to be someone else.
     */
    private static <U> List<List<IdentityHash>> identitiesByPerson(
            Optional<U> user, Function<U, IdentityHash> subjectOf, List<IdentityHash> address, List<U> holders) {
        List<U> users = user.filter(holders::contains).isPresent()
                ? List.of(user.orElseThrow())
                : Stream.concat(user.stream(), holders.stream()).toList();
        if (users.isEmpty()) {
            return List.of(address);
        }
        return users.stream()
                .map(each -> Stream.concat(Stream.of(subjectOf.apply(each)), address.stream())
                        .toList())
                .toList();
    }
}
