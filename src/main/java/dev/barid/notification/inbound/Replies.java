package dev.barid.notification.inbound;

import static java.util.Objects.requireNonNull;

import dev.barid.callback.Callbacks;
import dev.barid.callback.ReceivedReply;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.Account;
import dev.barid.provider.ProviderEvent.InboundText;
import dev.barid.recipient.Subjects;
import dev.barid.webhook.UnmatchedEvents;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Hands what a recipient wrote to the one tenant that it was meant for. */
@Component
class Replies {
    private final UnmatchedEvents kept;
    private final Callbacks callbacks;
    private final Subjects subjects;
    private final JdbcClient jdbc;
    private final Clock clock;

    Replies(UnmatchedEvents kept, Callbacks callbacks, Subjects subjects, JdbcClient jdbc, Clock clock) {
        this.kept = kept;
        this.callbacks = callbacks;
        this.subjects = subjects;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** @param texts each with the tenants that send from the number that it went to */
    void passOn(Account account, Map<InboundText, List<String>> texts) {
        if (texts.isEmpty()) {
            return;
        }
        var events = new ArrayList<Callbacks.Event>();
        // Each is kept, so that a second copy from the provider makes no second callback.
        for (var fresh : kept.keep(account, List.copyOf(texts.keySet()), false, clock.instant())) {
            var text = (InboundText) fresh;
            var reply = new ReceivedReply(
                    account.channel(),
                    text.phone(),
                    text.senders().get(0),
                    text.text(),
                    account.name(),
                    text.identity());
            readerAmong(requireNonNull(texts.get(text)), account, text)
                    .filter(callbacks::areWantedBy)
                    .ifPresent(tenant -> events.add(reply.eventFor(tenant)));
        }
        callbacks.add(events);
    }

    /** Tenants that share a number must not read each other's replies, so a reply goes to the one that last wrote. */
    private Optional<String> readerAmong(List<String> tenants, Account account, InboundText text) {
        if (tenants.size() == 1) {
            return Optional.of(tenants.get(0));
        }
        return jdbc.sql("""
                SELECT tenant FROM delivery
                WHERE address_hash = ANY(:hashes) AND lease_until IS NULL AND tenant = ANY(:tenants) AND account = :account
                  AND (maybe_sent OR provider_message_id IS NOT NULL)
                ORDER BY sender = ANY(:senders) DESC, id DESC LIMIT 1
                """)
                .param("hashes", Columns.texts(subjects.ofSpellings(text.phone())))
                .param("tenants", Columns.texts(tenants))
                .param("account", account.name())
                .param("senders", Columns.texts(text.senders()))
                .query(Row.mapper(row -> row.text("tenant")))
                .optional();
    }
}
