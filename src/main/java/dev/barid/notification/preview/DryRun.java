package dev.barid.notification.preview;

import dev.barid.catalog.Channel;
import dev.barid.catalog.template.SmsLength;
import dev.barid.delivery.StatusReason;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request would do, with consent and profiles as they stand now.
 *
 * @param wouldSend deliveries by channel, including the deferred ones
 * @param deferred the deliveries that would first wait for the end of quiet hours
 * @param examples the first rows that would be suppressed for each reason
 * @param sample the first message that would be sent on each channel
 * @param sms null if none would be sent
 */
public record DryRun(
        int recipients,
        int withoutTimeZone,
        Map<Channel, Integer> wouldSend,
        int deferred,
        Map<StatusReason, Integer> suppressed,
        List<Example> examples,
        Map<Channel, Map<String, Object>> sample,
        @Nullable Sms sms) {
    /** @param detail which parameter is at fault, and how */
    public record Example(
            int row,
            @Nullable String userId,
            Channel channel,
            StatusReason reason,
            @Nullable String detail) {}

    /** @param ucs2 the messages with a character outside the GSM alphabet, which take over twice the segments */
    public record Sms(long segments, int mostSegments, int ucs2) {
        Sms plus(SmsLength length) {
            return new Sms(
                    segments + length.segments(),
                    Math.max(mostSegments, length.segments()),
                    ucs2 + (length.encoding() == SmsLength.Encoding.UCS2 ? 1 : 0));
        }
    }
}
