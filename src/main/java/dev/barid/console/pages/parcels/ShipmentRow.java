package dev.barid.console.pages.parcels;

import dev.barid.console.ConsoleRequest;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.console.view.ReasonTexts;
import dev.barid.shipment.view.ShipmentSearch;
import dev.barid.shipment.view.ShipmentView;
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
                view.status() == null ? null : Formats.label(view.status()),
                whyOf(view));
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
