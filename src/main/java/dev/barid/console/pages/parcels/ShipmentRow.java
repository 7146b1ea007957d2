package dev.barid.console.pages.parcels;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.Formats;
import dev.barid.console.view.ReasonTexts;
import dev.barid.shipment.model.PromisedDelivery;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.shipment.view.ShipmentView;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A shipment in a list. The partial {@code shipments} shows a model's {@code shipments}. */
public record ShipmentRow(
        String tenant,
        String version,
        ShipmentView view,
        Badge badge,
        @Nullable String status,
        @Nullable String why) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);

    /** The version of the shipment that the form was shown with, from the partial {@code version}. */
    public static Optional<String> versionIn(ConsoleRequest request, UUID shipment) {
        return request.field("version-" + shipment);
    }

    public static ShipmentRow from(ShipmentSearch.Found found) {
        ShipmentView view = found.view();
        return new ShipmentRow(
                found.tenant(),
                Integer.toString(found.version()),
                view,
                Badge.of(view.registration()),
                view.status() == null ? null : labelOf(view.status()),
                whyOf(view));
    }

    /** Where the parcel is, or the registration while that is what matters. */
    public Badge state() {
        ShipmentStatus reached = view.status();
        if (reached == null
                || (view.registration() != Registration.REGISTERED && reached != ShipmentStatus.DELIVERED)) {
            return badge;
        }
        return new Badge(labelOf(reached), toneOf(reached));
    }

    public @Nullable String carrier() {
        return view.carrierName() != null ? view.carrierName() : view.carrier();
    }

    public @Nullable Object promised() {
        PromisedDelivery promise = view.promisedBy();
        if (promise == null) {
            return null;
        }
        return promise.day() == null ? promise.deadline() : dayOf(promise.day());
    }

    public @Nullable String expected() {
        LocalDate from = view.estimatedDeliveryFrom();
        LocalDate to = view.estimatedDelivery();
        if (from == null || to == null) {
            return null;
        }
        return from.equals(to) ? dayOf(to) : dayOf(from) + " to " + dayOf(to);
    }

    static String dayOf(LocalDate day) {
        return DAY.format(day);
    }

    static String labelOf(ShipmentStatus status) {
        return switch (status) {
            case NOT_FOUND -> "Not scanned yet";
            case INFO_RECEIVED -> "Label created";
            case EXCEPTION -> "Problem or return";
            case EXPIRED -> "No news for weeks";
            default -> Formats.label(status);
        };
    }

    static Tone toneOf(ShipmentStatus status) {
        return switch (status) {
            case NOT_FOUND -> Tone.PLAIN;
            case INFO_RECEIVED, IN_TRANSIT, OUT_FOR_DELIVERY, AVAILABLE_FOR_PICKUP -> Tone.BUSY;
            case DELIVERED -> Tone.GOOD;
            case DELIVERY_FAILED -> Tone.WARN;
            case EXCEPTION, EXPIRED -> Tone.BAD;
        };
    }

    private static @Nullable String whyOf(ShipmentView view) {
        if (!view.missingDetails().isEmpty()) {
            return view.missingDetails().stream()
                    .map(detail -> detail.toString().replace('_', ' '))
                    .collect(Collectors.joining(", ", "The carrier wants these details: ", "."));
        }
        return view.registrationReason() == null ? null : ReasonTexts.of(view.registrationReason());
    }
}
