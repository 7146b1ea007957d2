package dev.barid.channel.sms;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Account;
import dev.barid.callback.CallbackPublisher;
import dev.barid.callback.ReceivedReply;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.ProviderEvent.InboundText;
import dev.barid.recipient.IdentityHasher;
import dev.barid.webhook.UnmatchedEventStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Forwards a recipient's reply, as a callback, to the one tenant that it was meant for. */
@Component
class ReplyForwarder {
    private final UnmatchedEventStore eventStore;
    private final CallbackPublisher callbacks;
    private final IdentityHasher hasher;
    private final JdbcClient jdbc;
    private final Clock clock;

    ReplyForwarder(
            UnmatchedEventStore eventStore,
            CallbackPublisher callbacks,
            IdentityHasher hasher,
            JdbcClient jdbc,
            Clock clock) {
        this.eventStore = eventStore;
        this.callbacks = callbacks;
        this.hasher = hasher;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** @param texts each with the tenants that send from the texted number */
    void forward(Account account, Map<InboundText, List<String>> texts) {
        if (texts.isEmpty()) {
            return;
        }
        var events = new ArrayList<CallbackPublisher.Event>();
        // Each text is stored, so that a duplicate from the provider makes no second callback.
        for (var event : eventStore.save(account, List.copyOf(texts.keySet()), false, clock.instant())) {
            var text = (InboundText) event;
            var reply = new ReceivedReply(
                    account.channel(),
                    text.phone(),
                    text.senders().get(0),
                    text.text(),
                    account.name(),
                    text.identity());
            tenantAmong(requireNonNull(texts.get(text)), account, text)
                    .filter(callbacks::isEnabledFor)
                    .ifPresent(tenant -> events.add(reply.eventFor(tenant)));
        }
        callbacks.publish(events);
    }

    /** Tenants that share a number must not see each other's replies, so a reply goes to the last to send. */
    private Optional<String> tenantAmong(List<String> tenants, Account account, InboundText text) {
        if (tenants.size() == 1) {
            return Optional.of(tenants.get(0));
        }
        return jdbc.sql("""
                SELECT tenant FROM delivery
                WHERE address_hash = ANY(:hashes) AND lease_until IS NULL AND tenant = ANY(:tenants) AND account = :account
                  AND (maybe_sent OR provider_message_id IS NOT NULL)
                ORDER BY sender = ANY(:senders) DESC, id DESC LIMIT 1
                """)
                .param("hashes", SqlArrays.texts(hasher.ofSpellings(text.phone())))
                .param("tenants", SqlArrays.texts(tenants))
                .param("account", account.name())
                .param("senders", SqlArrays.texts(text.senders()))
                .query(Row.mapper(row -> row.text("tenant")))
                .optional();
    }
}
