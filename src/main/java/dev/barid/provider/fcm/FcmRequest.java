package dev.barid.provider.fcm;

import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.message.OutboundMessage;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.node.ObjectNode;

/** Builds FCM's request. A token does not show its platform, so the Android, Apple and web options are all set. */
final class FcmRequest {
    private static final long MAX_TTL_SECONDS = Duration.ofDays(28).toSeconds();

    private FcmRequest() {}

    static String bodyOf(OutboundMessage outbound, Instant now) {
        MessageContent content = outbound.content();
        // A repeat with the same tag replaces the notification on the screen. Android's collapse_key would not do: a
        // device keeps only four of them.
        String tag = outbound.attempt().work().toString();
        long ttl = Math.max(0, Math.min(outbound.timeLeft().toSeconds(), MAX_TTL_SECONDS));
        boolean urgent = outbound.routing().trafficClass() != TrafficClass.BULK;

        ObjectNode body = Json.MAPPER.createObjectNode();
        ObjectNode message = body.putObject("message").put("token", outbound.to());
        ObjectNode notification = message.putObject("notification").put("body", content.get(MessagePart.BODY));
        content.find(MessagePart.TITLE).ifPresent(title -> notification.put("title", title));
        outbound.pushData().forEach(message.putObject("data")::put);

        message.putObject("android")
                .put("priority", urgent ? "high" : "normal")
                .put("ttl", ttl + "s")
                .putObject("notification")
                .put("tag", tag);

        ObjectNode apns = message.putObject("apns");
        apns.putObject("headers")
                .put("apns-priority", urgent ? "10" : "5")
                .put("apns-expiration", Long.toString(now.getEpochSecond() + ttl))
                .put("apns-collapse-id", tag);
        apns.putObject("payload").putObject("aps").put("sound", "default").put("mutable-content", 1);

        ObjectNode web = message.putObject("webpush");
        web.putObject("headers").put("TTL", Long.toString(ttl)).put("Urgency", urgent ? "high" : "normal");
        web.putObject("notification").put("tag", tag);
        // A browser opens only this link, and FCM refuses the whole message if it is not HTTPS.
        content.find(MessagePart.URL)
                .filter(url -> url.startsWith("https://"))
                .ifPresent(url -> web.putObject("fcm_options").put("link", url));
        return Json.text(body);
    }
}
