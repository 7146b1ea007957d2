package dev.barid.shipment.intake;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.Params;
import dev.barid.infra.Json;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.tracking.TrackingRules;
import dev.barid.recipient.Contact;
import dev.barid.shipment.model.PromisedDelivery;
import dev.barid.shipment.model.ShipmentRecipient;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and validates a shipment's fields, by the rules of the account that will register it. */
public record SubmissionReader(Tenant tenant, TrackingRules rules) {

    private static final int MAX_PARAM_BYTES = 16_384;

    Submission ofRequest(Field item) {
        return read(item, numberOf(item, false), recipientOf(item));
    }

    /** A field that is left out is null, except the tracking number, which stays as it is. */
    Submission ofCorrection(Field fields, String currentNumber) {
        Field params = fields.at("params");
        if (params.isPresent()
                && !fields.at("user_id").isPresent()
                && !fields.at("recipient").isPresent()) {
            params.reject("needs the user_id or recipient beside it");
        }
        String number = fields.at("tracking_number").isPresent() ? numberOf(fields, false) : currentNumber;
        return read(fields, number, recipientOf(fields));
    }

    /** @param params the row's columns that the tenant's shipment notifications use */
    public Submission ofRow(Field cells, Params params) {
        boolean namesAnyone = Stream.of("user_id", "phone", "email")
                .anyMatch(key -> !cells.at(key).isBlank());
        return read(
                cells,
                numberOf(cells, true),
                namesAnyone ? new ShipmentRecipient(Contact.read(cells, tenant), params) : null);
    }

    private String numberOf(Field fields, boolean fromFile) {
        return TrackingNumbers.read(fields.at("tracking_number"), rules, fromFile);
    }

    private Submission read(Field fields, String number, @Nullable ShipmentRecipient recipient) {
        ZoneId zone = requireNonNullElse(
                recipient == null ? null : recipient.contact().timeZone(), tenant.timeZone());
        return new Submission(
                number,
                fields.at("carrier").orNullIfBlank(typed -> rules.carriers().codeOf(Parsers.externalId(typed))),
                fields.at("order_id").orNullIfBlank(Parsers::externalId),
                recipient,
                DetailParser.read(fields),
                fields.at("promised_by").orNullIfBlank(typed -> PromisedDelivery.parse(typed, zone)));
    }

    private @Nullable ShipmentRecipient recipientOf(Field item) {
        Field user = item.at("user_id");
        Field guest = item.at("recipient");
        Params params = paramsOf(item.at("params"));
        guest.rejectIf(!user.isBlank() && guest.isPresent(), "cannot be given beside user_id; it can hold one");
        if (!guest.node().isObject()) {
            String userId = (guest.isPresent() ? guest : user).orNullIfBlank(Parsers::externalId);
            return userId == null ? null : new ShipmentRecipient(Contact.ofUser(userId), params);
        }
        var recipient =
                new ShipmentRecipient(Contact.read(guest, tenant), params.overriddenBy(paramsOf(guest.at("params"))));
        guest.rejectUnknownKeys();
        return recipient;
    }

    /** The parameters are not checked against a notification type, as it is not yet known which will be sent. */
    private static Params paramsOf(Field params) {
        if (params.isPresent() && Json.bytes(params.node()).length > MAX_PARAM_BYTES) {
            params.reject("may have up to " + MAX_PARAM_BYTES + " bytes");
        }
        return new Params(params.entries().stream().filter(Field::isPresent).collect(toMap(Field::name, Field::node)));
    }
}
