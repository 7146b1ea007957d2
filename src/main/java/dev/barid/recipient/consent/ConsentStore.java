package dev.barid.recipient.consent;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.Channel;
import dev.barid.platform.Ids;
import dev.barid.platform.Names;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.policy.Word;
import dev.barid.recipient.Subject;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** An append-only history. Nothing that changes a profile can touch it. */
@Component
public class ConsentStore {
    /** @param number orders the entries of one instant */
    public record Entry(UUID id, long number, Statement statement, Instant recordedAt) {}

    private final JdbcClient jdbc;
    private final Clock clock;

    ConsentStore(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    public void record(List<Statement> statements) {
        if (statements.isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        jdbc.sql("""
                INSERT INTO consent (id, tenant, subject, answer, voice, channel, category, type, sender, given_at, source, cause, recorded_at)
                SELECT *, :now FROM unnest(:ids::uuid[], :tenants::text[], :subjects::text[], :answers::text[], :voices::text[],
                                           :channels::text[], :categories::text[], :types::text[], :senders::text[],
                                           :times::timestamptz[], :sources::text[], :causes::text[])
                ON CONFLICT DO NOTHING
                """)
                .param("now", Row.timestamp(now))
                .params(Columns.of(statements)
                        .add("ids", statement -> Ids.at(now))
                        .add("tenants", statement -> statement.subject().tenant())
                        .add("subjects", statement -> statement.subject().hash())
                        .add("answers", statement -> Names.of(statement.word().answer()))
                        .add("voices", statement -> Names.of(statement.word().voice()))
                        .add("channels", statement -> statement.word().channel())
                        .add("categories", statement -> statement.word().category())
                        .add("types", statement -> statement.word().type())
                        .add("senders", statement -> statement.word().sender())
                        .add("times", statement -> statement.word().at())
                        .add("sources", Statement::source)
                        .add("causes", Statement::cause)
                        .arrays())
                .update();
    }

    /** Only the latest entry of each kind can matter. */
    Map<Subject, List<Entry>> latest(Collection<Subject> subjects) {
        if (subjects.isEmpty()) {
            return Map.of();
        }
        return jdbc.sql("""
                SELECT DISTINCT ON (subject, tenant, answer, voice, channel, category, type, sender) consent.*
                FROM unnest(:tenants::text[], :hashes::text[]) AS wanted(tenant, subject) JOIN consent USING (tenant, subject)
                ORDER BY subject, tenant, answer, voice, channel, category, type, sender, given_at DESC, number DESC
                """).params(columnsOf(subjects)).query(Row.mapper(ConsentStore::entry)).list().stream()
                .collect(groupingBy(entry -> entry.statement().subject()));
    }

    public Set<String> erasedSince(String tenant, Instant since) {
        return jdbc.sql("SELECT subject FROM consent WHERE tenant = ? AND given_at >= ? AND answer = 'erased'")
                .params(tenant, Row.timestamp(since))
                .query(Row.mapper(row -> row.text("subject")))
                .set();
    }

    List<Entry> history(Collection<Subject> subjects, UUID after, int limit) {
        return jdbc.sql("""
                SELECT consent.* FROM unnest(:tenants::text[], :hashes::text[]) AS wanted(tenant, subject)
                JOIN consent USING (tenant, subject)
                WHERE id > :after ORDER BY id LIMIT :limit
                """)
                .params(columnsOf(subjects))
                .param("after", after)
                .param("limit", limit)
                .query(Row.mapper(ConsentStore::entry))
                .list();
    }

    /** Until the transaction ends, for a change that depends on what is on record. */
    void lock(Subject subject) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid consent'), hashtext(?))")
                .param(subject.hash())
                .query()
                .listOfRows();
    }

    private static Map<String, Object> columnsOf(Collection<Subject> subjects) {
        return Columns.of(subjects)
                .add("tenants", Subject::tenant)
                .add("hashes", Subject::hash)
                .arrays();
    }

    private static Entry entry(Row row) throws SQLException {
        var word = new Word(
                row.constant("answer", Word.Answer.class),
                row.constant("voice", Word.Voice.class),
                row.constantOrNull("channel", Channel.class),
                row.textOrNull("category"),
                row.textOrNull("type"),
                row.textOrNull("sender"),
                row.instant("given_at"));
        return new Entry(
                row.id("id"),
                row.number("number"),
                new Statement(
                        new Subject(row.text("tenant"), row.text("subject")),
                        word,
                        row.text("source"),
                        row.textOrNull("cause")),
                row.instant("recorded_at"));
    }
}
