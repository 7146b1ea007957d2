package dev.barid.provider.apns;

import dev.barid.infra.Json;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.PushMessage;
import java.time.Instant;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Builds an APNs request. Its connection adds the authorization header. */
final class ApnsRequest {
    private ApnsRequest() {}

    static HttpCall of(OutboundMessage message, Instant now) {
        var push = new PushMessage(message);
        String deliveryId = message.attempt().work().toString();
        Map<String, String> headers = Map.of(
                "content-type",
                "application/json",
                "apns-topic",
                message.from(),
                "apns-push-type",
                push.applePushType(),
                "apns-id",
                deliveryId,
                // apns-id does not de-duplicate. With a collapse id, a repeat replaces the notification on the screen.
                "apns-collapse-id",
                deliveryId,
                "apns-expiration",
                Long.toString(now.plus(message.timeLeft()).getEpochSecond()),
                "apns-priority",
                push.applePriority());
        return new HttpCall("POST", "/3/device/" + message.to(), headers, Json.text(payloadOf(push)));
    }

    private static ObjectNode payloadOf(PushMessage push) {
        ObjectNode payload = Json.MAPPER.createObjectNode();
        push.data(push.isDataOnly()).forEach(payload::put);
        return payload.set("aps", push.aps());
    }
}
