package dev.barid.policy;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.infra.EnumNames;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the consent history of a user or an address: an opt-in, an opt-out, or a fact that stops sending.
 *
 * @param channel null for all
 * @param category null for all, and whenever a type is named
 * @param type null for all
 * @param sender the tenant's number or address that a STOP or START was sent to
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
        /** An opt-in. */
        YES,
        /** An opt-out. */
        NO,
        /** Withdraws an opt-out, without being an opt-in. */
        WITHDRAWN,
        /** A provider reported that the address is dead. */
        INVALID_ADDRESS,
        /** Several messages in a row failed in a way that suggests a dead address. */
        UNREACHABLE,
        ERASED
    }

    /** How the event reached the hub, which decides what it can undo. */
    public enum Via {
        /** An unsubscribe link, or an opt-out that a provider reported. */
        RECIPIENT,
        /** An SMS keyword that the provider acts on too, such as STOP. */
        KEYWORD,
        /** An SMS reply that only the hub understands, so the provider does not block the sender. */
        REPLY,
        PREFERENCES,
        API,
        IMPORT;

        public String apiName() {
            return EnumNames.of(this == KEYWORD || this == REPLY ? RECIPIENT : this);
        }
    }

    public boolean appliesTo(Channel someChannel, SendingRules rules) {
        return (channel == null || channel == someChannel)
                && (category == null || rules.isInCategory(category))
                && (type == null || type.equals(rules.type()));
    }

    /** Whether this event's scope includes the whole given scope. A null means all. */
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

    /**
     * START withdraws every opt-out from its sender. A bare YES may answer a question, so it withdraws only the
     * opt-outs that the provider also ends on a YES.
     */
    private boolean withdraws(ConsentEvent optOut) {
        return via == optOut.via || (sender != null && optOut.via != Via.REPLY);
    }

    /**
     * An opt-in must be at least as specific as the opt-out. No opt-in overrides a STOP, and an imported opt-in
     * overrides nothing.
     */
    private boolean overrides(ConsentEvent optOut) {
        // A provider's block has a channel that the recipient did not choose, so the opt-in need not name it.
        boolean namesChannel =
                channel != null || optOut.channel == null || (optOut.via == Via.RECIPIENT && optOut.sender != null);
        return via != Via.IMPORT && optOut.via != Via.KEYWORD && namesChannel && specificity() >= optOut.specificity();
    }

    /** Marketing ranks with "all", because sign-up forms collect an opt-in that names no category. */
    private int specificity() {
        if (type != null) {
            return 2;
        }
        return category == null || category.equals(SendingRules.MARKETING) ? 0 : 1;
    }

    boolean hasSameScopeAs(ConsentEvent other) {
        return channel == other.channel
                && Objects.equals(category, other.category)
                && Objects.equals(type, other.type)
                && Objects.equals(sender, other.sender);
    }
}
