package dev.barid.upgrade;

import static dev.barid.testing.Eventually.eventually;
import static dev.barid.upgrade.Callers.phone;
import static dev.barid.upgrade.Callers.request;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.testing.Api;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import dev.barid.testing.TwilioCallbacks;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** What {@link ReleaseRecorder} asks of a released hub. Each message's text is a word that names its case. */
final class Workload {
    private static final String INVALID = "+15005550101";
    private static final String NO_RECEIPT = "+15005550112";
    private static final String ERASED = phone(666);

    private final Callers callers;
    private final Providers providers;
    private final Api shop;
    private final Api admin;
    private final Path home;
    private final int brokerPort;

    private final Map<String, String> values = new TreeMap<>();
    private final List<Map.Entry<String, String>> toRead = new ArrayList<>();
    private final List<Release.Read> reads = new ArrayList<>();
    private final List<String> promised = new ArrayList<>();
    private int callbacks;

    Workload(Callers callers, Path home, int brokerPort) {
        this.callers = callers;
        this.providers = callers.providers();
        this.shop = callers.as("shop");
        this.admin = callers.as("admin");
        this.home = home;
        this.brokerPort = brokerPort;
    }

    Release.Facts facts(Instant killedAt) {
        List<String> sent = providers.sent();
        List<String> unsent = promised.stream()
                .filter(message -> !sent.contains(message))
                .sorted()
                .toList();
        return new Release.Facts(killedAt, reads, values, unsent, callbacks);
    }

    /** This day's partitions get dropped, and the paused delivery is carried out of them. */
    void beforeTheRetentionPeriod() {
        values.put(
                "forgotten",
                callers.send("note", "forgotten", phone(1)).await("DELIVERED").id());
        keep("carried", paused(request("note", "carried", phone(2), "")), phone(2) + ": carried");
    }

    void underTheOldKey() {
        shop.given("PUT", "/v1/users/ana", """
                {'phone': '07400 100010', 'email': 'Ana@example.org', 'time_zone': 'Europe/Berlin', 'locale': 'de'}""");
        shop.given("PUT", "/v1/users/ana/devices/ana-token", "{'platform': 'fcm', 'app': 'shop'}");
        read("shop", "/v1/users/ana");
        keep("old", callers.send("note", "old", "ana").await("DELIVERED"));
        keep("paused_under_old_key", paused(request("note", "old-key", "ana", "")), phone(10) + ": old-key");
        values.put(
                "first_answer",
                shop.send(request("daily", "twice", phone(11), ", 'request_id': 'r-1'"))
                        .await("DELIVERED")
                        .id());
        callers.send("capped", "first", phone(12)).await("DELIVERED");

        // The receiver is down, so two days later this event is a dead letter.
        callers.as("told")
                .send(request("note", "told-long-ago", INVALID, ""))
                .await("FAILED_PERMANENT invalid_address");
        callbacks++;
    }

    void today(TableLocks locks) throws Exception {
        eventually(() -> assertThat(locks.count("callback WHERE due_at IS NULL AND lease_until IS NULL"))
                .isOne());
        admin.given("POST", "/admin/v1/providers/callback.told/pause", "");
        callers.as("told").send(request("note", "told-today", INVALID, "")).await("SUPPRESSED endpoint_inactive");
        callbacks++;

        consents();
        linksAndInbox();
        failures();
        waitingDeliveries();
        shipments();
        eventually(() -> assertThat(
                        shop.get("/v1/notifications/" + values.get("forgotten")).status())
                .isEqualTo(404));
        eventually(() -> assertThat(locks.count("straggler")).isPositive());
        eventually(() -> assertThat(locks.count("delivery_old")).isPositive());
        campaigns();
        Stream.of("/dead-letters", "/pauses").forEach(path -> read("admin", "/admin/v1" + path));
        toRead.forEach(read -> {
            Api.Answer answer = callers.as(read.getKey()).get(read.getValue());
            assertThat(answer.status()).as(answer.text()).isEqualTo(200);
            reads.add(new Release.Read(read.getKey(), read.getValue(), answer.json()));
        });
        workInMotion(locks);
    }

    private void consents() throws IOException {
        shop.given("PUT", "/v1/users/ben", "{'phone': '" + phone(20) + "'}");
        shop.given(
                "PUT", "/v1/users/ben/preferences", "{'opt_outs': [{'channel': 'sms', 'notification_type': 'promo'}]}");
        shop.given("POST", "/v1/consents", "{'phone': '" + phone(21) + "', 'granted': false, 'source': 'helpdesk'}");
        shop.given(
                "POST",
                "/v1/consents",
                "{'phone': '%s', 'granted': true, 'notification_type': 'club', 'given_at': '%s'}"
                        .formatted(phone(22), Instant.now().minusSeconds(60)));
        for (String phone : List.of(phone(23), "+5215555550101")) {
            providers.ask(
                    "POST",
                    "twilio/texts",
                    "{'webhook': '%s/webhooks/twilio', 'from': '%s', 'to': '+15005550006', 'text': 'STOP'}"
                            .formatted(callers.url(), phone));
        }
        drop("users/people.csv", "user_id,phone,marketing consent\ncem," + phone(24) + ",no\n");
        Path unreadable = Files.writeString(home.resolve("drop/shop/users/nameless.csv"), "phone\n" + phone(26) + "\n");
        eventually(() ->
                assertThat(unreadable.resolveSibling("failed/nameless.csv")).exists());
        keep("refused", callers.send("note", "refused", INVALID).await("FAILED_PERMANENT invalid_address"));
        keep("suppressed", callers.send("promo", "suppressed", "ben").await("SUPPRESSED opted_out"));

        shop.given("PUT", "/v1/users/dee", "{'phone': '" + phone(25) + "'}");
        shop.given("PUT", "/v1/users/dee/preferences", "{'opt_outs': [{}]}");
        String erasure = "/v1/erasures/"
                + shop.post("/v1/erasures", "{'user_id': 'dee'}").at("/erasure_id");
        eventually(() -> assertThat(shop.get(erasure).at("/state")).isEqualTo("DONE"));
        Stream.of(erasure, "/v1/users/ben/preferences", "/v1/users/cem", "/v1/consents?user_id=ben")
                .forEach(path -> read("shop", path));
        IntStream.of(21, 22, 23).forEach(n -> read("shop", "/v1/consents?phone=" + phone(n).replace("+", "%2B")));
    }

    private void linksAndInbox() {
        for (String reader : List.of("reader", "leaver", "stopper")) {
            keep(
                    reader,
                    callers.send("newsletter", reader, reader + "@example.org").await("PROVIDER_ACCEPTED"));
            String header = providers
                    .callWith("smtp", reader)
                    .at("/fields/List-Unsubscribe")
                    .asString();
            values.put(reader + "_link", pathOf(header.strip().replaceAll("[<>]", "")));
        }
        assertThat(postForm(values.get("leaver_link"), "List-Unsubscribe=One-Click")
                        .status())
                .isEqualTo(200);
        assertThat(postForm(values.get("stopper_link") + "?all=true", "").status())
                .isEqualTo(200);

        keep("bounce", callers.send("invoice", "bounce", "gone@example.org").await("PROVIDER_ACCEPTED"));
        values.put(
                "bounce_address",
                providers.callWith("smtp", "bounce").at("/fields/envelope-from").asString());

        for (String word : List.of("receipt", "unfolded")) {
            Sent sent = callers.send("note", word, NO_RECEIPT).await("PROVIDER_ACCEPTED");
            values.put(word, sent.id());
            values.put(
                    word + "_link",
                    pathOf(providers
                            .callWith("twilio", word)
                            .at("/fields/StatusCallback")
                            .asString()));
            values.put(
                    word + "_sid",
                    providers.callWith("twilio", word).path("message_id").asString());
        }
        TwilioCallbacks.post(
                callers.url().resolve("/webhooks/twilio"),
                Map.of("MessageSid", "SM" + "0".repeat(32), "MessageStatus", "sent"));

        keep("push", callers.send("nudge", "push", "ana").await("PROVIDER_ACCEPTED"));
        values.put(
                "report_link",
                pathOf(providers
                        .callWith("fcm", "push")
                        .path("fields")
                        .propertyStream()
                        .filter(field -> field.getKey().endsWith("report_url"))
                        .findFirst()
                        .orElseThrow()
                        .getValue()
                        .asString()));

        for (String how : List.of("read", "archive", "unread")) {
            String id = callers.send("bell", how, "ana")
                    .await("DELIVERED")
                    .delivery()
                    .path("delivery_id")
                    .asString();
            if (!how.equals("unread")) {
                shop.given("POST", "/v1/users/ana/inbox/" + id + "/" + how, "");
            }
        }
        values.put(
                "inbox_token",
                shop.post("/v1/users/ana/inbox/tokens", "{'ttl': '1h'}").at("/token"));
        read("shop", "/v1/users/ana/inbox");
        read("shop", "/v1/users/ana/inbox?archived=true");
    }

    private void failures() {
        providers.faults("twilio", "{'server_error': 503, 'retry_after': '3600'}");
        keep(
                "dead_letter",
                callers.send("once", "dead-letter", phone(30)).await("DEAD_LETTER provider_unavailable"),
                phone(30) + ": dead-letter");
        Sent retry = callers.send("code", "retry", phone(31));
        retry.awaitAttempts(1);
        keep("retry", retry.await("PLANNED provider_unavailable"), phone(31) + ": retry");
        Sent first = callers.send("steps", "first-in-line", phone(32));
        first.awaitAttempts(1);
        keep("first_in_line", first, phone(32) + ": first-in-line");
        keep(
                "second_in_line",
                callers.send("steps", "second-in-line", phone(32)).await("PLANNED awaiting_earlier"),
                phone(32) + ": second-in-line");
        providers.faults("twilio", "{}");
        keep(
                "unknown",
                callers.send("invoice", "unknown", "accept-then-drop@simulator.test")
                        .await("UNKNOWN no_answer"));
    }

    private void waitingDeliveries() {
        LocalTime now = LocalTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MINUTES);
        shop.given(
                "PUT",
                "/v1/users/eve",
                "{'phone': '%s', 'quiet_hours': {'start': '%s', 'end': '%s'}}"
                        .formatted(phone(40), now.minusHours(1), now.plusHours(3)));
        keep(
                "quiet_hours",
                callers.send("note", "quiet-hours", "eve").await("PLANNED quiet_hours"),
                phone(40) + ": quiet-hours");
        keep(
                "fallback",
                callers.send("chain", "fallback", "{'phone': '" + NO_RECEIPT + "', 'email': 'fallback@example.org'}")
                        .await("PROVIDER_ACCEPTED"),
                "fallback@example.org: fallback");
        values.put(
                "revisit",
                paused(request("note", "cancelled-at-the-last", phone(41), "")).id());
    }

    private void campaigns() throws IOException {
        Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
        keep(
                "scheduled_secret",
                shop.send(request("code", "scheduled-secret", phone(50), ", 'schedule_at': '" + tomorrow + "'")),
                phone(50) + ": scheduled-secret");
        keep("scheduled_mail", shop.send("""
                {'notification_type': 'invoice', 'recipients': ['ana'], 'schedule_at': '%s',
                 'template_params': {'word': 'Grüße', 'items': [{'name': 'Hut'}, {'name': 'Schal'}]},
                 'attachments': [{'filename': 'invoice.txt', 'content_type': 'text/plain', 'content_base64': 'MTIsNTA='}]}""".formatted(tomorrow)), "Ana@example.org: Grüße von Acme: Hut Schal");
        keep(
                "scheduled_push",
                shop.send(request("nudge", "scheduled-push", "ana", ", 'schedule_at': '" + tomorrow + "'")),
                "ana-token: scheduled-push");

        String zoned = shop.audienceOf("phone,time_zone,word\n%s,Asia/Tokyo,tokyo\n%s,America/Lima,lima\n%s,,erased\n"
                .formatted(phone(51), phone(52), ERASED));
        values.put("audience", zoned);
        read("shop", "/v1/audiences/" + zoned);
        values.put(
                "zoned",
                shop.send("{'notification_type': 'promo', 'audience_id': '%s', 'schedule_local': '%sT12:00'}"
                                .formatted(zoned, LocalDate.now(ZoneOffset.UTC).plusDays(2)))
                        .id());
        promised.addAll(List.of(phone(51) + ": tokyo", phone(52) + ": lima"));

        keep("paused_campaign", paused(campaign("paused", 1000, 30, "")));
        Sent cancelled = shop.send(campaign("cancelled", 2000, 5, ", 'schedule_at': '" + tomorrow + "'"));
        promised.removeIf(message -> message.endsWith(": cancelled"));
        cancelled.steer("cancel");
        cancelled.awaitAll("SUPPRESSED", 5);
        keep("cancelled_campaign", cancelled);

        values.put(
                "held",
                drop("notifications/promo/held.csv", "phone,word\n%s,held\n%s,held\n".formatted(phone(53), ERASED)));
        promised.add(phone(53) + ": held");

        Sent running = shop.send(campaign("running", 3000, 20, ", 'spread': '10h'"));
        running.awaitAll("DELIVERED", 1);
        keep("running_campaign", running);
    }

    private void shipments() {
        providers.ask("PUT", "17track/webhook", "{'url': '" + callers.url() + "/webhooks/17track'}");
        for (String name : List.of("delivered", "travelling", "unfolded", "stopped")) {
            String number = "1Z" + name.toUpperCase(Locale.ROOT) + "01";
            Shipped shipment = Shipped.send(shop, number, """
                    , 'order_id': '%s', 'user_id': 'ana', 'params': {'word': 'parcel'}, 'destination_postal_code': '10115'""".formatted(name)).await("REGISTERED");
            providers.scan(number, "in_transit");
            shipment.awaitStatus("IN_TRANSIT");
            values.put(name + "_shipment", shipment.id());
        }
        providers.scan("1ZDELIVERED01", "delivered");
        eventually(() -> assertThat(providers.sent()).contains(phone(10) + ": parcel delivered"));
        new Shipped(shop, values.get("stopped_shipment")).steer("stop");
        Stream.of("delivered", "travelling", "stopped")
                .forEach(name -> read("shop", "/v1/shipments/" + values.get(name + "_shipment")));

        Shipped shared = Shipped.send(callers.as("told"), "1ZDELIVERED01", "").awaitStatus("DELIVERED");
        callbacks++;
        read("told", "/v1/shipments/" + shared.id());
        read(
                "shop",
                "/v1/shipments/"
                        + Shipped.send(shop, "NOCARRIER0001", "")
                                .await("NEEDS_CORRECTION carrier_not_detected")
                                .id());
        providers.faults("aftership", "{'server_error': 503}");
        Shipped dead = Shipped.send(callers.as("slow"), "1ZDEADLETTER01", ", 'carrier': 'ups'");
        eventually(() -> assertThat(dead.registration()).startsWith("DEAD_LETTER"));
        read("slow", "/v1/shipments/" + dead.id());

        admin.given("POST", "/admin/v1/pause", "{'class': 'backfill'}");
        Shipped.send(shop, "backfill", new String[] {"1ZBACKFILL01", "1ZBACKFILL02"})
                .forEach(shipment -> read("shop", "/v1/shipments/" + shipment.id()));
    }

    /** Calls in flight, work in lanes and an erasure, and then what is stored and not yet worked on. */
    private void workInMotion(TableLocks locks) throws Exception {
        Api slow = callers.as("slow");
        locks.stopWritesTo("report");
        providers.faults("aftership", "{'hang': true}");
        values.put(
                "submitting_shipment",
                Shipped.send(slow, "1ZSUBMITTING01", ", 'carrier': 'ups'")
                        .await("SUBMITTING")
                        .id());

        providers.faults("vonage", "{'hang': true, 'receipts': 'none'}");
        values.put(
                "sending",
                slow.send(request("note", "sending", phone(60), ""))
                        .await("SENDING")
                        .id());
        slow.send("{'notification_type': 'promo', 'template_params': {'word': 'busy'}, 'recipients': [%s]}"
                .formatted(phones("busy", 4000, 40)
                        .map("{'phone': '%s'}"::formatted)
                        .collect(joining(","))));
        eventually(
                () -> assertThat(locks.count("delivery WHERE state = 'QUEUED'")).isPositive());
        eventually(() ->
                assertThat(locks.count("delivery WHERE state = 'SENDING'")).isGreaterThan(1));

        locks.stopWritesTo("delivery");
        locks.stopWritesTo("timeline");
        locks.stopWritesTo("audience_chunk");
        values.put(
                "erasure",
                shop.post("/v1/erasures", "{'phone': '" + ERASED + "'}").at("/erasure_id"));
        values.put("unsplit", callers.send("code", "unsplit", phone(61)).id());
        promised.add(phone(61) + ": unsplit");
        assertThat(TwilioCallbacks.post(
                                URI.create(callers.url() + values.get("unfolded_link")),
                                Map.of("MessageSid", values.get("unfolded_sid"), "MessageStatus", "delivered"))
                        .status())
                .isBetween(200, 204);
        providers.scan("1ZUNFOLDED01", "delivered");
        promised.add(phone(10) + ": parcel unfolded");
        var unused = CompletableFuture.runAsync(() -> new Sent(shop, values.get("revisit")).steer("cancel"));
        for (String table : List.of("parcel_update", "revisit", "erasure_round")) {
            eventually(() -> assertThat(locks.count(table)).as(table).isPositive());
        }

        // Nothing can be accepted now, so this request is in the broker's journal alone.
        locks.stopWritesTo("edition");
        locks.stopWritesTo("outbox");
        try (var producer = new JmsProducer(brokerPort, "shop", "shop-key")) {
            producer.sender.send(producer.text(request("note", "in-the-journal", phone(62), "")));
        }
    }

    private String campaign(String word, int first, int count, String moreFields) {
        String audience = shop.audienceOf(phones(word, first, count).collect(joining("\n", "phone\n", "\n")));
        return "{'notification_type': 'promo', 'template_params': {'word': '%s'}, 'audience_id': '%s'%s}"
                .formatted(word, audience, moreFields);
    }

    private Stream<String> phones(String word, int first, int count) {
        List<String> phones =
                IntStream.range(first, first + count).mapToObj(Callers::phone).toList();
        phones.forEach(phone -> promised.add(phone + ": " + word));
        return phones.stream();
    }

    /** Paused after its deliveries were made, and before any was sent. */
    private Sent paused(String request) {
        admin.given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        Sent sent = shop.send(request);
        eventually(() -> assertThat(sent.deliveries()).isNotEmpty());
        sent.steer("pause");
        admin.given("POST", "/admin/v1/resume", "{'tenant': 'shop'}");
        eventually(() -> assertThat(sent.states()).containsOnly("PLANNED paused"));
        return sent;
    }

    /** Gives the id of the notification that the file made, if it made one. */
    @CanIgnoreReturnValue
    private String drop(String name, String content) throws IOException {
        Path file = Files.writeString(home.resolve("drop/shop/" + name), content);
        Path result = file.resolveSibling("done/" + file.getFileName() + ".result.json");
        eventually(() -> assertThat(result).exists());
        return new JsonMapper().readTree(result).path("notification_id").asString("");
    }

    /** Notes a notification's id, how it reads, and the messages that it is yet to send. */
    private void keep(String name, Sent sent, String... messages) {
        values.put(name, sent.id());
        promised.addAll(List.of(messages));
        read("shop", "/v1/notifications/" + sent.id());
        read("shop", "/v1/notifications/" + sent.id() + "/deliveries");
        sent.deliveries().stream()
                .limit(1)
                .forEach(delivery -> read(
                        "shop", "/v1/deliveries/" + delivery.path("delivery_id").asString()));
    }

    private void read(String caller, String path) {
        toRead.add(Map.entry(caller, path));
    }

    private Api.Answer postForm(String path, String form) {
        return new Api(callers.url(), "")
                .unchecked("POST", path, form, "Content-Type", "application/x-www-form-urlencoded");
    }

    private String pathOf(String link) {
        return link.substring(callers.url().toString().length()).replaceFirst("#.*", "");
    }
}
