package dev.barid.console.view;

import dev.barid.catalog.Channel;
import dev.barid.catalog.template.MessagePart;
import java.util.List;
import java.util.Map;

/** One rendered message, for the partial {@code sample}. Its HTML is left out, as HTML needs a sandboxed frame. */
public record SampleMessage(Channel channel, List<Fact> parts, boolean hasHtml) {
    private static final List<String> SHOWN = List.of(
            "from", "reply_to", "subject", "title", "body", "text", "template", "params", "url", "image", "data");

    /** @param fields see {@code MessageContent.fields} */
    public static SampleMessage from(Channel channel, Map<String, Object> fields) {
        boolean hasHtml = fields.containsKey(MessagePart.HTML.toString());
        List<Fact> parts = SHOWN.stream()
                .filter(part -> fields.get(part) != null)
                .map(part -> new Fact(labelOf(part, hasHtml), fields.get(part)))
                .toList();
        return new SampleMessage(channel, parts, hasHtml);
    }

    private static String labelOf(String part, boolean hasHtml) {
        return switch (part) {
            case "body", "text" -> hasHtml ? "Text, for mail programs that show no layout" : "Text";
            case "params" -> "Values";
            case "url" -> "Link";
            default -> Formats.label(part);
        };
    }

    /** A channel's name within a sentence. */
    public static String nameOf(Channel channel) {
        return switch (channel) {
            case SMS -> "SMS";
            case EMAIL -> "e-mail";
            case WHATSAPP -> "WhatsApp";
            default -> channel.toString();
        };
    }
}
