package dev.barid.platform.input;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** No span of length {@code window} holds more than {@code limit}. */
public record Rate(int limit, Duration window) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9}) ?/ ?(\\d{0,4})([smhd])");

    public static Rate perSecond(int limit) {
        return new Rate(limit, Duration.ofSeconds(1));
    }

    public static Rate parse(String text) {
        Matcher matcher = FORM.matcher(text);
        if (!matcher.matches() || Integer.parseInt(matcher.group(1)) == 0) {
            throw new BadValue("must be a rate above zero, such as 100/s, 600/m, 5000/h or 20/10s");
        }
        String count = matcher.group(2).isEmpty() ? "1" : matcher.group(2);
        return new Rate(Integer.parseInt(matcher.group(1)), Values.duration(count + matcher.group(3)));
    }

    public double perSecond() {
        return limit * 1e9 / window.toNanos();
    }

    @Override
    public String toString() {
        long seconds = window.toSeconds();
        return limit + "/"
                + Map.of(1L, "s", 60L, "m", 3_600L, "h", 86_400L, "d").getOrDefault(seconds, seconds + "s");
    }
}
