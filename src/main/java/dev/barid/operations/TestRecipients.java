package dev.barid.operations;

import dev.barid.catalog.Channel;
import dev.barid.catalog.RehearsalAllowList;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.policy.SendCandidate;
import dev.barid.policy.SendPolicy;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.consent.RecipientContextLoader;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Decides whether a test message may go to an address, by the rules that a tenant's own messages keep. */
@Component
class TestRecipients {
    /** A test is exempt from no opt-out. It is judged as a normal message, which a STOP to any sender stops. */
    private static final SendingRules RULES = new SendingRules(
            "",
            TrafficClass.NORMAL,
            null,
            List.of(),
            Map.of(),
            null,
            false,
            1,
            false,
            List.of(),
            false,
            false,
            null,
            null);

    private final RecipientContextLoader recipients;
    private final IdentityHasher hasher;
    private final Clock clock;

    TestRecipients(RecipientContextLoader recipients, IdentityHasher hasher, Clock clock) {
        this.recipients = recipients;
        this.hasher = hasher;
        this.clock = clock;
    }

    /** Ends a sentence that starts with the address. Empty if the message may go. */
    Optional<String> objectionTo(OutboundMessage message, Channel channel, Tenant tenant) {
        Instant now = clock.instant();
        var key = new RecipientContextLoader.Key(tenant.name(), null, channel, hasher.ofSpellings(message.to()));
        RehearsalAllowList rehearsal = tenant.rehearsal();
        var candidate = new SendCandidate(
                RULES,
                now.plus(message.timeLeft()),
                recipients.load(List.of(key)).apply(key).consentFor(RULES, channel, any -> true, now, now),
                rehearsal != null && !isListed(message.to(), channel, rehearsal),
                message.routing().country(),
                tenant.smsCountries(),
                null,
                tenant.timeZone(),
                0);
        return SendPolicy.evaluate(candidate, now).map(decision -> switch (decision.reason()) {
            case OPTED_OUT -> "has opted out of this tenant's messages";
            case ENDPOINT_INACTIVE -> "was reported as dead by a provider";
            case COUNTRY_NOT_ALLOWED -> "is in a country to which this tenant does not send";
            case REHEARSAL -> "is not one of the testers of this tenant, which is rehearsing";
            default -> "may not be sent this tenant's messages";
        });
    }

    private static boolean isListed(String address, Channel channel, RehearsalAllowList rehearsal) {
        return channel == Channel.EMAIL
                ? rehearsal.allowsMailTo(address)
                : rehearsal.addresses().contains(address);
    }
}
