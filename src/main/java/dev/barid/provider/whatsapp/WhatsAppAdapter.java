package dev.barid.provider.whatsapp;

import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.ErrorCodes;
import dev.barid.provider.support.HttpSender;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** WhatsApp has no look-up. A status names its attempt instead. */
record WhatsAppAdapter(HttpTransport http, Secret token, ErrorCodes codes, Optional<WebhookFormat> webhook)
        implements HttpSender {

    /** WhatsApp gives this field back with each status. */
    static final String ATTEMPT = "biz_opaque_callback_data";

    @Override
    public HttpCall requestFor(OutboundMessage message) {
        MessageContent content = message.content();
        ObjectNode body = Json.MAPPER
                .createObjectNode()
                .put("messaging_product", "whatsapp")
                .put("recipient_type", "individual")
                .put("to", message.to())
                .put(ATTEMPT, message.attempt().toString());
        content.find(MessagePart.BODY)
                .ifPresentOrElse(
                        text -> body.put("type", "text").putObject("text").put("body", text),
                        () -> body.put("type", "template").set("template", templateOf(content)));
        return HttpCall.post(
                "/" + message.from() + "/messages", "Bearer " + token.value(), "application/json", Json.text(body));
    }

    private static ObjectNode templateOf(MessageContent content) {
        ObjectNode template = Json.MAPPER.createObjectNode().put("name", content.get(MessagePart.TEMPLATE));
        template.putObject("language").put("code", content.get(MessagePart.LANGUAGE));
        List<String> params = content.listOf(MessagePart.PARAMS);
        if (!params.isEmpty()) {
            fill(template.withArrayProperty("components").addObject().put("type", "body"), params);
        }
        // The button that copies a login code counts as a link button too.
        content.find(MessagePart.BUTTON)
                .ifPresent(value -> fill(
                        template.withArrayProperty("components")
                                .addObject()
                                .put("type", "button")
                                .put("sub_type", "url")
                                .put("index", "0"),
                        List.of(value)));
        return template;
    }

    private static void fill(ObjectNode component, List<String> values) {
        values.forEach(value -> component
                .withArrayProperty("parameters")
                .addObject()
                .put("type", "text")
                .put("text", value));
    }

    /** The code decides, as Meta asks: a throttled call may get a 400, and a refused template a 404. */
    @Override
    public CallOutcome outcomeOf(HttpReply reply) {
        String id = reply.isSuccess() ? reply.json().at("/messages/0/id").stringValue("") : "";
        if (!id.isEmpty()) {
            return new CallOutcome.Accepted(id);
        }
        String code = codeIn(reply.json().path("error"));
        if (code == null) {
            return reply.outcomeOfSend(null, Optional.empty(), false);
        }
        Optional<ErrorClass> known = codes.find(code);
        // A 500 that only says to try again does not say that nothing was sent.
        return known.filter(meaning -> meaning != Failure.UNAVAILABLE)
                .map(meaning -> reply.outcomeAs(meaning, code))
                .orElseGet(() -> reply.outcome(code, known.or(() -> Optional.of(Refusal.REJECTED))));
    }

    static @Nullable String codeIn(JsonNode error) {
        return error.path("code").isInt() ? error.path("code").toString() : null;
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("WhatsApp");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return codes.explain(code);
    }
}
