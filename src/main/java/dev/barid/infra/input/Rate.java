package dev.barid.infra.input;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A rate limit: at most {@code limit} in any period of length {@code window}. */
public record Rate(
        @JsonProperty("limit") int limit,
        @JsonProperty("window") Duration window) {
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
        return new Rate(Integer.parseInt(matcher.group(1)), Parsers.duration(count + matcher.group(3)));
    }

    public double perSecond() {
        return limit * 1e9 / window.toNanos();
    }

    /** Uses the largest unit that fits, as in {@code 600/m}. */
    @Override
    public String toString() {
        String unit = Stream.of("d", "h", "m")
                .filter(each -> window.toSeconds() % secondsIn(each) == 0)
                .findFirst()
                .orElse("s");
        long count = window.toSeconds() / secondsIn(unit);
        return limit + "/" + (count == 1 ? unit : count + unit);
    }

    private static long secondsIn(String unit) {
        return Parsers.duration("1" + unit).toSeconds();
    }
}
