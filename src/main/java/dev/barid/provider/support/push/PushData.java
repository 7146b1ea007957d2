package dev.barid.provider.support.push;

import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import java.util.Map;
import java.util.TreeMap;

/** What a push carries for the app, whichever service takes it there. */
public final class PushData {
    private PushData() {}

    public static Map<String, String> of(MessageContent content) {
        var data = new TreeMap<>(content.data());
        content.find(MessagePart.URL).ifPresent(url -> data.put("url", url));
        return data;
    }
}
