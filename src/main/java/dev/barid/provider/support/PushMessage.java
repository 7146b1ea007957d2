package dev.barid.provider.support;

import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.message.OutboundMessage;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** An outbound message as a push, the same for every service. */
public record PushMessage(OutboundMessage message) {

    private static final String NO_SOUND = "none";

    public Optional<String> find(MessagePart part) {
        return message.content().find(part);
    }

    /** The system shows nothing, on any platform. */
    public boolean isDataOnly() {
        return find(MessagePart.DATA_ONLY).equals(Optional.of("true"));
    }

    public boolean isDataOnlyOnAndroid() {
        return find(MessagePart.DATA_ONLY).isPresent();
    }

    public boolean isUrgent() {
        return message.routing().trafficClass() != TrafficClass.BULK;
    }

    public Optional<String> sound() {
        return Optional.of(find(MessagePart.SOUND).orElse("default")).filter(sound -> !sound.equals(NO_SOUND));
    }

    /** What the app gets: the content's data, and the parts that it has to act on itself. */
    public Map<String, String> data(boolean shownByApp) {
        var data = new TreeMap<>(message.content().data());
        Stream<MessagePart> parts = shownByApp
                ? Stream.of(
                        MessagePart.TITLE,
                        MessagePart.BODY,
                        MessagePart.BADGE,
                        MessagePart.SOUND,
                        MessagePart.ANDROID_CHANNEL)
                : Stream.empty();
        Stream.concat(Stream.of(MessagePart.URL, MessagePart.IMAGE), parts)
                .forEach(part -> find(part).ifPresent(text -> data.putIfAbsent(part.toString(), text)));
        return data;
    }

    /** Apple takes a background push at no other priority than 5. */
    public String applePriority() {
        return isUrgent() && !isDataOnly() ? "10" : "5";
    }

    public String applePushType() {
        return isDataOnly() ? "background" : "alert";
    }

    /** Apple's {@code aps} dictionary. */
    public ObjectNode aps() {
        ObjectNode aps = Json.MAPPER.createObjectNode();
        if (isDataOnly()) {
            return aps.put("content-available", 1);
        }
        sound().ifPresent(sound -> aps.put("sound", sound));
        // Mutable content runs the app's service extension, which can report the push as delivered, and attach its
        // image.
        aps.put("mutable-content", 1);
        find(MessagePart.BADGE).ifPresent(badge -> aps.put("badge", Integer.parseInt(badge)));
        find(MessagePart.INTERRUPTION_LEVEL).ifPresent(level -> aps.put("interruption-level", level));
        aps.set("alert", titleAndBody());
        return aps;
    }

    public ObjectNode titleAndBody() {
        ObjectNode shown = Json.MAPPER.createObjectNode();
        find(MessagePart.TITLE).ifPresent(title -> shown.put("title", title));
        return shown.put("body", message.content().get(MessagePart.BODY));
    }
}
