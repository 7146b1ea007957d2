package dev.barid.channel.sms;

import dev.barid.account.Account;
import dev.barid.delivery.DeliveryKey;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.ProviderEvent.InboundText;
import dev.barid.recipient.IdentityHasher;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class SentTextStore {
    private final JdbcClient jdbc;
    private final IdentityHasher hasher;

    SentTextStore(JdbcClient jdbc, IdentityHasher hasher) {
        this.jdbc = jdbc;
        this.hasher = hasher;
    }

    /** Returns which of the tenants last sent to the phone that has replied, preferring the number that it texted. */
    Optional<String> lastTenantAmong(List<String> tenants, Account account, InboundText text) {
        return jdbc.sql("""
                SELECT tenant FROM (%s) AS found, LATERAL (
                    SELECT account, sender, maybe_sent, provider_message_id FROM delivery_history WHERE id = found.id OFFSET 0) AS sent
                WHERE tenant = ANY(:tenants) AND account = :account AND (maybe_sent OR provider_message_id IS NOT NULL)
                ORDER BY sender = ANY(:senders) DESC, id DESC LIMIT 1
                """.formatted(DeliveryKey.ADDRESS.among("hashes")))
                .param("hashes", SqlArrays.texts(hasher.ofSpellings(text.phone())))
                .param("tenants", SqlArrays.texts(tenants))
                .param("account", account.name())
                .param("senders", SqlArrays.texts(text.senders()))
                .query(Row.mapper(row -> row.text("tenant")))
                .optional();
    }
}
