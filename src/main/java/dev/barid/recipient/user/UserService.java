package dev.barid.recipient.user;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.DeviceStore;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.Profile;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.ConsentChange;
import dev.barid.recipient.consent.ConsentHistories;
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

    /** An address that more users hold is a placeholder, and no one person's. */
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

    public View put(UserKey user, Profile profile) {
        return database.inTransaction(Pool.INTAKE, () -> {
            apply(Map.of(user, stored -> profile));
            return new View(profile, devices.of(user));
        });
    }

    /** Applies each change to its user's profile, or to an empty one. */
    public void change(Map<UserKey, UnaryOperator<Profile>> changes) {
        database.runInTransaction(Pool.BACKGROUND, () -> apply(changes));
    }

    private void apply(Map<UserKey, UnaryOperator<Profile>> changes) {
        Map<UserKey, Profile> stored = profiles.lock(changes.keySet());
        var changed = new HashMap<UserKey, Profile>();
        var leaving = new HashMap<UserKey, List<String>>();
        changes.forEach((user, change) -> {
            Profile before = stored.getOrDefault(user, emptyProfile(user));
            Profile after = change.apply(before);
            // Most of a nightly export is as it was.
            if (!after.equals(stored.get(user))) {
                changed.put(user, after);
                leaving.put(
                        user,
                        before.contact().addresses().stream()
                                .filter(address -> !after.contact().addresses().contains(address))
                                .toList());
            }
        });
        leaving.values().removeIf(List::isEmpty);
        copyOptOutsToAddresses(leaving, ConsentEvent::via, "former address");
        profiles.put(changed);
    }

    /** An address that leaves a profile keeps its user's refusals, as next week's spreadsheet may bring it back alone. */
    private void copyOptOutsToAddresses(
            Map<UserKey, List<String>> addresses, Function<ConsentEvent, ConsentEvent.Via> voice, String source) {
        var histories = new ConsentHistories(
                consents, addresses.keySet().stream().map(hasher::of).toList());
        var changes = new ArrayList<ConsentChange>();
        addresses.forEach((user, own) -> {
            for (ConsentEvent optOut : histories.of(List.of(hasher.of(user))).optOuts()) {
                ConsentEvent kept =
                        ConsentScope.of(optOut).event(ConsentEvent.Answer.NO, voice.apply(optOut), optOut.at());
                own.forEach(address -> changes.add(new ConsentChange(
                        new IdentityHash(user.tenant(), hasher.ofAddress(address)), kept, source, null)));
            }
        });
        consents.record(changes);
    }

    /** One who has only a device exists too. */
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
     * In the caller's transaction: whom an erasure means. An address means each user whose profile holds it, and a
     * user means each address of the profile that is nobody else's.
     */
    public ErasureTarget erasureTarget(String tenant, Contact named) {
        Set<UserKey> users = new HashSet<>(usersWithAddresses(tenant, named.addresses()));
        if (users.size() > MAX_ERASED_BY_ADDRESS) {
            throw new Problem(
                    Problem.Code.WRONG_STATE,
                    "Over " + MAX_ERASED_BY_ADDRESS + " users have this address. Erase them by user_id.");
        }
        named.userKeyIn(tenant).ifPresent(users::add);
        Stream<String> own = profiles.lock(users).values().stream()
                .flatMap(profile -> profile.contact().addresses().stream())
                .filter(address -> users.containsAll(usersWithAddresses(tenant, List.of(address))));
        return new ErasureTarget(
                users.stream().map(UserKey::userId).sorted().toList(),
                Stream.concat(named.addresses().stream(), own).distinct().toList());
    }

    private List<UserKey> usersWithAddresses(String tenant, List<String> addresses) {
        return profiles
                .policyProfiles(
                        List.of(),
                        addresses.stream()
                                .flatMap(address -> hasher.ofSpellings(address).stream())
                                .map(hash -> new IdentityHash(tenant, hash))
                                .toList())
                .stream()
                .map(ProfileStore.PolicyProfile::key)
                .toList();
    }

    /** In the caller's transaction. Removes the profiles and devices, and stops what was accepted for them by then. */
    public void erase(String tenant, ErasureTarget target, Instant at) {
        List<UserKey> users = target.usersIn(tenant);
        Map<UserKey, Profile> stored = profiles.lock(users);
        var addresses = new HashMap<UserKey, List<String>>();
        // One with no profile was named together with the addresses.
        users.forEach(user -> addresses.put(
                user,
                Optional.ofNullable(stored.get(user))
                        .map(profile -> profile.contact().addresses())
                        .orElse(target.addresses())));
        // Not as preferences, which a user who is made anew would start without.
        copyOptOutsToAddresses(addresses, optOut -> ConsentEvent.Via.API, "erasure");
        ConsentEvent erased = ConsentScope.EVERYTHING.event(ConsentEvent.Answer.ERASED, ConsentEvent.Via.API, at);
        consents.record(Stream.concat(
                        target.userIds().stream().map(hasher::ofUser),
                        target.addresses().stream().map(hasher::ofAddress))
                .map(hash -> new ConsentChange(new IdentityHash(tenant, hash), erased, "erasure", null))
                .toList());
        users.forEach(profiles::delete);
        users.forEach(devices::deleteAll);
    }

    private static Profile emptyProfile(UserKey user) {
        return new Profile(Contact.ofUser(user.userId()), null);
    }
}
