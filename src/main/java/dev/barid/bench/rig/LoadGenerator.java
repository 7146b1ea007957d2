package dev.barid.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.barid.bench.measure.Latencies;
import dev.barid.cli.client.HubClient;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ContentType;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/** Sends one tenant's requests, and keeps the counts that show whether any message was lost. */
public final class LoadGenerator {
    /** Phones are British mobile numbers, without their plus. Uploaded files and requests use separate ranges. */
    public static final long FIRST_UPLOADED_PHONE = 447_510_000_000L;

    private static final AtomicLong NEXT_REQUEST_PHONE = new AtomicLong(447_410_000_000L);

    /** Makes the calls that must not hold up the next request. */
    private static final Executor CALLERS = Executors.newCachedThreadPool();

    private static final int MAX_RECIPIENTS = 1_000;

    private final HubClient hub;
    private final AtomicLong acknowledged = new AtomicLong();
    private final List<String> campaigns = new CopyOnWriteArrayList<>();

    /** @param due when the message to each phone was due to be requested */
    public record Requests(Map<Long, Instant> due, Latencies acceptance, LongAdder refused) {
        Requests() {
            this(new ConcurrentHashMap<>(), new Latencies(), new LongAdder());
        }
    }

    LoadGenerator(HubClient hub) {
        this.hub = hub;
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

    /** Warms up. Each request waits for the one before, which leaves a core to the hub's JIT compiler. */
    public void oneByOne(String type, Duration span) {
        Instant end = Instant.now().plus(span);
        while (Instant.now().isBefore(end)) {
            send(type, 1, Instant.now(), new Requests()).join();
        }
    }

    /** Sends at a fixed rate, for as long as {@code keepGoing} holds for the number of requests made. */
    public Requests paced(String type, int recipients, int perSecond, LongPredicate keepGoing)
            throws InterruptedException {
        var requests = new Requests();
        FixedRate.run(
                Duration.ofSeconds(1).dividedBy(perSecond), keepGoing, due -> send(type, recipients, due, requests));
        return requests;
    }

    private CompletableFuture<?> send(String type, int recipients, Instant due, Requests requests) {
        List<Long> phones = Stream.generate(NEXT_REQUEST_PHONE::getAndIncrement)
                .limit(recipients)
                .toList();
        phones.forEach(phone -> requests.due().put(phone, due));
        List<?> to = phones.stream().map(phone -> Map.of("phone", "+" + phone)).toList();
        Map<String, String> params = Map.of("word", "493021", "round", "0");
        Map<String, Object> request = Map.of("notification_type", type, "template_params", params, "recipients", to);
        return supplyAsync(() -> hub.post("/v1/notifications", request), CALLERS)
                .handle((answer, refusal) -> {
                    if (refusal == null) {
                        acknowledged.addAndGet(recipients);
                        requests.acceptance().add(due, Instant.now());
                    } else {
                        requests.refused().increment();
                        requests.acceptance().addLost();
                    }
                    return requests;
                });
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
                        "/v1/audiences", ContentType.APPLICATION_OCTET_STREAM, out -> writeAudience(rows, out)),
                CALLERS);
    }

    private static void writeAudience(int rows, OutputStream out) throws IOException {
        List<String> zones = List.of("Europe/London", "Europe/Berlin", "America/New_York", "Asia/Kolkata", "");
        var csv = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        csv.write("Mobile,E-mail,Time zone,Word\n");
        for (int row = 0; row < rows; row++) {
            csv.write("+" + (FIRST_UPLOADED_PHONE + row) + ",person" + row + "@example.org,"
                    + zones.get(row % zones.size()) + ",Name" + row + "\n");
        }
        csv.flush();
    }

    /** Starts a campaign, and returns the round that its messages carry. */
    public int campaignTo(JsonNode audience, Map<String, String> schedule) {
        int round = campaigns.size() + 1;
        var request = new HashMap<String, Object>(schedule);
        request.put("notification_type", "campaign");
        request.put("audience_id", audience.path("audience_id"));
        request.put("template_params", Map.of("round", Integer.toString(round)));
        campaigns.add(
                hub.post("/v1/notifications", request).path("notification_id").asString());
        acknowledged.addAndGet(audience.path("accepted").asLong());
        return round;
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
