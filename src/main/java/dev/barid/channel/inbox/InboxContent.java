package dev.barid.channel.inbox;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a message says. It is stored only encrypted. */
public record InboxContent(
        @JsonProperty("title") @Nullable String title,
        @JsonProperty("body") String body,
        @JsonProperty("url") @Nullable String url,
        @JsonProperty("data") Map<String, String> data) {
    static InboxContent of(MessageContent content) {
        return new InboxContent(
                content.find(MessagePart.TITLE).orElse(null),
                content.get(MessagePart.BODY),
                content.find(MessagePart.URL).orElse(null),
                content.data());
    }

    @Override
    public String toString() {
        return "InboxContent";
    }
}
