package dev.barid.policy;

import dev.barid.catalog.Channel;
import java.time.Instant;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the history of a user or an address.
 *
 * @param channel null for all
 * @param type null for all
 * @param sender the number or address that a STOP or START was said to
 */
public record Word(
        Answer answer,
        Voice voice,
        @Nullable Channel channel,
        @Nullable String type,
        @Nullable String sender,
        Instant at) {
    /** In place of a type: every type of that class, present and future. No type's name has a colon. */
    public static final String ALL_BULK = "class:bulk";

    public enum Answer {
        YES,
        NO,
        /** Takes back one's own no. That is not a yes. */
        WITHDRAWN,
        /** A provider's proof that the address is dead. */
        INVALID_ADDRESS,
        ERASED
    }

    /** How the word reached the hub, which decides what it can undo. */
    public enum Voice {
        /** A keyword, a link, or what a provider heard. */
        RECIPIENT,
        PREFERENCES,
        API,
        IMPORT
    }

    /** @param typeNames a type's own name and, if it is bulk, {@link #ALL_BULK} */
    boolean concerns(@Nullable Channel someChannel, Collection<String> typeNames) {
        return (channel == null || channel == someChannel) && (type == null || typeNames.contains(type));
    }

    /** A yes must name what the no named. None lifts a STOP, which the provider keeps too, and none that was imported lifts anything. */
    boolean lifts(Word no) {
        return switch (answer) {
            case WITHDRAWN -> voice == no.voice && hasScopeOf(no);
            case YES ->
                voice != Voice.IMPORT
                        && no.sender == null
                        && (channel != null || no.channel == null)
                        && (type != null || no.type == null || no.type.equals(ALL_BULK));
            case NO, INVALID_ADDRESS, ERASED -> false;
        };
    }

    public boolean hasScopeOf(Word other) {
        return channel == other.channel && Objects.equals(type, other.type) && Objects.equals(sender, other.sender);
    }
}
