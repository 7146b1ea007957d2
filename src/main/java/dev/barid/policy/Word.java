package dev.barid.policy;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the history of a user or an address.
 *
 * @param channel null for all
 * @param category null for all, and where a type is named
 * @param type null for all
 * @param sender the number or address that a STOP or START was said to
 */
public record Word(
        Answer answer,
        Voice voice,
        @Nullable Channel channel,
        @Nullable String category,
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

    public boolean concerns(Channel someChannel, SendingRules rules) {
        return (channel == null || channel == someChannel)
                && (category == null || rules.isIn(category))
                && (type == null || type.equals(rules.type()));
    }

    /** Whether it is about all of that. A null stands for all. */
    boolean covers(@Nullable Channel someChannel, @Nullable String someCategory, @Nullable String someType) {
        return (channel == null || channel == someChannel)
                && (category == null || category.equals(someCategory))
                && (type == null || type.equals(someType));
    }

    /** A yes must name what the no named. None lifts a STOP, which the provider keeps too, and none that was imported lifts anything. */
    boolean lifts(Word no) {
        return switch (answer) {
            case WITHDRAWN -> voice == no.voice && hasScopeOf(no);
            case YES ->
                voice != Voice.IMPORT
                        && no.sender == null
                        && (channel != null || no.channel == null)
                        && precision() >= no.precision();
            case NO, INVALID_ADDRESS, ERASED -> false;
        };
    }

    /** Marketing ranks with "all", because a yes that names nothing is what a sign-up form collects. */
    private int precision() {
        if (type != null) {
            return 2;
        }
        return category == null || category.equals(SendingRules.MARKETING) ? 0 : 1;
    }

    public boolean hasScopeOf(Word other) {
        return channel == other.channel
                && Objects.equals(category, other.category)
                && Objects.equals(type, other.type)
                && Objects.equals(sender, other.sender);
    }
}
