package dev.barid;

import static dev.barid.testing.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Home;
import dev.barid.infra.db.Row;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** The jar as users run it, on a home with embedded servers. */
class PackagedHubIT {
    private static final String PHONE = "+447400123456";

    private final TestHub files = new TestHub();
    private final Home home = files.home;
    private final MessageSimulator twilio = files.simulator.twilio();
    private final Map<String, String> variables = new HashMap<>(TestHub.variablesFor(files.simulator));
    private final Api shop = Api.tenant(URI.create("http://127.0.0.1:" + variables.get("SERVER_PORT")), "shop-key");
    private final Api admin = Api.operator(
            URI.create("http://127.0.0.1:" + variables.get("MANAGEMENT_SERVER_PORT")), "admin", "admin-password");
    private final List<BaridProcess> started = new ArrayList<>();

    private BaridProcess run(String... arguments) throws IOException {
        started.add(new BaridProcess(variables, arguments));
        return started.get(started.size() - 1);
    }

    private BaridProcess serve() throws IOException {
        return run("serve", "--home", home.root().toString()).await("Barid is ready");
    }

    private List<String> postmasterFile() throws IOException {
        return Files.readAllLines(home.data().resolve("postgres/server/cluster/postmaster.pid"));
    }

    private JdbcClient database() throws IOException {
        return JdbcClient.create(new DriverManagerDataSource(
                "jdbc:postgresql://127.0.0.1:" + postmasterFile().get(3) + "/postgres",
                "barid",
                home.secret("database-password").value()));
    }

    @AfterEach
    void stopAll() throws IOException {
        for (BaridProcess process : started) {
            process.close();
        }
        // A test that failed after a kill has left its database running.
        EmbeddedPostgres.start(home).close();
        files.close();
    }

    @Test
    void killAfterA202LosesNothingEvenWithTheBrokersFilesDeleted() throws IOException {
        BaridProcess first = serve();
        shop.sendCode("plain", PHONE).await("DELIVERED");
        twilio.setFaults(Faults.NONE.withLatency(Duration.ofMillis(300)));
        var sent = new ArrayList<>(List.of(shop.sendCode(
                "news",
                IntStream.range(0, 600).mapToObj("+4474001%05d"::formatted).toArray(String[]::new))));
        eventually(() -> assertThat(twilio.calls()).hasSizeGreaterThan(50));
        // These are held back, so that some work is sure to be unsent whenever the kill lands.
        admin.post("/admin/v1/pause", "{'class': 'transactional'}");
        IntStream.range(0, 20).forEach(index -> sent.add(shop.sendCode("plain", "+4474002%05d".formatted(index))));

        first.kill();
        FileSystemUtils.deleteRecursively(home.data().resolve("artemis"));
        twilio.setFaults(Faults.NONE);
        serve();
        admin.post("/admin/v1/resume", "{'class': 'transactional'}");

        sent.subList(1, sent.size()).forEach(code -> code.await("DELIVERED"));
        eventually(
                () -> assertThat(sent.get(0).status().path("state").asString()).isEqualTo("DONE"));
        List<String> states = sent.get(0).states();
        Set<String> reached = twilio.calls().stream().map(MessageCall::to).collect(toSet());
        assertThat(twilio.calls()).extracting(MessageCall::to).doesNotHaveDuplicates();
        assertThat(states).hasSize(600).isSubsetOf("DELIVERED", "PROVIDER_ACCEPTED", "UNKNOWN no_answer");
        assertThat(states)
                .filteredOn("UNKNOWN no_answer"::equals)
                .as("at most in_flight")
                .hasSizeLessThanOrEqualTo(32);
        assertThat(IntStream.range(0, 600).filter(index -> !reached.contains("+4474001%05d".formatted(index))))
                .as("whoever got nothing is not said to have")
                .allMatch(index -> states.get(index).startsWith("UNKNOWN"));
    }

    @Test
    void killsInMidFileAndThreeTimesInTheCampaignLeaveOneDeliveryEachAndNoSecondMessage() throws IOException {
        int size = 4_000;
        Path folder = Files.createDirectories(home.root().resolve("drop/shop/notifications/offer"));
        // The rows that are refused make the file long enough to be cut off, and the campaign no longer.
        Files.writeString(
                folder.resolve("list.csv"),
                IntStream.range(0, size)
                        .mapToObj(row -> "+4474001%05d,Sam\n".formatted(row).repeat(50))
                        .collect(joining("", "phone,first name\n", "")));
        variables.put("BARID_DROP_SETTLE", "100ms");
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));

        BaridProcess hub = serve();
        JdbcClient database = database();
        eventually(() -> assertThat(database.sql("SELECT count(*) FROM audience_chunk")
                        .query(Long.class)
                        .single())
                .isPositive());
        hub.kill();
        assertThat(folder.resolve("done")).doesNotExist();

        hub = serve();
        eventually(() -> assertThat(folder.resolve("done/list.csv.result.json")).exists());
        JsonNode campaigns = shop.get("/v1/notifications").json().path("data");
        assertThat(campaigns).hasSize(1);
        var sent = new Sent(shop, campaigns.at("/0/notification_id").asString());
        sent.steer("approve");
        for (int calls : List.of(1, 700, 1_400)) {
            eventually(() -> assertThat(twilio.calls()).hasSizeGreaterThanOrEqualTo(calls));
            hub.kill();
            assertThat(twilio.calls()).hasSizeLessThan(size);
            hub = serve();
        }
        sent.awaitState("DONE");

        Set<String> reached = twilio.calls().stream().map(MessageCall::to).collect(toSet());
        Map<Integer, String> states = database()
                .sql("SELECT source_row, state FROM " + TestHub.DELIVERIES)
                .query(Row.toMap(row -> row.integer("source_row"), row -> row.text("state")));
        assertThat(twilio.calls()).hasSameSizeAs(reached);
        assertThat(database()
                        .sql("SELECT count(*) FROM " + TestHub.DELIVERIES)
                        .query(Integer.class)
                        .single())
                .isEqualTo(size);
        assertThat(IntStream.range(0, size))
                .allSatisfy(index -> assertThat(states.get(2 + 50 * index))
                        .isIn(
                                reached.contains("+4474001%05d".formatted(index))
                                        ? List.of("PROVIDER_ACCEPTED", "DELIVERED", "UNKNOWN")
                                        : List.of("UNKNOWN")));
        assertThat(sent.counts().values().stream().mapToInt(count -> count).sum())
                .isEqualTo(size);
        assertThat(sent.counts().getOrDefault("UNKNOWN", 0))
                .as("at most in_flight for each kill")
                .isLessThanOrEqualTo(3 * 32);
    }

    @Test
    void aSecondHubIsRefusedADeadDatabaseIsRestartedAndAStopFinishesTheCallsInFlight() throws IOException {
        BaridProcess first = serve();
        BaridProcess second = run("serve", "--home", home.root().toString());
        assertThat(second.exitCode()).isOne();
        assertThat(second.output().lines()).containsExactly("Another hub is already running in " + home.root() + ".");
        assertThat(Stream.of("listen_addresses", "fsync").map(name -> databaseSetting(name)))
                .containsExactly("127.0.0.1", "on");

        Sent before = shop.sendCode("plain", "'u1'");
        ProcessHandle.of(Long.parseLong(postmasterFile().get(0))).orElseThrow().destroyForcibly();
        eventually(() -> assertThat(first.output()).contains("starting it again"));
        eventually(() -> assertThat(shop.get("/v1/notifications/" + before.id()).at("/state"))
                .isEqualTo("DONE"));

        twilio.setFaults(Faults.NONE.withLatency(Duration.ofSeconds(2)).withReceipts(ReceiptMode.NONE));
        String request =
                "{'request_id': 'r', 'notification_type': 'plain', 'template_params': {'code': '1'}, 'recipients': [{'phone': '"
                        + PHONE + "'}]}";
        eventually(() ->
                assertThat(shop.post("/v1/notifications", request).status()).isEqualTo(202));
        eventually(() -> assertThat(twilio.calls()).hasSize(1));
        first.stop();
        assertThat(home.data().resolve("postgres/server/cluster/postmaster.pid"))
                .doesNotExist();

        serve();
        assertThat(shop.send(request).states()).containsExactly("PROVIDER_ACCEPTED");
    }

    private String databaseSetting(String name) {
        try {
            return database().sql("SHOW " + name).query(String.class).single();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void noCodeOrAddressAppearsInALogAFileOrAPlainColumn() throws IOException {
        String code = "QZ493021QZ";
        var phones = Stream.concat(
                        Stream.of(PHONE),
                        Stream.of(
                                        ForcedOutcome.INVALID_RECIPIENT,
                                        ForcedOutcome.OPTED_OUT,
                                        ForcedOutcome.UNDELIVERED,
                                        ForcedOutcome.ACCEPT_THEN_DROP)
                                .map(twilio::recipientFor))
                .toList();
        List<String> mails = List.of(
                "sam.private@example.org", files.simulator.smtp().recipientFor(ForcedOutcome.INVALID_RECIPIENT));
        variables.putAll(Map.of("LOGGING_LEVEL_ROOT", "debug", "LOGGING_LEVEL_DEV_BARID", "trace"));
        BaridProcess hub = serve();

        Sent sent =
                shop.send("{'notification_type': 'chain', 'template_params': {'code': '" + code + "'}, 'recipients': ["
                        + IntStream.range(0, phones.size())
                                .mapToObj(index -> "{'phone': '%s', 'email': '%s'}"
                                        .formatted(phones.get(index), mails.get(index % 2)))
                                .collect(joining(","))
                        + "]}");
        shop.post("/v1/notifications", "{'template_params': {'code': " + code + "}");
        shop.given("PUT", "/v1/users/u1", "{'phone': '%s', 'email': '%s'}".formatted(PHONE, mails.get(0)));
        shop.given("PUT", "/v1/users/u1/devices/" + code, "{'platform': 'fcm'}");
        shop.given(
                "POST",
                "/v1/consents",
                "{'granted': false, 'notification_type': 'letter', 'email': '%s'}".formatted(mails.get(0)));
        shop.audienceOf("phone,email,voucher\n%s,%s,%s\n%1$s,%2$s@,%3$s".formatted(PHONE, mails.get(0), code));
        TwilioCallbacks.post(
                shop.url().resolve("/webhooks/twilio"),
                Map.of("MessageSid", "SM1", "From", PHONE, "Body", "Is " + code + " mine?"));
        eventually(() -> assertThat(sent.states())
                .hasSize(7)
                .noneMatch(state -> state.matches("PLANNED|SENDING"))
                .startsWith("DELIVERED"));

        assertThat(twilio.callsTo(PHONE).get(0).text()).contains(code);
        assertThat(database().sql("""
                        SELECT count(*) FROM work WHERE data::json ->> 'secrets' IS NOT NULL AND data::json ->> 'fallback_at' IS NULL
                            AND data::json -> 'progress' ->> 'status_reason' IS DISTINCT FROM 'rejected'
                        """).query(Long.class).single()).isZero();
        assertThat(database()
                        .sql("SELECT count(*) FROM notification WHERE addressees IS NOT NULL")
                        .query(Long.class)
                        .single())
                .isZero();
        List<String> hidden = Stream.of(List.of(code, "shop-key", TestSimulator.TWILIO_AUTH_TOKEN), phones, mails)
                .flatMap(List::stream)
                .map(text -> text.replace("+", ""))
                .toList();
        assertThat(sent.delivery().toString()).doesNotContain(hidden);
        hub.stop();

        assertThat(hub.output()).contains("DEBUG").doesNotContain(hidden);
        // Tables, indexes, the write-ahead log, both servers' logs and the broker's journal, byte by byte.
        assertThat(filesHolding(List.of("twilio")))
                .as("the search finds what is stored in the clear")
                .isNotEmpty();
        assertThat(filesHolding(hidden)).isEmpty();
    }

    private List<Path> filesHolding(List<String> texts) throws IOException {
        var found = new ArrayList<Path>();
        try (Stream<Path> all = Files.walk(home.data())) {
            for (Path file : all.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().contains("/programs-"))
                    .toList()) {
                String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
                if (texts.stream().anyMatch(bytes::contains)) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
