package dev.barid.infra.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Ids;
import dev.barid.testing.HubTest;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SqlArraysTest extends HubTest {
    @Test
    void idsArriveAsTheyWereSent() {
        for (List<UUID> ids : List.of(Arrays.asList(Ids.MIN, null, Ids.MAX, Ids.at(Instant.EPOCH)), List.<UUID>of())) {
            List<UUID> read = hub.jdbc()
                    .sql("SELECT unnest(:ids::uuid[]) AS id")
                    .params(SqlArrays.of(ids).addIds("ids", id -> id))
                    .query(Row.mapper(row -> row.idOrNull("id")))
                    .list();

            assertThat(read).isEqualTo(ids);
        }
    }

    @Test
    void instantsArriveAsTheirTextWould() {
        List<Instant> times = Arrays.asList(
                null,
                Instant.EPOCH,
                Instant.parse("1999-12-31T23:59:59.999999600Z"),
                Instant.parse("2027-03-14T09:00:00.123456400Z"),
                Instant.parse("9999-12-31T23:59:59Z"));

        List<Boolean> same = hub.jdbc()
                .sql(
                        "SELECT a IS NOT DISTINCT FROM b FROM unnest(:binary::timestamptz[], :text::timestamptz[]) AS given(a, b)")
                .params(SqlArrays.of(times).addInstants("binary", time -> time).add("text", time -> time))
                .query(Boolean.class)
                .list();

        assertThat(same).hasSameSizeAs(times).containsOnly(true);
    }
}
