package dev.barid.provider.spi;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.Ids;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Identifies one call for one delivery or other job. It is sent to the provider, so that a receipt can be matched even
 * if the reply was lost.
 */
public record AttemptId(
        @JsonProperty("work") UUID work,
        @JsonProperty("number") int number) {
    private static final Pattern FORM = Pattern.compile("([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\\.(\\d{1,9})");

    public static Optional<AttemptId> parse(String text) {
        Matcher matcher = FORM.matcher(text);
        return matcher.matches()
                ? Ids.parse(matcher.group(1)).map(work -> new AttemptId(work, Integer.parseInt(matcher.group(2))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return work + "." + number;
    }
}
