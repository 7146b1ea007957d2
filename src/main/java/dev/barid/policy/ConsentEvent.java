package dev.barid.policy;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.infra.EnumNames;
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
public record ConsentEvent(
        Answer answer,
        Via via,
        @Nullable Channel channel,
        @Nullable String category,
        @Nullable String type,
        @Nullable String sender,
        Instant at) {
    public enum Answer {
        YES,
        NO,
        /** Takes back one's own no. That is not a yes. */
        WITHDRAWN,
        /** A provider's proof that the address is dead. */
        INVALID_ADDRESS,
        /** Several messages in a row failed in a way that suggests it. */
        UNREACHABLE,
        ERASED
    }

    /** How the word reached the hub, which decides what it can undo. */
    public enum Via {
        /** A link, or what a provider heard. */
        RECIPIENT,
        /** A text that the provider acts on too. */
        KEYWORD,
        /** A text that only the hub understands, which leaves no block at the provider. */
        REPLY,
        PREFERENCES,
        API,
        IMPORT;

        /** As the API shows it. */
        public String apiName() {
            return EnumNames.of(this == KEYWORD || this == REPLY ? RECIPIENT : this);
        }
    }

    public boolean appliesTo(Channel someChannel, SendingRules rules) {
        return (channel == null || channel == someChannel)
                && (category == null || rules.isInCategory(category))
                && (type == null || type.equals(rules.type()));
    }

    /** Whether it is about all of that. A null stands for all. */
    boolean covers(@Nullable Channel someChannel, @Nullable String someCategory, @Nullable String someType) {
        return (channel == null || channel == someChannel)
                && (category == null || category.equals(someCategory))
                && (type == null || type.equals(someType));
    }

    boolean cancels(ConsentEvent optOut) {
        return switch (answer) {
            case WITHDRAWN -> hasSameScopeAs(optOut) && withdraws(optOut);
            case YES -> overrides(optOut);
            case NO, INVALID_ADDRESS, UNREACHABLE, ERASED -> false;
        };
    }

    /** START ends every no to its sender. A bare YES ends only what the provider ends on it, as it may answer a question. */
    private boolean withdraws(ConsentEvent optOut) {
        return via == optOut.via || (sender != null && optOut.via != Via.REPLY);
    }

    /** A yes must name what the no named. None overrules a STOP, and an imported one overrules nothing. */
    private boolean overrides(ConsentEvent optOut) {
        // A provider's block has a channel, but nobody chose one.
        boolean namesChannel =
                channel != null || optOut.channel == null || (optOut.via == Via.RECIPIENT && optOut.sender != null);
        return via != Via.IMPORT && optOut.via != Via.KEYWORD && namesChannel && specificity() >= optOut.specificity();
    }

    /** Marketing ranks with "all", because a yes that names nothing is what a sign-up form collects. */
    private int specificity() {
        if (type != null) {
            return 2;
        }
        return category == null || category.equals(SendingRules.MARKETING) ? 0 : 1;
    }

    public boolean hasSameScopeAs(ConsentEvent other) {
        return channel == other.channel
                && Objects.equals(category, other.category)
                && Objects.equals(type, other.type)
                && Objects.equals(sender, other.sender);
    }
}
