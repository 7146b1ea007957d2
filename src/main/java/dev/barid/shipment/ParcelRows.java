package dev.barid.shipment;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.retry.Tries;
import dev.barid.platform.Json;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.tracking.Destination;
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
class ParcelRows {

    /** Every column but the key's, with its type. */
    private static final List<Column> CHANGING = List.of(
            new Column("tenant", "text", parcel -> parcel.tenant),
            new Column("traffic_class", "text", parcel -> parcel.trafficClass),
            new Column("asked_carrier", "text", parcel -> parcel.askedCarrier),
            new Column("spare_carrier", "text", parcel -> parcel.spareCarrier),
            new Column("bytes", "int", parcel -> parcel.terms.bytes().applyAsInt(parcel.item())),
            new Column("presence", "text", parcel -> parcel.presence),
            new Column("parked", "text", parcel -> parcel.parked),
            new Column("reason", "text", parcel -> parcel.reason),
            new Column("code", "text", parcel -> parcel.code),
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
                    parcel -> parcel.whereabouts().map(Json::text).orElse(null)),
            new Column("superseded", "boolean", parcel -> parcel.superseded),
            new Column("scans_after", "timestamptz", parcel -> parcel.scansAfter),
            new Column("postal_code_erased", "boolean", parcel -> parcel.postalCodeErased),
            new Column("heard_at", "timestamptz", parcel -> parcel.heardAt),
            new Column("synced_at", "timestamptz", parcel -> parcel.syncedAt),
            new Column("refresh_at", "timestamptz", parcel -> parcel.refreshAt),
            new Column(
                    "lane",
                    "text",
                    parcel -> parcel.lane().map(Lane::trafficClass).orElse(null)),
            ofEffort("errand", "text", (parcel, effort) -> effort.errand()),
            ofEffort(
                    "turn_of",
                    "text",
                    (parcel, effort) -> effort.errand() == Errand.REGISTER ? parcel.tenant : Pile.NO_TENANT),
            ofEffort("waiting_since", "timestamptz", (parcel, effort) -> effort.since()),
            ofEffort("due_at", "timestamptz", (parcel, effort) -> effort.dueAt()),
            ofEffort(
                    "expires_at",
                    "timestamptz",
                    (parcel, effort) ->
                            effort.errand().isRegistering() ? effort.since().plus(parcel.terms.maxAge()) : null),
            ofEffort("tries", "json", (parcel, effort) -> Json.text(effort.tries())),
            ofEffort("cohort", "uuid", (parcel, effort) -> effort.cohort()),
            ofEffort("batch", "uuid", (parcel, effort) -> effort.batch()));

    static final String UPSERT = """
            INSERT INTO parcel (id, number, account, variant, destination, changed_at, %s)
            SELECT * FROM unnest(:id::uuid[], :number::text[], :account::text[], :variant::int[], :destination::bytea[],
                                 :changedAt::timestamptz[], %s)
            ON CONFLICT (id) DO UPDATE SET destination = excluded.destination, changed_at = excluded.changed_at, %s
            """.formatted(listOf("%1$s"), listOf(":%1$s::%2$s[]"), listOf("%1$s = excluded.%1$s"));

    private record Column(String name, String type, Function<Parcel, @Nullable Object> value) {}

    private final Trackers trackers;
    private final Vault vault;
    private final Clock clock;

    ParcelRows(Trackers trackers, Vault vault, Clock clock) {
        this.trackers = trackers;
        this.vault = vault;
        this.clock = clock;
    }

    private static Column ofEffort(String name, String type, BiFunction<Parcel, Effort, @Nullable Object> value) {
        return new Column(name, type, parcel -> parcel.effort == null ? null : value.apply(parcel, parcel.effort));
    }

    private static String listOf(String form) {
        return CHANGING.stream()
                .map(column -> form.formatted(column.name(), column.type()))
                .collect(joining(", "));
    }

    Map<String, Object> arraysOf(List<Parcel> parcels) {
        Columns<Parcel> columns = Columns.of(parcels)
                .add("id", parcel -> parcel.key.id())
                .add("number", parcel -> parcel.key.number())
                .add("account", parcel -> parcel.key.account())
                .add("changedAt", parcel -> clock.instant())
                .add("variant", parcel -> parcel.key.variant())
                .addSealed(
                        "destination",
                        parcel -> parcel.destination.equals(Destination.NONE)
                                ? null
                                : vault.seal(parcel.key.id(), parcel.destination));
        for (Column column : CHANGING) {
            columns = columns.add(column.name(), column.value());
        }
        return columns.arrays();
    }

    Parcel read(Row row) throws SQLException {
        var key = new Parcel.Key(row.id("id"), row.text("number"), row.text("account"), row.integer("variant"));
        var parcel = new Parcel(key, trackers.termsOf(key.account()));
        Sealed destination = row.sealedOrNull("destination");
        parcel.destination =
                destination == null ? Destination.NONE : vault.open(key.id(), destination, Destination.class);
        parcel.tenant = row.text("tenant");
        parcel.trafficClass = row.constant("traffic_class", TrafficClass.class);
        parcel.askedCarrier = row.textOrNull("asked_carrier");
        parcel.spareCarrier = row.textOrNull("spare_carrier");
        parcel.presence = row.constant("presence", Presence.class);
        parcel.parked = row.constantOrNull("parked", Registration.class);
        parcel.reason = row.constantOrNull("reason", RegistrationReason.class);
        parcel.code = row.textOrNull("code");
        parcel.providerCarrier = row.textOrNull("provider_carrier");
        parcel.providerId = row.textOrNull("provider_id");
        parcel.callsMade = row.integer("calls_made");
        parcel.registeredAt = row.instantOrNull("registered_at");
        parcel.restartWanted = row.flag("restart_wanted");
        parcel.restartedAt = row.instantOrNull("restarted_at");
        parcel.lostBefore = row.flag("lost_before");
        parcel.whereabouts = row.textOrNull("whereabouts") == null ? null : row.json("whereabouts", Whereabouts.class);
        parcel.superseded = row.flag("superseded");
        parcel.scansAfter = row.instantOrNull("scans_after");
        parcel.postalCodeErased = row.flag("postal_code_erased");
        parcel.heardAt = row.instantOrNull("heard_at");
        parcel.syncedAt = row.instantOrNull("synced_at");
        parcel.refreshAt = row.instantOrNull("refresh_at");
        Errand errand = row.constantOrNull("errand", Errand.class);
        parcel.effort = errand == null
                ? null
                : new Effort(
                        errand,
                        row.instant("waiting_since"),
                        row.instant("due_at"),
                        row.json("tries", Tries.class),
                        row.idOrNull("cohort"),
                        row.idOrNull("batch"));
        return parcel;
    }
}
