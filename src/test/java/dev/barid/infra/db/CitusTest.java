package dev.barid.infra.db;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.app.jobs.JobScheduler;
import dev.barid.cli.CommandResult;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.testing.Api;
import dev.barid.testing.Citus;
import dev.barid.testing.Sent;
import dev.barid.testing.ShardedDatabase;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.dao.DataAccessException;

/** One installation that began on plain PostgreSQL, on a real cluster. */
@Tag("own-hub")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CitusTest {
    private static final String[] PHONES =
            IntStream.range(0, 20).mapToObj("+4474001%05d"::formatted).toArray(String[]::new);

    private ShardedDatabase database;
    private TestHub hub;
    private String earlier;
    private Map<String, Long> rowsBefore;
    private Map<String, Long> rowsAfter;
    private CommandResult whileRunning;

    @BeforeAll
    void convertAnInstallation() throws IOException {
        database = new ShardedDatabase(Citus.orSkip(), "barid_converted");
        DatabaseLogin login = database.login;
        hub = new TestHub();
        new TestHome(hub.home).with("application.yaml", """
                spring.datasource: {url: "%s", username: "%s", password: "%s"}
                barid.encryption-key: "%s"
                barid.operators: [{user: admin, password: admin-password, role: admin}]
                """.formatted(
                        login.url(),
                        login.username(),
                        login.password().value(),
                        EncryptionKey.randomBase64().value()));
        hub.start();
        Sent sent = shop().sendCode("plain", PHONES);
        sent.awaitAll("DELIVERED", PHONES.length);
        earlier = sent.id();
        shop().send("{'notification_type': 'note', 'template_params': {'text': 'Hello'}, 'recipients': ['sam']}")
                .await("DELIVERED");
        hub.settle();
        database.addWorkers();
        whileRunning = CommandResult.run(hub.home, "shard");
        hub.stop();
        rowsBefore = rows();
        CommandResult.run(hub.home, "shard").succeeded();
        rowsAfter = rows();
        hub.start();
    }

    @AfterAll
    void stop() throws IOException {
        if (hub != null) {
            hub.close();
            database.close();
        }
    }

    private Api shop() {
        return hub.as("shop");
    }

    private Map<String, Long> rows() {
        var rows = new TreeMap<String, Long>();
        Sharding.TABLES.forEach(table -> rows.put(
                table.name(),
                database.coordinator().queryForObject("SELECT count(*) FROM " + table.name(), Long.class)));
        return rows;
    }

    @Test
    void theCommandMovesEveryRowToTheWorkersAndOnlyWhileNoHubRuns() {
        assertThat(whileRunning.exitCode()).isOne();
        assertThat(whileRunning.printed()).contains("Stop every node first");
        assertThat(rowsAfter).isEqualTo(rowsBefore).containsEntry("delivery", 21L);
        assertThat(hub.bean(Shards.class).areDistributed()).isTrue();
        assertThat(database.coordinator()
                        .queryForObject(
                                "SELECT sum(pg_relation_size(relid))::bigint FROM pg_partition_tree('delivery')",
                                Long.class))
                .as("bytes left on the coordinator")
                .isZero();
        assertThat(new Sent(shop(), earlier).states()).hasSize(20).containsOnly("DELIVERED");
        assertThat(shop().get("/v1/users/sam/inbox").at("/data/0/body")).isEqualTo("Hello");
    }

    @Test
    void requestsMoveToTheWorkersOnceTheyHaveExpired() {
        Sent sent = shop().send(
                        "{'notification_type': 'note', 'template_params': {'text': 'Bye'}, 'recipients': ['kim']}")
                .await("DELIVERED");

        hub.advance(Duration.ofHours(3));
        hub.bean(JobScheduler.class).runNow("expired-requests");

        assertThat(hub.count("past_notification WHERE id = '" + sent.id() + "'"))
                .isOne();
        assertThat(sent.states()).containsExactly("DELIVERED");
    }

    @Test
    void aReadByIdGoesToOneShard() {
        String id = new Sent(shop(), earlier).delivery().path("delivery_id").asString();

        for (String source : List.of(
                "first_outcome WHERE id",
                "delivery_state WHERE id",
                "any_attempt WHERE delivery_id",
                "delivery_event WHERE delivery_id")) {
            assertThat(database.coordinator()
                            .queryForList("EXPLAIN SELECT * FROM " + source + " = ANY('{" + id + "}')", String.class))
                    .as(source)
                    .anyMatch(line -> line.endsWith("Task Count: 1"));
        }
    }

    @Test
    void historyIsNotReadWhileAWorkerHoldsACommitBack() {
        Shards shards = hub.bean(Shards.class);
        database.worker(0).execute("BEGIN; PREPARE TRANSACTION 'held'");
        try {
            assertThatThrownBy(shards::awaitAllCommits)
                    .isInstanceOf(DataAccessException.class)
                    .matches(Database::isOutage);
            eventually(() -> assertThat(shards.areReachable()).isFalse());
        } finally {
            database.worker(0).execute("COMMIT PREPARED 'held'");
        }

        eventually(() -> assertThat(shards.areReachable()).isTrue());
        shards.awaitAllCommits();
    }

    @Test
    void messagesGoOutWhileAWorkerIsCutOffEvenFromANodeThatStartsThen() throws IOException {
        Sent first;
        Sent second;
        database.cables.get(0).cut();
        try {
            first = shop().sendCode("plain", PHONES);
            eventually(() -> assertThat(
                            first.status().at("/counts/PROVIDER_ACCEPTED").asInt())
                    .isEqualTo(20));
            assertThat(shop().get("/v1/notifications/" + earlier).status()).isEqualTo(503);
            hub.stop();
            hub.start();
            second = shop().sendCode("plain", PHONES);
            second.awaitAll("PROVIDER_ACCEPTED", 20);
            eventually(() -> assertThat(hub.count("unmatched_event")).isGreaterThanOrEqualTo(40));
        } finally {
            database.cables.get(0).mend();
        }

        eventually(() -> assertThat(hub.bean(Shards.class).areReachable()).isTrue());
        hub.advance(Duration.ofMinutes(1));
        second.awaitAll("DELIVERED", 20);
        assertThat(new Sent(shop(), first.id()).states()).hasSize(20).isSubsetOf("DELIVERED", "PROVIDER_ACCEPTED");
    }

    @Test
    void messagesGoOutWhileAWorkerIsSilent() {
        shop().sendCode("plain", PHONES).awaitAll("DELIVERED", 20);
        Sent during;
        database.cables.get(1).silence();
        try {
            during = shop().sendCode("plain", PHONES);
            eventually(() -> assertThat(hub.bean(Shards.class).areReachable()).isFalse());
            eventually(() -> assertThat(hub.count("pending_delivery WHERE state = 'PROVIDER_ACCEPTED'"))
                    .isEqualTo(20));
            shop().sendCode("plain", PHONES).awaitAll("PROVIDER_ACCEPTED", 20);
        } finally {
            database.cables.get(1).mend();
        }

        eventually(() -> assertThat(hub.bean(Shards.class).areReachable()).isTrue());
        hub.advance(Duration.ofMinutes(1));
        assertThat(hub.count("pending_delivery")).isZero();
        assertThat(during.states()).hasSize(20).isSubsetOf("DELIVERED", "PROVIDER_ACCEPTED");
    }
}
