package dev.barid.catalog;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.address.PhoneNumbers;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only people whom a tenant really contacts while it tests its sending ({@code rehearsal} in its settings).
 *
 * @param addresses normalised, in lower case
 */
public record RehearsalAllowList(Set<String> addresses, Set<String> userIds) {
    public static @Nullable RehearsalAllowList read(Field rehearsal, @Nullable String region) {
        if (!rehearsal.isPresent()) {
            return null;
        }
        var read = new RehearsalAllowList(
                Stream.concat(
                                rehearsal.at("phones").list(phone -> PhoneNumbers.normalise(phone, region)).stream(),
                                rehearsal.at("emails").list(EmailAddresses::normalise).stream())
                        .map(address -> address.toLowerCase(Locale.ROOT))
                        .collect(toSet()),
                Set.copyOf(rehearsal.at("user_ids").list(Parsers::externalId)));
        rehearsal.rejectUnknownKeys();
        return read;
    }

    @Override
    public String toString() {
        return "RehearsalAllowList";
    }
}
