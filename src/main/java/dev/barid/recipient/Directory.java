package dev.barid.recipient;

import java.util.Map;

/** Some users' profiles, read in one statement. */
public record Directory(Map<UserKey, Profile> profiles) {
    /** The contact, with what it leaves out taken from its user's profile. */
    public Contact complete(String tenant, Contact given) {
        return given.keyIn(tenant)
                .map(profiles::get)
                .map(profile -> given.over(profile.contact()))
                .orElse(given);
    }
}
