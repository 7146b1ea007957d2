package dev.barid.console.pages.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Tenant;
import dev.barid.console.view.Masking;
import dev.barid.infra.Ids;
import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.address.PhoneNumbers;
import dev.barid.infra.input.BadValue;
import dev.barid.shipment.intake.TrackingNumbers;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.StringUtils;

/**
 * The text of the search box, and each address, id or tracking number that it could stand for.
 *
 * @param bare the text without what a link or a mail program puts around an address
 */
record SearchQuery(String text, String bare, Set<String> addresses) {
    /** Invisible characters that come along when an id is copied from a page or a mail, such as a no-break space. */
    private static final Pattern PADDING =
            Pattern.compile("\\A[\\s\\p{Z}\\p{Cf}]++|(?<![\\s\\p{Z}\\p{Cf}])[\\s\\p{Z}\\p{Cf}]++\\z");

    private static final Pattern LINK = Pattern.compile(
            "(?:(?:tel|sms|smsto|callto|whatsapp|mailto):(?://)?|(?:https?://)?wa\\.me/)([^?;]+)(?:[?;].*)?",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern WITH_NAME = Pattern.compile("[^<>]*<([^<>]+)>");

    /** A phone number without its plus is read in every tenant's region, and as starting with its country code. */
    static SearchQuery of(String typed, Collection<Tenant> tenants) {
        String text = PADDING.matcher(typed).replaceAll("");
        String bare = withoutLink(
                WITH_NAME.matcher(text).matches() ? WITH_NAME.matcher(text).replaceFirst("$1") : text);
        var addresses = new LinkedHashSet<String>();
        tryParse(() -> EmailAddresses.normalise(bare)).ifPresent(addresses::add);
        tryParse(() -> PhoneNumbers.fromNumericCell(bare, null)).ifPresent(addresses::add);
        tenants.stream()
                .map(Tenant::region)
                .distinct()
                .forEach(region ->
                        tryParse(() -> PhoneNumbers.normalise(bare, region)).ifPresent(addresses::add));
        return new SearchQuery(text, bare, addresses);
    }

    private static String withoutLink(String text) {
        Matcher link = LINK.matcher(text);
        try {
            return link.matches() ? StringUtils.uriDecode(link.group(1), UTF_8) : text;
        } catch (IllegalArgumentException strayPercentSign) {
            return link.group(1);
        }
    }

    /** The phone number that the text is in this tenant's region. */
    Optional<String> addressFor(Tenant tenant) {
        return tryParse(() -> PhoneNumbers.normalise(bare, tenant.region()));
    }

    Optional<UUID> id() {
        return Ids.parse(text);
    }

    String trackingNumber() {
        return tryParse(() -> TrackingNumbers.normalise(text)).orElse("");
    }

    String shown() {
        return addresses.isEmpty() ? requireNonNull(Masking.userId(text)) : Masking.address(bare);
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
