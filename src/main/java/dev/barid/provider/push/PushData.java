package dev.barid.provider.push;

import dev.barid.catalog.Content;
import dev.barid.catalog.Part;
import java.util.Map;
import java.util.TreeMap;

/** What a push carries for the app, whichever service takes it there. */
public final class PushData {
    private PushData() {}

    public static Map<String, String> of(Content content) {
        var data = new TreeMap<>(content.data());
        content.find(Part.URL).ifPresent(url -> data.put("url", url));
        return data;
    }
}
