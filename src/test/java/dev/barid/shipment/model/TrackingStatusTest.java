package dev.barid.shipment.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.tracking.Destination;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TrackingStatusTest {

    private static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

    private static CarrierScan scan(int hour, ShipmentStatus status) {
        return new CarrierScan("ups", NOW.plus(Duration.ofHours(hour)), null, status, null, "at " + hour, null);
    }

    private static Parcel after(List<TrackingSnapshot> snapshots) {
        var parcel = new Parcel(new Parcel.Key(UUID.randomUUID(), "LV1", "a", 0), ParcelSettings.NO_ACCOUNT);
        parcel.attach(new Shipment(UUID.randomUUID(), "shop", TrafficClass.LIVE), null, Destination.NONE, NOW);
        snapshots.forEach(snapshot -> new UpdateTransitions(parcel, NOW)
                .applyPush(new ProviderEvent.ParcelUpdate("", "LV1", null, null, null, snapshot, false, "")));
        return parcel;
    }

    @Property(tries = 300, seed = "6")
    void theStatusDependsOnTheSnapshotsAndNotOnTheirOrderOrNumber(@ForAll long seed) {
        var random = new Random(seed);
        ShipmentStatus[] statuses = ShipmentStatus.values();
        var snapshots = new ArrayList<TrackingSnapshot>();
        for (int index = 0; index < 5; index++) {
            ShipmentStatus status = statuses[random.nextInt(statuses.length)];
            snapshots.add(new TrackingSnapshot(
                    random.nextInt(4) == 0 ? null : NOW.plusSeconds(random.nextInt(3)),
                    status,
                    status.name(),
                    null,
                    IntStream.range(0, random.nextInt(3))
                            .mapToObj(any -> scan(random.nextInt(3), status))
                            .toList()));
        }
        var shuffled = new ArrayList<>(snapshots);
        shuffled.addAll(snapshots);
        Collections.shuffle(shuffled, random);

        assertThat(after(shuffled).tracking().map(TrackingStatus::status))
                .isEqualTo(after(snapshots).tracking().map(TrackingStatus::status));
        Instant newest = Collections.max(
                snapshots.stream().map(TrackingStatusTest::timeOf).toList());
        assertThat(snapshots)
                .filteredOn(snapshot -> timeOf(snapshot).equals(newest))
                .map(TrackingSnapshot::status)
                .contains(after(shuffled).tracking().orElseThrow().status());
    }

    private static Instant timeOf(TrackingSnapshot snapshot) {
        return snapshot.asOf() != null
                ? snapshot.asOf()
                : snapshot.scans().stream()
                        .map(CarrierScan::at)
                        .max(Instant::compareTo)
                        .orElse(Instant.MIN);
    }

    @Test
    void aScanStampedAfterTheDeliveryDoesNotHideIt() {
        var snapshot = new TrackingSnapshot(
                NOW,
                ShipmentStatus.DELIVERED,
                "Delivered",
                null,
                List.of(scan(1, ShipmentStatus.DELIVERED), scan(2, ShipmentStatus.IN_TRANSIT)));

        TrackingStatus tracking = after(List.of(snapshot)).tracking().orElseThrow();

        assertThat(tracking.status()).isEqualTo(ShipmentStatus.DELIVERED);
        assertThat(tracking.statusAt()).isEqualTo(NOW.plus(Duration.ofHours(1)));
    }

    @Test
    void aTimelineKeepsWhatALaterSnapshotLeavesOutAndTwoScansThatAreAlike() {
        var timeless = new CarrierScan("ups", null, null, null, null, "In transit", null);

        Timeline timeline = Timeline.EMPTY
                .plus(List.of(timeless, scan(1, null)))
                .plus(List.of(timeless, timeless, scan(2, null)))
                .plus(List.of(timeless, scan(2, ShipmentStatus.DELIVERED)));

        assertThat(timeline.scans())
                .containsExactly(timeless, timeless, scan(1, null), scan(2, ShipmentStatus.DELIVERED));
    }
}
