package dev.barid.shipment.model;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.tracking.Destination;
import dev.barid.queue.Lane;
import dev.barid.queue.retry.AttemptCounts;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A parcel as a row, and back. */
@Component
public class ParcelRows {

    /** Every column but the key's, with its type. */
    private static final List<Column> CHANGING = List.of(
            new Column("tenant", "text", parcel -> parcel.tenant),
            new Column("traffic_class", "text", parcel -> parcel.trafficClass),
            new Column("asked_carrier", "text", parcel -> parcel.requestedCarrier),
            new Column("spare_carrier", "text", parcel -> parcel.fallbackCarrier),
            new Column("bytes", "int", parcel -> parcel.settings.bytes().applyAsInt(parcel.item())),
            new Column("presence", "text", parcel -> parcel.providerState),
            new Column("parked", "text", parcel -> parcel.parked),
            new Column("reason", "text", parcel -> parcel.reason),
            new Column("code", "text", parcel -> parcel.providerCode),
            new Column("provider_carrier", "text", parcel -> parcel.providerCarrier),
            new Column("provider_id", "text", parcel -> parcel.providerId),
            new Column("calls_made", "int", parcel -> parcel.callsMade),
            new Column("registered_at", "timestamptz", parcel -> parcel.registeredAt),
            new Column("restart_wanted", "boolean", parcel -> parcel.restartWanted),
            new Column("restarted_at", "timestamptz", parcel -> parcel.restartedAt),
            new Column("lost_before", "boolean", parcel -> parcel.lostBefore),
            new Column(
                    "whereabouts",
                    "json",
                    parcel -> parcel.tracking().map(Json::text).orElse(null)),
            new Column("superseded", "boolean", parcel -> parcel.superseded),
            new Column("scans_after", "timestamptz", parcel -> parcel.scansAfter),
            new Column("postal_code_erased", "boolean", parcel -> parcel.postalCodeErased),
            new Column("heard_at", "timestamptz", parcel -> parcel.lastUpdateAt),
            new Column("synced_at", "timestamptz", parcel -> parcel.syncedAt),
            new Column("refresh_at", "timestamptz", parcel -> parcel.refreshAt),
            new Column(
                    "lane",
                    "text",
                    parcel -> parcel.lane().map(Lane::trafficClass).orElse(null)),
            ofPending("errand", "text", (parcel, pending) -> pending.operation()),
            ofPending(
                    "turn_of",
                    "text",
                    (parcel, pending) ->
                            pending.operation() == ParcelOperation.REGISTER ? parcel.tenant : BacklogKey.NO_TENANT),
            ofPending("waiting_since", "timestamptz", (parcel, pending) -> pending.since()),
            ofPending("due_at", "timestamptz", (parcel, pending) -> pending.dueAt()),
            ofPending(
                    "expires_at",
                    "timestamptz",
                    (parcel, pending) -> pending.operation().isRegistering()
                            ? pending.since().plus(parcel.settings.maxAge())
                            : null),
            ofPending("tries", "json", (parcel, pending) -> Json.text(pending.attempts())),
            ofPending("cohort", "uuid", (parcel, pending) -> pending.bisectGroup()),
            ofPending("batch", "uuid", (parcel, pending) -> pending.batch()));

    public static final String UPSERT =
            """
            INSERT INTO parcel (id, number, account, variant, destination, changed_at, %s)
            SELECT * FROM unnest(:id::uuid[], :number::text[], :account::text[], :variant::int[], :destination::bytea[],
                                 :changedAt::timestamptz[], %s)
            ON CONFLICT (id) DO UPDATE SET destination = excluded.destination, changed_at = excluded.changed_at, %s
            """.formatted(listOf("%1$s"), listOf(":%1$s::%2$s[]"), listOf("%1$s = excluded.%1$s"));

    private record Column(String name, String type, Function<Parcel, @Nullable Object> value) {}

    private final TrackingAccounts trackingAccounts;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    ParcelRows(TrackingAccounts trackingAccounts, FieldEncryptor encryptor, Clock clock) {
        this.trackingAccounts = trackingAccounts;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    private static Column ofPending(
            String name, String type, BiFunction<Parcel, PendingOperation, @Nullable Object> value) {
        return new Column(name, type, parcel -> parcel.pending == null ? null : value.apply(parcel, parcel.pending));
    }

    private static String listOf(String form) {
        return CHANGING.stream()
                .map(column -> form.formatted(column.name(), column.type()))
                .collect(joining(", "));
    }

    public Map<String, Object> arraysOf(List<Parcel> parcels) {
        SqlArrays<Parcel> arrays = SqlArrays.of(parcels)
                .add("id", parcel -> parcel.key.id())
                .add("number", parcel -> parcel.key.number())
                .add("account", parcel -> parcel.key.account())
                .add("changedAt", parcel -> clock.instant())
                .add("variant", parcel -> parcel.key.variant())
                .addEncrypted(
                        "destination",
                        parcel -> parcel.destination.equals(Destination.NONE)
                                ? null
                                : encryptor.encrypt(parcel.key.id(), parcel.destination));
        for (Column column : CHANGING) {
            arrays = arrays.add(column.name(), column.value());
        }
        return arrays.arrays();
    }

    public Parcel read(Row row) throws SQLException {
        var key = new Parcel.Key(row.id("id"), row.text("number"), row.text("account"), row.integer("variant"));
        var parcel = new Parcel(key, trackingAccounts.settingsOf(key.account()));
        Encrypted destination = row.encryptedOrNull("destination");
        parcel.destination =
                destination == null ? Destination.NONE : encryptor.decrypt(key.id(), destination, Destination.class);
        parcel.tenant = row.text("tenant");
        parcel.trafficClass = row.enumValue("traffic_class", TrafficClass.class);
        parcel.requestedCarrier = row.textOrNull("asked_carrier");
        parcel.fallbackCarrier = row.textOrNull("spare_carrier");
        parcel.providerState = row.enumValue("presence", ProviderState.class);
        parcel.parked = row.enumOrNull("parked", Registration.class);
        parcel.reason = row.enumOrNull("reason", RegistrationReason.class);
        parcel.providerCode = row.textOrNull("code");
        parcel.providerCarrier = row.textOrNull("provider_carrier");
        parcel.providerId = row.textOrNull("provider_id");
        parcel.callsMade = row.integer("calls_made");
        parcel.registeredAt = row.instantOrNull("registered_at");
        parcel.restartWanted = row.bool("restart_wanted");
        parcel.restartedAt = row.instantOrNull("restarted_at");
        parcel.lostBefore = row.bool("lost_before");
        parcel.tracking = row.textOrNull("whereabouts") == null ? null : row.json("whereabouts", TrackingStatus.class);
        parcel.superseded = row.bool("superseded");
        parcel.scansAfter = row.instantOrNull("scans_after");
        parcel.postalCodeErased = row.bool("postal_code_erased");
        parcel.lastUpdateAt = row.instantOrNull("heard_at");
        parcel.syncedAt = row.instantOrNull("synced_at");
        parcel.refreshAt = row.instantOrNull("refresh_at");
        ParcelOperation operation = row.enumOrNull("errand", ParcelOperation.class);
        parcel.pending = operation == null
                ? null
                : new PendingOperation(
                        operation,
                        row.instant("waiting_since"),
                        row.instant("due_at"),
                        row.json("tries", AttemptCounts.class),
                        row.idOrNull("cohort"),
                        row.idOrNull("batch"));
        return parcel;
    }
}
