package dev.barid.channel.sms;

import dev.barid.account.Account;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.db.Shards;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ProviderEvent.InboundText;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.consent.ConsentChange;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.webhook.WebhookHandler;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Records an SMS opt-out or opt-in for each tenant that sends from the texted number, and forwards other texts. */
@Component
class InboundSmsHandler implements WebhookHandler {
    private final ConsentStore consents;
    private final ReplyForwarder replies;
    private final IdentityHasher hasher;
    private final Catalog catalog;
    private final Clock clock;
    private final Shards shards;

    InboundSmsHandler(
            ConsentStore consents,
            ReplyForwarder replies,
            IdentityHasher hasher,
            Catalog catalog,
            Clock clock,
            Shards shards) {
        this.consents = consents;
        this.replies = replies;
        this.hasher = hasher;
        this.catalog = catalog;
        this.clock = clock;
        this.shards = shards;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        var changes = new ArrayList<ConsentChange>();
        var toForward = new LinkedHashMap<InboundText, List<String>>();
        var others = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            if (event instanceof InboundText text && !text.senders().isEmpty()) {
                List<Tenant> tenants = tenantsAddressedBy(account, text);
                boolean isForTenant = true;
                for (Tenant tenant : tenants) {
                    SmsKeywords.Meaning meaning =
                            SmsKeywords.meaningOf(text.text(), text.optOut(), optOutWordsOf(tenant));
                    changes.addAll(consentChangesOf(account, tenant, text, meaning));
                    isForTenant &= meaning.isForwarded;
                }
                if (isForTenant && tenants.size() > 1 && !shards.areReachable()) {
                    // Only history says whom it answers. Its opt-out, if it is one, holds at once all the same.
                    others.add(event);
                } else if (isForTenant) {
                    toForward.put(text, tenants.stream().map(Tenant::name).toList());
                }
            } else {
                others.add(event);
            }
        }
        consents.record(changes);
        replies.forward(account, toForward);
        return others;
    }

    /** A text to an unconfigured number, such as one from a provider's pool, addresses all the account's tenants. */
    private List<Tenant> tenantsAddressedBy(Account account, InboundText text) {
        Set<String> served = account.serves().tenantsAmong(catalog.tenants().keySet());
        List<String> sending = served.stream()
                .filter(tenant -> text.senders().stream().anyMatch(sender -> account.sendsAs(tenant, sender)))
                .toList();
        return (sending.isEmpty() ? served : sending)
                .stream().flatMap(name -> catalog.tenant(name).stream()).toList();
    }

    private List<ConsentChange> consentChangesOf(
            Account account, Tenant tenant, InboundText text, SmsKeywords.Meaning meaning) {
        var identity = new IdentityHash(tenant.name(), hasher.ofAddress(text.phone()));
        String category = text.optOut() == null ? null : account.channel().providerOptOutCategory();
        return text.senders().stream()
                .flatMap(
                        sender -> meaning.toConsentEvent(account.channel(), category, sender, clock.instant()).stream())
                .map(event -> new ConsentChange(identity, event, "keyword", event.sender() + " " + text.identity()))
                .toList();
    }

    /** The tenant's own keywords, and STOP with its brand, as in "STOP Acme". */
    private static List<String> optOutWordsOf(Tenant tenant) {
        String brand = tenant.vars().get("brand");
        return Stream.concat(tenant.optOutWords().stream(), Stream.of("STOP " + brand, brand + " STOP"))
                .toList();
    }
}
