package dev.barid.delivery.receipt;

import dev.barid.account.Account;
import dev.barid.delivery.RefusalHandler;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.webhook.WebhookHandler;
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
        Class<ProviderEvent.Suppression> own = ProviderEvent.Suppression.class;
        refusals.record(
                account, events.stream().filter(own::isInstance).map(own::cast).toList());
        return events.stream().filter(event -> !own.isInstance(event)).toList();
    }
}
