package dev.barid.provider.vonage;

import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpSender;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;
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
        implements HttpSender {
    private static final long MIN_TTL_SECONDS = 20;
    private static final long MAX_TTL_SECONDS = 604_800;
    private static final Map<String, String> DLT_FIELDS =
            Map.of("dlt_entity_id", "entity_id", "dlt_template_id", "content_id");

    /** The body is written as text, which costs less than a tree. */
    @Override
    public HttpCall requestFor(OutboundMessage message) {
        long ttl = Math.max(MIN_TTL_SECONDS, Math.min(message.timeLeft().toSeconds(), MAX_TTL_SECONDS));
        var body = new StringBuilder(512)
                .append("{\"message_type\":\"text\",\"channel\":\"sms\",\"ttl\":")
                .append(ttl);
        add(body, "from", message.from().replace("+", ""));
        add(body, "to", message.to().replace("+", ""));
        add(body, "text", message.content().get(MessagePart.BODY));
        add(body, "client_ref", message.attempt().toString());
        if (receiptUrl != null) {
            add(body, "webhook_url", receiptUrl.toString());
            add(body, "webhook_version", "v1");
        }
        if (!message.content().data().isEmpty()) {
            addDltIds(body, message.content().data());
        }
        return HttpCall.post(
                "/v1/messages",
                authorization.get(),
                "application/json",
                body.append('}').toString());
    }

    /** India's operators take only a text whose sender and template are registered. */
    private static void addDltIds(StringBuilder json, Map<String, String> data) {
        ObjectNode sms = Json.MAPPER.createObjectNode();
        DLT_FIELDS.forEach((key, field) ->
                Optional.ofNullable(data.get(key)).filter(id -> !id.isEmpty()).ifPresent(id -> sms.put(field, id)));
        if (!sms.isEmpty()) {
            json.append(",\"sms\":").append(Json.text(sms));
        }
    }

    private static void add(StringBuilder json, String key, String value) {
        JsonStringEncoder.getInstance()
                .quoteAsString(value, json.append(",\"").append(key).append("\":\""));
        json.append('"');
    }

    @Override
    public CallOutcome outcomeOf(HttpReply reply) {
        String id = reply.isSuccess() ? reply.jsonString("message_uuid") : "";
        return id.isEmpty() ? codes.outcomeOf(reply) : new CallOutcome.Accepted(id);
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("Vonage");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return codes.explain(code);
    }
}
