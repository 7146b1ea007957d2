package dev.barid.console.pages.people;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Channel;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Badge.Tone;
import dev.barid.recipient.consent.EffectivePreferences.Toggle;
import dev.barid.recipient.consent.EffectivePreferences.TypeToggles;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a person would be sent on one channel.
 *
 * @param stopped the types that would not be sent
 * @param textedStop only a START from the person undoes that
 */
record ChannelConsent(String name, Badge badge, List<String> stopped, int types, boolean textedStop) {
    /** One for each channel on which the tenant sends anything. */
    static List<ChannelConsent> of(List<TypeToggles> all) {
        return Stream.of(Channel.values())
                .filter(channel -> all.stream().anyMatch(type -> type.channels().containsKey(channel)))
                .map(channel -> on(channel, all))
                .toList();
    }

    private static ChannelConsent on(Channel channel, List<TypeToggles> all) {
        List<TypeToggles> types = all.stream()
                .filter(type -> type.channels().containsKey(channel))
                .toList();
        List<Toggle> toggles = types.stream()
                .map(type -> requireNonNull(type.channels().get(channel)))
                .toList();
        boolean unreachable = toggles.stream().allMatch(Toggle::unreachable);
        List<String> stopped = types.stream()
                .filter(type -> !unreachable
                        && !requireNonNull(type.channels().get(channel)).enabled())
                .map(TypeToggles::notificationType)
                .toList();
        Badge badge;
        if (unreachable) {
            badge = new Badge("Cannot be reached", Tone.PLAIN);
        } else if (stopped.isEmpty()) {
            badge = new Badge("Gets everything", Tone.GOOD);
        } else {
            badge = new Badge(stopped.size() == types.size() ? "Gets nothing" : "Gets some", Tone.WARN);
        }
        boolean textedStop = toggles.stream().anyMatch(toggle -> toggle.locked() && !toggle.enabled());
        return new ChannelConsent(nameOf(channel), badge, stopped, types.size(), textedStop);
    }

    int stoppedCount() {
        return stopped.size();
    }

    private static String nameOf(Channel channel) {
        return switch (channel) {
            case SMS -> "SMS";
            case EMAIL -> "E-mail";
            case PUSH -> "Push";
            case INBOX -> "Inbox";
            case WHATSAPP -> "WhatsApp";
            case CHAT -> "Chat";
        };
    }
}
