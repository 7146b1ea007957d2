package dev.barid.catalog.template;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The source of one channel's message in one language.
 *
 * @param layout wraps the HTML part, which it includes as {@code {{> content}}}
 */
public record MessageTemplate(
        @JsonProperty("parts") Map<MessagePart, String> parts,
        @JsonProperty("layout") @Nullable String layout,
        @JsonProperty("data") Map<String, String> data) {
    public Stream<String> sources() {
        return Stream.of(parts.values().stream(), data.values().stream(), Stream.ofNullable(layout))
                .flatMap(sources -> sources);
    }
}
