package dev.barid.recipient.user;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.DeviceStore;
import dev.barid.recipient.Profile;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.recipient.consent.Histories;
import dev.barid.recipient.consent.Statement;
import dev.barid.recipient.consent.Topic;
import dev.barid.recipient.erasure.Identity;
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
public class Users {

    /** An address that more users hold is a placeholder, and no one person's. */
    private static final int MOST_ERASED_BY_ADDRESS = 20;

    public record View(@JsonUnwrapped Profile profile, List<Device> devices) {}

    private final ProfileStore profiles;
    private final DeviceStore devices;
    private final ConsentStore consents;
    private final Subjects subjects;
    private final Database database;

    Users(ProfileStore profiles, DeviceStore devices, ConsentStore consents, Subjects subjects, Database database) {
        this.profiles = profiles;
        this.devices = devices;
        this.consents = consents;
        this.subjects = subjects;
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
        passOnRefusals(leaving, Word::voice, "former address");
        profiles.put(changed);
    }

    /** An address that leaves a profile keeps its user's refusals, as next week's spreadsheet may bring it back alone. */
    private void passOnRefusals(Map<UserKey, List<String>> addresses, Function<Word, Word.Voice> voice, String source) {
        var histories = new Histories(
                consents, addresses.keySet().stream().map(subjects::of).toList());
        var statements = new ArrayList<Statement>();
        addresses.forEach((user, own) -> {
            for (Word no : histories.of(List.of(subjects.of(user))).refusals()) {
                Word kept = Topic.of(no).word(Word.Answer.NO, voice.apply(no), no.at());
                own.forEach(address -> statements.add(
                        new Statement(new Subject(user.tenant(), subjects.ofAddress(address)), kept, source, null)));
            }
        });
        consents.record(statements);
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

    public void register(UserKey user, Device device) {
        database.runInTransaction(Pool.INTAKE, () -> devices.put(user, device));
    }

    public void unregister(UserKey user, String token) {
        database.runInTransaction(Pool.INTAKE, () -> devices.delete(user, token));
    }

    /**
     * In the caller's transaction: whom an erasure means. An address means each user whose profile holds it, and a
     * user means each address of the profile that is nobody else's.
     */
    public Identity identify(String tenant, Contact named) {
        Set<UserKey> users = new HashSet<>(holdersOf(tenant, named.addresses()));
        if (users.size() > MOST_ERASED_BY_ADDRESS) {
            throw new Problem(
                    Problem.Code.WRONG_STATE,
                    "Over " + MOST_ERASED_BY_ADDRESS + " users have this address. Erase them by user_id.");
        }
        named.keyIn(tenant).ifPresent(users::add);
        Stream<String> own = profiles.lock(users).values().stream()
                .flatMap(profile -> profile.contact().addresses().stream())
                .filter(address -> users.containsAll(holdersOf(tenant, List.of(address))));
        return new Identity(
                users.stream().map(UserKey::userId).sorted().toList(),
                Stream.concat(named.addresses().stream(), own).distinct().toList());
    }

    private List<UserKey> holdersOf(String tenant, List<String> addresses) {
        return profiles
                .outlines(
                        List.of(),
                        addresses.stream()
                                .flatMap(address -> subjects.ofSpellings(address).stream())
                                .map(hash -> new Subject(tenant, hash))
                                .toList())
                .stream()
                .map(ProfileStore.Outline::key)
                .toList();
    }

    /** In the caller's transaction. Removes the profiles and devices, and stops what was accepted for them by then. */
    public void erase(String tenant, Identity who, Instant at) {
        List<UserKey> users = who.usersIn(tenant);
        Map<UserKey, Profile> stored = profiles.lock(users);
        var addresses = new HashMap<UserKey, List<String>>();
        // One with no profile was named together with the addresses.
        users.forEach(user -> addresses.put(
                user,
                Optional.ofNullable(stored.get(user))
                        .map(profile -> profile.contact().addresses())
                        .orElse(who.addresses())));
        // Not as preferences, which a user who is made anew would start without.
        passOnRefusals(addresses, no -> Word.Voice.API, "erasure");
        Word erased = Topic.EVERYTHING.word(Word.Answer.ERASED, Word.Voice.API, at);
        consents.record(Stream.concat(
                        who.userIds().stream().map(subjects::ofUser),
                        who.addresses().stream().map(subjects::ofAddress))
                .map(hash -> new Statement(new Subject(tenant, hash), erased, "erasure", null))
                .toList());
        users.forEach(profiles::delete);
        users.forEach(devices::deleteAll);
    }

    private static Profile emptyProfile(UserKey user) {
        return new Profile(Contact.ofUser(user.userId()), null);
    }
}
