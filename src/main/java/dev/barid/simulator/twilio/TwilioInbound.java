package dev.barid.simulator.twilio;

import static java.util.Objects.requireNonNull;

import dev.barid.simulator.core.message.IncomingSms;
import dev.barid.simulator.core.message.SegmentCounter;
import dev.barid.simulator.core.receipt.WebhookPost;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Twilio's webhook for a text that one of its numbers received. */
final class TwilioInbound {
    private TwilioInbound() {}

    static WebhookPost of(IncomingSms text) {
        String sid = "SM" + UUID.randomUUID().toString().replace("-", "");
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("MessageSid", sid);
        fields.put("SmsSid", sid);
        fields.put("AccountSid", TwilioSimulator.ACCOUNT_SID);
        fields.put("SmsStatus", "received");
        fields.put("From", text.from());
        fields.put("To", text.to());
        fields.put("Body", text.text());
        fields.put("NumSegments", String.valueOf(SegmentCounter.count(text.text())));
        fields.put("NumMedia", "0");
        fields.put("ApiVersion", TwilioSimulator.API_VERSION);
        return TwilioStatusCallbacks.signed(
                requireNonNull(TwilioCallbackUrl.parse(text.webhook().toString())), fields);
    }
}
