package dev.barid.imports;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.notification.OptOuts;
import dev.barid.platform.input.Fault;
import dev.barid.platform.table.Line;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Keeps a shipment's news from someone whom its row marks as refusing that news. The parcel is followed all the same. */
final class ShipmentOptOuts {
    private final Marks marks;
    private final List<SendingRules> types;

    ShipmentOptOuts(Tenant tenant, Catalog catalog) {
        this.marks = Marks.of(tenant, catalog);
        this.types = tenant.shipments().notifications().values().stream()
                .flatMap(type -> catalog.type(type).stream())
                .map(NotificationType::rules)
                .filter(SendingRules::heedsOptOuts)
                .toList();
    }

    /** @throws Problem if a column looks like consent and is not understood */
    void check(Line line) {
        nosOf(line, reportedLater -> {});
    }

    /** Empties the refused addresses, and the user id too, since its profile would supply them again. */
    void applyTo(Line line, Report report) {
        Consumer<Fault> note = fault -> report.note(line, List.of(fault));
        for (Mark no : nosOf(line, note)) {
            Set<Channel> refused = types.stream()
                    .flatMap(rules -> OptOuts.of(List.of(no.topic()), rules).channels().stream()
                            .filter(rules.allChannels()::contains))
                    .collect(toSet());
            if (!refused.isEmpty()) {
                line.cells().putNull("user_id");
                Map.of(Channel.SMS, "phone", Channel.EMAIL, "email").forEach((channel, key) -> {
                    if (refused.contains(channel)) {
                        line.cells().putNull(key);
                    }
                });
                note.accept(new Fault(
                        no.column(),
                        "marks this person as opted out; the parcel is followed without telling them that way"));
            }
        }
    }

    private List<Mark> nosOf(Line line, Consumer<Fault> faults) {
        return types.isEmpty() ? List.of() : marks.nosOf(line, faults);
    }
}
