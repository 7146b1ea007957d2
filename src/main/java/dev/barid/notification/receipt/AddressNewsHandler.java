package dev.barid.notification.receipt;

import dev.barid.notification.delivery.Refusals;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent;
import dev.barid.webhook.WebhookHandler;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Takes the bounces and opt-outs that name an address and no message. */
@Component
class AddressNewsHandler implements WebhookHandler {
    private final Refusals refusals;

    AddressNewsHandler(Refusals refusals) {
        this.refusals = refusals;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        var news = new ArrayList<ProviderEvent.AddressNews>();
        var others = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            if (event instanceof ProviderEvent.AddressNews item) {
                news.add(item);
            } else {
                others.add(event);
            }
        }
        refusals.record(account, news);
        return others;
    }
}
