package dev.barid.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.provider.support.UrlEncodedForm;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.TestHub;
import dev.barid.testing.TwilioCallbacks;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;

/** Login codes, a campaign, digests, waits, opt-outs, shipments, receipts and pushes, each at a fixed rate whatever the replies do. */
final class TestLoad implements AutoCloseable {

    /** The load posts the receipts itself, and so knows which were acknowledged. */
    static final Faults HEALTHY =
            Faults.NONE.withLatency(Duration.ofMillis(100)).withReceipts(ReceiptMode.NONE);

    private static final Duration TICK = Duration.ofMillis(200);
    private static final int CAMPAIGN_SIZE = 700;
    private static final Duration HASTE = Duration.ofSeconds(6);
    private static final AtomicInteger RUNS = new AtomicInteger();

    private interface Step {
        void run() throws Exception;
    }

    final Told told = new Told();
    private final int run = RUNS.incrementAndGet();
    private final List<String> audience =
            IntStream.range(0, CAMPAIGN_SIZE).mapToObj(this::phone).toList();
    private final HubCluster cluster;
    private final Balancer balancer;
    private final String push;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final java.util.Queue<Future<?>> started = new ConcurrentLinkedQueue<>();

    TestLoad(HubCluster cluster) throws IOException {
        this.cluster = cluster;
        this.balancer = new Balancer(cluster.nodes);
        this.push = new ClassPathResource("17track/updated-delivered.json").getContentAsString(UTF_8);
    }

    private String phone(int index) {
        return "+4474%03d%05d".formatted(run, index);
    }

    void startCampaign() throws InterruptedException {
        String audienceId = balancer.call("/v1/audiences", "phone\n" + String.join("\n", audience))
                .path("audience_id")
                .asString();
        send("offer", "'audience_id': '" + audienceId + "'", audience, null);
    }

    void run(Duration span, Random random) throws InterruptedException {
        Instant start = Instant.now();
        for (int tick = 0; tick < span.dividedBy(TICK); tick++) {
            TimeUnit.NANOSECONDS.sleep(Duration.between(Instant.now(), start.plus(TICK.multipliedBy(tick)))
                    .toNanos());
            String phone = phone(CAMPAIGN_SIZE + tick);
            Instant expiresAt = tick % 3 == 0 ? Instant.now().plus(HASTE) : null;
            begin(() -> sendCode(phone, expiresAt));
            String member = audience.get(random.nextInt(CAMPAIGN_SIZE));
            String number = "1ZX00T57%03d%07d".formatted(run, tick);
            begin(tick % 2 == 0 ? () -> optOut(member) : () -> ship(number));
            int event = tick;
            begin(() -> sendEvent(event));
        }
    }

    private void sendCode(String phone, Instant expiresAt) throws InterruptedException {
        String recipient = "'recipients': [{'phone': '" + phone + "'}]";
        if (expiresAt == null) {
            send("code", recipient, List.of(phone), null);
        } else {
            sendOnce("code", recipient + ", 'expire_at': '" + expiresAt + "'", phone, expiresAt);
        }
    }

    private void send(String type, String to, List<String> phones, Instant expiresAt) throws InterruptedException {
        String id = balancer.call("/v1/notifications", request(type, to, phones.get(0)))
                .path("notification_id")
                .asString();
        told.notifications.add(new Told.Notification(id, phones, expiresAt));
    }

    /** Sent again after its expiry it would be refused, so its caller gives up. */
    private void sendOnce(String type, String to, String phone, Instant expiresAt) throws InterruptedException {
        balancer.tryOnce(
                        "/v1/notifications",
                        request(type, to, phone).replace('\'', '"'),
                        "Authorization",
                        "Bearer " + HubCluster.API_KEY)
                .filter(answer -> answer.statusCode() == 202)
                .map(answer -> Json.MAPPER
                        .readTree(answer.body())
                        .path("notification_id")
                        .asString())
                .ifPresent(id -> told.notifications.add(new Told.Notification(id, List.of(phone), expiresAt)));
    }

    private static String request(String type, String to, String firstPhone) {
        return "{'request_id': 'to%s', 'notification_type': '%s', 'template_params': {'code': '%s'}, %s}"
                .formatted(firstPhone.substring(1), type, TestHub.CODE, to);
    }

    /** Two in three go into digests, and the others wait. One in five is then cancelled, by a single try. */
    private void sendEvent(int number) throws InterruptedException {
        String type = number % 3 == 0 ? "reminder" : "like";
        String name = "e" + run + "-" + number;
        String user = "u" + run + "-" + number % 2;
        String named = "'notification_type': '%s', 'key': '%s'".formatted(type, name);
        assertThat(balancer.call(
                        "/v1/notifications",
                        "{%1$s, 'request_id': '%2$s', 'template_params': {'code': '%2$s'}, 'recipients': ['%3$s']}"
                                .formatted(named, name, user)))
                .isNotEmpty();
        told.events.put(name, user);
        if (number % 5 == 0) {
            Thread.sleep(number % 4 * 1_000L);
            balancer.tryOnce(
                            "/v1/notifications/cancel",
                            "{" + named.replace('\'', '"') + "}",
                            "Authorization",
                            "Bearer " + HubCluster.API_KEY)
                    .filter(answer -> answer.statusCode() == 200)
                    .map(answer -> Json.MAPPER
                            .readTree(answer.body())
                            .path("cancelled")
                            .asInt())
                    .ifPresentOrElse(
                            cancelled -> {
                                if (cancelled > 0) {
                                    told.cancelledEvents.add(name);
                                }
                            },
                            () -> told.doubtfulEvents.add(name));
        }
    }

    private void optOut(String phone) throws InterruptedException {
        assertThat(balancer.call("/v1/consents", "{'granted': false, 'phone': '" + phone + "'}"))
                .isNotEmpty();
        told.optOuts.putIfAbsent(phone, Instant.now());
    }

    private void ship(String number) throws Exception {
        JsonNode answer = balancer.call("/v1/shipments", "{'shipments': [{'tracking_number': '" + number + "'}]}");
        told.shipments.put(number, answer.at("/shipments/0/shipment_id").asString());
        for (int tries = 0; tries < 120 && !told.deliveredPushes.contains(number); tries++) {
            Thread.sleep(1_000);
            if (cluster.simulator.track17().isTracking(number) && pushDelivered(number)) {
                told.deliveredPushes.add(number);
            }
        }
    }

    private boolean pushDelivered(String number) throws InterruptedException {
        String body = push.replace("1ZX00T570300004219", number);
        return balancer.tryOnce(
                        "/webhooks/17track",
                        body,
                        "sign",
                        DigestUtils.sha256Hex(body + "/" + TestSimulator.TRACK17_API_KEY))
                .filter(answer -> answer.statusCode() == 200)
                .isPresent();
    }

    /** Most messages are reported, half of those out of order. The others are left to be looked up. */
    void report(MessageCall call) {
        int kind = Math.floorMod(call.to().hashCode(), 5);
        if (call.accepted() && kind != 0) {
            begin(() -> {
                postReceipt(call, kind % 2 == 0 ? "sent" : "delivered");
                postReceipt(call, kind % 2 == 0 ? "delivered" : "sent");
            });
        }
    }

    private void postReceipt(MessageCall call, String status) throws InterruptedException {
        URI url = TwilioCallbacks.urlOf(call);
        var fields = Map.of("MessageSid", call.messageId(), "MessageStatus", status, "To", call.to());
        balancer.post(
                url.toString().substring(HubCluster.PUBLIC_URL.length()),
                UrlEncodedForm.encode(fields),
                "X-Twilio-Signature",
                TwilioCallbacks.signatureOf(url, fields, TestSimulator.TWILIO_AUTH_TOKEN),
                "Content-Type",
                UrlEncodedForm.CONTENT_TYPE);
        if (status.equals("delivered")) {
            told.deliveredReceipts.add(call.to());
        }
    }

    /** Receipts of messages that have gone out, again and again and as fast as they are answered. */
    void floodWithReceipts(Duration span) {
        Instant until = Instant.now().plus(span);
        List<MessageCall> calls =
                cluster.twilio.calls().stream().filter(MessageCall::accepted).toList();
        for (int sender = 0; sender < 24 && !calls.isEmpty(); sender++) {
            var random = new Random(sender);
            begin(() -> {
                while (Instant.now().isBefore(until)) {
                    postReceipt(calls.get(random.nextInt(calls.size())), "sent");
                }
            });
        }
    }

    private void begin(Step step) {
        started.add(threads.submit(() -> {
            step.run();
            return true;
        }));
    }

    /** Until every request that was begun has its answer. */
    void finish() throws Exception {
        for (Future<?> next = started.poll(); next != null; next = started.poll()) {
            next.get();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
