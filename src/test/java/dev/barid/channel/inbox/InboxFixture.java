package dev.barid.channel.inbox;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Fills the inboxes of the tenant {@code shop}. */
record InboxFixture(TestHub hub) {
    @CanIgnoreReturnValue
    Sent send(String user, String text) {
        return send(user, Map.of("text", text));
    }

    @CanIgnoreReturnValue
    Sent send(String user, Map<String, String> params) {
        Api shop = hub.as("shop");
        Api.Answer answer = shop.postExactly(
                "/v1/notifications",
                Json.text(Map.of("notification_type", "note", "template_params", params, "recipients", List.of(user))));
        assertThat(answer.status()).as(answer.text()).isEqualTo(202);
        return new Sent(shop, answer.at("/notification_id")).await("DELIVERED");
    }

    static String idOf(Sent sent) {
        return sent.delivery().path("delivery_id").asString();
    }

    /** Goes straight to the writer, with no delivery behind it. */
    CompletableFuture<CallOutcome> write(String user, TrafficClass trafficClass, String text) {
        return write(new AttemptId(Ids.at(hub.clock.instant()), 1), user, trafficClass, text);
    }

    CompletableFuture<CallOutcome> write(AttemptId attempt, String user, TrafficClass trafficClass, String text) {
        return hub.bean(InboxWriter.class)
                .store(new OutboundMessage(
                        attempt,
                        new RoutingAttributes("shop", trafficClass, null),
                        "",
                        user,
                        new MessageContent(Map.of(MessagePart.BODY, text)),
                        List.of(),
                        Duration.ofHours(1),
                        null,
                        0));
    }

    void writeMany(String user, int count, String text) {
        assertThat(IntStream.range(0, count)
                        .mapToObj(any -> write(user, TrafficClass.BULK, text))
                        .toList())
                .allMatch(outcome -> outcome.join() instanceof CallOutcome.Accepted);
    }

    /** Writes 150 large messages, which are more than a connection's buffers take. */
    void overfill(String user) {
        writeMany(user, 150, "x".repeat(60_000));
    }

    /** Sends one message a poll, for as long as an overfull inbox needs to fill its connection. Each message must arrive. */
    void sendOneATick(String user, InboxStreamClient listener) {
        IntStream.rangeClosed(1, 4).forEach(count -> {
            send(user, "Hi");
            eventually(() -> assertThat(listener.events()).hasSize(count));
        });
    }

    String tokenFor(String user) {
        return hub.as("shop").post("/v1/users/" + user + "/inbox/tokens", "").at("/token");
    }

    Api browserOf(String user) {
        return Api.tenant(hub.url(), tokenFor(user));
    }
}
