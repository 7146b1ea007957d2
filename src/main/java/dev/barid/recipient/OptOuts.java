package dev.barid.recipient;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Who has said STOP to which sender. It is a history, in which the latest word counts. */
@Component
public class OptOuts {
    /** An address as one tenant knows it. */
    public record Subject(String tenant, String addressHash) {}

    /** @param cause names the event, so that a copy of an old one cannot undo a newer */
    public record Word(Subject subject, String sender, boolean optOut, String cause) {}

    private final JdbcClient jdbc;
    private final Vault vault;
    private final Clock clock;

    OptOuts(JdbcClient jdbc, Vault vault, Clock clock) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.clock = clock;
    }

    public String hashOf(String address) {
        return vault.fingerprint(address.toLowerCase(Locale.ROOT));
    }

    public void record(List<Word> words) {
        if (words.isEmpty()) {
            return;
        }
        jdbc.sql("""
                INSERT INTO opt_out (tenant, address_hash, sender, opted_out, cause, recorded_at)
                SELECT *, :now FROM unnest(:tenants::text[], :hashes::text[], :senders::text[], :optOuts::boolean[], :causes::text[])
                ON CONFLICT DO NOTHING
                """)
                .param("now", Row.timestamp(clock.instant()))
                .params(Columns.of(words)
                        .add("tenants", word -> word.subject().tenant())
                        .add("hashes", word -> word.subject().addressHash())
                        .add("senders", Word::sender)
                        .add("optOuts", Word::optOut)
                        .add("causes", Word::cause)
                        .arrays())
                .update();
    }

    /** Holds only the subjects that have stopped a sender. */
    public Map<Subject, Set<String>> stoppedSenders(Collection<String> addressHashes) {
        if (addressHashes.isEmpty()) {
            return Map.of();
        }
        return jdbc
                .sql("""
                SELECT DISTINCT ON (address_hash, tenant, sender) * FROM opt_out
                WHERE address_hash = ANY(:hashes)
                ORDER BY address_hash, tenant, sender, id DESC
                """)
                .param("hashes", Columns.texts(addressHashes))
                .query(Row.mapper(row -> new Word(
                        new Subject(row.text("tenant"), row.text("address_hash")),
                        row.text("sender"),
                        row.flag("opted_out"),
                        row.text("cause"))))
                .list()
                .stream()
                .filter(Word::optOut)
                .collect(groupingBy(Word::subject, mapping(Word::sender, toSet())));
    }
}
