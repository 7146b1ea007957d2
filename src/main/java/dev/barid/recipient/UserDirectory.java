package dev.barid.recipient;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Some users' profiles and devices, each read in one statement. The devices are read only if any is asked for. */
public record UserDirectory(Map<UserKey, Profile> profiles, Supplier<Map<UserKey, List<Device>>> devices) {
    /** The contact, with what it leaves out taken from its user's profile. */
    public Contact complete(String tenant, Contact given) {
        return given.userKeyIn(tenant)
                .map(profiles::get)
                .map(profile -> given.withDefaultsFrom(profile.contact()))
                .orElse(given);
    }

    public List<Device> devicesOf(String tenant, Contact contact) {
        return contact.userKeyIn(tenant).map(user -> devices.get().get(user)).orElse(List.of());
    }
}
