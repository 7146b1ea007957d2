package dev.barid.console.search;

import dev.barid.console.Badge;
import dev.barid.console.Reasons;
import dev.barid.console.Visit;
import dev.barid.console.Words;
import dev.barid.shipment.ShipmentSearch;
import dev.barid.shipment.ShipmentView;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

public record ShipmentRow(
        String tenant,
        String version,
        ShipmentView view,
        Badge badge,
        @Nullable String status,
        @Nullable String why) {
    /** The version that a form carries, by the partial {@code version}. */
    public static Optional<String> versionIn(Visit visit, UUID shipment) {
        return visit.field("version-" + shipment);
    }

    public static ShipmentRow from(ShipmentSearch.Found found) {
        ShipmentView view = found.view();
        return new ShipmentRow(
                found.tenant(),
                Integer.toString(found.version()),
                view,
                Badge.of(view.registration()),
                view.status() == null ? null : Words.label(view.status()),
                view.registrationReason() == null ? null : Reasons.of(view.registrationReason()));
    }
}
