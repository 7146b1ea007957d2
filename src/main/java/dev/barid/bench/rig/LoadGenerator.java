package dev.barid.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.barid.bench.measure.Arrival;
import dev.barid.bench.measure.Latencies;
import dev.barid.bench.mock.AsyncPoster;
import dev.barid.cli.client.HubClient;
import dev.barid.infra.Secret;
import io.netty.channel.EventLoopGroup;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hc.core5.http.ContentType;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/** Sends one tenant's requests, and keeps the counts that show whether any message was lost. */
public final class LoadGenerator {
    private static final AtomicLong NEXT_REQUEST_PHONE = new AtomicLong(447_410_000_000L);

    /** Makes the calls that must not hold up the next request. */
    private static final Executor CALLERS = Executors.newCachedThreadPool();

    private static final int MAX_RECIPIENTS = 1_000;
    private static final int MAX_SUBSCRIBERS = 10_000;
    private static final String TOPIC = "everyone";
    private static final int CONNECTIONS = 1_000;

    /** Fewer than a node takes at once. */
    private static final int FLAT_OUT_REQUESTS = 100;

    private static final Executor AFTER_A_REFUSAL =
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, Runnable::run);

    private final HubClient hub;
    private final Intake intake;
    private final AtomicLong acknowledged;
    private final List<String> campaigns = new CopyOnWriteArrayList<>();

    /** A way into the hub. */
    public interface Intake {
        /** Tells whether the request was taken. */
        CompletableFuture<Boolean> submit(String json);
    }

    /** @param due when the message to each phone was due to be requested */
    public record Requests(Map<Long, Instant> due, Latencies acceptance, LongAdder refused) {
        Requests() {
            this(new ConcurrentHashMap<>(), new Latencies(), new LongAdder());
        }
    }

    private LoadGenerator(HubClient hub, Intake intake, AtomicLong acknowledged) {
        this.hub = hub;
        this.intake = intake;
        this.acknowledged = acknowledged;
    }

    static LoadGenerator byRest(HubProcess process, Secret key, EventLoopGroup loop) {
        HubClient hub = process.tenant(key);
        var poster = new AsyncPoster(loop, hub.url().resolve("/v1/notifications"), CONNECTIONS);
        Intake rest = json ->
                poster.post(() -> new AsyncPoster.Post(key.value(), json)).thenApply(status -> status == 202);
        return new LoadGenerator(hub, rest, new AtomicLong());
    }

    /** The same tenant, whose requests take another way in. */
    public LoadGenerator through(Intake other) {
        return new LoadGenerator(hub, other, acknowledged);
    }

    /** Sends bulk messages in requests of a thousand, one after the other. */
    public Map<Long, Instant> sendOffers(int count) {
        var requests = new Requests();
        for (int left = count; left > 0; left -= MAX_RECIPIENTS) {
            send("offer", Math.min(left, MAX_RECIPIENTS), Instant.now(), requests)
                    .join();
        }
        Assert.state(requests.refused().sum() == 0, "The hub refused a request");
        return requests.due();
    }

    public Map<Long, Instant> sendLoginCodes(int perSecond, int seconds) throws InterruptedException {
        return paced("code", 1, perSecond, made -> made < (long) perSecond * seconds)
                .due();
    }

    /** Sends at a fixed rate, for as long as {@code keepGoing} holds for the number of requests made. */
    public Requests paced(String type, int recipients, int perSecond, LongPredicate keepGoing)
            throws InterruptedException {
        var requests = new Requests();
        FixedRate.run(
                Duration.ofSeconds(1).dividedBy(perSecond), keepGoing, due -> send(type, recipients, due, requests));
        return requests;
    }

    /** Sends single requests as fast as they are taken, until about {@code count} are. Only those are in {@code due}. */
    public Requests flatOut(String type, int count, Duration timeout) throws InterruptedException {
        return flatOut(type, count, timeout, made -> NEXT_REQUEST_PHONE.getAndIncrement());
    }

    /** Sends events flat out, every second one to the first of these recipients. Each recipient is owed one digest. */
    public Requests eventsFor(int recipients, int count, Duration timeout) throws InterruptedException {
        long first = NEXT_REQUEST_PHONE.getAndAdd(recipients);
        acknowledged.addAndGet(recipients);
        return owingNothing()
                .flatOut("like", count, timeout, made -> first + (made % 2 == 0 ? 0 : made / 2 % recipients));
    }

    /** The same tenant, for requests whose messages are not due before the scenario ends. */
    public LoadGenerator owingNothing() {
        return new LoadGenerator(hub, intake, new AtomicLong());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The semaphore tells when all are answered.
    private Requests flatOut(String type, int count, Duration timeout, LongUnaryOperator phoneOf)
            throws InterruptedException {
        var requests = new Requests();
        var slots = new Semaphore(FLAT_OUT_REQUESTS);
        Instant giveUpAt = Instant.now().plus(timeout);
        for (long made = 0;
                made - requests.refused().sum() < count && Instant.now().isBefore(giveUpAt);
                made++) {
            slots.acquire();
            long phone = phoneOf.applyAsLong(made);
            Instant due = Instant.now();
            submit(type, phone, 1).thenAccept(accepted -> {
                if (accepted) {
                    requests.due().put(phone, due);
                    slots.release();
                } else {
                    requests.refused().increment();
                    AFTER_A_REFUSAL.execute(slots::release);
                }
            });
        }
        slots.acquire(FLAT_OUT_REQUESTS);
        return requests;
    }

    private CompletableFuture<?> send(String type, int recipients, Instant due, Requests requests) {
        long first = NEXT_REQUEST_PHONE.getAndAdd(recipients);
        LongStream.range(first, first + recipients)
                .forEach(phone -> requests.due().put(phone, due));
        return submit(type, first, recipients).thenAccept(accepted -> {
            if (accepted) {
                requests.acceptance().add(due, Instant.now());
            } else {
                requests.refused().increment();
                requests.acceptance().addLost();
            }
        });
    }

    private CompletableFuture<Boolean> submit(String type, long firstPhone, int recipients) {
        return intake.submit(requestOf(type, firstPhone, recipients)).thenApply(accepted -> {
            acknowledged.addAndGet(accepted ? recipients : 0);
            return accepted;
        });
    }

    private static String requestOf(String type, long firstPhone, int recipients) {
        var to = new StringJoiner(",", "[", "]");
        for (long phone = firstPhone; phone < firstPhone + recipients; phone++) {
            to.add("{\"phone\":\"+" + phone + "\"}");
        }
        return "{\"notification_type\":\"" + type
                + "\",\"template_params\":{\"word\":\"493021\",\"number\":\"0\"},\"recipients\":" + to + "}";
    }

    public CompletableFuture<JsonNode> register(List<String> trackingNumbers) {
        List<?> shipments = trackingNumbers.stream()
                .map(number -> Map.of("tracking_number", number))
                .toList();
        return supplyAsync(() -> hub.post("/v1/shipments", Map.of("shipments", shipments)), CALLERS);
    }

    /** Uploads an audience as a shop would export it. The file is generated while it is sent. */
    public CompletableFuture<JsonNode> upload(int rows) {
        return supplyAsync(
                () -> hub.upload(
                        "/v1/audiences",
                        ContentType.APPLICATION_OCTET_STREAM,
                        out -> writePeople(rows, "Word", "Name", out)),
                CALLERS);
    }

    /** @param prefix of each value in the last column, before the row's number */
    private static void writePeople(int rows, String lastColumn, String prefix, OutputStream out) throws IOException {
        List<String> zones = List.of("Europe/London", "Europe/Berlin", "America/New_York", "Asia/Kolkata", "");
        var csv = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        csv.write("Mobile,E-mail,Time zone," + lastColumn + "\n");
        for (int row = 0; row < rows; row++) {
            long phone = Arrival.FIRST_AUDIENCE_PHONE + row;
            csv.write("+" + phone + "," + Arrival.addressOf(phone) + "," + zones.get(row % zones.size()) + "," + prefix
                    + row + "\n");
        }
        csv.flush();
    }

    public void campaignTo(JsonNode audience) {
        sendCampaign(
                "audience_id",
                audience.path("audience_id"),
                Map.of("number", "0"),
                audience.path("accepted").asInt());
    }

    /** Imports users who have what an audience's rows have, and subscribes them all to one topic. */
    public void fillTopic(int users) {
        hub.upload(
                "/v1/imports/users",
                ContentType.APPLICATION_OCTET_STREAM,
                out -> writePeople(users, "User id", "user-", out));
        for (int first = 0; first < users; first += MAX_SUBSCRIBERS) {
            List<String> ids = IntStream.range(first, Math.min(users, first + MAX_SUBSCRIBERS))
                    .mapToObj(row -> "user-" + row)
                    .toList();
            hub.post("/v1/topics/" + TOPIC + "/subscribers", Map.of("user_ids", ids));
        }
    }

    public void campaignToTopic(int subscribers) {
        sendCampaign("topic", TOPIC, Map.of("number", "0", "word", "Name"), subscribers);
    }

    private void sendCampaign(String key, Object to, Map<String, String> params, int recipients) {
        Map<String, Object> request = Map.of("notification_type", "campaign", key, to, "template_params", params);
        campaigns.add(
                hub.post("/v1/notifications", request).path("notification_id").asString());
        acknowledged.addAndGet(recipients);
    }

    long acknowledged() {
        return acknowledged.get();
    }

    /** The messages for which the hub says that it has yet to make or finish a call. */
    long waiting() {
        long ofCampaigns = campaigns.stream()
                .map(id -> hub.get("/v1/notifications/" + id).path("progress"))
                .mapToLong(progress -> progress.path("total").asLong()
                        - progress.path("finished").asLong())
                .sum();
        return ofCampaigns + count("", "PLANNED") - count("?type=campaign", "PLANNED");
    }

    /** The deliveries in this state, by the hub's reports. */
    public long count(String query, String state) {
        return hub.get("/v1/reports" + query).at("/total/counts/" + state).asLong();
    }
}
