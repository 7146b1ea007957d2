package dev.barid.shipment.intake;

import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Params;
import dev.barid.catalog.Tenant;
import dev.barid.platform.Json;
import dev.barid.platform.address.Pasted;
import dev.barid.platform.input.BadValue;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import dev.barid.platform.table.Column;
import dev.barid.provider.tracking.Destination;
import dev.barid.provider.tracking.TrackingRules;
import dev.barid.recipient.Contact;
import dev.barid.shipment.Recipient;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a shipment's fields, for the account that will register it. */
public record SubmissionReader(Tenant tenant, TrackingRules rules) {

    private static final int MOST_PARAM_BYTES = 16_384;
    private static final Pattern POSTAL_CODE = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N} -]{0,19}");

    /** By alpha-2, alpha-3 and English name, and as people write two of them. */
    private static final Map<String, String> COUNTRIES = Stream.concat(
                    Stream.of(Map.entry("uk", "GB"), Map.entry("unitedstatesofamerica", "US")),
                    Stream.of(Locale.getISOCountries()).flatMap(code -> {
                        Locale country = new Locale.Builder().setRegion(code).build();
                        return Stream.of(code, country.getISO3Country(), country.getDisplayCountry(Locale.ENGLISH))
                                .map(name -> Map.entry(Column.plain(name), code));
                    }))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue, (first, same) -> first));

    Submission ofRequest(Field item) {
        return read(item, numberOf(item, false), recipientOf(item));
    }

    /** What is left out is null, but for the number. */
    Submission ofCorrection(Field fields, String presentNumber) {
        if (fields.at("params").present()
                && !fields.at("user_id").present()
                && !fields.at("recipient").present()) {
            fields.at("params").fault("needs the user_id or recipient beside it");
        }
        return read(
                fields,
                fields.at("tracking_number").present() ? numberOf(fields, false) : presentNumber,
                recipientOf(fields));
    }

    /** @param params its columns that the tenant's shipment notifications use */
    public Submission ofRow(Field cells, Params params) {
        boolean namesAnyone = Stream.of("user_id", "phone", "email")
                .anyMatch(key -> !cells.at(key).isBlank());
        return read(
                cells, numberOf(cells, true), namesAnyone ? new Recipient(Contact.read(cells, tenant), params) : null);
    }

    private String numberOf(Field fields, boolean fromFile) {
        return TrackingNumbers.read(fields.at("tracking_number"), rules, fromFile)
                .orElse("");
    }

    private Submission read(Field fields, String number, @Nullable Recipient recipient) {
        return new Submission(
                number,
                fields.at("carrier").unlessBlank(typed -> rules.carriers().codeOf(Values.callersId(typed))),
                fields.at("order_id").unlessBlank(Values::callersId),
                recipient,
                destinationOf(fields));
    }

    private static Destination destinationOf(Field fields) {
        return new Destination(
                fields.at("destination_postal_code")
                        .unlessBlank(typed ->
                                Values.matching(POSTAL_CODE, "a postal code").apply(Pasted.clean(typed))),
                fields.at("destination_country")
                        .unlessBlank(typed -> Optional.ofNullable(COUNTRIES.get(Column.plain(Pasted.clean(typed))))
                                .orElseThrow(() -> new BadValue(
                                        "must be a country's ISO code, such as GB, or its English name"))));
    }

    private @Nullable Recipient recipientOf(Field item) {
        Field user = item.at("user_id");
        Field guest = item.at("recipient");
        Params params = paramsOf(item.at("params"));
        if (!user.isBlank() && guest.present()) {
            guest.fault("cannot be given beside user_id; it can hold one");
        }
        if (!guest.node().isObject()) {
            String userId = (guest.present() ? guest : user).unlessBlank(Values::callersId);
            return userId == null ? null : new Recipient(Contact.ofUser(userId), params);
        }
        var recipient = new Recipient(Contact.read(guest, tenant), params.and(paramsOf(guest.at("params"))));
        guest.refuseUnknownKeys();
        return recipient;
    }

    /** Unchecked against any type, as which of them will be sent is not yet known. */
    private static Params paramsOf(Field params) {
        if (params.present() && Json.bytes(params.node()).length > MOST_PARAM_BYTES) {
            params.fault("may have up to " + MOST_PARAM_BYTES + " bytes");
        }
        return new Params(params.entries().stream().filter(Field::present).collect(toMap(Field::name, Field::node)));
    }
}
