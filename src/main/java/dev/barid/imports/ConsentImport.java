package dev.barid.imports;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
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
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Reads a file of consents. With no column for the answer it is a suppression list, and every row is a no. */
@Component
public class ConsentImport {
    private static final String GIVEN_AT = "givenat";

    /** These may be when the person signed up. They date a yes, but a no so dated could be outranked by one. */
    private static final List<String> OTHER_DATES = List.of("date", "timestamp", "createdat", "created");

    private static final List<String> DATES_OF_A_NO =
            Stream.concat(Stream.of(GIVEN_AT), Marks.OPT_OUT.stream()).toList();
    private static final List<String> DATES_OF_A_YES =
            Stream.concat(Stream.of(GIVEN_AT), OTHER_DATES.stream()).toList();
    private static final Map<String, String> CHANNELS =
            Map.of("email", "email", "mail", "email", "sms", "sms", "text", "sms", "phone", "sms");
    private static final Layout LAYOUT =
            Headings.with(Stream.of(DATES_OF_A_NO, OTHER_DATES, List.of("channel", "notification_type"))
                    .flatMap(List::stream)
                    .map(Column::of)
                    .toArray(Column[]::new));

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
                    Stream.concat(DATES_OF_A_NO.stream(), OTHER_DATES.stream())
                            .forEach(column ->
                                    dates.learnFrom(line.cells().path(column).asString("")));
                    refuseUnnamedAnswers(line);
                }));
        beforeWriting.run();
        source.forEachSet(
                LAYOUT,
                lines -> consents.recordImported(
                        tenant,
                        lines.stream()
                                .flatMap(line -> recordOf(tenant, line, dates, report).stream())
                                .toList()));
    }

    private static boolean isBareList(Line line) {
        return Marks.columns().noneMatch(line.cells()::has);
    }

    /** Taking such a file for a suppression list would opt out everyone in it, which no import can undo. */
    private static void refuseUnnamedAnswers(Line line) {
        if (isBareList(line)) {
            for (var cell : line.cells().properties()) {
                if (!cell.getKey().equals("user_id") && Marks.looksLikeAnAnswer(cell.getValue())) {
                    throw new Problem(
                            Problem.Code.INVALID,
                            ("Row %d has a yes or no in the column \"%s\". If that is the answer, name the column"
                                            + " consent or opted_out. If every row is a no, remove the column.")
                                    .formatted(line.number(), line.headings().get(cell.getKey())));
                }
            }
        }
    }

    /** As much of a no as can be read is recorded. */
    private Optional<ConsentRecord> recordOf(Tenant tenant, Line line, Dates dates, Report report) {
        var faults = new ArrayList<Fault>();
        respellChannel(line.cells());
        Field cells = line.read(faults);
        Marks marks = isBareList(line) ? Marks.LISTED : Marks.ofConsents(line.cells(), faults::add);
        Word.Answer answer = marks.answer();
        Topic topic = marks.narrow(Topic.read(cells, tenant, catalog));
        boolean isClearNo = answer == Word.Answer.NO && faults.isEmpty();
        Contact contact = Contact.readIdentity(cells, tenant);
        String source = cells.at("source").or("import", Values::callersId);
        Optional<Instant> givenAt = answer == null ? Optional.empty() : timeOf(cells, answer, dates);
        if (isClearNo && contact.namesAnyone()) {
            report.note(
                    line,
                    faults.stream()
                            .map(fault -> new Fault(fault.field(), fault.reason() + "; the no is recorded without it"))
                            .toList());
            faults.clear();
        }
        if (!report.judge(line, faults) || answer == null) {
            return Optional.empty();
        }
        return Optional.of(new ConsentRecord(
                contact,
                topic.word(answer, Word.Voice.IMPORT, givenAt.orElseGet(clock::instant)),
                source,
                givenAt.isPresent()));
    }

    private static void respellChannel(ObjectNode cells) {
        String typed = Column.plain(cells.path("channel").asString(""));
        cells.put("channel", typed.matches("|all|any") ? null : CHANNELS.getOrDefault(typed, typed));
    }

    /** A no takes the latest time that it could have, so that no earlier yes outranks it. */
    private Optional<Instant> timeOf(Field cells, Word.Answer answer, Dates dates) {
        Instant now = clock.instant();
        boolean isNo = answer == Word.Answer.NO;
        return (isNo ? DATES_OF_A_NO : DATES_OF_A_YES)
                .stream()
                        .map(cells::at)
                        .filter(cell -> cell.present()
                                && (!Marks.OPT_OUT.contains(cell.name())
                                        || Dates.couldBe(cell.node().asString(""))))
                        .findFirst()
                        .flatMap(cell -> cell.optional(text -> {
                            Dates.Span span = dates.read(text);
                            Instant first = ConsentRecord.past(span.first(), now);
                            return isNo ? Collections.min(List.of(span.last(), now)) : first;
                        }));
    }
}
