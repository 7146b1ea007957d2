package dev.barid.bench.measure;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * A message that reached the provider.
 *
 * @param phone without its plus. It names the message, as a scenario sends no recipient two.
 */
public record Arrival(long micros, long phone, boolean loginCode, boolean accepted) {
    /** Phones are British mobile numbers. Those of an audience start here, and those of requests are lower. */
    public static final long FIRST_AUDIENCE_PHONE = 447_510_000_000L;

    public static Arrival of(Instant at, String phone, String text, boolean accepted) {
        return new Arrival(microsOf(at), Long.parseLong(phone), text.startsWith("Code "), accepted);
    }

    /** An accepted mail to an address of {@link #addressOf}. */
    public static Arrival ofMail(Instant at, String address) {
        return new Arrival(microsOf(at), Long.parseLong(address, 1, address.indexOf('@'), 10), false, true);
    }

    /** The e-mail address of the person who has this phone. */
    public static String addressOf(long phone) {
        return "p" + phone + "@example.org";
    }

    static long microsOf(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
    }

    Instant at() {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public boolean ofCampaign() {
        return phone >= FIRST_AUDIENCE_PHONE;
    }
}
