package dev.barid.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.barid.api.HubClient;
import dev.barid.platform.Json;
import dev.barid.simulator.Call;
import dev.barid.simulator.Faults;
import dev.barid.simulator.SimulatedProvider;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What a scenario works with: two tenants on an account of their own, and the simulator behind it. */
public final class Rig {
    static final Faults PROMPT = Faults.NONE;
    static final String CODE_TEXT = "Code";

    private static final int MAX_RECIPIENTS = 1_000;
    private static final int ROWS_A_PIECE = 1_000;

    private final HubClient tenant;
    private final HubClient otherTenant;
    private final SimulatedProvider provider;
    private final TrackingRig tracking;
    private int recipients;

    public Rig(HubClient tenant, HubClient otherTenant, SimulatedProvider provider, TrackingRig tracking) {
        this.tracking = tracking;
        this.tenant = tenant;
        this.otherTenant = otherTenant;
        this.provider = provider;
    }

    static boolean isCode(Call call) {
        return call.text().startsWith(CODE_TEXT);
    }

    TrackingRig tracking() {
        return tracking;
    }

    void faults(Faults faults) {
        provider.setFaults(faults);
    }

    /** Returns when all of it is accepted. */
    Map<String, Instant> campaign(int size) {
        return campaign(tenant, size);
    }

    Map<String, Instant> otherTenantsCampaign(int size) {
        return campaign(otherTenant, size);
    }

    private Map<String, Instant> campaign(HubClient sender, int size) {
        var requested = new HashMap<String, Instant>();
        for (int left = size; left > 0; left -= MAX_RECIPIENTS) {
            List<String> phones = Stream.generate(this::nextPhone)
                    .limit(Math.min(left, MAX_RECIPIENTS))
                    .toList();
            Instant now = Instant.now();
            phones.forEach(phone -> requested.put(phone, now));
            send(sender, "campaign", phones).join();
        }
        return requested;
    }

    /** A file as a shop would export it, made as it is sent. */
    CompletableFuture<JsonNode> upload(int rows) {
        List<String> zones = List.of("Europe/London", "Europe/Berlin", "America/New_York", "Asia/Kolkata", "");
        Stream<String> pieces = IntStream.range(0, rows / ROWS_A_PIECE)
                .mapToObj(piece -> IntStream.range(piece * ROWS_A_PIECE, (piece + 1) * ROWS_A_PIECE)
                        .mapToObj(row -> "+44 75" + (10_000_000 + row) + ",person" + row + "@example.org,"
                                + zones.get(row % zones.size()) + ",Name" + row + "\n")
                        .collect(joining()));
        Iterator<byte[]> bytes = Stream.concat(Stream.of("Mobile,E-mail,Time zone,Word\n"), pieces)
                .map(text -> text.getBytes(UTF_8))
                .iterator();
        return tenant.upload("/v1/audiences", () -> bytes);
    }

    void campaignTo(JsonNode audience) {
        tenant.post(
                        "/v1/notifications",
                        Json.text(Map.of("notification_type", "campaign", "audience_id", audience.path("audience_id"))))
                .join();
    }

    /** Requests login codes at a fixed rate, whatever the replies do. Returns when each was due. */
    Map<String, Instant> codes(int perSecond, int seconds) throws InterruptedException {
        var requested = new HashMap<String, Instant>();
        Pacing.run(Duration.ofSeconds(1).dividedBy(perSecond), (long) perSecond * seconds, due -> {
            String phone = nextPhone();
            requested.put(phone, due);
            return send(tenant, "code", List.of(phone));
        });
        return requested;
    }

    /** Waits until the provider has taken all of these, or for {@code seconds} at most. */
    void awaitArrival(Map<String, Instant> requested, int seconds) throws InterruptedException {
        Instant giveUpAt = Instant.now().plusSeconds(seconds);
        while (missing(requested) > 0 && Instant.now().isBefore(giveUpAt)) {
            Thread.sleep(250);
        }
    }

    int missing(Map<String, Instant> requested) {
        Set<String> reached =
                provider.calls().stream().filter(Call::accepted).map(Call::to).collect(toSet());
        return Math.toIntExact(requested.keySet().stream()
                .filter(phone -> !reached.contains(phone))
                .count());
    }

    Arrivals watch(int seconds) throws InterruptedException {
        Instant from = Instant.now();
        TimeUnit.SECONDS.sleep(seconds);
        return since(from);
    }

    Arrivals since(Instant from) {
        Instant until = Instant.now();
        return new Arrivals(provider.calls(), from, until)
                .where(call -> !call.at().isBefore(from) && call.at().isBefore(until));
    }

    Arrivals wholeRun() {
        return since(Instant.EPOCH);
    }

    private String nextPhone() {
        return "+447400" + (100_000 + recipients++);
    }

    private static CompletableFuture<?> send(HubClient sender, String type, List<String> phones) {
        return sender.post(
                "/v1/notifications",
                Json.text(Map.of(
                        "notification_type", type,
                        "template_params", Map.of("word", "493021"),
                        "recipients",
                                phones.stream()
                                        .map(phone -> Map.of("phone", phone))
                                        .toList())));
    }
}
