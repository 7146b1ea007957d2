package dev.barid.ingress.file.shipment;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Fault;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.consent.ConsentAnswer;
import dev.barid.ingress.file.consent.ConsentAnswerReader;
import dev.barid.notification.model.FileOptOuts;
import dev.barid.tabular.model.TableRow;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Keeps a shipment's news from someone whom its row marks as refusing that news. The parcel is followed all the same. */
final class ShipmentOptOuts {
    private final ConsentAnswerReader answers;
    private final List<SendingRules> types;

    ShipmentOptOuts(Tenant tenant, Catalog catalog) {
        this.answers = ConsentAnswerReader.of(tenant, catalog);
        this.types = tenant.shipments().notifications().values().stream()
                .flatMap(type -> catalog.type(type).stream())
                .map(NotificationType::rules)
                .filter(SendingRules::respectsOptOuts)
                .toList();
    }

    /** @throws Problem if a column looks like consent and is not understood */
    void check(TableRow line) {
        optOutsOf(line, reportedLater -> {});
    }

    /** Empties the refused addresses, and the user id too, since its profile would supply them again. */
    void applyTo(TableRow line, ImportReport report) {
        Consumer<Fault> note = fault -> report.warn(line, List.of(fault));
        for (ConsentAnswer optOut : optOutsOf(line, note)) {
            Set<Channel> refused = types.stream()
                    .flatMap(rules -> FileOptOuts.of(List.of(optOut.scope()), rules).channels().stream()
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
                        optOut.column(),
                        "marks this person as opted out; the parcel is followed without telling them that way"));
            }
        }
    }

    private List<ConsentAnswer> optOutsOf(TableRow line, Consumer<Fault> faults) {
        return types.isEmpty() ? List.of() : answers.optOutsOf(line, faults);
    }
}
