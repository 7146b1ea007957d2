package dev.barid.recipient.consent;

import dev.barid.catalog.Catalog;
import dev.barid.policy.Word;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import dev.barid.webhook.WebhookHandler;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Turns an inbound STOP or START into a word for each tenant that sends from that number. */
@Component
class KeywordHandler implements WebhookHandler {
    private final ConsentStore consents;
    private final Subjects subjects;
    private final Catalog catalog;
    private final Clock clock;

    KeywordHandler(ConsentStore consents, Subjects subjects, Catalog catalog, Clock clock) {
        this.consents = consents;
        this.subjects = subjects;
        this.catalog = catalog;
        this.clock = clock;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        var words = new ArrayList<Statement>();
        var others = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            if (event instanceof ProviderEvent.Keyword keyword
                    && !keyword.senders().isEmpty()) {
                words.addAll(wordsOf(account, keyword));
            } else {
                others.add(event);
            }
        }
        consents.record(words);
        return others;
    }

    /** A number that is no configured sender, such as one from a provider's pool, speaks to all whom the account serves. */
    private List<Statement> wordsOf(Account account, ProviderEvent.Keyword keyword) {
        Set<String> served = account.serves().tenantsAmong(catalog.tenants().keySet());
        List<String> sending = served.stream()
                .filter(tenant -> keyword.senders().stream().anyMatch(sender -> account.sendsAs(tenant, sender)))
                .toList();
        String addressHash = subjects.ofAddress(keyword.address());
        Word.Answer answer = keyword.optOut() ? Word.Answer.NO : Word.Answer.WITHDRAWN;
        return (sending.isEmpty() ? served : sending)
                .stream()
                        .flatMap(tenant -> keyword.senders().stream()
                                .map(sender -> new Statement(
                                        new Subject(tenant, addressHash),
                                        new Word(
                                                answer,
                                                Word.Voice.RECIPIENT,
                                                account.channel(),
                                                null,
                                                null,
                                                sender,
                                                clock.instant()),
                                        "keyword",
                                        sender + " " + keyword.identity())))
                        .toList();
    }
}
