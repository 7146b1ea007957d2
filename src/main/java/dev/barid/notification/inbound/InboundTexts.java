package dev.barid.notification.inbound;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.policy.SmsKeywords;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.ProviderEvent.InboundText;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.recipient.consent.Statement;
import dev.barid.webhook.WebhookHandler;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Records an opt-out or an opt-in for each tenant that sends from the number that was texted, and passes other texts on. */
@Component
class InboundTexts implements WebhookHandler {
    private final ConsentStore consents;
    private final Replies replies;
    private final Subjects subjects;
    private final Catalog catalog;
    private final Clock clock;

    InboundTexts(ConsentStore consents, Replies replies, Subjects subjects, Catalog catalog, Clock clock) {
        this.consents = consents;
        this.replies = replies;
        this.subjects = subjects;
        this.catalog = catalog;
        this.clock = clock;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        var statements = new ArrayList<Statement>();
        var readers = new LinkedHashMap<InboundText, List<String>>();
        var others = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            if (event instanceof InboundText text && !text.senders().isEmpty()) {
                List<Tenant> tenants = addressedBy(account, text);
                boolean isForTenant = true;
                for (Tenant tenant : tenants) {
                    SmsKeywords.Meaning meaning =
                            SmsKeywords.meaningOf(text.text(), text.optOut(), optOutWordsOf(tenant));
                    statements.addAll(statementsOf(account, tenant, text, meaning));
                    isForTenant &= meaning.isForTenant();
                }
                if (isForTenant) {
                    readers.put(text, tenants.stream().map(Tenant::name).toList());
                }
            } else {
                others.add(event);
            }
        }
        consents.record(statements);
        replies.passOn(account, readers);
        return others;
    }

    /** A number that is no configured sender, such as one from a provider's pool, speaks to all whom the account serves. */
    private List<Tenant> addressedBy(Account account, InboundText text) {
        Set<String> served = account.serves().tenantsAmong(catalog.tenants().keySet());
        List<String> sending = served.stream()
                .filter(tenant -> text.senders().stream().anyMatch(sender -> account.sendsAs(tenant, sender)))
                .toList();
        return (sending.isEmpty() ? served : sending)
                .stream().flatMap(name -> catalog.tenant(name).stream()).toList();
    }

    private List<Statement> statementsOf(
            Account account, Tenant tenant, InboundText text, SmsKeywords.Meaning meaning) {
        var subject = new Subject(tenant.name(), subjects.ofAddress(text.phone()));
        return text.senders().stream()
                .flatMap(sender -> meaning.word(account.channel(), sender, clock.instant()).stream())
                .map(word -> new Statement(subject, word, "keyword", word.sender() + " " + text.identity()))
                .toList();
    }

    /** People name whom they mean, as in "STOP Acme". */
    private static List<String> optOutWordsOf(Tenant tenant) {
        String brand = tenant.vars().get("brand");
        return Stream.concat(tenant.optOutWords().stream(), Stream.of("STOP " + brand, brand + " STOP"))
                .toList();
    }
}
