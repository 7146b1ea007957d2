package dev.barid.console;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.reporting.ReportService;
import dev.barid.testing.TestHub;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Figures of earlier days, which would take too long to send. They go through the hub's own roll-up. */
final class PastTraffic {
    private PastTraffic() {}

    /** @param kinds each a tenant, type, channel, provider or "-", state, reach and count, with spaces between */
    static void add(TestHub hub, Instant time, String... kinds) {
        hub.jdbc()
                .sql("""
                        INSERT INTO count_delta (hour, tenant, type, channel, provider, state, reach, count)
                        SELECT ?::timestamptz, cell[1], cell[2], cell[3], replace(cell[4], '-', ''), cell[5], cell[6], cell[7]::bigint
                        FROM unnest(?::text[]) AS kind, string_to_array(kind, ' ') AS cell
                        """)
                .param(time.truncatedTo(ChronoUnit.HOURS).toString())
                .param(kinds)
                .update();
    }

    /** Codes and letters of the shop and news of another tenant, in each hour but the present one. One day goes badly. */
    static void addMonth(TestHub hub) {
        String now = hub.clock.instant().truncatedTo(ChronoUnit.HOURS).toString();
        hub.jdbc().sql("""
                        WITH hours AS (
                            SELECT :now::timestamptz - make_interval(hours => age) AS hour, age / 24 = 9 AS bad,
                                   3 + sin(age / 3.82) + sin(age / 27.0) AS load
                            FROM generate_series(1, 720) AS age),
                        metrics AS (
                            INSERT INTO meter (measure, slot, account, lane, detail, count)
                            SELECT measure || '.hourly', hour, '', lane, detail, share * load FROM hours, LATERAL (VALUES
                                ('HANDED_OVER', 'sms.transactional', '', 100), ('HANDED_OVER', 'email.normal', '', 40),
                                ('HANDED_OVER', 'sms.bulk', '', 70), ('HAND_OVER_TIME', 'sms.transactional', '198', 90),
                                ('HAND_OVER_TIME', 'sms.transactional', CASE WHEN bad THEN '4381' ELSE '590' END, 10))
                                AS kind (measure, lane, detail, share))
                        INSERT INTO count_delta (hour, tenant, type, channel, provider, state, reach, count)
                        SELECT hour, tenant, type, channel, provider, state, reach, share * load FROM hours, LATERAL (VALUES
                            ('shop', 'plain', 'sms', 'twilio', 'DELIVERED', 'TAKEN', CASE WHEN bad THEN 60 ELSE 97 END),
                            ('shop', 'plain', 'sms', 'twilio', 'FAILED_PERMANENT', 'TAKEN', CASE WHEN bad THEN 40 ELSE 3 END),
                            ('shop', 'plain', 'sms', 'twilio', 'UNKNOWN', 'IN_DOUBT', 0.2),
                            ('shop', 'letter', 'email', 'smtp', 'PROVIDER_ACCEPTED', 'TAKEN', 40),
                            ('shop', 'letter', 'email', '', 'SUPPRESSED', 'NOT_TAKEN', 6),
                            ('other', 'news', 'sms', 'vonage', 'DELIVERED', 'TAKEN', 60),
                            ('other', 'news', 'sms', 'vonage', 'READ', 'TAKEN', 10),
                            ('other', 'news', 'sms', '', 'PLANNED', 'DUE', 0.11))
                            AS kind (tenant, type, channel, provider, state, reach, share)
                        """).param("now", now).update();
        rollUp(hub);
    }

    /** Codes and a campaign in each slot of the last ten minutes. */
    static void addTenMinutes(TestHub hub) {
        hub.jdbc().sql("""
                        INSERT INTO meter (measure, slot, account, lane, detail, count)
                        SELECT measure, to_timestamp((? / 10 - age) * 10), 'twilio', lane, detail, share * (2 + sin(age / 5.0))
                        FROM generate_series(1, 59) AS age, (VALUES
                            ('HANDED_OVER', 'sms.transactional', '', 20), ('HANDED_OVER', 'sms.bulk', '', 180),
                            ('HAND_OVER_TIME', 'sms.transactional', '198', 20), ('DELIVERIES', 'sms.bulk', 'delivered', 190),
                            ('DELIVERIES', 'sms.bulk', 'failed_permanent', 8)) AS kind (measure, lane, detail, share)
                        """).param(hub.clock.instant().getEpochSecond()).update();
    }

    static void rollUp(TestHub hub) {
        eventually(() -> {
            hub.bean(ReportService.class).rollUp();
            assertThat(hub.count("count_delta")).isZero();
        });
    }
}
