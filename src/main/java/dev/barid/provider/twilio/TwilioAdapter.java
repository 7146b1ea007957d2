package dev.barid.provider.twilio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageLookup;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpSender;
import dev.barid.provider.support.UrlEncodedForm;
import java.net.URI;
import java.net.URLEncoder;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.client5.http.utils.DateUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

record TwilioAdapter(
        TwilioProvider.Settings settings,
        Secret authorization,
        HttpTransport http,
        URI webhookUrl,
        boolean asksForReceipts)
        implements HttpSender, MessageLookup {
    private static final long MAX_VALIDITY_SECONDS = 36_000;
    /** By default Twilio drops a receipt that is answered with a 5xx. This asks for five more tries on any failure. */
    private static final String RETRY_RECEIPTS = "#rc=5&rp=all";

    @Override
    public HttpCall requestFor(OutboundMessage message) {
        long validity = Math.max(1, Math.min(message.timeLeft().toSeconds(), MAX_VALIDITY_SECONDS));
        var fields = new HashMap<String, String>();
        fields.put("To", message.to());
        fields.put(isService(message.from()) ? "MessagingServiceSid" : "From", message.from());
        fields.put("Body", message.content().get(MessagePart.BODY));
        fields.put("ValidityPeriod", Long.toString(validity));
        if (asksForReceipts) {
            // Twilio has no client reference, so the attempt's id travels in the callback URL, which Twilio signs.
            String query = TwilioWebhook.ATTEMPT + "=" + message.attempt();
            fields.put("StatusCallback", webhookUrl + "?" + query + RETRY_RECEIPTS);
        }
        String form = UrlEncodedForm.encode(fields);
        return HttpCall.post(messagesPath() + ".json", authorization.value(), UrlEncodedForm.CONTENT_TYPE, form);
    }

    @Override
    public CallOutcome outcomeOf(HttpReply reply) {
        String sid = reply.isSuccess() ? reply.jsonString("sid") : "";
        return sid.isEmpty() ? errorOf(reply) : new CallOutcome.Accepted(sid);
    }

    private String messagesPath() {
        return "/2010-04-01/Accounts/" + settings.accountSid() + "/Messages";
    }

    private CallOutcome errorOf(HttpReply reply) {
        String code = numberIn(reply.json().path("code"));
        // Twilio's codes have five digits. A gateway may put its HTTP status under the same name.
        return reply.outcomeOfSend(code, settings.errorCodes().find(code), code != null && code.length() >= 5);
    }

    @Override
    public Optional<ProviderEvent.Receipt> byId(String messageId, CallGate gate) throws CallFailedException {
        JsonNode message = get(messagesPath() + "/" + URLEncoder.encode(messageId, UTF_8) + ".json", gate);
        return message.has("sid") ? Optional.of(receiptOf(message)) : Optional.empty();
    }

    /** Uses no date filter, which could miss a message that is still queued. */
    @Override
    public List<FoundMessage> between(String from, String to, CallGate gate) throws CallFailedException {
        String query = UrlEncodedForm.encode(isService(from) ? Map.of("To", to) : Map.of("To", to, "From", from));
        return get(messagesPath() + ".json?" + query, gate)
                .path("messages")
                .valueStream()
                .flatMap(message -> foundMessageOf(message).stream())
                .toList();
    }

    /** Skips a message with no date, which could be an earlier message with the same text. */
    private Optional<FoundMessage> foundMessageOf(JsonNode message) {
        var content =
                new MessageContent(Map.of(MessagePart.BODY, message.path("body").asString("")));
        return message.path("date_created")
                .stringValueOpt()
                .map(date -> DateUtils.parseDate(date, DateTimeFormatter.RFC_1123_DATE_TIME))
                .map(createdAt -> new FoundMessage(receiptOf(message), createdAt, content));
    }

    private JsonNode get(String target, CallGate gate) throws CallFailedException {
        HttpReply reply = http.call(HttpCall.get(target, authorization.value()), gate);
        if (!reply.isSuccess() && reply.status() != 404 && errorOf(reply) instanceof CallOutcome.Failed failed) {
            throw new CallFailedException(failed);
        }
        return reply.json();
    }

    private ProviderEvent.Receipt receiptOf(JsonNode message) {
        // The body is left out, or a login code would stay in the raw event after the delivery's secrets are wiped.
        String raw = Json.text(message.deepCopy().asObject().without("body"));
        String status = message.path("status").asString("");
        String code = numberIn(message.path("error_code"));
        return TwilioCodes.receipt(null, message.path("sid").asString(), status, code, settings.errorCodes(), raw);
    }

    private static @Nullable String numberIn(JsonNode code) {
        return code.asString("").matches("\\d{1,9}") ? code.asString() : null;
    }

    private static boolean isService(String from) {
        return TwilioProvider.MESSAGING_SERVICE.matcher(from).matches();
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("Twilio");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return settings.errorCodes().explain(code);
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return Optional.of(new TwilioWebhook(settings, webhookUrl));
    }

    @Override
    public Optional<MessageLookup> lookUp() {
        return Optional.of(this);
    }
}
