package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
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
public class Persons {
    /** @param addressHashes of the spellings of one address; none where there is no address */
    public record Key(String tenant, @Nullable String userId, List<String> addressHashes) {
        Optional<UserKey> user() {
            return Optional.ofNullable(userId).map(id -> new UserKey(tenant, id));
        }

        List<Subject> address() {
            return addressHashes.stream().map(hash -> new Subject(tenant, hash)).toList();
        }
    }

    private final ProfileStore profiles;
    private final ConsentStore consents;
    private final Subjects subjects;

    Persons(ProfileStore profiles, ConsentStore consents, Subjects subjects) {
        this.profiles = profiles;
        this.consents = consents;
        this.subjects = subjects;
    }

    public Function<Key, Person> of(Set<Key> keys) {
        var outlines = new HashMap<UserKey, ProfileStore.Outline>();
        var holders = new HashMap<Subject, List<UserKey>>();
        for (ProfileStore.Outline outline : profiles.outlines(
                keys.stream().flatMap(key -> key.user().stream()).collect(toSet()),
                keys.stream().flatMap(key -> key.address().stream()).collect(toSet()))) {
            outlines.put(outline.key(), outline);
            outline.addressHashes()
                    .forEach(hash -> holders.computeIfAbsent(
                                    new Subject(outline.key().tenant(), hash), any -> new ArrayList<>())
                            .add(outline.key()));
        }
        Map<Key, List<List<Subject>>> people = keys.stream()
                .collect(toMap(
                        key -> key,
                        key -> peopleBehind(
                                key.user(),
                                subjects::of,
                                key.address(),
                                key.address().stream()
                                        .flatMap(spelling -> holders.getOrDefault(spelling, List.of()).stream())
                                        .toList())));
        var histories = new Histories(
                consents,
                people.values().stream()
                        .flatMap(List::stream)
                        .flatMap(List::stream)
                        .collect(toSet()));
        return key -> {
            Optional<ProfileStore.Outline> own = key.user().map(outlines::get);
            return new Person(
                    requireNonNull(people.get(key)).stream().map(histories::of).toList(),
                    own.map(ProfileStore.Outline::zone).orElse(null),
                    own.map(ProfileStore.Outline::quietHours).orElse(null));
        };
    }

    /** The same for the holder of a link, which knows its user only by a hash. */
    Person of(Link link) {
        // An inbox's address is its user's hash.
        List<Subject> address =
                link.channel() == Channel.INBOX ? List.of() : List.of(new Subject(link.tenant(), link.addressHash()));
        List<List<Subject>> people = peopleBehind(
                Optional.ofNullable(link.userHash()).map(hash -> new Subject(link.tenant(), hash)),
                Function.identity(),
                address,
                profiles.outlines(List.of(), address).stream()
                        .map(holder -> subjects.of(holder.key()))
                        .toList());
        var histories =
                new Histories(consents, people.stream().flatMap(List::stream).collect(toSet()));
        return new Person(people.stream().map(histories::of).toList(), null, null);
    }

    /**
     * A spreadsheet of bare addresses must not get around what their users have said. Only a user whose own profile
     * holds the address is known to be someone else.
     */
    private static <U> List<List<Subject>> peopleBehind(
            Optional<U> user, Function<U, Subject> subjectOf, List<Subject> address, List<U> holders) {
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
