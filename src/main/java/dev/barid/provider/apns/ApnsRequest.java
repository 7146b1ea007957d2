package dev.barid.provider.apns;

import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.message.OutboundMessage;
import java.time.Instant;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Builds an APNs request. Its connection adds the authorization header. */
final class ApnsRequest {
    private ApnsRequest() {}

    static HttpCall of(OutboundMessage message, Instant now) {
        String deliveryId = message.attempt().work().toString();
        Map<String, String> headers = Map.of(
                "content-type",
                "application/json",
                "apns-topic",
                message.from(),
                "apns-push-type",
                "alert",
                "apns-id",
                deliveryId,
                // apns-id does not de-duplicate. With a collapse id, a repeat replaces the notification on the screen.
                "apns-collapse-id",
                deliveryId,
                "apns-expiration",
                Long.toString(now.plus(message.timeLeft()).getEpochSecond()),
                "apns-priority",
                message.routing().trafficClass() == TrafficClass.BULK ? "5" : "10");
        return new HttpCall("POST", "/3/device/" + message.to(), headers, Json.text(payloadOf(message)));
    }

    private static ObjectNode payloadOf(OutboundMessage message) {
        ObjectNode payload = Json.MAPPER.createObjectNode();
        message.pushData().forEach(payload::put);
        // Mutable content runs the app's service extension, which is where it can report the push as delivered.
        ObjectNode alert = payload.putObject("aps")
                .put("sound", "default")
                .put("mutable-content", 1)
                .putObject("alert");
        message.content().find(MessagePart.TITLE).ifPresent(title -> alert.put("title", title));
        alert.put("body", message.content().get(MessagePart.BODY));
        return payload;
    }
}
