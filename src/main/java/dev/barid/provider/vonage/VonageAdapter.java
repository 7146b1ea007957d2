package dev.barid.provider.vonage;

import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Vonage has no look-up, as the Messages API cannot read a message back. A receipt names its attempt instead. */
final class VonageAdapter implements MessageSender {
    private static final long MIN_TTL_SECONDS = 20;
    private static final long MAX_TTL_SECONDS = 604_800;

    private final VonageProvider.Settings settings;
    private final URI webhookUrl;
    private final boolean asksForReceipts;
    private final Supplier<String> authorization;
    private final HttpTransport http;

    VonageAdapter(VonageProvider.Settings settings, Context context) {
        this.settings = settings;
        this.webhookUrl = context.webhookUrl();
        this.asksForReceipts = !context.omitsCallbacks();
        this.authorization = settings.login().open(context.clock());
        this.http = context.openHttp(settings.baseUrl());
    }

    @Override
    public CallOutcome send(OutboundMessage message, CallGate gate) {
        try {
            HttpReply reply = http.call(
                    HttpCall.post("/v1/messages", authorization.get(), "application/json", bodyOf(message)), gate);
            String id = reply.json().path("message_uuid").stringValueOpt().orElse("");
            return reply.isSuccess() && !id.isEmpty()
                    ? new CallOutcome.Accepted(id)
                    : settings.codes().outcomeOf(reply);
        } catch (CallFailedException e) {
            return e.outcome();
        }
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
        if (asksForReceipts) {
            body.put("webhook_url", webhookUrl.toString()).put("webhook_version", "v1");
        }
        return Json.text(body);
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return Optional.of(new VonageWebhook(new VonageSignature(settings.signatureSecret()), settings.codes()));
    }

    @Override
    public void close() {
        http.close();
    }
}
