package dev.barid.ingress.file.consent;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RecipientColumns;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.CollectedConsent;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.recipient.consent.ConsentService;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableRow;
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
public class ConsentImporter {
    private static final String GIVEN_AT = "givenat";

    /** These may be when the person signed up. They date a yes, but a no so dated could be outranked by one. */
    private static final List<String> OTHER_DATES = List.of("date", "timestamp", "createdat", "created");

    private static final Map<String, String> CHANNELS =
            Map.of("email", "email", "mail", "email", "sms", "sms", "text", "sms", "phone", "sms");
    private static final String SECOND_PHONE =
            RecipientColumns.PHONE.secondary().key();
    private static final TableLayout LAYOUT = RecipientColumns.layoutWith(Stream.of(
                    ConsentColumn.OWN_OPT_OUT_HEADINGS,
                    OTHER_DATES,
                    List.of(GIVEN_AT, "channel", "notification_type", SECOND_PHONE))
            .flatMap(List::stream)
            .map(Column::of)
            .toArray(Column[]::new));

    private final ConsentService consents;
    private final Catalog catalog;
    private final Clock clock;

    ConsentImporter(ConsentService consents, Catalog catalog, Clock clock) {
        this.consents = consents;
        this.catalog = catalog;
        this.clock = clock;
    }

    public void read(Tenant tenant, ImportSource source, Runnable beforeWriting, ImportReport report)
            throws IOException {
        var dates = new DateParser(tenant.timeZone());
        var answers = ConsentAnswerReader.ofConsents(dates);
        source.forEachBatch(
                LAYOUT,
                lines -> lines.forEach(line -> {
                    Stream.concat(
                                    Stream.concat(Stream.of(GIVEN_AT), OTHER_DATES.stream()),
                                    answersOf(line, answers, reportedLater -> {}).stream()
                                            .flatMap(answer -> Stream.ofNullable(answer.dateColumn())))
                            .forEach(column ->
                                    dates.learnFrom(line.cells().path(column).asString("")));
                }));
        beforeWriting.run();
        source.forEachBatch(
                LAYOUT,
                lines -> consents.recordImported(
                        tenant,
                        lines.stream()
                                .flatMap(line -> recordsOf(tenant, line, answers, dates, report).stream())
                                .toList()));
    }

    private static List<ConsentAnswer> answersOf(TableRow line, ConsentAnswerReader answers, Consumer<Fault> faults) {
        boolean listed = answers.isSuppressionEntry(line);
        List<ConsentAnswer> found = answers.read(line, faults);
        return listed ? List.of(new ConsentAnswer(ConsentEvent.Answer.NO, ConsentScope.EVERYTHING, "", null)) : found;
    }

    /** As much of a no as can be read is recorded. */
    private List<CollectedConsent> recordsOf(
            Tenant tenant, TableRow line, ConsentAnswerReader answers, DateParser dates, ImportReport report) {
        var faults = new ArrayList<Fault>();
        normalizeChannel(line.cells());
        Field cells = line.read(faults);
        ConsentScope named = ConsentScope.read(cells, tenant, catalog);
        // An export's own "Category" may be anything, and must not cost its row the no.
        boolean isClear = faults.stream().allMatch(fault -> fault.field().equals("category"));
        List<ConsentAnswer> found = answersOf(line, answers, faults::add);
        Contact contact = Contact.readIdentity(cells, tenant);
        String source = cells.at("source").orElse("import", Parsers::externalId);
        var records = new ArrayList<CollectedConsent>();
        for (ConsentAnswer answer : found) {
            Optional<Instant> givenAt = timeOf(cells, answer, dates);
            ConsentEvent event = narrow(answer.scope(), named)
                    .event(answer.value(), ConsentEvent.Via.IMPORT, givenAt.orElseGet(clock::instant));
            records.add(new CollectedConsent(contact, event, source, givenAt.isPresent()));
            if (answer.isOptOut() && line.cells().hasNonNull(SECOND_PHONE)) {
                records.add(new CollectedConsent(secondPhoneOf(line, tenant), event, source, givenAt.isPresent()));
            }
        }
        if (!faults.isEmpty()
                && isClear
                && contact.identifiesAnyone()
                && found.stream().anyMatch(ConsentAnswer::isOptOut)) {
            report.warn(
                    line,
                    faults.stream()
                            .distinct()
                            .map(fault -> new Fault(fault.field(), fault.reason() + "; the no is recorded without it"))
                            .toList());
            faults.clear();
            records.removeIf(record -> record.event().answer() != ConsentEvent.Answer.NO);
        }
        return report.acceptOrReject(line, faults.stream().distinct().toList()) ? records : List.of();
    }

    /** A no holds for the phone beside a mobile too. One that cannot be read cannot be sent to either. */
    private static Contact secondPhoneOf(TableRow line, Tenant tenant) {
        ObjectNode cells = line.cells()
                .objectNode()
                .set(RecipientColumns.PHONE.key(), line.cells().get(SECOND_PHONE));
        return Contact.readIdentity(Field.root(cells, unreadable -> {}), tenant);
    }

    /** What a mark leaves open, the row's columns for the channel, category and type may say. */
    private static ConsentScope narrow(ConsentScope marked, ConsentScope named) {
        ConsentScope about = named.category() == null && named.notificationType() == null ? marked : named;
        return new ConsentScope(
                marked.channel() == null ? named.channel() : marked.channel(),
                about.category(),
                about.notificationType());
    }

    private static void normalizeChannel(ObjectNode cells) {
        String typed = Column.normalize(cells.path("channel").asString(""));
        cells.put("channel", typed.matches("|all|any") ? null : CHANNELS.getOrDefault(typed, typed));
    }

    /** A no takes the latest time that it could have, so that no earlier yes outranks it. */
    private Optional<Instant> timeOf(Field cells, ConsentAnswer answer, DateParser dates) {
        Instant now = clock.instant();
        boolean isOptOut = answer.isOptOut();
        return Stream.of(
                        Stream.of(GIVEN_AT),
                        Stream.ofNullable(answer.dateColumn()),
                        OTHER_DATES.stream().filter(any -> !isOptOut))
                .flatMap(columns -> columns)
                .map(cells::at)
                .filter(Field::isPresent)
                .findFirst()
                .flatMap(cell -> cell.optional(text -> {
                    DateParser.Span span = dates.parse(text);
                    Instant first = CollectedConsent.requirePast(span.first(), now);
                    return isOptOut ? Collections.min(List.of(span.last(), now)) : first;
                }));
    }
}
