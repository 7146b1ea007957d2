package dev.barid.delivery.receipt;

import dev.barid.account.Account;
import dev.barid.delivery.RefusalHandler;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.webhook.WebhookHandler;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Handles the bounces and opt-outs that name an address but no message. */
@Component
class SuppressionWebhookHandler implements WebhookHandler {
    private final RefusalHandler refusals;

    SuppressionWebhookHandler(RefusalHandler refusals) {
        this.refusals = refusals;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        var suppressions = new ArrayList<ProviderEvent.Suppression>();
        var others = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            if (event instanceof ProviderEvent.Suppression suppression) {
                suppressions.add(suppression);
            } else {
                others.add(event);
            }
        }
        refusals.record(account, suppressions);
        return others;
    }
}
