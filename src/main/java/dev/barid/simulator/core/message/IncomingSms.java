package dev.barid.simulator.core.message;

import dev.barid.simulator.core.http.LoopbackOnly;
import java.net.URI;
import org.apache.commons.lang3.Validate;

/** An SMS from a phone to one of the customer's numbers, and the webhook that it is posted to. */
public record IncomingSms(URI webhook, String from, String to, String text) {
    private static final String E164 = "\\+[1-9]\\d{6,14}";
    private static final String SHORT_CODE = "\\d{3,8}";

    public IncomingSms {
        Validate.isTrue(
                LoopbackOnly.isTargetOf(webhook), "webhook must be an HTTP URL at localhost, 127.x.x.x or [::1]");
        Validate.isTrue(from.matches(E164), "from must be a number with its plus, such as +15555550123");
        Validate.isTrue(
                to.matches(E164) || to.matches(SHORT_CODE), "to must be a number with its plus, or a short code");
    }
}
