package dev.barid.console.pages.search;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Catalog;
import dev.barid.delivery.Delivery;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.workflow.view.RunViews;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds the people whom a search is about, by all that the hub holds of them: some have had no message yet. */
@Component
class PeopleFinder {
    private static final int MAX_PEOPLE = 20;

    /** Something of this tenant matched the search. A guest has no user id. */
    private record Match(String tenant, @Nullable String userId) {}

    private final ProfileStore profiles;
    private final ConsentStore consents;
    private final RunViews runs;
    private final IdentityHasher hasher;
    private final Catalog catalog;

    PeopleFinder(ProfileStore profiles, ConsentStore consents, RunViews runs, IdentityHasher hasher, Catalog catalog) {
        this.profiles = profiles;
        this.consents = consents;
        this.runs = runs;
        this.hasher = hasher;
        this.catalog = catalog;
    }

    /** @param deliveries and {@code shipments} are those that the search has found */
    List<Person> find(SearchQuery query, List<Delivery> deliveries, List<ShipmentSearch.Found> shipments) {
        Set<String> tenants = catalog.tenants().keySet();
        var addressByHash = new HashMap<String, String>();
        query.addresses()
                .forEach(address -> hasher.ofSpellings(address).forEach(hash -> addressByHash.put(hash, address)));
        Set<IdentityHash> withConsent = consents.historiesOf(identities(
                        tenants,
                        Stream.concat(addressByHash.keySet().stream(), Stream.of(hasher.ofUser(query.text())))
                                .toList()))
                .entries()
                .keySet();

        var matches = new LinkedHashSet<Match>();
        usersKnownBy(query.text(), tenants, addressByHash.keySet(), withConsent)
                .forEach(user -> matches.add(new Match(user.tenant(), user.userId())));
        deliveries.stream()
                .map(Delivery::plan)
                .forEach(plan -> matches.add(new Match(plan.header().tenant(), plan.userId())));
        shipments.forEach(
                found -> matches.add(new Match(found.tenant(), found.view().userId())));
        runs.waitingFor(tenants, query.text(), addressByHash.keySet(), MAX_PEOPLE)
                .forEach(listed ->
                        matches.add(new Match(listed.tenant(), listed.run().userId())));
        // An opt-out alone makes a guest only where it explains no user.
        withConsent.stream()
                .filter(identity -> addressByHash.containsKey(identity.hash()))
                .map(IdentityHash::tenant)
                .forEach(tenant -> {
                    if (matches.stream().noneMatch(match -> match.tenant().equals(tenant))) {
                        matches.add(new Match(tenant, null));
                    }
                });

        var seen = new HashSet<>(withConsent);
        for (Delivery delivery : deliveries) {
            if (delivery.plan().addressHash() != null) {
                seen.add(new IdentityHash(
                        delivery.plan().header().tenant(), delivery.plan().addressHash()));
            }
        }
        return matches.stream()
                .filter(match -> tenants.contains(match.tenant()))
                .flatMap(match -> match.userId() != null
                        ? Stream.of(Person.ofUser(match.tenant(), match.userId()))
                        : guestOf(match.tenant(), query, addressByHash, seen))
                .limit(MAX_PEOPLE)
                .toList();
    }

    private Stream<UserKey> usersKnownBy(
            String userId, Set<String> tenants, Set<String> addressHashes, Set<IdentityHash> withConsent) {
        List<UserKey> candidates =
                tenants.stream().map(tenant -> new UserKey(tenant, userId)).toList();
        UserDirectory directory = profiles.directoryOf(candidates.stream());
        return Stream.concat(
                candidates.stream()
                        .filter(user -> directory.profiles().containsKey(user)
                                || withConsent.contains(hasher.of(user))
                                || !directory
                                        .devices()
                                        .get()
                                        .getOrDefault(user, List.of())
                                        .isEmpty()),
                profiles.holdersOf(identities(tenants, List.copyOf(addressHashes))).stream()
                        .map(ProfileStore.PolicyProfile::key)
                        .sorted(comparing(UserKey::tenant).thenComparing(UserKey::userId)));
    }

    /** A number without its country code has a reading for each region. One that the tenant has used goes first. */
    private Stream<Person> guestOf(
            String tenant, SearchQuery query, Map<String, String> addressByHash, Set<IdentityHash> seen) {
        return Stream.of(
                        addressByHash.entrySet().stream()
                                .filter(entry -> seen.contains(new IdentityHash(tenant, entry.getKey())))
                                .map(Map.Entry::getValue),
                        catalog.tenant(tenant).flatMap(query::addressFor).stream(),
                        query.addresses().stream())
                .flatMap(addresses -> addresses)
                .limit(1)
                .map(address -> Person.ofAddress(tenant, address));
    }

    private static List<IdentityHash> identities(Set<String> tenants, List<String> hashes) {
        return tenants.stream()
                .flatMap(tenant -> hashes.stream().map(hash -> new IdentityHash(tenant, hash)))
                .toList();
    }
}
