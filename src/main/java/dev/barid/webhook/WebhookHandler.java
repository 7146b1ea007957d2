package dev.barid.webhook;

import dev.barid.account.Account;
import dev.barid.provider.spi.ProviderEvent;
import java.util.List;

/** Takes the providers' events that concern it. Every bean of this type is asked in turn. */
public interface WebhookHandler {
    /**
     * Stores each event once, in the caller's transaction, under a key that a second copy collides with.
     *
     * @return the events that are not this handler's, or that it cannot place yet
     */
    List<ProviderEvent> store(Account account, List<ProviderEvent> events);
}
