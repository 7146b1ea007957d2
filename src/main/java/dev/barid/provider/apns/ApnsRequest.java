package dev.barid.provider.apns;

import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.message.OutboundMessage;
import java.net.URI;
import java.time.Instant;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import tools.jackson.databind.node.ObjectNode;

/** An APNs request, without its authorization header. */
record ApnsRequest(HttpRequest head, String body) {
    static ApnsRequest of(OutboundMessage message, URI baseUrl, Instant now) {
        var head = new BasicHttpRequest("POST", URI.create(baseUrl + "/3/device/" + message.to()));
        String deliveryId = message.attempt().work().toString();
        head.addHeader("apns-topic", message.from());
        head.addHeader("apns-push-type", "alert");
        head.addHeader("apns-id", deliveryId);
        // apns-id does not de-duplicate. With a collapse id, a repeat replaces the notification on the screen.
        head.addHeader("apns-collapse-id", deliveryId);
        head.addHeader("apns-expiration", now.plus(message.timeLeft()).getEpochSecond());
        head.addHeader("apns-priority", message.routing().trafficClass() == TrafficClass.BULK ? "5" : "10");
        return new ApnsRequest(head, Json.text(payloadOf(message)));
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

    @Override
    public String toString() {
        return "ApnsRequest";
    }
}
