package dev.barid.console.pages.search;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Tenant;
import dev.barid.console.view.Masking;
import dev.barid.infra.Ids;
import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.address.PhoneNumbers;
import dev.barid.infra.input.BadValue;
import dev.barid.shipment.intake.TrackingNumbers;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The text of the search box, and each address, id or tracking number that it could stand for. */
record SearchQuery(String text, Set<String> addresses) {
    /** Invisible characters that come along when an id is copied from a page or a mail, such as a no-break space. */
    private static final Pattern PADDING =
            Pattern.compile("\\A[\\s\\p{Z}\\p{Cf}]++|(?<![\\s\\p{Z}\\p{Cf}])[\\s\\p{Z}\\p{Cf}]++\\z");

    /** A phone number without its country code is read in every tenant's region. */
    static SearchQuery of(String typed, Collection<Tenant> tenants) {
        String text = PADDING.matcher(typed).replaceAll("");
        var addresses = new HashSet<String>();
        tryParse(() -> EmailAddresses.normalise(text)).ifPresent(addresses::add);
        tryParse(() -> PhoneNumbers.normalise(text, null)).ifPresent(addresses::add);
        tenants.stream()
                .map(Tenant::region)
                .distinct()
                .forEach(region ->
                        tryParse(() -> PhoneNumbers.normalise(text, region)).ifPresent(addresses::add));
        return new SearchQuery(text, addresses);
    }

    Optional<UUID> id() {
        return Ids.parse(text);
    }

    String trackingNumber() {
        return tryParse(() -> TrackingNumbers.normalise(text)).orElse("");
    }

    String shown() {
        return addresses.isEmpty() ? requireNonNull(Masking.userId(text)) : Masking.address(text);
    }

    private static Optional<String> tryParse(Supplier<String> reading) {
        try {
            return Optional.of(reading.get());
        } catch (BadValue somethingElse) {
            return Optional.empty();
        }
    }

    /** Leaves out the text, which may be an address. */
    @Override
    public String toString() {
        return "SearchQuery";
    }
}
