package dev.barid.bench.measure;

import dev.barid.simulator.core.message.MessageCall;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * A call that reached the simulator, in a form small enough to keep a million.
 *
 * @param round tells apart the campaigns to one audience
 */
public record Arrival(long micros, long phone, int round, boolean loginCode, boolean accepted) {
    static Arrival of(MessageCall call) {
        String text = call.text();
        boolean code = text.startsWith("Code ");
        int start = text.indexOf(' ') + 1;
        return new Arrival(
                microsOf(call.at()),
                Long.parseLong(call.to()),
                code ? 0 : Integer.parseInt(text, start, text.indexOf(' ', start), 10),
                code,
                call.accepted());
    }

    static long microsOf(Instant time) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, time);
    }

    Instant at() {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    /** The same for two calls exactly when they carry the same message. */
    long message() {
        return phone * 1_000 + round;
    }
}
