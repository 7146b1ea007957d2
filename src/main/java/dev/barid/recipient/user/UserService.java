package dev.barid.recipient.user;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.template.Params;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.policy.ConsentEvent;
import dev.barid.policy.ConsentEvent.Answer;
import dev.barid.policy.ConsentEvent.Via;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.DeviceStore;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.Profile;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.ConsentChange;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.recipient.erasure.ErasureTarget;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** A tenant's users, with their devices. */
@Component
public class UserService {
    /** An address shared by more users than this is a placeholder, not one person's. */
    private static final int MAX_ERASED_BY_ADDRESS = 20;

    public record View(@JsonUnwrapped Profile profile, List<Device> devices) {}

    private final ProfileStore profiles;
    private final DeviceStore devices;
    private final ConsentStore consents;
    private final IdentityHasher hasher;
    private final Database database;

    UserService(
            ProfileStore profiles,
            DeviceStore devices,
            ConsentStore consents,
            IdentityHasher hasher,
            Database database) {
        this.profiles = profiles;
        this.devices = devices;
        this.consents = consents;
        this.hasher = hasher;
        this.database = database;
    }

    /** Applies the change to the user's profile, or to an empty one. */
    public View change(UserKey user, UnaryOperator<Profile> change) {
        return database.inTransaction(Pool.INTAKE, () -> {
            // A profile that does not exist yet has no row to lock, and two first changes must both count.
            consents.lock(hasher.of(user));
            return new View(requireNonNull(apply(Map.of(user, change)).get(user)), devices.of(user));
        });
    }

    /** Applies each change to its user's profile, or to an empty one. */
    public void change(Map<UserKey, UnaryOperator<Profile>> changes) {
        database.runInTransaction(Pool.BACKGROUND, () -> apply(changes));
    }

    /** Returns each user's profile as it now stands. */
    @CanIgnoreReturnValue
    private Map<UserKey, Profile> apply(Map<UserKey, UnaryOperator<Profile>> changes) {
        Map<UserKey, Profile> stored = profiles.lock(changes.keySet());
        var changed = new HashMap<UserKey, Profile>();
        var removedAddresses = new HashMap<UserKey, List<String>>();
        changes.forEach((user, change) -> {
            Profile before = stored.getOrDefault(user, emptyProfile(user));
            Profile after = change.apply(before);
            // Most profiles in a nightly import are unchanged, and need no write.
            if (!after.equals(stored.get(user))) {
                changed.put(user, after);
                var removed = new ArrayList<>(before.contact().addresses());
                removed.removeAll(after.contact().addresses());
                removedAddresses.put(user, removed);
            }
        });
        removedAddresses.values().removeIf(List::isEmpty);
        copyOptOutsToAddresses(removedAddresses, ConsentEvent::via, "former address");
        profiles.put(changed);
        var all = new HashMap<>(stored);
        all.putAll(changed);
        return all;
    }

    /** An address that leaves a profile keeps the user's opt-outs, as a later file may list it without the user. */
    private void copyOptOutsToAddresses(
            Map<UserKey, List<String>> addresses, Function<ConsentEvent, Via> via, String source) {
        var histories =
                consents.historiesOf(addresses.keySet().stream().map(hasher::of).toList());
        var changes = new ArrayList<ConsentChange>();
        addresses.forEach((user, own) -> {
            for (ConsentEvent optOut : histories.of(List.of(hasher.of(user))).optOuts()) {
                ConsentEvent kept = ConsentScope.of(optOut).event(Answer.NO, via.apply(optOut), optOut.at());
                own.forEach(address -> changes.add(new ConsentChange(
                        new IdentityHash(user.tenant(), hasher.ofAddress(address)), kept, source, null)));
            }
        });
        consents.record(changes);
    }

    /** A user with a device and no profile is found too. */
    public Optional<View> find(UserKey user) {
        return database.using(Pool.INTAKE, () -> {
            List<Device> own = devices.of(user);
            return profiles.find(user)
                    .or(() -> own.isEmpty() ? Optional.empty() : Optional.of(emptyProfile(user)))
                    .map(profile -> new View(profile, own));
        });
    }

    public void registerDevice(UserKey user, Device device) {
        database.runInTransaction(Pool.INTAKE, () -> devices.put(user, device));
    }

    public void unregisterDevice(UserKey user, String token) {
        database.runInTransaction(Pool.INTAKE, () -> devices.delete(user, token));
    }

    /**
     * Resolves whom to erase, in the caller's transaction. An address brings in each user whose profile holds it, and a
     * user brings in each address of the profile that nobody else has.
     */
    public ErasureTarget erasureTarget(String tenant, Contact contact) {
        Set<UserKey> users = new HashSet<>(usersWithAddresses(tenant, contact.addresses()));
        if (users.size() > MAX_ERASED_BY_ADDRESS) {
            throw Problem.wrongState(
                    "Over " + MAX_ERASED_BY_ADDRESS + " users have this address. Erase them by user_id.");
        }
        contact.userKeyIn(tenant).ifPresent(users::add);
        Stream<String> own = profiles.lock(users).values().stream()
                .flatMap(profile -> profile.contact().addresses().stream())
                .filter(address -> users.containsAll(usersWithAddresses(tenant, List.of(address))));
        return new ErasureTarget(
                users.stream().map(UserKey::userId).sorted().toList(),
                Stream.concat(contact.addresses().stream(), own).distinct().toList());
    }

    private List<UserKey> usersWithAddresses(String tenant, List<String> addresses) {
        List<IdentityHash> hashes = addresses.stream()
                .flatMap(address -> hasher.ofSpellings(address).stream())
                .map(hash -> new IdentityHash(tenant, hash))
                .toList();
        return profiles.holdersOf(hashes).stream()
                .map(ProfileStore.PolicyProfile::key)
                .toList();
    }

    /** Deletes the profiles and devices, and stops messages accepted until then. Joins the caller's transaction. */
    public void erase(String tenant, ErasureTarget target, Instant at) {
        List<UserKey> users = target.usersIn(tenant);
        Map<UserKey, Profile> stored = profiles.lock(users);
        var addresses = new HashMap<UserKey, List<String>>();
        // A user with no profile gets the addresses that the erasure request named.
        users.forEach(user -> addresses.put(user, target.addresses()));
        stored.forEach((user, profile) -> addresses.put(user, profile.contact().addresses()));
        // Not recorded as preferences, because a re-created user starts without those.
        copyOptOutsToAddresses(addresses, optOut -> Via.API, "erasure");
        ConsentEvent erased = ConsentScope.EVERYTHING.event(Answer.ERASED, Via.API, at);
        consents.record(Stream.concat(
                        target.userIds().stream().map(hasher::ofUser),
                        target.addresses().stream().map(hasher::ofAddress))
                .map(hash -> new ConsentChange(new IdentityHash(tenant, hash), erased, "erasure", null))
                .toList());
        users.forEach(profiles::delete);
        users.forEach(devices::deleteAll);
    }

    private static Profile emptyProfile(UserKey user) {
        return new Profile(Contact.ofUser(user.userId()), null, Params.NONE);
    }
}
