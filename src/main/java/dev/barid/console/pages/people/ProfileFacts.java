package dev.barid.console.pages.people;

import static java.util.stream.Collectors.joining;

import dev.barid.console.view.Fact;
import dev.barid.console.view.Masking;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.Profile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A person's profile, as support may see it. An attribute may hold anything, so only its name is shown. */
final class ProfileFacts {
    private ProfileFacts() {}

    /**
     * @param known what the profile or the search gave
     * @param latest the same, completed from the latest messages
     */
    static List<Fact> of(Contact known, Contact latest, Optional<Profile> profile, List<Device> devices) {
        return Fact.list(
                new Fact("Phone", addressOf(known.phone(), latest.phone())),
                new Fact("E-mail", addressOf(known.email(), latest.email())),
                new Fact("Language", latest.locale()),
                new Fact("Time zone", latest.timeZone()),
                new Fact(
                        "Quiet hours",
                        profile.map(Profile::quietHours)
                                .map(hours -> hours.start() + " to " + hours.end())
                                .orElse(null)),
                new Fact("Devices", listOf(devices.stream().map(ProfileFacts::inWords))),
                new Fact(
                        "Also stored",
                        listOf(profile.stream()
                                .flatMap(own -> own.attributes().values().keySet().stream())
                                .sorted())));
    }

    private static @Nullable String addressOf(@Nullable String known, @Nullable String latest) {
        if (latest == null) {
            return null;
        }
        return Masking.address(latest) + (known == null ? ", from a recent message" : "");
    }

    private static String inWords(Device device) {
        String kind = switch (device.platform()) {
            case APNS -> "Apple";
            case FCM -> "Android or Firebase";
            case WEB -> "Browser";
        };
        return kind + (device.active() ? "" : " (no longer works)");
    }

    private static @Nullable String listOf(Stream<String> items) {
        return StringUtils.stripToNull(items.collect(joining(", ")));
    }
}
