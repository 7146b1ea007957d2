package dev.barid.inbox;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Content;
import dev.barid.catalog.Part;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a message says. It is only ever stored sealed. */
public record Wording(
        @JsonProperty("title") @Nullable String title,
        @JsonProperty("body") String body,
        @JsonProperty("url") @Nullable String url,
        @JsonProperty("data") Map<String, String> data) {
    static Wording of(Content content) {
        return new Wording(
                content.find(Part.TITLE).orElse(null),
                content.get(Part.BODY),
                content.find(Part.URL).orElse(null),
                content.data());
    }

    @Override
    public String toString() {
        return "Wording";
    }
}
