package dev.barid.console.pages.parcels;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.TimelineEntry;
import dev.barid.provider.spi.tracking.CarrierTitles;
import dev.barid.shipment.store.CorrectionStore;
import dev.barid.shipment.view.ShipmentView;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that has happened to a shipment, oldest first: what the hub did, what people corrected, and what carriers scanned. */
final class ShipmentTimeline {
    private ShipmentTimeline() {}

    /** @param providerAnswer what the provider's code means, if it gave one */
    static List<TimelineEntry> of(
            ShipmentRow row, List<CorrectionStore.Correction> corrections, @Nullable String providerAnswer) {
        ShipmentView view = row.view();
        var own = new ArrayList<TimelineEntry>();
        own.add(new TimelineEntry(view.acceptedAt(), Tone.PLAIN, "The hub accepted the shipment."));
        corrections.forEach(correction -> own.add(1, entryOf(correction)));
        if (view.registeredAt() != null) {
            own.add(new TimelineEntry(
                    view.registeredAt(), Tone.BUSY, "It was registered with " + view.provider() + "."));
        }
        own.sort(comparing(entry -> (Instant) entry.when()));
        // Scans keep their own order, as some have no time.
        var timeline = new ArrayList<TimelineEntry>();
        for (ShipmentView.Event scan : view.events()) {
            while (!own.isEmpty()
                    && (scan.occurredAt() == null
                            || !scan.occurredAt()
                                    .isBefore(((Instant) own.get(0).when()).truncatedTo(ChronoUnit.SECONDS)))) {
                timeline.add(own.remove(0));
            }
            timeline.add(entryOf(scan));
        }
        timeline.addAll(own);
        if (row.why() != null) {
            timeline.add(new TimelineEntry("Now", row.badge().tone(), row.why(), providerAnswer));
        }
        if (view.nextAttemptAt() != null) {
            timeline.add(
                    new TimelineEntry(view.nextAttemptAt(), Tone.PLAIN, "The next attempt to register it is due."));
        }
        return timeline;
    }

    private static TimelineEntry entryOf(CorrectionStore.Correction correction) {
        String text = correction.fields().isEmpty()
                ? "Someone had it tried again, unchanged."
                : correction.fields().stream()
                        .map(ShipmentTimeline::wordsFor)
                        .collect(joining(", ", "It was corrected: ", "."));
        String before = correction.formerNumber() == null ? null : "The number was " + correction.formerNumber() + ".";
        return new TimelineEntry(correction.at(), Tone.WARN, text, before);
    }

    private static String wordsFor(String field) {
        return switch (field) {
            case "promised_by" -> "promised delivery";
            case "params" -> "the values for its messages";
            case "order_id" -> "order";
            case "user_id" -> "recipient";
            default -> field.replace('_', ' ');
        };
    }

    private static TimelineEntry entryOf(ShipmentView.Event scan) {
        String localTime = scan.localTime() == null
                ? "No time given"
                : scan.localTime().replace('T', ' ') + ", where it was scanned";
        String carrier =
                scan.carrier() == null ? null : requireNonNullElse(CarrierTitles.of(scan.carrier()), scan.carrier());
        String aside = Stream.of(
                        scan.status() == null ? null : ShipmentRow.labelOf(scan.status()), scan.location(), carrier)
                .filter(part -> part != null && !part.equals(scan.description()))
                .collect(joining(" · "));
        return new TimelineEntry(
                requireNonNullElse(scan.occurredAt(), localTime),
                scan.status() == null ? Tone.BUSY : ShipmentRow.toneOf(scan.status()),
                scan.description(),
                aside);
    }
}
