package dev.barid.provider.gateway;

import dev.barid.infra.EnumNames;
import dev.barid.infra.Json;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import java.security.Signature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The {@code receipts} of an account's file. */
record ReceiptRules(
        ReceiptAuth auth,
        ResponseFormat format,
        ValueLocator each,
        ValueLocator messageId,
        ValueLocator attemptId,
        ValueLocator status,
        Map<String, ReceiptStatus> statuses,
        ValueLocator code,
        CodeTable codes,
        @Nullable InboundRules inbound,
        Acknowledgement acknowledgement)
        implements WebhookFormat {
    private static final List<String> STATUS_NAMES = List.of("accepted", "delivered", "read", "failed");
    private static final Pattern MEDIA_TYPE = Pattern.compile("[\\w.+-]+/[\\w.+-]+");

    static ReceiptRules read(Field receipts, RequestTemplate request, ReplyRules reply) {
        ResponseFormat format = ResponseFormat.read(receipts.at("format"));
        Field acknowledge = receipts.at("acknowledge");
        Field inbound = receipts.at("inbound");
        var rules = new ReceiptRules(
                ReceiptAuth.read(receipts),
                format,
                ValueLocator.read(receipts.at("each"), format),
                ValueLocator.read(receipts.at("message_id"), format),
                ValueLocator.read(receipts.at("attempt_id"), format),
                ValueLocator.read(receipts.at("status").required(), format),
                statuses(receipts.at("statuses").required()),
                ValueLocator.read(receipts.at("code"), format),
                CodeTable.read(receipts.at("codes"), Parsers::nonBlank, false),
                inbound.isPresent() ? InboundRules.read(inbound, format) : null,
                new Acknowledgement(
                        acknowledge
                                .at("content_type")
                                .orElse("text/plain", Parsers.matching(MEDIA_TYPE, "a type such as application/json")),
                        acknowledge.at("body").orElse("OK", text -> text)));
        if (!rules.canBeMatched(request, reply)) {
            receipts.at("message_id")
                    .reject("cannot be matched to a call: give it and reply.message_id, or send {{attempt_id}} and"
                            + " give receipts.attempt_id");
        }
        acknowledge.rejectUnknownKeys();
        receipts.rejectUnknownKeys();
        return rules;
    }

    private static Map<String, ReceiptStatus> statuses(Field table) {
        var statuses = new HashMap<String, ReceiptStatus>();
        for (Field row : table.entries()) {
            row.required()
                    .optional(Parsers.oneOf(STATUS_NAMES))
                    .ifPresent(name -> statuses.put(row.name(), EnumNames.parse(ReceiptStatus.class, name)));
        }
        table.rejectIf(table.node().isEmpty(), "must give the gateway's statuses their meanings");
        return statuses;
    }

    private boolean canBeMatched(RequestTemplate request, ReplyRules reply) {
        return (messageId.isGiven() && reply.messageId().isGiven())
                || (attemptId.isGiven() && request.uses(Placeholders.ATTEMPT_ID))
                || (auth instanceof ReceiptAuth.Token && request.uses(Placeholders.RECEIPT_URL));
    }

    @Override
    public Signature verify(WebhookRequest request) {
        return auth.verify(request);
    }

    @Override
    public List<ProviderEvent> read(WebhookRequest request) {
        JsonNode body = format.parse(request.text());
        List<JsonNode> events = each.isGiven() ? each.allIn(body) : ValueLocator.itemsOf(body);
        if (events.isEmpty()) {
            return List.of(new ProviderEvent.Other(request.text()));
        }
        // A URL names one attempt, so it cannot identify the events of a batch.
        boolean alone = events.size() == 1;
        Optional<String> attemptInUrl = auth.attemptIn(request).filter(any -> alone);
        return events.stream()
                .map(event -> eventOf(event, attemptInUrl, alone ? request.text() : Json.text(event)))
                .toList();
    }

    private ProviderEvent eventOf(JsonNode event, Optional<String> attemptInUrl, String raw) {
        Optional<AttemptId> attempt =
                attemptId.textIn(event).or(() -> attemptInUrl).flatMap(AttemptId::parse);
        Optional<String> id = messageId.textIn(event);
        String providerStatus = status.textIn(event).orElse("");
        // A receipt may quote its message, so only its status or its attempt tells it from an inbound text.
        Optional<ProviderEvent> text = inbound == null || statuses.containsKey(providerStatus) || attempt.isPresent()
                ? Optional.empty()
                : inbound.textIn(event, raw);
        if (text.isPresent()) {
            return text.get();
        }
        if (providerStatus.isEmpty() || (attempt.isEmpty() && id.isEmpty())) {
            return new ProviderEvent.Other(raw);
        }
        ReceiptStatus receiptStatus = statuses.getOrDefault(providerStatus, ReceiptStatus.UNMAPPED);
        Optional<String> errorCode = code.textIn(event);
        return new ProviderEvent.Receipt(
                attempt.orElse(null),
                id.orElse(""),
                receiptStatus == ReceiptStatus.UNMAPPED ? CodeTable.sanitise(providerStatus) : providerStatus,
                receiptStatus,
                receiptStatus == ReceiptStatus.FAILED
                        ? codes.errors().receiptRefusal(errorCode.orElse(providerStatus))
                        : null,
                errorCode.map(codes::displayCode).orElse(null),
                raw,
                id.isPresent() ? null : attempt.orElseThrow() + " " + providerStatus + " " + errorCode.orElse(""));
    }
}
