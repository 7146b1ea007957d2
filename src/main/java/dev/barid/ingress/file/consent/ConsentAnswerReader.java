package dev.barid.ingress.file.consent;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.RecipientColumns;
import dev.barid.ingress.file.consent.ConsentColumn.Kind;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.tabular.DateParser;
import dev.barid.tabular.model.TableRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Reads the opt-ins and opt-outs in the rows of one file, in the columns and words that other systems export. Every
 * import uses it, so that nothing is sent to someone whom the list itself marks as unsubscribed.
 */
public final class ConsentAnswerReader {
    private static final int MAX_CACHED_HEADINGS = 5_000;
    private static final Set<String> ADDRESSES = Set.of("user_id", "phone", "email");

    private final Map<String, ConsentColumn> columns = new HashMap<>();
    private final Set<String> params;
    private final boolean inConsentFile;
    private final DateParser dates;

    private ConsentAnswerReader(Set<String> params, boolean inConsentFile, DateParser dates) {
        this.params = params;
        this.inConsentFile = inConsentFile;
        this.dates = dates;
    }

    /** For a file of users, recipients or shipments, where a column may fill a template parameter. */
    public static ConsentAnswerReader of(Tenant tenant, Catalog catalog) {
        Set<String> params = RecipientColumns.paramKeysOf(catalog.typesSentBy(tenant));
        return new ConsentAnswerReader(params, false, new DateParser(tenant.timeZone()));
    }

    /** For a file of consents, where a status is always the answer. */
    static ConsentAnswerReader ofConsents(DateParser dates) {
        return new ConsentAnswerReader(Set.of(), true, dates);
    }

    /**
     * Returns one answer for each scope. An opt-out overrides an opt-in for the same channel.
     *
     * @throws Problem if a column looks like consent and is not understood
     */
    public List<ConsentAnswer> read(TableRow row, Consumer<Fault> faults) {
        List<ConsentCell> cells =
                cellsOf(row).filter(cell -> !cell.text().isEmpty()).toList();
        var unclear = new ArrayList<Fault>();
        var consentRow = new ConsentRow(row, cells, inConsentFile, dates, unclear::add);
        var answers = new ArrayList<ConsentAnswer>();
        cells.forEach(cell -> answers.addAll(consentRow.answersOf(cell)));
        if (answers.isEmpty() && unclear.isEmpty()) {
            return List.of();
        }
        List<ConsentAnswer> optOuts =
                answers.stream().filter(ConsentAnswer::isOptOut).toList();
        if (optOuts.stream().noneMatch(optOut -> optOut.scope().equals(ConsentScope.EVERYTHING))) {
            unclear.forEach(faults);
        }
        answers.removeIf(answer -> !answer.isOptOut() && optOuts.stream().anyMatch(answer::sharesChannelWith));
        var byScope = new LinkedHashMap<ConsentScope, ConsentAnswer>();
        answers.forEach(answer -> byScope.merge(
                answer.scope(),
                answer,
                (first, later) -> first.dateColumn() == null && later.dateColumn() != null ? later : first));
        return List.copyOf(byScope.values());
    }

    public List<ConsentAnswer> optOutsOf(TableRow row, Consumer<Fault> faults) {
        return read(row, faults).stream().filter(ConsentAnswer::isOptOut).toList();
    }

    /**
     * Whether a row of consents has no column for the answer, and so is part of a suppression list.
     *
     * @throws Problem if a column may hold the answer after all, since no import can undo opting out everyone in a file
     */
    boolean isSuppressionEntry(TableRow row) {
        List<ConsentCell> cells = cellsOf(row).toList();
        if (cells.stream()
                .anyMatch(cell -> cell.is(Kind.STATUS)
                        || (cell.column().certain()
                                && (cell.is(Kind.AGREES) || cell.is(Kind.REFUSES) || cell.is(Kind.REFUSED_AT))))) {
            return false;
        }
        for (ConsentCell cell : cells) {
            ConsentValue value = cell.value();
            if (cell.is(Kind.AGREED_AT)
                    || value == ConsentValue.ACTIVE
                    || (cell.isAnswerInWords() && value != ConsentValue.UNSUBSCRIBED)) {
                throw new Problem(
                        Problem.Code.INVALID,
                        ("Row %d may have a yes in the column \"%s\". If that is the answer, add or rename a column"
                                        + " to consent or opted_out. If every row is a no, remove the column.")
                                .formatted(row.number(), row.headings().get(cell.key())));
            }
        }
        return true;
    }

    private Stream<ConsentCell> cellsOf(TableRow row) {
        if (columns.size() > MAX_CACHED_HEADINGS) {
            columns.clear();
        }
        return row.cells().properties().stream()
                .filter(cell -> !ADDRESSES.contains(cell.getKey()))
                .map(cell -> cellOf(row, cell.getKey(), cell.getValue()));
    }

    private ConsentCell cellOf(TableRow row, String key, JsonNode value) {
        ConsentColumn column = columns.computeIfAbsent(
                key, any -> ConsentColumn.of(row.headings().getOrDefault(key, key)));
        return new ConsentCell(key, column, ConsentValue.textOf(value), params.contains(key));
    }
}
