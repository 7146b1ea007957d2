package dev.barid.console.view;

import dev.barid.catalog.Channel;
import dev.barid.catalog.template.MessagePart;
import java.util.List;
import java.util.Map;

/** One rendered message, for the partial {@code sample}. Its HTML is left out, as HTML needs a sandboxed frame. */
public record SampleMessage(Channel channel, List<Fact> parts, boolean hasHtml) {
    private static final List<String> SHOWN = List.of("subject", "title", "body", "text", "url", "data");

    /** @param fields see {@code MessageContent.fields} */
    public static SampleMessage from(Channel channel, Map<String, Object> fields) {
        List<Fact> parts = SHOWN.stream()
                .filter(part -> fields.get(part) != null)
                .map(part -> new Fact(Formats.label(part), fields.get(part)))
                .toList();
        return new SampleMessage(channel, parts, fields.containsKey(MessagePart.HTML.toString()));
    }
}
