package dev.barid.shipment.registration;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Row;
import dev.barid.provider.spi.tracking.AccountQueries;
import dev.barid.shipment.model.BatchKind;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelWork;
import dev.barid.shipment.model.Registration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The state of each tracking account: its allowance, its parcel counts and the progress of its polling. */
@Component
public class TrackingAccountStore {
    /** Counts stop here, so that they are cheap whatever the backlog. */
    private static final int MAX_COUNTED = 1_000_000;

    public record Waiting(
            long count, @Nullable Instant oldest, @Nullable Instant lastDue) {}

    /** @param left what the provider reported at {@code asOf}, less the registrations since */
    public record Allowance(long total, long left, Instant asOf) {}

    /**
     * The progress of polling one account.
     *
     * @param page the next page of failed pushes to ask for
     * @param listedUntil failed pushes from before this time are already known
     */
    record PollState(
            Instant allowanceAskedAt,
            int page,
            Instant pageDueAt,
            Instant listingBeganAt,
            Instant listedUntil,
            long version) {

        static PollState first(Instant now) {
            return new PollState(Instant.EPOCH, 1, now, now, now, 0);
        }

        PollState askingAllowance(Instant now) {
            return new PollState(now, page, pageDueAt, listingBeganAt, listedUntil, version + 1);
        }

        /** If no answer comes, the page is asked for again at {@code retryAt}. */
        PollState askingPage(Instant now, Instant retryAt) {
            return new PollState(
                    allowanceAskedAt, page, retryAt, page == 1 ? now : listingBeganAt, listedUntil, version + 1);
        }

        PollState nextPage(Instant now) {
            return new PollState(allowanceAskedAt, page + 1, now, listingBeganAt, listedUntil, version + 1);
        }

        PollState endingList(Instant nextAt) {
            return new PollState(allowanceAskedAt, 1, nextAt, listingBeganAt, listingBeganAt, version + 1);
        }
    }

    private final JdbcClient jdbc;
    private final Alerts alerts;

    TrackingAccountStore(JdbcClient jdbc, Alerts alerts) {
        this.jdbc = jdbc;
        this.alerts = alerts;
    }

    public Optional<Allowance> allowanceOf(String account) {
        return jdbc.sql("SELECT * FROM tracking_account WHERE account = ? AND allowance_at IS NOT NULL")
                .param(account)
                .query(Row.mapper(row -> new Allowance(
                        row.bigint("allowance_total"), row.bigint("allowance_left"), row.instant("allowance_at"))))
                .optional();
    }

    /** Counts the parcels still to be registered, including those in a call or waiting for a retry or a look-up. */
    public Waiting waiting(String account, TrafficClass trafficClass) {
        return jdbc.sql("""
                        SELECT count(*), min(since), max(due_at) FILTER (WHERE turn IS NULL)
                        FROM unnest(ARRAY['tracking.' || :class, 'tracking.reconcile']) AS wanted, LATERAL (
                            SELECT turn, due_at,
                                   -- Only the oldest row's JSON is read, as a backlog can be a million.
                                   CASE row_number() OVER (ORDER BY expires_at) WHEN 1 THEN (data::json ->> 'since')::timestamptz END AS since
                            FROM work
                            WHERE lane = wanted AND lane LIKE 'tracking.%' AND expires_at IS NOT NULL AND split_part(route, '@', 1) = :account
                              AND CASE lane WHEN 'tracking.reconcile' THEN data::json ->> 'class' = :class ELSE true END
                            ORDER BY expires_at LIMIT :most) AS counted
                        """)
                .param("account", account)
                .param("class", trafficClass.toString())
                .param("most", MAX_COUNTED)
                .query(Row.mapper(
                        row -> new Waiting(row.bigint("count"), row.instantOrNull("min"), row.instantOrNull("max"))))
                .single();
    }

    /** Returns some of the parcels that are ready to be registered, of any tenant, and locks none. */
    List<ParcelWork> readyToRegister(String account, TrafficClass trafficClass, int limit) {
        return jdbc.sql("""
                        SELECT data FROM work WHERE lane = ? AND route = ? AND turn IS NOT NULL AND lease IS NULL
                        ORDER BY tenant, turn LIMIT ?
                        """)
                .params(
                        Parcel.laneOf(trafficClass).toString(),
                        BatchKind.registering(account).route(),
                        limit)
                .query(Row.mapper(row -> row.json("data", ParcelWork.class)))
                .list();
    }

    public long parked(String account, Registration state) {
        return jdbc.sql("SELECT count(*) FROM (SELECT FROM parcel WHERE account = ? AND parked = ? LIMIT ?) AS counted")
                .params(account, state.name(), MAX_COUNTED)
                .query(Long.class)
                .single();
    }

    void charge(String account, int registrations, boolean exhausted) {
        if (exhausted) {
            alerts.raise(
                    Alert.Kind.ALLOWANCE_SPENT,
                    account,
                    "The provider's allowance is used up; registration waits until it is topped up");
        }
        if (registrations > 0 || exhausted) {
            jdbc.sql(
                            "UPDATE tracking_account SET allowance_left = CASE WHEN :exhausted THEN 0 ELSE greatest(0, allowance_left - :count) END WHERE account = :account")
                    .param("exhausted", exhausted)
                    .param("count", registrations)
                    .param("account", account)
                    .update();
        }
    }

    void setAllowance(String account, AccountQueries.Allowance allowance, Instant now) {
        jdbc.sql(
                        "UPDATE tracking_account SET allowance_total = ?, allowance_left = ?, allowance_at = ? WHERE account = ?")
                .params(allowance.total(), Math.max(0, allowance.left()), Row.timestamp(now), account)
                .update();
    }

    PollState pollStateOf(String account, Instant now) {
        return jdbc.sql("SELECT * FROM tracking_account WHERE account = ?")
                .param(account)
                .query(Row.mapper(row -> new PollState(
                        row.instant("allowance_asked_at"),
                        row.integer("page"),
                        row.instant("page_due_at"),
                        row.instant("listing_began_at"),
                        row.instant("listed_until"),
                        row.bigint("version"))))
                .optional()
                .orElse(PollState.first(now));
    }

    /** Returns false if another node has changed the state since it was read. */
    @CanIgnoreReturnValue
    boolean compareAndSet(String account, PollState next) {
        int changed = jdbc.sql("""
        INSERT INTO tracking_account (account, allowance_asked_at, page, page_due_at, listing_began_at, listed_until, version)
        VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (account) DO UPDATE
        SET allowance_asked_at = excluded.allowance_asked_at, page = excluded.page, page_due_at = excluded.page_due_at,
            listing_began_at = excluded.listing_began_at, listed_until = excluded.listed_until, version = excluded.version
        WHERE tracking_account.version = excluded.version - 1
        """)
                .params(
                        account,
                        Row.timestamp(next.allowanceAskedAt()),
                        next.page(),
                        Row.timestamp(next.pageDueAt()),
                        Row.timestamp(next.listingBeganAt()),
                        Row.timestamp(next.listedUntil()),
                        next.version())
                .update();
        return changed == 1;
    }
}
