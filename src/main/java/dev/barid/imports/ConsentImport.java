package dev.barid.imports;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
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
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Reads a file of consents. With no column for the answer it is a suppression list, and every row is a no. */
@Component
public class ConsentImport {
    private static final String GIVEN_AT = "givenat";

    /** These may be when the person signed up. They date a yes, but a no so dated could be outranked by one. */
    private static final List<String> OTHER_DATES = List.of("date", "timestamp", "createdat", "created");

    private static final Map<String, String> CHANNELS =
            Map.of("email", "email", "mail", "email", "sms", "sms", "text", "sms", "phone", "sms");
    private static final String SECOND_PHONE = Headings.PHONE.second().key();
    private static final Layout LAYOUT = Headings.with(Stream.of(
                    ConsentColumn.OWN_REFUSALS,
                    OTHER_DATES,
                    List.of(GIVEN_AT, "channel", "notification_type", SECOND_PHONE))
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
        var marks = Marks.ofConsents(dates);
        source.forEachSet(
                LAYOUT,
                lines -> lines.forEach(line -> {
                    Stream.concat(
                                    Stream.concat(Stream.of(GIVEN_AT), OTHER_DATES.stream()),
                                    marksOf(line, marks, reportedLater -> {}).stream()
                                            .flatMap(mark -> Stream.ofNullable(mark.dateColumn())))
                            .forEach(column ->
                                    dates.learnFrom(line.cells().path(column).asString("")));
                }));
        beforeWriting.run();
        source.forEachSet(
                LAYOUT,
                lines -> consents.recordImported(
                        tenant,
                        lines.stream()
                                .flatMap(line -> recordsOf(tenant, line, marks, dates, report).stream())
                                .toList()));
    }

    private static List<Mark> marksOf(Line line, Marks marks, Consumer<Fault> faults) {
        boolean listed = marks.isListedAsNo(line);
        List<Mark> found = marks.read(line, faults);
        return listed ? List.of(new Mark(Word.Answer.NO, Topic.EVERYTHING, "", null)) : found;
    }

    /** As much of a no as can be read is recorded. */
    private List<ConsentRecord> recordsOf(Tenant tenant, Line line, Marks marks, Dates dates, Report report) {
        var faults = new ArrayList<Fault>();
        respellChannel(line.cells());
        Field cells = line.read(faults);
        Topic named = Topic.read(cells, tenant, catalog);
        // An export's own "Category" may be anything, and must not cost its row the no.
        boolean isClear = faults.stream().allMatch(fault -> fault.field().equals("category"));
        List<Mark> found = marksOf(line, marks, faults::add);
        Contact contact = Contact.readIdentity(cells, tenant);
        String source = cells.at("source").or("import", Values::callersId);
        var records = new ArrayList<ConsentRecord>();
        for (Mark mark : found) {
            Optional<Instant> givenAt = timeOf(cells, mark, dates);
            Word word = narrow(mark.topic(), named)
                    .word(mark.answer(), Word.Voice.IMPORT, givenAt.orElseGet(clock::instant));
            records.add(new ConsentRecord(contact, word, source, givenAt.isPresent()));
            if (mark.isNo() && line.cells().hasNonNull(SECOND_PHONE)) {
                records.add(new ConsentRecord(secondPhoneOf(line, tenant), word, source, givenAt.isPresent()));
            }
        }
        if (!faults.isEmpty()
                && isClear
                && contact.namesAnyone()
                && found.stream().anyMatch(Mark::isNo)) {
            report.note(
                    line,
                    faults.stream()
                            .distinct()
                            .map(fault -> new Fault(fault.field(), fault.reason() + "; the no is recorded without it"))
                            .toList());
            faults.clear();
            records.removeIf(record -> record.word().answer() != Word.Answer.NO);
        }
        return report.judge(line, faults.stream().distinct().toList()) ? records : List.of();
    }

    /** A no holds for the phone beside a mobile too. One that cannot be read cannot be sent to either. */
    private static Contact secondPhoneOf(Line line, Tenant tenant) {
        ObjectNode cells =
                line.cells().objectNode().set(Headings.PHONE.key(), line.cells().get(SECOND_PHONE));
        return Contact.readIdentity(Field.root(cells, unreadable -> {}), tenant);
    }

    /** What a mark leaves open, the row's columns for the channel, category and type may say. */
    private static Topic narrow(Topic marked, Topic named) {
        Topic about = named.category() == null && named.notificationType() == null ? marked : named;
        return new Topic(
                marked.channel() == null ? named.channel() : marked.channel(),
                about.category(),
                about.notificationType());
    }

    private static void respellChannel(ObjectNode cells) {
        String typed = Column.plain(cells.path("channel").asString(""));
        cells.put("channel", typed.matches("|all|any") ? null : CHANNELS.getOrDefault(typed, typed));
    }

    /** A no takes the latest time that it could have, so that no earlier yes outranks it. */
    private Optional<Instant> timeOf(Field cells, Mark mark, Dates dates) {
        Instant now = clock.instant();
        boolean isNo = mark.isNo();
        return Stream.of(
                        Stream.of(GIVEN_AT),
                        Stream.ofNullable(mark.dateColumn()),
                        OTHER_DATES.stream().filter(any -> !isNo))
                .flatMap(columns -> columns)
                .map(cells::at)
                .filter(Field::present)
                .findFirst()
                .flatMap(cell -> cell.optional(text -> {
                    Dates.Span span = dates.read(text);
                    Instant first = ConsentRecord.past(span.first(), now);
                    return isNo ? Collections.min(List.of(span.last(), now)) : first;
                }));
    }
}
