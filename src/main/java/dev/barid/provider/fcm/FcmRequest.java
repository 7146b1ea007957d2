package dev.barid.provider.fcm;

import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.PushMessage;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.node.ObjectNode;

/** Builds FCM's request. A token does not show its platform, so the Android, Apple and web options are all set. */
final class FcmRequest {
    private static final long MAX_TTL_SECONDS = Duration.ofDays(28).toSeconds();

    private FcmRequest() {}

    static String bodyOf(OutboundMessage outbound, Instant now) {
        var push = new PushMessage(outbound);
        // A repeat with the same tag replaces the notification on the screen. Android's collapse_key would not do: a
        // device keeps only four of them.
        String tag = outbound.attempt().work().toString();
        long ttl = Math.max(0, Math.min(outbound.timeLeft().toSeconds(), MAX_TTL_SECONDS));

        ObjectNode body = Json.MAPPER.createObjectNode();
        ObjectNode message = body.putObject("message").put("token", outbound.to());
        // Android shows any push that has this, and then does not run an app that is in the background.
        if (!push.isDataOnlyOnAndroid()) {
            message.set("notification", notificationOf(push));
        }
        push.data(push.isDataOnlyOnAndroid()).forEach(message.putObject("data")::put);
        addAndroid(message.putObject("android"), push, tag, ttl);
        addApple(message.putObject("apns"), push, tag, now.plusSeconds(ttl));
        addWeb(message.putObject("webpush"), push, tag, ttl);
        return Json.text(body);
    }

    private static ObjectNode notificationOf(PushMessage push) {
        ObjectNode notification = push.titleAndBody();
        push.find(MessagePart.IMAGE).ifPresent(image -> notification.put("image", image));
        return notification;
    }

    private static void addAndroid(ObjectNode android, PushMessage push, String tag, long ttl) {
        android.put("priority", push.isUrgent() ? "high" : "normal").put("ttl", ttl + "s");
        if (!push.isDataOnlyOnAndroid()) {
            ObjectNode notification = android.putObject("notification").put("tag", tag);
            push.find(MessagePart.ANDROID_CHANNEL).ifPresent(channel -> notification.put("channel_id", channel));
            push.find(MessagePart.SOUND)
                    .flatMap(given -> push.sound())
                    .ifPresent(sound -> notification.put("sound", sound));
            push.find(MessagePart.BADGE)
                    .ifPresent(badge -> notification.put("notification_count", Integer.parseInt(badge)));
        }
    }

    private static void addApple(ObjectNode apns, PushMessage push, String tag, Instant expiry) {
        apns.putObject("headers")
                .put("apns-priority", push.applePriority())
                .put("apns-push-type", push.applePushType())
                .put("apns-expiration", Long.toString(expiry.getEpochSecond()))
                .put("apns-collapse-id", tag);
        apns.putObject("payload").set("aps", push.aps());
        if (!push.isDataOnly()) {
            push.find(MessagePart.IMAGE)
                    .ifPresent(image -> apns.putObject("fcm_options").put("image", image));
        }
    }

    private static void addWeb(ObjectNode web, PushMessage push, String tag, long ttl) {
        web.putObject("headers").put("TTL", Long.toString(ttl)).put("Urgency", push.isUrgent() ? "high" : "normal");
        if (!push.isDataOnly()) {
            web.set("notification", notificationOf(push).put("tag", tag));
            // A browser opens only this link, and FCM refuses the whole message if it is not HTTPS.
            push.find(MessagePart.URL)
                    .filter(url -> url.startsWith("https://"))
                    .ifPresent(url -> web.putObject("fcm_options").put("link", url));
        }
    }
}
