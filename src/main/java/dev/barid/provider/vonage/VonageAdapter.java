package dev.barid.provider.vonage;

import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpAdapter;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Vonage has no look-up, as the Messages API cannot read a message back. A receipt names its attempt instead.
 *
 * @param receiptUrl null if Vonage could not reach the hub
 */
record VonageAdapter(
        HttpTransport http,
        Supplier<String> authorization,
        VonageCodes codes,
        @Nullable URI receiptUrl,
        Optional<WebhookFormat> webhook)
        implements MessageSender, HttpAdapter {
    private static final long MIN_TTL_SECONDS = 20;
    private static final long MAX_TTL_SECONDS = 604_800;

    @Override
    public CallOutcome send(OutboundMessage message, CallGate gate) {
        HttpCall call = HttpCall.post("/v1/messages", authorization.get(), "application/json", bodyOf(message));
        return http.send(call, gate, reply -> {
            String id = reply.json().path("message_uuid").stringValue("");
            return reply.isSuccess() && !id.isEmpty() ? new CallOutcome.Accepted(id) : codes.outcomeOf(reply);
        });
    }

    private String bodyOf(OutboundMessage message) {
        long secondsLeft = message.timeLeft().toSeconds();
        ObjectNode body = Json.MAPPER
                .createObjectNode()
                .put("message_type", "text")
                .put("channel", "sms")
                .put("from", message.from().replace("+", ""))
                .put("to", message.to().replace("+", ""))
                .put("text", message.content().get(MessagePart.BODY))
                .put("client_ref", message.attempt().toString())
                .put("ttl", Math.max(MIN_TTL_SECONDS, Math.min(secondsLeft, MAX_TTL_SECONDS)));
        if (receiptUrl != null) {
            body.put("webhook_url", receiptUrl.toString()).put("webhook_version", "v1");
        }
        return Json.text(body);
    }
}
