package dev.barid.simulator.core.faults;

import static org.apache.commons.lang3.Validate.isTrue;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a provider misbehaves towards every recipient. Start from {@link #NONE}.
 *
 * @param latency the wait before a reply; a throttled call is answered at once
 * @param rateLimit the most calls admitted during any one second; 0 for no limit
 * @param throttledShare the share of calls throttled at random, in the same pattern on every run
 * @param retryAfter the {@code Retry-After} header of a 429 or 503, sent as given
 * @param serverError the 5xx status that every call gets, which over SMTP is a 451; 0 for none
 * @param hang whether a call that is accepted goes unanswered; its receipts still go out
 * @param refusedLogin whether the right credentials are refused too
 * @param receiptDelay the wait between the reply and the first receipt
 * @param jitter the longest random wait before a call arrives, which moves the time that the rate limit sees
 * @param gatewayError the 5xx status, with a proxy's page, that answers a message which is accepted; 0 for none
 * @param errorCode what every message is refused with: a code of Twilio's or of Vonage's receipts, or an SMTP reply
 */
public record Faults(
        Duration latency,
        int rateLimit,
        double throttledShare,
        @Nullable String retryAfter,
        int serverError,
        boolean hang,
        boolean refusedLogin,
        ReceiptMode receipts,
        Duration receiptDelay,
        Duration jitter,
        int gatewayError,
        @Nullable String errorCode) {

    private static final Duration MAX_WAIT = Duration.ofDays(1);

    public static final Faults NONE = new Faults(
            Duration.ZERO, 0, 0, null, 0, false, false, ReceiptMode.IN_ORDER, Duration.ZERO, Duration.ZERO, 0, null);

    public Faults {
        isTrue(isWait(latency), "the latency must be between zero and one day");
        isTrue(rateLimit >= 0, "the rate limit must not be negative");
        isTrue(throttledShare >= 0 && throttledShare <= 1, "the throttled share must be between 0 and 1");
        isTrue(retryAfter == null || retryAfter.matches("[ -~]+"), "Retry-After must be printable ASCII");
        isTrue(serverError == 0 || serverError / 100 == 5, "the server error must be from 500 to 599, or 0");
        isTrue(isWait(receiptDelay), "the receipt delay must be between zero and one day");
        isTrue(gatewayError == 0 || gatewayError / 100 == 5, "the gateway error must be from 500 to 599, or 0");
        isTrue(
                errorCode == null || errorCode.matches("\\d{4,5}|[45]\\d\\d [ -~]+"),
                "the error code must be a number such as 30034, or an SMTP reply such as 550 5.4.5 Quota exceeded");
        isTrue(isWait(jitter), "the jitter must be between zero and one day");
    }

    public Faults withLatency(Duration latency) {
        return with(copy -> copy.latency = latency);
    }

    public Faults withRateLimit(int rateLimit) {
        return with(copy -> copy.rateLimit = rateLimit);
    }

    public Faults withThrottledShare(double throttledShare) {
        return with(copy -> copy.throttledShare = throttledShare);
    }

    public Faults withRetryAfter(@Nullable String retryAfter) {
        return with(copy -> copy.retryAfter = retryAfter);
    }

    public Faults withServerError(int serverError) {
        return with(copy -> copy.serverError = serverError);
    }

    public Faults withHang(boolean hang) {
        return with(copy -> copy.hang = hang);
    }

    public Faults withRefusedLogin(boolean refusedLogin) {
        return with(copy -> copy.refusedLogin = refusedLogin);
    }

    public Faults withReceipts(ReceiptMode receipts) {
        return with(copy -> copy.receipts = receipts);
    }

    public Faults withReceiptDelay(Duration receiptDelay) {
        return with(copy -> copy.receiptDelay = receiptDelay);
    }

    public Faults withJitter(Duration jitter) {
        return with(copy -> copy.jitter = jitter);
    }

    public Faults withGatewayError(int gatewayError) {
        return with(copy -> copy.gatewayError = gatewayError);
    }

    public Faults withErrorCode(@Nullable String errorCode) {
        return with(copy -> copy.errorCode = errorCode);
    }

    /** The error code if it is a number, as an SMS provider's is; null for an SMTP reply. */
    public @Nullable Integer errorNumber() {
        return errorCode == null || errorCode.contains(" ") ? null : Integer.valueOf(errorCode);
    }

    private static boolean isWait(Duration span) {
        return !span.isNegative() && span.compareTo(MAX_WAIT) <= 0;
    }

    private Faults with(Consumer<Builder> change) {
        var copy = new Builder();
        change.accept(copy);
        return copy.build();
    }

    /** A changeable copy of the enclosing faults. */
    private final class Builder {
        private Duration latency = latency();
        private int rateLimit = rateLimit();
        private double throttledShare = throttledShare();
        private @Nullable String retryAfter = retryAfter();
        private int serverError = serverError();
        private boolean hang = hang();
        private boolean refusedLogin = refusedLogin();
        private ReceiptMode receipts = receipts();
        private Duration receiptDelay = receiptDelay();
        private Duration jitter = jitter();
        private int gatewayError = gatewayError();
        private @Nullable String errorCode = errorCode();

        Faults build() {
            return new Faults(
                    latency,
                    rateLimit,
                    throttledShare,
                    retryAfter,
                    serverError,
                    hang,
                    refusedLogin,
                    receipts,
                    receiptDelay,
                    jitter,
                    gatewayError,
                    errorCode);
        }
    }
}
