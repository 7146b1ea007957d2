package dev.barid.simulator;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a provider misbehaves towards every recipient. Start from {@link #NONE}.
 *
 * @param latency the wait before a reply; a throttled call is answered at once
 * @param rateLimit the most calls let in during any one second; 0 for no limit
 * @param throttledShare the share of calls throttled at random, in the same pattern on every run
 * @param retryAfter the {@code Retry-After} header of a 429 or 503, sent as given
 * @param serverError the 5xx status that every call gets, which over SMTP is a 451; 0 for none
 * @param hang whether a call that is accepted goes unanswered; its receipts still go out
 * @param refusedLogin whether the right credentials are refused too
 * @param receiptDelay the wait between the reply and the first receipt
 * @param jitter the longest random wait before a call arrives, which moves the time that the rate limit sees
 */
public record Faults(
        Duration latency,
        int rateLimit,
        double throttledShare,
        @Nullable String retryAfter,
        int serverError,
        boolean hang,
        boolean refusedLogin,
        Receipts receipts,
        Duration receiptDelay,
        Duration jitter) {

    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    public static final Faults NONE =
            new Faults(Duration.ZERO, 0, 0, null, 0, false, false, Receipts.IN_ORDER, Duration.ZERO, Duration.ZERO);

    public Faults {
        require(isWait(latency), "the latency must be between zero and one day");
        require(rateLimit >= 0, "the rate limit must not be negative");
        require(throttledShare >= 0 && throttledShare <= 1, "the throttled share must be between 0 and 1");
        require(retryAfter == null || retryAfter.matches("[ -~]+"), "Retry-After must be printable ASCII");
        require(serverError == 0 || serverError / 100 == 5, "the server error must be from 500 to 599, or 0");
        require(isWait(receiptDelay), "the receipt delay must be between zero and one day");
        require(isWait(jitter), "the jitter must be between zero and one day");
    }

    public Faults withLatency(Duration latency) {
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
                jitter);
    }

    public Faults withRateLimit(int rateLimit) {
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
                jitter);
    }

    public Faults withThrottledShare(double throttledShare) {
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
                jitter);
    }

    public Faults withRetryAfter(@Nullable String retryAfter) {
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
                jitter);
    }

    public Faults withServerError(int serverError) {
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
                jitter);
    }

    public Faults withHang(boolean hang) {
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
                jitter);
    }

    public Faults withRefusedLogin(boolean refusedLogin) {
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
                jitter);
    }

    public Faults withReceipts(Receipts receipts) {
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
                jitter);
    }

    public Faults withReceiptDelay(Duration receiptDelay) {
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
                jitter);
    }

    public Faults withJitter(Duration jitter) {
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
                jitter);
    }

    private static boolean isWait(Duration span) {
        return !span.isNegative() && span.compareTo(LONGEST_WAIT) <= 0;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
