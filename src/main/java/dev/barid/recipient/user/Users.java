package dev.barid.recipient.user;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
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
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** A tenant's users, with their devices. */
@Component
public class Users {
    public record View(@JsonUnwrapped Profile profile, List<Device> devices) {}

    private final ProfileStore profiles;
    private final DeviceStore devices;
    private final ConsentStore consents;
    private final Subjects subjects;
    private final Database database;
    private final Clock clock;

    Users(
            ProfileStore profiles,
            DeviceStore devices,
            ConsentStore consents,
            Subjects subjects,
            Database database,
            Clock clock) {
        this.profiles = profiles;
        this.devices = devices;
        this.consents = consents;
        this.subjects = subjects;
        this.database = database;
        this.clock = clock;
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
                consents, addresses.keySet().stream().map(this::subjectOf).toList());
        var statements = new ArrayList<Statement>();
        addresses.forEach((user, own) -> {
            for (Word no : histories.of(List.of(subjectOf(user))).refusals()) {
                Word kept = new Topic(no.channel(), no.type()).word(Word.Answer.NO, voice.apply(no), no.at());
                own.forEach(address -> statements.add(
                        new Statement(new Subject(user.tenant(), subjects.ofAddress(address)), kept, source, null)));
            }
        });
        consents.record(statements);
    }

    private Subject subjectOf(UserKey user) {
        return new Subject(user.tenant(), subjects.ofUser(user.userId()));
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

    /** Removes the profile and the devices, and stops what was accepted for the user. */
    public void erase(UserKey user) {
        database.runInTransaction(Pool.INTAKE, () -> {
            Profile profile = profiles.lock(List.of(user)).getOrDefault(user, emptyProfile(user));
            // Not as preferences, which a user who is made anew would start without.
            passOnRefusals(Map.of(user, profile.contact().addresses()), no -> Word.Voice.API, "erasure");
            Word erased = new Topic(null, null).word(Word.Answer.ERASED, Word.Voice.API, clock.instant());
            consents.record(List.of(new Statement(subjectOf(user), erased, "erasure", null)));
            profiles.delete(user);
            devices.deleteAll(user);
        });
    }

    private static Profile emptyProfile(UserKey user) {
        return new Profile(Contact.ofUser(user.userId()), null);
    }
}
