package dev.barid.imports;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.platform.table.Column;
import dev.barid.platform.table.Layout;
import dev.barid.platform.table.Line;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.ConsentRecord;
import dev.barid.recipient.consent.Consents;
import dev.barid.recipient.consent.Topic;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reads a file of consents. With no column for the answer it is a suppression list, and every row is a no. */
@Component
public class ConsentImport {
    private static final Column GRANTED =
            Column.of("granted", "consent", "subscribed", "opt in", "opted in", "status", "answer");
    private static final Column GIVEN_AT =
            Column.of("given_at", "date", "time", "timestamp", "created", "created at", "unsubscribed at");
    private static final Layout LAYOUT = Headings.with(
            GRANTED,
            Headings.OPTED_OUT,
            GIVEN_AT,
            Column.of("channel"),
            Column.of("notification_type"),
            Column.of("source"));

    private final Consents consents;
    private final Catalog catalog;
    private final Clock clock;

    ConsentImport(Consents consents, Catalog catalog, Clock clock) {
        this.consents = consents;
        this.catalog = catalog;
        this.clock = clock;
    }

    public void read(Tenant tenant, Source source, Runnable beforeWriting, Report report) throws IOException {
        var dates = new Dates(tenant.timeZone());
        source.forEachSet(
                LAYOUT,
                lines -> lines.forEach(line -> {
                    dates.learnFrom(line.cells().path(GIVEN_AT.key()).asString(""));
                    refuseUnnamedAnswers(line);
                }));
        beforeWriting.run();
        source.forEachSet(
                LAYOUT,
                lines -> consents.record(
                        Pool.BACKGROUND,
                        tenant,
                        lines.stream()
                                .flatMap(line -> recordOf(tenant, line, dates, report).stream())
                                .toList()));
    }

    /** Taking such a file for a suppression list would opt out everyone in it, which no import can undo. */
    private static void refuseUnnamedAnswers(Line line) {
        if (!line.cells().has(GRANTED.key()) && !line.cells().has(Headings.OPTED_OUT.key())) {
            for (var cell : line.cells().properties()) {
                if (!cell.getKey().equals("user_id") && Answers.looksLikeOne(cell.getValue())) {
                    throw new Problem(
                            Problem.Code.INVALID,
                            ("Row %d has a yes or no in the column \"%s\". If that is the answer, name the column"
                                            + " consent or opted_out. If every row is a no, remove the column.")
                                    .formatted(line.number(), line.headings().get(cell.getKey())));
                }
            }
        }
    }

    /** As much of a no as can be read is recorded, although its row is reported. */
    private Optional<ConsentRecord> recordOf(Tenant tenant, Line line, Dates dates, Report report) {
        var faults = new ArrayList<>(line.faults());
        Field cells = Field.root(line.cells(), line.faults().isEmpty() ? faults::add : following -> {});
        Optional<Word.Answer> answer = answerOf(cells);
        Topic topic = Topic.read(cells, tenant, catalog);
        boolean isUnderstood = faults.isEmpty();
        boolean isNo = answer.equals(Optional.of(Word.Answer.NO));
        Contact contact = Contact.readIdentity(cells, tenant);
        String source = cells.at("source").or("import", Values::callersId);
        Instant now = clock.instant();
        // A no takes the latest time that it could have, so that no earlier yes outranks it.
        Instant givenAt = cells.at(GIVEN_AT.key()).or(now, text -> {
            Dates.Span span = dates.read(text);
            Instant first = ConsentRecord.past(span.first(), now);
            return isNo ? Collections.min(List.of(span.last(), now)) : first;
        });
        boolean isRecordedAnyway = isNo
                && isUnderstood
                && (contact.userId() != null || !contact.addresses().isEmpty());
        boolean isTaken = report.judge(
                line,
                faults.stream()
                        .map(fault -> isRecordedAnyway
                                ? new Fault(fault.field(), fault.reason() + "; the no is recorded without it")
                                : fault)
                        .toList());
        return answer.filter(any -> isTaken || isRecordedAnyway)
                .map(given -> new ConsentRecord(contact, topic.word(given, Word.Voice.IMPORT, givenAt), source));
    }

    /** Someone who is not marked as opted out has said nothing. */
    private static Optional<Word.Answer> answerOf(Field cells) {
        JsonNode row = cells.node();
        if (Answers.marksOptOut(row.path(Headings.OPTED_OUT.key()))) {
            return Optional.of(Word.Answer.NO);
        }
        if (row.has(Headings.OPTED_OUT.key())) {
            cells.at(Headings.OPTED_OUT.key()).optional(Answers::agrees);
        } else if (row.has(GRANTED.key())) {
            cells.at(GRANTED.key()).required();
        } else {
            return Optional.of(Word.Answer.NO);
        }
        return cells.at(GRANTED.key())
                .optional(Answers::agrees)
                .map(agrees -> agrees ? Word.Answer.YES : Word.Answer.NO);
    }
}
