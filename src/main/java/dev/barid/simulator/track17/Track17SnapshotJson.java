package dev.barid.simulator.track17;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.tracking.SimulatedCarrier;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import dev.barid.simulator.core.tracking.SimulatedParcel.Scan;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A scanned parcel in 17TRACK's JSON: the {@code data} of a push, and of a look-up. */
final class Track17SnapshotJson {
    private static final List<String> ECHOED = List.of(
            "param",
            "tag",
            "lang",
            "destination_postal_code",
            "origin_country",
            "destination_country",
            "destination_city",
            "ship_date",
            "shipper",
            "consignee",
            "phone_number_last_4",
            "phone_number",
            "cpf_or_cnpj",
            "special_tracking_info");
    private static final List<String> MILESTONES = List.of(
            "InfoReceived",
            "PickedUp",
            "Departure",
            "Arrival",
            "AvailableForPickup",
            "OutForDelivery",
            "Delivered",
            "Returning",
            "Returned");

    private Track17SnapshotJson() {}

    static ObjectNode of(SimulatedParcel parcel) {
        ObjectNode data =
                AnyJson.object().put("number", parcel.number).put("carrier", Track17CarrierCodes.of(parcel.carrier));
        JsonNode details = parcel.details();
        ECHOED.forEach(field -> data.set(field, details.get(field)));

        Scan latest = Objects.requireNonNull(parcel.status());
        List<Scan> scans = parcel.scansOldestFirst();
        Track17Status status = Track17Status.of(latest);
        ObjectNode info = data.putObject("track_info");
        info.putObject("shipping_info").set("shipper_address", address()).set("recipient_address", address());
        info.putObject("latest_status")
                .put("status", status.status())
                .put("sub_status", status.subStatus())
                .putNull("sub_status_descr");
        info.set("latest_event", event(scans.get(scans.size() - 1)));
        info.set("time_metrics", timeMetrics(scans, latest).set("estimated_delivery_date", estimateOf(parcel)));
        info.putArray("milestone")
                .addAll(MILESTONES.stream().map(name -> milestone(name, scans)).toList());
        info.putObject("misc_info")
                .setAll(nulls("service_type", "weight_raw", "weight_kg", "pieces", "dimensions"))
                .setAll(nulls("customer_number", "reference_number", "local_number", "local_provider"))
                .put("risk_factor", 0)
                .put("local_key", 0);
        info.set("tracking", tracking(parcel.carrier, scans, latest.foundAt()));
        return data;
    }

    private static ObjectNode tracking(SimulatedCarrier carrier, List<Scan> scans, Instant syncedAt) {
        ArrayNode events = JsonNodeFactory.instance.arrayNode();
        scans.forEach(scan -> events.insert(0, event(scan)));
        int hash = events.toString().hashCode();
        ObjectNode provider = nulls("tel", "homepage", "country")
                .put("key", Track17CarrierCodes.of(carrier))
                .put("name", carrier.title)
                .put("alias", carrier.title);
        ObjectNode leg = nulls("service_type", "provider_lang", "provider_tips")
                .set("provider", provider)
                .put("latest_sync_status", "Success")
                .put("latest_sync_time", syncedAt.toString())
                .put("events_hash", hash)
                .set("events", events);
        ObjectNode tracking = AnyJson.object().put("providers_hash", 31 * hash + Track17CarrierCodes.of(carrier));
        tracking.putArray("providers").add(leg);
        return tracking;
    }

    private static ObjectNode event(Scan scan) {
        Track17Status status = Track17Status.of(scan);
        return times(scan.at())
                .put("description", scan.description())
                .putNull("description_translation")
                .put("location", "Alder Fork, OH, US")
                .put("stage", status.milestone())
                .put("sub_status", status.subStatus())
                .set(
                        "address",
                        address().put("country", "US").put("state", "OH").put("city", "Alder Fork"));
    }

    private static ObjectNode milestone(String name, List<Scan> scans) {
        return scans.stream()
                .filter(scan -> name.equals(Track17Status.of(scan).milestone()))
                .findFirst()
                .map(scan -> times(scan.at()))
                .orElseGet(() -> nulls("time_iso", "time_utc").set("time_raw", nulls("date", "time", "timezone")))
                .put("key_stage", name);
    }

    private static ObjectNode times(Instant at) {
        OffsetDateTime local = at.atOffset(Scan.LOCAL_OFFSET);
        ObjectNode times = AnyJson.object()
                .put("time_iso", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(local))
                .put("time_utc", at.toString());
        times.putObject("time_raw")
                .put("date", DateTimeFormatter.ISO_LOCAL_DATE.format(local))
                .put("time", DateTimeFormatter.ISO_LOCAL_TIME.format(local))
                .put("timezone", Scan.LOCAL_OFFSET.getId());
        return times;
    }

    private static ObjectNode timeMetrics(List<Scan> scans, Scan latest) {
        boolean delivered = latest.stage() == Stage.DELIVERED;
        long days = daysBetween(scans.get(0).at(), delivered ? latest.at() : latest.foundAt());
        return AnyJson.object()
                .put("days_after_order", days)
                .put("days_of_transit", days)
                .put("days_of_transit_done", delivered ? days : 0)
                .put("days_after_last_update", delivered ? 0 : daysBetween(latest.at(), latest.foundAt()));
    }

    private static ObjectNode estimateOf(SimulatedParcel parcel) {
        SimulatedParcel.Estimate days = parcel.estimate();
        return days == null
                ? nulls("source", "from", "to")
                : AnyJson.object()
                        .put("source", "Official")
                        .put("from", days.from() + "T00:00:00" + Scan.LOCAL_OFFSET)
                        .put("to", days.to() + "T21:00:00" + Scan.LOCAL_OFFSET);
    }

    private static long daysBetween(Instant from, Instant to) {
        return Math.max(0, Duration.between(from, to).toDays());
    }

    private static ObjectNode address() {
        return nulls("country", "state", "city", "street", "postal_code")
                .set("coordinates", nulls("longitude", "latitude"));
    }

    private static ObjectNode nulls(String... fields) {
        ObjectNode json = AnyJson.object();
        List.of(fields).forEach(json::putNull);
        return json;
    }
}
