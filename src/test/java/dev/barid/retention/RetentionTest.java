package dev.barid.retention;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.app.jobs.JobScheduler;
import dev.barid.delivery.DeliveryRetention;
import dev.barid.delivery.receipt.ReceiptProcessor;
import dev.barid.infra.Json;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Pool;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.recipient.IdentityHasher;
import dev.barid.reporting.ReportService;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import dev.barid.testing.TwilioCallbacks;
import dev.barid.testing.TypeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class RetentionTest extends HubTest {

    private static final Duration KEEP = Duration.ofDays(2);
    private static final Duration UNTIL_DUE = KEEP.plusDays(1);
    private static final String NUMBER = "1ZX00T570300004219";

    @TempDir
    Path archive;

    @RegisterExtension
    final TypeFiles types = new TypeFiles(hub);

    /** The scheduled job uses the home's own setting, and would compete with the runs that the tests start. */
    @BeforeEach
    void suspendTheJob() {
        hub.bean(JobScheduler.class).suspend("retention");
    }

    @AfterEach
    void resumeTheJob() {
        hub.bean(JobScheduler.class).resume("retention");
    }

    private boolean runOnce(@Nullable Path folder) {
        return hub.bean(RetentionJob.class).keepOnly(new RetentionSettings(KEEP, folder));
    }

    private void retain(@Nullable Path folder) {
        eventually(() -> assertThat(runOnce(folder)).isTrue());
    }

    private void retainAfter(Duration span) {
        hub.advance(span);
        retain(archive);
    }

    private List<Partitions.Day> daysDue() {
        return hub.bean(Partitions.class).endedBy(hub.clock.instant().minus(KEEP));
    }

    private List<JsonNode> archived(String kind) throws IOException {
        var lines = new ArrayList<JsonNode>();
        try (Stream<Path> files = Files.walk(archive.resolve(kind))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(file.toString()).endsWith(".jsonl.gz");
                try (var text = new GZIPInputStream(Files.newInputStream(file))) {
                    new String(text.readAllBytes(), UTF_8)
                            .lines()
                            .map(Json.MAPPER::readTree)
                            .forEach(lines::add);
                }
            }
        }
        return lines;
    }

    private int statusOf(Sent sent) {
        return sent.api().get("/v1/notifications/" + sent.id()).status();
    }

    private String forDays(int days) {
        return "'expire_at': '" + hub.clock.instant().plus(Duration.ofDays(days)) + "'";
    }

    @Test
    void everyTableHasARuleInTheManual() throws IOException {
        List<String> stated = Files.readAllLines(Path.of("docs/retention.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .flatMap(line ->
                        Stream.of(line.substring(1, line.indexOf('|', 1)).split(",", -1)))
                .map(name -> name.strip().replace("`", ""))
                .toList();

        assertThat(new DatabaseContents(hub).tables())
                .isNotEmpty()
                .allSatisfy(table -> assertThat(stated).contains(table));
    }

    @Test
    void whatIsOldGoesFromEveryTableAndItsArchiveNamesNobody() throws IOException {
        Api told = hub.as("told");
        hub.receiver.answerWith(503, 604_800);
        told.given("PUT", "/v1/users/samantha", "{'phone': '" + PHONE + "'}");
        told.given("POST", "/v1/consents", "{'email': '" + EMAIL + "', 'granted': false}");
        String request =
                "{'request_id': 'for-samantha', 'notification_type': 'echo', 'template_params': {'text': 'Samantha'}, 'recipients': ['samantha']}";
        Sent sent = told.send(request).await("DELIVERED");
        shop.send("{'notification_type': 'note', 'template_params': {'text': 'Samantha'}, 'recipients': ['samantha']}")
                .await("DELIVERED");
        shop.send("{'notification_type': 'offer', 'audience_id': '"
                        + shop.audienceOf("phone,firstName\n" + PHONE + ",Samantha\n") + "'}")
                .await("DELIVERED");
        Shipped shipped =
                Shipped.send(shop, NUMBER, ", 'order_id': 'order-samantha'").await("REGISTERED");
        hub.simulator.track17().scan(NUMBER, TrackingSimulator.Stage.DELIVERED, hub.clock.instant());
        shipped.awaitStatus("DELIVERED").correct("{'promised_by': '2099-03-04'}");
        text("SM1", "+15005550006", "Samantha here");
        shop.given("POST", "/v1/erasures", "{'user_id': 'kim'}");
        hub.bean(AuditLog.class).record("admin", "pause", "twilio");
        hub.bean(Alerts.class).raise(Alert.Kind.NO_ROUTE, "twilio", "Long ago");
        hub.bean(Alerts.class).save();
        eventually(() ->
                assertThat(hub.countCallbacks("data::json ->> 'calls' <> '0'")).isPositive());
        hub.settle();
        hub.bean(ReportService.class).rollUp();
        List<String> aging = List.of(
                "notification",
                "delivery",
                "delivery_range",
                "delivery_state",
                "any_attempt",
                "delivery_event",
                "campaign",
                "tally",
                "audience_chunk",
                "inbox_message",
                "work WHERE lane LIKE 'callback.%'",
                "unmatched_event",
                "parcel",
                "shipment",
                "shipment_listing",
                "shipment_correction",
                "timeline",
                "erasure",
                "operator_action",
                "alert WHERE name = 'no_route'");

        retainAfter(KEEP);
        assertThat(aging)
                .allSatisfy(table -> assertThat(hub.count(table)).as(table).isPositive());
        assertThat(told.send(request).id()).isEqualTo(sent.id());

        hub.advance(Duration.ofDays(1));
        eventually(() -> assertThat(hub.countCallbacks("due_at IS NOT NULL OR turn IS NOT NULL"))
                .isZero());
        retain(archive);
        // A campaign that was looked at while its day was still in use goes a day later.
        retainAfter(Duration.ofDays(1));
        assertThat(aging)
                .allSatisfy(table -> assertThat(hub.count(table)).as(table).isZero());
        assertThat(daysDue()).isEmpty();
        assertThat(statusOf(sent)).isEqualTo(404);
        assertThat(hub.count("profile")).isOne();
        told.sendCode("letter", "{'email': '" + EMAIL + "'}").await("SUPPRESSED opted_out");

        List<JsonNode> deliveries = archived("deliveries");
        assertThat(deliveries)
                .extracting(line -> line.path("notification_type").asString())
                .containsExactlyInAnyOrder("echo", "note", "offer");
        assertThat(deliveries).allSatisfy(line -> {
            assertThat(line.propertyNames())
                    .containsExactlyInAnyOrder(
                            "delivery_id",
                            "notification_id",
                            "tenant",
                            "notification_type",
                            "traffic_class",
                            "channel",
                            "state",
                            "status_reason",
                            "version",
                            "provider",
                            "fallback_of",
                            "attempts",
                            "events");
            assertThat(line.at("/attempts/0/outcome").asString()).isEqualTo("accepted");
            assertThat(line.path("events").findValuesAsString("type")).contains("delivered");
        });
        assertThat(archived("shipments"))
                .extracting(line -> line.path("shipment_id").asString() + " "
                        + line.path("status").asString())
                .containsExactly(shipped.id() + " DELIVERED");
        assertThat(deliveries + " " + archived("shipments"))
                .doesNotContainIgnoringCase(
                        "samantha",
                        PHONE.substring(1),
                        NUMBER,
                        hub.bean(IdentityHasher.class).ofAddress(PHONE),
                        twilio.calls().get(0).messageId());
    }

    @Test
    void whatIsPendingOutlastsItsDayWithTrueCountsAndGoesWhenItHasEnded() throws IOException {
        Sent finished = shop.sendCode("plain", PHONE).await("DELIVERED");
        String failing = twilio.recipientFor(ForcedOutcome.UNAVAILABLE);
        String rest = "'template_params': {'code': '1'}, 'recipients': [{'phone': '%s'}, {'phone': '%s'}], %s"
                .formatted(PHONE, failing, forDays(4));
        Sent request = shop.send("{'notification_type': 'once', " + rest + "}")
                .await("DELIVERED", "DEAD_LETTER provider_unavailable");
        Sent campaign = shop.send("{'notification_type': 'once', 'spread': '1s', " + rest + "}");
        hub.advance(Duration.ofSeconds(2));
        campaign.await("DELIVERED", "DEAD_LETTER provider_unavailable");
        String audience = shop.audienceOf("phone,firstName\n" + PHONE + ",Sam\n");
        Sent scheduled = shop.send("{'notification_type': 'offer', 'audience_id': '%s', 'schedule_at': '%s'}"
                .formatted(audience, hub.clock.instant().plus(UNTIL_DUE).plusSeconds(60)));
        Shipped underWay = Shipped.send(shop, NUMBER, "").await("REGISTERED");

        retainAfter(UNTIL_DUE);

        assertThat(daysDue()).isEmpty();
        assertThat(statusOf(finished)).isEqualTo(404);
        assertThat(request.states()).containsExactly("DELIVERED", "DEAD_LETTER provider_unavailable");
        assertThat(request.delivery().path("events")).isNotEmpty();
        assertThat(campaign.states()).containsExactly("DEAD_LETTER provider_unavailable");
        assertThat(List.of(request.counts(), campaign.counts())).containsOnly(Map.of("DELIVERED", 1, "DEAD_LETTER", 1));
        assertThat(underWay.registration()).isEqualTo("REGISTERED");
        assertThat(hub.admin()
                        .post("/admin/v1/dead-letters/replay", "{'filter': {}}")
                        .at("/replayed"))
                .isEqualTo("2");
        request.await("DELIVERED", "DEAD_LETTER provider_unavailable");
        eventually(() -> assertThat(twilio.callsTo(failing)).hasSize(4));
        hub.advance(Duration.ofMinutes(1));
        scheduled.await("DELIVERED");

        retainAfter(Duration.ofDays(1));

        assertThat(List.of(statusOf(request), statusOf(campaign), statusOf(scheduled)))
                .containsExactly(404, 404, 200);
        assertThat(hub.count("delivery_old")
                        + hub.count("delivery_state_old")
                        + hub.count("attempt_old")
                        + hub.count("straggler"))
                .isZero();
        assertThat(shop.get("/v1/audiences/" + audience).status()).isEqualTo(200);
        assertThat(archived("deliveries"))
                .extracting(line -> line.path("delivery_id").asString())
                .hasSize(5)
                .doesNotHaveDuplicates();
    }

    @Test
    void allThatIsPendingWhenItsDayFallsDueIsArchivedLater() throws IOException {
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        String recipients = Stream.of(phones(0, PartitionRetention.MAX_CARRIED))
                .map("{'phone': '%s'}"::formatted)
                .collect(joining(","));
        List<Sent> waiting = Stream.generate(
                        () -> shop.send("{'notification_type': 'echo', 'template_version': 1, %s, 'recipients': [%s]}"
                                .formatted(forDays(10), recipients)))
                .limit(2)
                .toList();
        waiting.forEach(sent -> sent.awaitAll("PLANNED", PartitionRetention.MAX_CARRIED));
        hub.advance(UNTIL_DUE);

        retain(archive);
        assertThat(hub.count("straggler")).isEqualTo(2 * PartitionRetention.MAX_CARRIED);

        waiting.forEach(sent -> sent.steer("cancel"));
        for (int day = 0; day < 2; day++) {
            hub.advance(Duration.ofDays(1));
            retain(archive);
        }
        assertThat(archived("deliveries")).hasSize(2 * PartitionRetention.MAX_CARRIED);
    }

    @Test
    void aDayWithTooManyPendingToCarryIsEmptiedOfTheRestAndDroppedLater() {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        var waiting = new ArrayList<Sent>();
        for (int size : List.of(PartitionRetention.MAX_CARRIED, 1)) {
            waiting.add(shop.send("{'notification_type': 'echo', 'template_version': 1, %s, 'recipients': [%s]}"
                    .formatted(
                            forDays(10),
                            Stream.of(phones(0, size))
                                    .map("{'phone': '%s'}"::formatted)
                                    .collect(joining(",")))));
        }
        hub.advance(UNTIL_DUE);

        retain(null);
        assertThat(daysDue()).isNotEmpty();
        assertThat(hub.countDeliveries("true")).isEqualTo(PartitionRetention.MAX_CARRIED + 1);
        assertThat(hub.count("any_attempt") + hub.count("delivery_state") + hub.count("delivery_event"))
                .isZero();

        waiting.get(1).steer("cancel");
        hub.advance(Duration.ofDays(1));
        retain(null);
        assertThat(daysDue()).isEmpty();
        assertThat(waiting.get(0).counts()).isEqualTo(Map.of("PLANNED", PartitionRetention.MAX_CARRIED));
    }

    @Test
    void aDropGivesWayToAReaderAndSeveralRunsAtOnceArchiveEachDeliveryOnce() throws Exception {
        Sent old = shop.sendCode("plain", PHONE).await("DELIVERED");
        String delivery = old.delivery().path("delivery_id").asString();
        hub.advance(UNTIL_DUE);

        try (Connection reader = hub.bean(Database.class).getConnection();
                var statement = reader.createStatement()) {
            reader.setAutoCommit(false);
            statement.execute(
                    "SET LOCAL idle_in_transaction_session_timeout = 0; LOCK TABLE attempt IN ACCESS SHARE MODE");
            assertThat(runOnce(archive)).isFalse();
            assertThat(daysDue()).isNotEmpty();
            shop.sendCode("plain", PHONE).await("DELIVERED");
            reader.rollback();
        }
        Stream.generate(() -> CompletableFuture.runAsync(() -> retain(archive), task -> new Thread(task).start()))
                .limit(3)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(daysDue()).isEmpty();
        assertThat(archived("deliveries"))
                .extracting(line -> line.path("delivery_id").asString())
                .containsExactly(delivery);
    }

    @Test
    void nothingIsDroppedUntilItIsArchivedAndWritingAgainChangesNothing() throws IOException {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        hub.advance(UNTIL_DUE);
        Path inTheWay = Files.createFile(archive.resolve("deliveries"));

        eventually(() -> {
            assertThat(runOnce(archive)).isFalse();
            assertThat(hub.alerts()).contains("upkeep_failed retention of delivery");
        });
        assertThat(hub.takeErrorsLogged()).containsOnly("Retention of delivery failed");
        assertThat(hub.count("delivery")).isOne();

        Files.delete(inTheWay);
        // This is the state that a node leaves if it dies between writing the file and committing.
        new Archive(archive)
                .add(
                        "deliveries",
                        hub.jdbc()
                                .sql("SELECT id FROM delivery")
                                .query(UUID.class)
                                .list(),
                        hub.bean(DeliveryRetention.class)::archiveLines);
        retain(archive);
        assertThat(hub.count("delivery")).isZero();
        assertThat(archived("deliveries")).hasSize(1);
    }

    @Test
    void aLateReceiptReportOrReplayForDroppedHistoryBreaksNothing() {
        Sent sent = shop.sendCode("plain", PHONE).await("DELIVERED");
        UUID delivery = UUID.fromString(sent.delivery().path("delivery_id").asString());
        retainAfter(UNTIL_DUE);

        assertThat(TwilioCallbacks.report(twilio.calls().get(0), "undelivered").status())
                .isBetween(200, 299);
        assertThat(hub.admin()
                        .post("/admin/v1/dead-letters/replay", "{'ids': ['" + delivery + "']}")
                        .at("/replayed"))
                .isEqualTo("0");
        assertThat(shop.get("/v1/deliveries/" + delivery).status()).isEqualTo(404);
        // This is a receipt that had found its delivery just before the drop.
        hub.bean(Database.class)
                .runInTransaction(
                        Pool.WEBHOOKS,
                        () -> hub.bean(ReceiptProcessor.class)
                                .recordFromApp(List.of(new AttemptId(delivery, 1)), ReceiptStatus.READ));

        retainAfter(Duration.ofDays(1));
        assertThat(hub.count("delivery_event")).isZero();
    }

    @Test
    void aScheduledMessageIsKeptFromWhenItWasSent() {
        Duration wait = UNTIL_DUE.plusDays(1);
        Sent sent = shop.send(
                "{'notification_type': 'plain', 'template_params': {'code': '1'}, 'recipients': [{'phone': '%s'}], 'schedule_at': '%s'}"
                        .formatted(PHONE, hub.clock.instant().plus(wait)));
        retainAfter(UNTIL_DUE);
        hub.advance(Duration.ofDays(1));
        sent.await("DELIVERED");

        retainAfter(Duration.ofDays(1));
        assertThat(sent.counts()).isEqualTo(Map.of("DELIVERED", 1));

        retainAfter(KEEP);
        assertThat(statusOf(sent)).isEqualTo(404);
        assertThat(hub.count("scheduled_request") + hub.countDeliveries("true")).isZero();
    }

    @Test
    void aFileThatIsNeverApprovedGoesWithItsAudienceAndSendsNothing() {
        String file = "phone,first name,voucher\n" + PHONE + ",Samantha,V-1\n";
        var held = new Sent(
                shop,
                shop.postExactly("/v1/imports/notifications?notification_type=offer", file)
                        .at("/notification_id"));

        retainAfter(KEEP.minusDays(1));
        assertThat(held.state()).isEqualTo("HELD");

        retainAfter(Duration.ofDays(2));
        assertThat(statusOf(held)).isEqualTo(404);
        assertThat(new DatabaseContents(hub).columnsHolding(PHONE, "Samantha", "V-1"))
                .isEmpty();
        assertThat(hub.count("campaign") + hub.count("campaign_cursor") + hub.count("tally"))
                .isZero();
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aDroppedFileAgesFromWhenItWasReadAndNoLinkIsFollowed() throws IOException {
        Path users = hub.home.root().resolve("drop/night/users");
        Path file = Files.writeString(users.resolve(".sam.csv"), "user_id,phone\nsam," + PHONE + "\nkim,12\n");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        Files.move(file, users.resolve("sam.csv"));
        eventually(() -> {
            hub.clock.advance(Duration.ofSeconds(1));
            assertThat(users.resolve("done/sam.csv.result.json")).exists();
        });
        Path elsewhere =
                Files.setLastModifiedTime(Files.createFile(archive.resolve("ledger.csv")), FileTime.fromMillis(0));
        Path link = Files.createSymbolicLink(users.resolve("failed"), archive);
        try {
            retainAfter(Duration.ofDays(1));
            assertThat(users.resolve("done").toFile().list()).hasSize(2);
            assertThat(hub.count("refused_file")).isPositive();

            retainAfter(KEEP);
            assertThat(hub.count("refused_file")).isZero();
            assertThat(users.resolve("done")).isEmptyDirectory();
            assertThat(elsewhere).exists();
        } finally {
            Files.delete(link);
        }
    }

    @Test
    void aRunThatWaitsLongerThanHistoryIsKeptHasAllThatItNeedsAndGoesAfterItsEnd() {
        types.define("flow", """
                class: normal
                params: {text: {}}
                steps: [{send: [inbox]}, {wait: 5d}, {send: [inbox], if: delivered}]
                templates: {1: {inbox: {body: "{{text}}"}}}
                """);
        String request = "{'notification_type': 'flow', 'template_params': {'text': 'Hi'}, %s}";
        List<Sent> sent = Stream.of(
                        "'key': 'k', 'recipients': ['sam']",
                        "'audience_id': '" + shop.audienceOf("user_id\nkim\n") + "'")
                .map(to -> shop.send(request.formatted(to)).await("DELIVERED"))
                .toList();

        retainAfter(UNTIL_DUE.plusDays(1));
        hub.advance(Duration.ofDays(1));
        sent.forEach(each -> each.await("DELIVERED", "DELIVERED"));

        retainAfter(UNTIL_DUE);
        retainAfter(Duration.ofDays(1));
        assertThat(List.of("run", "notification", "notification_key", "delivery"))
                .allSatisfy(table -> assertThat(hub.count(table)).as(table).isZero());
    }
}
