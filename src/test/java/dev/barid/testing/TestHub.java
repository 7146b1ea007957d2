package dev.barid.testing;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.app.Hub;
import dev.barid.app.jobs.JobScheduler;
import dev.barid.cli.CommandResult;
import dev.barid.infra.Home;
import dev.barid.infra.Loopback;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneRun;
import dev.barid.queue.LaneRuns;
import dev.barid.queue.LeaseStore;
import dev.barid.queue.dispatch.AccountChooser;
import dev.barid.queue.dispatch.Dispatch;
import dev.barid.ratelimit.RateLimiter;
import dev.barid.simulator.TestSimulator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;

/** A whole hub in this process, with its embedded servers, the simulator, and a clock that the test moves. */
public final class TestHub implements AutoCloseable {
    public static final String CODE = "493021";

    public static final String ALERTS_SECRET = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

    /** Every delivery as a table, pending or not. */
    public static final String DELIVERIES = """
            (SELECT id, notification_id, tenant, channel, state, source_row FROM delivery_history WHERE state <> 'PLANNED'
             UNION ALL SELECT * FROM pending_delivery) AS deliveries
            """;

    private static TestHub shared;

    public final TestClock clock;
    public final TestSimulator simulator;
    public final Receiver receiver = new Receiver();
    public final Home home;
    public final StatementLog statements = new StatementLog();

    private final Map<String, String> variables = new HashMap<>();
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private Hub hub;
    private ShardRules shardRules;

    /** Writes the home in {@code test-home/} over the starter catalog. It is not yet started. */
    public TestHub() {
        this(testHome(), Instant.now().truncatedTo(ChronoUnit.SECONDS));
        new TestHome(home)
                .with(
                        "providers/apns.yaml",
                        simulator.push().apnsAccountFile()
                                + "senders: [{apps: [driver], topic: test.simulator.driver}]\n")
                .with("providers/fcm.yaml", simulator.push().fcmAccountFile() + "serves: {apps: [shop]}\n");
    }

    /** On a home that is there already, which it deletes when it is closed. */
    public TestHub(Path root, Instant now) {
        this.home = new Home(root);
        this.clock = new TestClock(now);
        try {
            this.simulator = TestSimulator.start(0, 0, clock);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        variables.putAll(variablesFor(simulator));
        variables.put("RECEIVER_URL", receiver.url());
    }

    private static Path testHome() {
        try {
            Path root = Files.createTempDirectory("barid-test");
            FileSystemUtils.copyRecursively(Path.of("catalog"), root.resolve("catalog"));
            FileSystemUtils.copyRecursively(
                    new ClassPathResource("test-home").getFile().toPath(), root);
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Map<String, String> variablesFor(TestSimulator simulator) {
        Map<String, String> variables = Loopback.portVariables(usual -> Ports.reserve());
        variables.put("SIMULATOR_URL", simulator.url().toString());
        variables.put("SIMULATOR_SMTP_PORT", Integer.toString(simulator.smtpPort()));
        return variables;
    }

    /** One for all tests that need no restart and no servers of their own. */
    public static synchronized TestHub shared() {
        if (shared == null) {
            var hub = new TestHub().withAlertWebhook();
            Citus.given().ifPresent(citus -> {
                String database = "barid_test_" + Integer.getInteger("fork", 0);
                hub.on(citus.create(database))
                        .set(
                                "BARID_ENCRYPTION_KEY",
                                EncryptionKey.randomBase64().value());
                citus.join(database, citus.workers());
            });
            shared = hub.start().withoutClockBoundJobs();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public TestHub set(String variable, String value) {
        variables.put(variable, value);
        return this;
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public TestHub start() {
        hub = Hub.start(home, variables, clock);
        simulator.track17().postEventsTo(url().resolve("/webhooks/17track"));
        simulator.afterShip().postEventsTo(url().resolve("/webhooks/aftership"));
        return this;
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public TestHub on(DatabaseLogin login) {
        return set("SPRING_DATASOURCE_URL", login.url())
                .set("SPRING_DATASOURCE_USERNAME", login.username())
                .set("SPRING_DATASOURCE_PASSWORD", login.password().value());
    }

    public TestHub withAlertWebhook() {
        return set("BARID_ALERTS_WEBHOOK_URL", receiver.url() + "/alerts")
                .set("BARID_ALERTS_WEBHOOK_SECRET", ALERTS_SECRET);
    }

    /**
     * Tests run these themselves. On its timer, the watchdog would take each jump of the clock for a standstill, and on Citus
     * each jump would move requests out of the table in which tests count them.
     */
    private TestHub withoutClockBoundJobs() {
        Stream.of("watchdog", "expired-requests").forEach(bean(JobScheduler.class)::suspend);
        return this;
    }

    /** {@code barid restore}, before the start. */
    public void restore(Path backup) {
        CommandResult.run(home, "restore", backup).succeeded();
    }

    public void stop() {
        if (hub != null) {
            hub.close();
            hub = null;
        }
    }

    public URI url() {
        return hub.url();
    }

    public URI managementUrl() {
        return hub.managementUrl();
    }

    public Api as(String tenant) {
        return Api.tenant(url(), tenant + "-key");
    }

    public Api admin() {
        return Api.operator(managementUrl(), "admin", "admin-password");
    }

    public <T> T bean(Class<T> type) {
        return hub.bean(type);
    }

    public JdbcClient jdbc() {
        return bean(JdbcClient.class);
    }

    /** Of every delivery, pending or not, that meets a condition on its id, notification, tenant, channel, state or row. */
    public long countDeliveries(String condition) {
        return count(DELIVERIES + " WHERE " + condition);
    }

    /** Of the callbacks and alerts that are still stored, dead letters included, that meet a condition on their work. */
    public long countCallbacks(String condition) {
        return count("work WHERE split_part(lane, '.', 1) IN ('callback', 'alert') AND (" + condition + ")");
    }

    /** How many deliveries and fallbacks still hold a secret parameter. */
    public long countSecrets() {
        return count("work WHERE data::json ->> 'secrets' IS NOT NULL") + count("run WHERE secrets IS NOT NULL");
    }

    /** As if every call in flight had outlasted its lease. */
    public void runOutLeases() {
        jdbc().sql("UPDATE lease SET seconds = 0").update();
    }

    /** Claims a lane's ready work, as a node does that dies just afterwards. */
    public void claimAndGoSilent(String lane, String account) {
        bean(Database.class).runInTransaction(Pool.BACKGROUND, () -> {
            List<UUID> ready = jdbc().sql("SELECT id FROM work WHERE lane = ? AND turn IS NOT NULL FOR UPDATE")
                    .param(lane)
                    .query(UUID.class)
                    .list();
            assertThat(ready).isNotEmpty();
            bean(LeaseStore.class).claim(Lane.parse(lane), account, ready, Duration.ZERO, clock.instant());
        });
    }

    public void withRouteStopped(String route, Runnable work) throws Exception {
        var routes = bean(CamelContext.class).getRouteController();
        routes.stopRoute(route);
        try {
            work.run();
        } finally {
            routes.startRoute(route);
        }
    }

    public long count(String tableAndCondition) {
        return jdbc().sql("SELECT count(*) FROM " + tableAndCondition)
                .query(Long.class)
                .single();
    }

    /** Moves the clock, and waits until the hub has done all that became due. */
    public void advance(Duration span) {
        settle();
        clock.advance(span);
        bean(Partitions.class).createAhead();
        // The polls would find what is due too, but only after up to a second.
        bean(JobScheduler.class).runNow("poll");
        settle();
    }

    /** Runs a timer's route once, in place of waiting for its next tick. */
    public void runNow(String routeId) throws Exception {
        Route route = bean(CamelContext.class).getRoute(routeId);
        route.getProcessor().process(route.getEndpoint().createExchange());
    }

    /** To the next time that a zone's clocks show this. */
    public void advanceTo(LocalTime time, ZoneId zone) {
        ZonedDateTime now = clock.instant().atZone(zone);
        advance(Duration.between(
                now,
                now.with(time).isAfter(now) ? now.with(time) : now.plusDays(1).with(time)));
    }

    /** Waits until the hub has nothing left that it could do now. */
    public void settle() {
        eventually(() -> assertThat(jdbc().sql("""
                SELECT (SELECT count(*) FROM work WHERE lane NOT LIKE 'lookup.%' AND lane <> 'alert.normal' AND (
                                    lease IS NOT NULL OR due_at <= :now
                                    OR (turn IS NOT NULL AND NOT (:blocked AND route !~ '^[0-9]*$'))))
                                     + (SELECT count(*) FROM erasure WHERE finished_at IS NULL) + (SELECT count(*) FROM campaign WHERE due_at <= :now AND NOT :blocked AND :reachable
                                         AND notification_id NOT IN (SELECT notification_id FROM campaign_slice))
                """)
                        .param("now", Row.timestamp(clock.instant()))
                        .param("reachable", bean(Shards.class).areReachable())
                        .param("blocked", isAnyAccountBlocked())
                        .query(Long.class)
                        .single())
                .as("work under way")
                .isZero());
    }

    /** The batches that a consumer of the lane would go on to claim now. */
    public List<Dispatch> dispatchesOf(Lane lane) {
        LaneRun run = bean(LaneRuns.class).begin(lane.toString());
        try {
            return bean(AccountChooser.class).choose(run);
        } finally {
            run.end();
        }
    }

    private boolean isAnyAccountBlocked() {
        return !bean(Pauses.class).all().isEmpty()
                || bean(Accounts.class).all().stream()
                        .anyMatch(account -> !bean(AccountHealth.class).isBreakerClosed(account));
    }

    public List<String> alerts() {
        return admin().get("/admin/v1/alerts")
                .json()
                .path("data")
                .valueStream()
                .map(alert -> alert.path("name").asString() + " "
                        + alert.path("subject").asString())
                .toList();
    }

    /** Forgets all that an earlier test did. */
    public void reset() {
        List<Account> accounts = bean(Accounts.class).all();
        List<RateLimiter> capacities = accounts.stream()
                .flatMap(account -> account.allLimits().stream())
                .map(bean(RateLimiters.class)::of)
                .toList();
        Stream.of("erasure", "erasure_round", "straggler")
                .forEach(table -> jdbc().sql("DELETE FROM " + table).update());
        // Waits for whoever is making deliveries, and leaves nothing to make them from.
        jdbc().sql("UPDATE notification SET addressees = NULL").update();
        accounts.forEach(account -> bean(Pauses.class).pause(Pause.Scope.account(account.name()), "test"));
        eventually(() -> {
            assertThat(capacities)
                    .flatExtracting(rateLimiter -> rateLimiter.use().inFlight().values())
                    .containsOnly(0);
            Stream.of(
                            "campaign_slice",
                            "campaign",
                            "campaign_cursor",
                            "topic_cursor",
                            "recurring_schedule",
                            "digest_window",
                            "run")
                    .forEach(table -> jdbc().sql("DELETE FROM " + table).update());
            jdbc().sql("DELETE FROM work WHERE id IN (SELECT id FROM work FOR UPDATE SKIP LOCKED)")
                    .update();
            jdbc().sql("DELETE FROM parcel WHERE id IN (SELECT id FROM parcel FOR UPDATE SKIP LOCKED)")
                    .update();
            assertThat(count("work") + count("parcel")).isZero();
        });
        // Enough good replies that no earlier 429 is still recent.
        capacities.forEach(rateLimiter ->
                IntStream.range(0, 200).forEach(any -> rateLimiter.observe(new CallOutcome.Accepted(null))));
        simulator.reset();
        jdbc().sql("DELETE FROM work").update();
        bean(ClusterMetrics.class).save();
        receiver.reset();
        bean(Alerts.class).save();
        Stream.of(
                        "notification",
                        "past_notification",
                        "past_range",
                        "past_request",
                        "campaign_slice",
                        "lease",
                        "delivery",
                        "delivery_range",
                        "delivery_state",
                        "attempt",
                        "delivery_event",
                        "unmatched_event",
                        "consent",
                        "profile",
                        "device",
                        "inbox",
                        "inbox_message",
                        "quota_draw",
                        "attachment",
                        "count_delta",
                        "tally",
                        "scheduled_request",
                        "notification_key",
                        "topic_subscriber",
                        "report",
                        "audience",
                        "audience_chunk",
                        "refused_file",
                        "shipment",
                        "shipment_listing",
                        "shipment_correction",
                        "transit_count",
                        "timeline",
                        "parcel_update",
                        "meter",
                        "operator_action",
                        "hold",
                        "alert")
                .forEach(table -> jdbc().sql("DELETE FROM " + table).update());
        bean(Pauses.class).refresh();
        accounts.forEach(account -> bean(AccountHealth.class).circuitOf(account).reset());
        clock.advance(Duration.ofMinutes(10));
        // An earlier test may have moved the clock by days, in which the hourly job would have run.
        bean(Partitions.class).createAhead();

        statements.begin();
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).addAppender(log);
    }

    public ShardRules shardRules() {
        if (shardRules == null) {
            shardRules = new ShardRules(jdbc().sql(
                            "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v')")
                    .query(String.class)
                    .set());
        }
        return shardRules;
    }

    /** Since the test began, or since this was last called. */
    public List<String> takeErrorsLogged() {
        List<String> errors = log.list.stream()
                .filter(event -> event.getLevel().equals(Level.ERROR))
                .map(ILoggingEvent::getFormattedMessage)
                .toList();
        log.list.clear();
        return errors;
    }

    @Override
    public void close() {
        stop();
        simulator.close();
        receiver.close();
        FileSystemUtils.deleteRecursively(home.root().toFile());
    }
}
