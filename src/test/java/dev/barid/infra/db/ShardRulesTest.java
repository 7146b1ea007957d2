package dev.barid.infra.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.testing.Citus;
import dev.barid.testing.HubTest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;

/** Every test of the shared hub ends by holding the statements that it caused to these rules. */
class ShardRulesTest extends HubTest {

    static Stream<String> refused() {
        return Stream.of(
                "SELECT id FROM delivery_state WHERE version = 1 FOR UPDATE",
                "DELETE FROM attempt WHERE ctid IN (SELECT ctid FROM attempt LIMIT 1)",
                "UPDATE delivery_state SET claimed_at = clock_timestamp()",
                """
                SELECT found.id FROM unnest(ARRAY['a', 'b']) AS wanted,
                LATERAL (SELECT id FROM delivery WHERE user_id = wanted LIMIT 1) AS found""",
                "SELECT (SELECT state FROM delivery_history WHERE id = delivery_id) FROM quota_draw");
    }

    @ParameterizedTest
    @MethodSource("refused")
    void aFormThatCitusRefusesBreaksARule(String sql) {
        assertThat(hub.shardRules().brokenBy(sql)).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource("refused")
    void citusDoesRefuseIt(String sql) {
        Citus.orSkip();

        assertThatThrownBy(() -> hub.jdbc().sql("EXPLAIN " + sql).query().listOfRows())
                .isInstanceOf(DataAccessException.class);
    }

    @Test
    void theRulesSeeTheHubsOwnStatements() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.count("timeline");

        assertThat(hub.statements.take())
                .filteredOn(Sharding::isNamedIn)
                .anyMatch(sql -> sql.contains("INSERT INTO delivery_event"))
                .noneMatch(sql -> sql.contains("count(*) FROM timeline"));
    }

    /** Citus plans neither with a parameter. */
    @Test
    void noFunctionOfSqlReadsAShardedTableAndNoViewJoinsOneWithALocalOne() {
        assertThat(hub.jdbc().sql("""
                        SELECT pg_get_functiondef(oid) FROM pg_proc
                        WHERE pronamespace = 'public'::regnamespace AND prolang = (SELECT oid FROM pg_language WHERE lanname = 'sql')
                        """).query(String.class).list()).isNotEmpty().noneMatch(Sharding::isNamedIn);
        assertThat(hub.jdbc()
                        .sql(
                                "SELECT definition FROM pg_views WHERE schemaname = 'public' AND viewname NOT LIKE 'citus%'")
                        .query(String.class)
                        .list())
                .anyMatch(Sharding::isNamedIn)
                .allSatisfy(view -> assertThat(hub.shardRules().brokenBy(view)).isEmpty());
    }

    /** Rows move between these by {@code SELECT *}. */
    @Test
    void whatHasMovedToHistoryHasTheSameColumns() {
        String columns = """
                SELECT attname || ' ' || atttypid FROM pg_attribute
                WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
                """;
        var tables = Stream.of("notification", "past_notification", "delivery_range", "past_range")
                .map(table ->
                        hub.jdbc().sql(columns).param(table).query(String.class).list())
                .toList();

        assertThat(tables.get(1)).isEqualTo(tables.get(0));
        assertThat(tables.get(3)).isEqualTo(tables.get(2));
    }
}
