package dev.barid.recipient;

import dev.barid.catalog.Catalog;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent;
import dev.barid.webhook.WebhookHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Turns an inbound STOP or START into a word for each tenant that sends from that number. */
@Component
class KeywordHandler implements WebhookHandler {
    private final OptOuts optOuts;
    private final Catalog catalog;

    KeywordHandler(OptOuts optOuts, Catalog catalog) {
        this.optOuts = optOuts;
        this.catalog = catalog;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        var words = new ArrayList<OptOuts.Word>();
        var others = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            if (event instanceof ProviderEvent.Keyword keyword
                    && !keyword.senders().isEmpty()) {
                words.addAll(wordsOf(account, keyword));
            } else {
                others.add(event);
            }
        }
        optOuts.record(words);
        return others;
    }

    /** A number that is no configured sender, such as one from a provider's pool, speaks to all whom the account serves. */
    private List<OptOuts.Word> wordsOf(Account account, ProviderEvent.Keyword keyword) {
        Set<String> served = account.serves().tenants().isEmpty()
                ? catalog.tenants().keySet()
                : account.serves().tenants();
        List<String> sending = served.stream()
                .filter(tenant -> keyword.senders().stream().anyMatch(sender -> account.sendsAs(tenant, sender)))
                .toList();
        String addressHash = optOuts.hashOf(keyword.address());
        return (sending.isEmpty() ? served : sending)
                .stream()
                        .flatMap(tenant -> keyword.senders().stream()
                                .map(sender -> new OptOuts.Word(
                                        new OptOuts.Subject(tenant, addressHash),
                                        sender,
                                        keyword.optOut(),
                                        "keyword " + keyword.identity())))
                        .toList();
    }
}
