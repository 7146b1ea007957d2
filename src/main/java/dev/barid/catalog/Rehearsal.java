package dev.barid.catalog;

import static java.util.stream.Collectors.toSet;

import dev.barid.platform.address.EmailAddresses;
import dev.barid.platform.address.PhoneNumbers;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only people whom a tenant really contacts, while it tries its sending out.
 *
 * @param addresses normalised, in lower case
 */
public record Rehearsal(Set<String> addresses, Set<String> userIds) {
    static @Nullable Rehearsal read(Field rehearsal, @Nullable String region) {
        if (!rehearsal.present()) {
            return null;
        }
        var read = new Rehearsal(
                Stream.concat(
                                rehearsal.at("phones").list(phone -> PhoneNumbers.normalise(phone, region)).stream(),
                                rehearsal.at("emails").list(EmailAddresses::normalise).stream())
                        .map(address -> address.toLowerCase(Locale.ROOT))
                        .collect(toSet()),
                Set.copyOf(rehearsal.at("user_ids").list(Values::callersId)));
        rehearsal.refuseUnknownKeys();
        return read;
    }

    @Override
    public String toString() {
        return "Rehearsal";
    }
}
