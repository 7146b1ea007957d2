package dev.barid.webhook;

import dev.barid.account.Account;
import dev.barid.provider.spi.ProviderEvent;
import java.util.List;

/** Takes the providers' events that concern it. Every bean of this type is asked in turn. */
public interface WebhookHandler {
    /**
     * Stores each event once, in the caller's transaction, under a unique key that makes a repeat harmless.
     *
     * @return the events that are not this handler's, or that match nothing yet
     */
    List<ProviderEvent> store(Account account, List<ProviderEvent> events);
}
