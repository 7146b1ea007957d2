package dev.barid.recipient.consent;

import dev.barid.account.Accounts;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.policy.ConsentStatus;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells the preference page and the API which types would be sent, by the same rule that decides each delivery. */
@Component
class EffectiveConsent {
    private final Catalog catalog;
    private final Accounts accounts;
    private final Clock clock;

    EffectiveConsent(Catalog catalog, Accounts accounts, Clock clock) {
        this.catalog = catalog;
        this.accounts = accounts;
        this.clock = clock;
    }

    ConsentStatus statusOf(RecipientContext recipient, String tenant, Channel channel, SendingRules rules) {
        Instant now = clock.instant();
        return recipient.consentFor(
                rules,
                channel,
                sender -> accounts.of(channel).stream()
                        .anyMatch(account -> account.sendsAs(tenant, List.of(rules.trafficClass()), sender)),
                now,
                now);
    }

    /** The tenant's types on this channel that can be opted out of. */
    List<NotificationType> optionalTypesOn(String tenant, Channel channel) {
        return catalog.tenant(tenant).stream()
                .flatMap(catalog::typesSentBy)
                .filter(type -> type.rules().respectsOptOuts()
                        && type.rules().allChannels().contains(channel))
                .toList();
    }

    /** The {@linkplain #optionalTypesOn optional types} that the recipient's consent allows. */
    List<NotificationType> allowedTypes(RecipientContext recipient, String tenant, Channel channel) {
        return optionalTypesOn(tenant, channel).stream()
                .filter(type ->
                        statusOf(recipient, tenant, channel, type.rules()).allows(type.rules()))
                .toList();
    }
}
