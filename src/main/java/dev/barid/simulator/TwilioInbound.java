package dev.barid.simulator;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** Twilio's webhook for a text that one of its numbers received. */
final class TwilioInbound {
    private TwilioInbound() {}

    static Receipt of(InboundText text) {
        String sid = "SM" + UUID.randomUUID().toString().replace("-", "");
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("MessageSid", sid);
        fields.put("SmsSid", sid);
        fields.put("AccountSid", Simulator.TWILIO_ACCOUNT_SID);
        fields.put("SmsStatus", "received");
        fields.put("From", text.from());
        fields.put("To", text.to());
        fields.put("Body", text.text());
        fields.put("NumSegments", String.valueOf(SmsSegments.count(text.text())));
        fields.put("NumMedia", "0");
        fields.put("ApiVersion", TwilioProvider.API_VERSION);
        return TwilioReceipts.signed(
                requireNonNull(TwilioCallback.parse(text.webhook().toString())), fields);
    }
}
