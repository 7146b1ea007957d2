package dev.barid.simulator.twilio;

import dev.barid.simulator.core.CallLog;
import dev.barid.simulator.core.message.SegmentCounter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/** Twilio's queue for each sender, which passes messages on in order, at so many segments a second of real time. */
final class TwilioSenderQueues {
    private static final Pattern TEST_NUMBER = Pattern.compile("\\+1500555\\d{4}");
    private static final Pattern TOLL_FREE = Pattern.compile("\\+18(00|33|44|55|66|77|88)\\d{7}");
    private static final Pattern NUMBER_OR_SERVICE = Pattern.compile("\\+\\d+|MG\\p{XDigit}{32}");
    private static final Pattern SHORT_CODE = Pattern.compile("\\d+");

    private final Map<String, Integer> rates = new HashMap<>();

    /** When each sender's queue will be empty, by {@link System#nanoTime}. */
    private final Map<String, Long> emptyAt = new HashMap<>();

    /** Returns how long the message waits, or null if its validity ends first, and then it takes no turn. */
    synchronized @Nullable Duration enqueue(TwilioRequest request) {
        String sender = request.sender();
        int rate = rates.getOrDefault(sender, usualRateOf(sender));
        if (rate == 0) {
            return Duration.ZERO;
        }
        long now = System.nanoTime();
        if (emptyAt.size() >= CallLog.CAPACITY) {
            emptyAt.values().removeIf(at -> at - now < 0);
        }
        Duration wait = Duration.ofNanos(Math.max(0, emptyAt.getOrDefault(sender, now) - now));
        if (wait.compareTo(request.validity()) > 0) {
            return null;
        }
        Duration turn = Duration.ofSeconds(SegmentCounter.count(request.body())).dividedBy(rate);
        emptyAt.put(sender, now + wait.plus(turn).toNanos());
        return wait;
    }

    /** The lowest that Twilio states for each kind of sender. Zero stands for no queue. */
    private static int usualRateOf(String sender) {
        if (TEST_NUMBER.matcher(sender).matches()) {
            return 0;
        }
        if (NUMBER_OR_SERVICE.matcher(sender).matches()) {
            return TOLL_FREE.matcher(sender).matches() ? 3 : 1;
        }
        return SHORT_CODE.matcher(sender).matches() ? 30 : 10;
    }

    synchronized void setRate(String sender, int segmentsASecond) {
        Validate.isTrue(segmentsASecond >= 0, "segments_a_second must not be negative");
        rates.put(sender, segmentsASecond);
    }

    synchronized void clear() {
        rates.clear();
        emptyAt.clear();
    }
}
