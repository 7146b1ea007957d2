package dev.barid.console.search;

import dev.barid.console.Badge;
import dev.barid.console.Reasons;
import dev.barid.console.Words;
import dev.barid.shipment.ShipmentSearch;
import dev.barid.shipment.ShipmentView;
import org.jspecify.annotations.Nullable;

public record ShipmentRow(
        String tenant,
        ShipmentView view,
        Badge badge,
        @Nullable String status,
        @Nullable String why) {
    public static ShipmentRow from(ShipmentSearch.Found found) {
        ShipmentView view = found.view();
        return new ShipmentRow(
                found.tenant(),
                view,
                Badge.of(view.registration()),
                view.status() == null ? null : Words.label(view.status()),
                view.registrationReason() == null ? null : Reasons.of(view.registrationReason()));
    }
}
