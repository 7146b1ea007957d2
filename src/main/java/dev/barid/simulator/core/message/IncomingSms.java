package dev.barid.simulator.core.message;

import dev.barid.simulator.core.http.HttpUrl;
import dev.barid.simulator.core.http.LoopbackOnly;
import java.net.URI;
import java.util.regex.Pattern;

/** An SMS from a phone to one of the customer's numbers, and the webhook that it is posted to. */
public record IncomingSms(URI webhook, String from, String to, String text) {
    private static final Pattern E164 = Pattern.compile("\\+[1-9]\\d{6,14}");
    private static final Pattern SHORT_CODE = Pattern.compile("\\d{3,8}");

    public IncomingSms {
        if (HttpUrl.parse(webhook.toString()) == null || !LoopbackOnly.isTargetOf(webhook)) {
            throw new IllegalArgumentException("webhook must be an HTTP URL at localhost, 127.x.x.x or [::1]");
        }
        if (!E164.matcher(from).matches()) {
            throw new IllegalArgumentException("from must be a number with its plus, such as +15555550123");
        }
        if (!E164.matcher(to).matches() && !SHORT_CODE.matcher(to).matches()) {
            throw new IllegalArgumentException("to must be a number with its plus, or a short code");
        }
    }
}
