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
import dev.barid.tabular.DateParser;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableRow;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Imports consents. A file with no column for the answer is a suppression list: every row is an opt-out. */
@Component
public class ConsentImporter {
    private static final String GIVEN_AT = "givenat";

    /** These may be the day of sign-up, so they date only an opt-in. An opt-out dated so early could be overridden. */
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
        source.forEachRow(LAYOUT, row -> learnDateOrder(row, answers, dates));
        beforeWriting.run();
        source.forEachBatch(LAYOUT, rows -> {
            var collected = new ArrayList<CollectedConsent>();
            rows.forEach(row -> collected.addAll(consentsOf(tenant, row, answers, dates, report)));
            consents.recordImported(tenant, collected);
        });
    }

    private static void learnDateOrder(TableRow row, ConsentAnswerReader answers, DateParser dates) {
        var columns = new ArrayList<>(OTHER_DATES);
        columns.add(GIVEN_AT);
        for (ConsentAnswer answer : answersOf(row, answers, reportedLater -> {})) {
            Optional.ofNullable(answer.dateColumn()).ifPresent(columns::add);
        }
        columns.forEach(column -> dates.learnFrom(row.cells().path(column).asString("")));
    }

    private static List<ConsentAnswer> answersOf(TableRow row, ConsentAnswerReader answers, Consumer<Fault> faults) {
        boolean listed = answers.isSuppressionEntry(row);
        List<ConsentAnswer> found = answers.read(row, faults);
        return listed ? List.of(new ConsentAnswer(ConsentEvent.Answer.NO, ConsentScope.EVERYTHING, "", null)) : found;
    }

    /** Records as much of an opt-out as can be read, even if the rest of its row is faulty. */
    private List<CollectedConsent> consentsOf(
            Tenant tenant, TableRow row, ConsentAnswerReader answers, DateParser dates, ImportReport report) {
        var faults = new ArrayList<Fault>();
        normalizeChannel(row.cells());
        Field cells = row.read(faults);
        ConsentScope named = ConsentScope.read(cells, tenant, catalog);
        // An export's own "Category" may hold anything, and a fault in it must not lose the row's opt-out.
        boolean scopeIsClear = faults.stream().allMatch(fault -> fault.field().equals("category"));
        List<ConsentAnswer> found = answersOf(row, answers, faults::add);
        Contact contact = Contact.readIdentity(cells, tenant);
        String source = cells.at("source").orElse("import", Parsers::externalId);
        var collected = new ArrayList<CollectedConsent>();
        for (ConsentAnswer answer : found) {
            Optional<Instant> givenAt = timeOf(cells, answer, dates);
            ConsentEvent event = narrow(answer.scope(), named)
                    .event(answer.value(), ConsentEvent.Via.IMPORT, givenAt.orElseGet(clock::instant));
            collected.add(new CollectedConsent(contact, event, source, givenAt.isPresent()));
            if (answer.isOptOut() && row.cells().hasNonNull(SECOND_PHONE)) {
                collected.add(new CollectedConsent(secondPhoneOf(row, tenant), event, source, givenAt.isPresent()));
            }
        }
        boolean hasOptOut = found.stream().anyMatch(ConsentAnswer::isOptOut);
        if (!faults.isEmpty() && scopeIsClear && hasOptOut && contact.identifiesAnyone()) {
            for (Fault fault : new LinkedHashSet<>(faults)) {
                report.warn(row, new Fault(fault.field(), fault.reason() + "; the no is recorded without it"));
            }
            faults.clear();
            collected.removeIf(consent -> consent.event().answer() != ConsentEvent.Answer.NO);
        }
        return report.acceptOrReject(row, faults.stream().distinct().toList()) ? collected : List.of();
    }

    /** An opt-out also covers the phone beside a mobile. Nothing is sent to an unreadable one, so it is skipped. */
    private static Contact secondPhoneOf(TableRow row, Tenant tenant) {
        ObjectNode cells = row.cells().objectNode().set("phone", row.cells().get(SECOND_PHONE));
        return Contact.readIdentity(Field.root(cells, unreadable -> {}), tenant);
    }

    /** The row's columns for the channel, category and type fill in what the answer's own scope leaves open. */
    private static ConsentScope narrow(ConsentScope answered, ConsentScope named) {
        ConsentScope about = named.category() == null && named.notificationType() == null ? answered : named;
        return new ConsentScope(
                answered.channel() == null ? named.channel() : answered.channel(),
                about.category(),
                about.notificationType());
    }

    private static void normalizeChannel(ObjectNode cells) {
        String typed = Column.normalize(cells.path("channel").asString(""));
        cells.put("channel", typed.matches("|all|any") ? null : CHANNELS.getOrDefault(typed, typed));
    }

    /** An opt-out takes the latest time that it could have, so that no earlier opt-in overrides it. */
    private Optional<Instant> timeOf(Field cells, ConsentAnswer answer, DateParser dates) {
        Instant now = clock.instant();
        boolean isOptOut = answer.isOptOut();
        Stream<String> ownDates = Stream.of(GIVEN_AT, answer.dateColumn()).filter(Objects::nonNull);
        return Stream.concat(ownDates, isOptOut ? Stream.empty() : OTHER_DATES.stream())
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
