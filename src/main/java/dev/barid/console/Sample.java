package dev.barid.console;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Part;
import java.util.List;
import java.util.Map;

/** One rendered message, for the partial of the same name. Its HTML is left out, as that needs a frame of its own. */
public record Sample(Channel channel, List<Fact> parts, boolean hasHtml) {
    private static final List<String> SHOWN = List.of("subject", "title", "body", "text", "url", "data");

    /** @param fields see {@link Content#fields} */
    public static Sample from(Channel channel, Map<String, Object> fields) {
        return new Sample(
                channel,
                SHOWN.stream()
                        .flatMap(part -> Fact.of(Words.label(part), fields.get(part)))
                        .toList(),
                fields.containsKey(Part.HTML.toString()));
    }
}
