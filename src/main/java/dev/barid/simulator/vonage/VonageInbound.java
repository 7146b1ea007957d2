package dev.barid.simulator.vonage;

import dev.barid.simulator.core.message.IncomingSms;
import dev.barid.simulator.core.message.SegmentCounter;
import dev.barid.simulator.core.receipt.WebhookPost;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import tools.jackson.databind.node.ObjectNode;

/** Vonage's webhook for a text that one of its numbers received. */
final class VonageInbound {
    private VonageInbound() {}

    static WebhookPost of(IncomingSms text, Instant at) {
        ObjectNode event = VonageWebhooks.event(
                        UUID.randomUUID().toString(),
                        text.from().replace("+", ""),
                        text.to().replace("+", ""),
                        at)
                .put("message_type", "text")
                .put("text", text.text());
        event.putObject("sms")
                .put("num_messages", String.valueOf(SegmentCounter.count(text.text())))
                .put("keyword", text.text().strip().split("\\s", 2)[0].toUpperCase(Locale.ROOT));
        return VonageWebhooks.signed(text.webhook(), event, at);
    }
}
