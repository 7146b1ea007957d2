package dev.barid.ingress.file.consent;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.consent.ConsentColumn.Kind;
import dev.barid.ingress.file.consent.ConsentColumn.Reach;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the rows of one file say of their people's consent, in the columns and words that spreadsheets and other
 * systems' exports use. Every import reads them, so that a list which marks people as gone is never sent to them.
 */
public final class ConsentAnswerReader {
    private static final int MAX_CACHED_HEADINGS = 5_000;
    private static final Set<String> ADDRESSES = Set.of("user_id", "phone", "email");
    private static final int MAX_LIST_LENGTH = 300;
    /** In any column, on its own or as one of a row's tags. */
    private static final Pattern OPT_OUT_TAG =
            Pattern.compile("(?i)(^|[,;:] *)(unsubscribed|opted[-_ ]?out|do[-_ ]not[-_ ]contact) *($|[,;:])");

    private static final Pattern SINGLE_CHARACTER = Pattern.compile("(?i)\\W*[01xtf]\\W*");

    private record ConsentCell(String key, ConsentColumn column, String text) {
        boolean is(Kind kind) {
            return column.kind() == kind;
        }
    }

    private final Map<String, ConsentColumn> columns = new HashMap<>();
    private final Set<String> params;
    private final boolean ofConsents;
    private final DateParser dates;

    private ConsentAnswerReader(Set<String> params, boolean ofConsents, DateParser dates) {
        this.params = params;
        this.ofConsents = ofConsents;
        this.dates = dates;
    }

    /** For a file of users, recipients or shipments. A column that fills a parameter is not taken for an unknown consent. */
    public static ConsentAnswerReader of(Tenant tenant, Catalog catalog) {
        Set<String> params = catalog.types().values().stream()
                .filter(type -> tenant.maySend(type.name()))
                .flatMap(type -> type.params().byName().keySet().stream())
                .map(Column::normalize)
                .collect(toSet());
        return new ConsentAnswerReader(params, false, new DateParser(tenant.timeZone()));
    }

    /** In a file of consents, a status can be nothing but the answer. */
    static ConsentAnswerReader ofConsents(DateParser dates) {
        return new ConsentAnswerReader(Set.of(), true, dates);
    }

    /**
     * One mark for each topic. A no outranks a yes for the same channel.
     *
     * @throws Problem if a column looks like consent and is not understood
     */
    public List<ConsentAnswer> read(TableRow line, Consumer<Fault> faults) {
        List<ConsentCell> consentCells = cellsOf(line)
                .filter(consentCell -> !consentCell.text().isEmpty())
                .toList();
        var answers = new ArrayList<ConsentAnswer>();
        var unclear = new ArrayList<String>();
        for (ConsentCell consentCell : consentCells) {
            answersOf(consentCell, consentCells, line)
                    .ifPresentOrElse(answers::addAll, () -> unclear.add(consentCell.key()));
        }
        if (answers.stream()
                .noneMatch(answer -> answer.isOptOut() && answer.scope().equals(ConsentScope.EVERYTHING))) {
            unclear.forEach(key -> faults.accept(new Fault(key, "must be yes or no")));
        }
        var byScope = new LinkedHashMap<ConsentScope, ConsentAnswer>();
        answers.stream()
                .filter(answer -> answer.isOptOut()
                        || answers.stream().noneMatch(optOut -> optOut.isOptOut() && optOut.sharesChannelWith(answer)))
                .forEach(answer -> byScope.merge(
                        answer.scope(),
                        answer,
                        (first, later) -> first.dateColumn() == null && later.dateColumn() != null ? later : first));
        return List.copyOf(byScope.values());
    }

    /** What the row's person refuses. */
    public List<ConsentAnswer> optOutsOf(TableRow line, Consumer<Fault> faults) {
        return read(line, faults).stream().filter(ConsentAnswer::isOptOut).toList();
    }

    /**
     * Whether a row of consents has no column for the answer, and so is part of a suppression list.
     *
     * @throws Problem if it may have one after all, since no import can undo opting out everyone in a file
     */
    boolean isSuppressionEntry(TableRow line) {
        List<ConsentCell> consentCells = cellsOf(line).toList();
        if (consentCells.stream()
                .anyMatch(consentCell -> consentCell.is(Kind.STATUS)
                        || (consentCell.column().certain()
                                && (consentCell.is(Kind.AGREES)
                                        || consentCell.is(Kind.REFUSES)
                                        || consentCell.is(Kind.REFUSED_AT))))) {
            return false;
        }
        for (ConsentCell consentCell : consentCells) {
            ConsentValue value = ConsentValue.of(consentCell.text());
            if (consentCell.is(Kind.AGREED_AT)
                    || value == ConsentValue.ACTIVE
                    || (isAnswerInWords(consentCell) && value != ConsentValue.UNSUBSCRIBED)) {
                throw new Problem(
                        Problem.Code.INVALID,
                        ("Row %d may have a yes in the column \"%s\". If that is the answer, add or rename a column"
                                        + " to consent or opted_out. If every row is a no, remove the column.")
                                .formatted(line.number(), line.headings().get(consentCell.key())));
            }
        }
        return true;
    }

    private Stream<ConsentCell> cellsOf(TableRow line) {
        if (columns.size() > MAX_CACHED_HEADINGS) {
            columns.clear();
        }
        return line.cells().properties().stream()
                .filter(cell -> !ADDRESSES.contains(cell.getKey()))
                .map(cell -> new ConsentCell(
                        cell.getKey(),
                        columns.computeIfAbsent(
                                cell.getKey(),
                                key -> ConsentColumn.of(line.headings().getOrDefault(key, key))),
                        ConsentValue.textOf(cell.getValue())));
    }

    /** Empty if the cell should be an answer, and is not understood. */
    private Optional<List<ConsentAnswer>> answersOf(ConsentCell consentCell, List<ConsentCell> row, TableRow line) {
        return switch (consentCell.column().kind()) {
            case AGREES -> ofAgreement(consentCell, row, line);
            case STATUS -> ofStatus(consentCell, row, line);
            case REFUSES -> ofRefusal(consentCell, line);
            case REFUSED_AT -> hasAgreedAgain(consentCell, row) ? Optional.of(List.of()) : ofRefusal(consentCell, line);
            case REFUSAL_REASON ->
                Optional.of(
                        isBlank(consentCell) || hasAgreedAgain(consentCell, row)
                                ? List.of()
                                : optOut(consentCell, line));
            case AGREED_AT -> Optional.of(List.of());
            case UNKNOWN -> {
                refuseIfAnswered(consentCell, line);
                yield Optional.of(ofTags(consentCell));
            }
            case ORDINARY -> Optional.of(ofTags(consentCell));
        };
    }

    private Optional<List<ConsentAnswer>> ofAgreement(ConsentCell consentCell, List<ConsentCell> row, TableRow line) {
        if (!consentCell.column().certain() && !isAnswerInWords(consentCell)) {
            return Optional.of(List.of());
        }
        return switch (ConsentValue.of(consentCell.text())) {
            case EMPTY -> Optional.of(List.of());
            case TRUE, AGREED, ACTIVE, DATE -> Optional.of(optIn(consentCell, row, line));
            case FALSE, UNSUBSCRIBED, REFUSED, DELISTED -> Optional.of(optOut(consentCell, line));
            case NEVER_AGREED, PENDING -> Optional.of(marketingOptOut(consentCell, channelsOf(consentCell, line)));
            case OTHER ->
                listedIn(consentCell)
                        .map(listed -> Stream.of(Channel.SMS, Channel.EMAIL)
                                .filter(channel -> !listed.contains(channel))
                                .flatMap(channel -> marketingOptOut(consentCell, Set.of(channel)).stream())
                                .toList())
                        .or(() -> unclear(consentCell));
        };
    }

    /** Outside a file of consents, a status may be an order's, and counts only if it cannot be. */
    private Optional<List<ConsentAnswer>> ofStatus(ConsentCell consentCell, List<ConsentCell> row, TableRow line) {
        boolean ofChannel = !consentCell.column().channels().isEmpty();
        return switch (ConsentValue.of(consentCell.text())) {
            case UNSUBSCRIBED -> Optional.of(optOut(consentCell, line));
            case DELISTED ->
                Optional.of(marketingOptOut(consentCell, ofChannel ? channelsOf(consentCell, line) : emailIfAny(line)));
            case NEVER_AGREED -> Optional.of(marketingOptOut(consentCell, channelsOf(consentCell, line)));
            case EMPTY, ACTIVE -> Optional.of(List.of());
            case TRUE, AGREED -> Optional.of(optIn(consentCell, row, line));
            case FALSE, REFUSED -> Optional.of(ofConsents || ofChannel ? optOut(consentCell, line) : List.of());
            case PENDING, DATE, OTHER -> ofConsents ? Optional.empty() : Optional.of(List.of());
        };
    }

    private Optional<List<ConsentAnswer>> ofRefusal(ConsentCell consentCell, TableRow line) {
        return switch (ConsentValue.of(consentCell.text())) {
            case EMPTY, FALSE, AGREED, PENDING -> Optional.of(List.of());
            case TRUE, DATE, UNSUBSCRIBED, REFUSED, DELISTED -> Optional.of(optOut(consentCell, line));
            case NEVER_AGREED -> Optional.of(marketingOptOut(consentCell, channelsOf(consentCell, line)));
            case ACTIVE, OTHER ->
                listedIn(consentCell)
                        .map(listed -> marketingOptOut(consentCell, listed))
                        .or(() -> unclear(consentCell));
        };
    }

    private Optional<List<ConsentAnswer>> unclear(ConsentCell consentCell) {
        return consentCell.column().certain() && !params.contains(consentCell.key())
                ? Optional.empty()
                : Optional.of(List.of());
    }

    private List<ConsentAnswer> ofTags(ConsentCell consentCell) {
        boolean tagged = consentCell.text().length() <= MAX_LIST_LENGTH
                && OPT_OUT_TAG.matcher(consentCell.text()).find();
        return tagged && !params.contains(consentCell.key()) ? marketingOptOut(consentCell, Set.of()) : List.of();
    }

    private void refuseIfAnswered(ConsentCell consentCell, TableRow line) {
        ConsentValue value = ConsentValue.of(consentCell.text());
        if (!params.contains(consentCell.key())
                && (consentCell.column().certain() ? value != ConsentValue.EMPTY : value.isAnswer())) {
            throw new Problem(
                    Problem.Code.INVALID,
                    ("The column \"%s\" looks like consent, but the hub cannot tell what it allows. If it is consent, rename it to"
                                    + " say so, as in \"email marketing consent\", \"sms marketing consent\" or \"opted out\", and fill it with"
                                    + " yes or no. If it is not, delete it or give it another name.")
                            .formatted(line.headings().get(consentCell.key())));
        }
    }

    /** The channels that a cell lists, as Brevo's {@code ['email_marketing']} and Mailchimp's "Email, Direct Mail" do. */
    private static Optional<Set<Channel>> listedIn(ConsentCell consentCell) {
        Set<Channel> listed = HeadingWord.channelsAmong(
                Stream.of(StringUtils.left(consentCell.text(), MAX_LIST_LENGTH).split("[,;|]", -1))
                        .map(HeadingWord::split)
                        .filter(words -> Collections.disjoint(words, HeadingWord.NOT_IN_A_LIST))
                        .flatMap(List::stream)
                        .toList());
        return Optional.of(listed)
                .filter(any ->
                        !listed.isEmpty() && consentCell.column().channels().isEmpty());
    }

    /** Omnisend keeps the date and reason of an opt-out after its person has subscribed again. */
    private boolean hasAgreedAgain(ConsentCell consentCell, List<ConsentCell> row) {
        try {
            return beside(consentCell, Kind.AGREED_AT, row)
                    .filter(any -> !consentCell.column().channels().isEmpty())
                    .flatMap(agreed -> beside(consentCell, Kind.REFUSED_AT, row)
                            .filter(refused -> dates.parse(refused.text())
                                    .last()
                                    .isBefore(dates.parse(agreed.text()).first())))
                    .isPresent();
        } catch (BadValue unreadable) {
            return false;
        }
    }

    private static Optional<ConsentCell> beside(ConsentCell consentCell, Kind kind, List<ConsentCell> row) {
        return row.stream()
                .filter(other -> other.is(kind)
                        && other.column().channels().equals(consentCell.column().channels()))
                .findFirst();
    }

    private static boolean isBlank(ConsentCell consentCell) {
        return EnumSet.of(ConsentValue.EMPTY, ConsentValue.FALSE, ConsentValue.PENDING)
                .contains(ConsentValue.of(consentCell.text()));
    }

    /** Digits and single letters other than Y and N could be anything. */
    private static boolean isAnswerInWords(ConsentCell consentCell) {
        return consentCell.text().length() <= MAX_LIST_LENGTH
                && !SINGLE_CHARACTER.matcher(consentCell.text()).matches()
                && ConsentValue.of(consentCell.text()).isAnswer();
    }

    private static List<ConsentAnswer> optIn(ConsentCell consentCell, List<ConsentCell> row, TableRow line) {
        String dateColumn = dateIn(consentCell) != null
                ? consentCell.key()
                : beside(consentCell, Kind.AGREED_AT, row).map(ConsentCell::key).orElse(null);
        return scopesOf(channelsOf(consentCell, line), consentCell.column().reach() == Reach.MARKETING)
                .map(scope -> new ConsentAnswer(ConsentEvent.Answer.YES, scope, consentCell.key(), dateColumn))
                .toList();
    }

    private static List<ConsentAnswer> optOut(ConsentCell consentCell, TableRow line) {
        return scopesOf(channelsOf(consentCell, line), consentCell.column().reach() != Reach.EVERYTHING)
                .map(scope -> new ConsentAnswer(ConsentEvent.Answer.NO, scope, consentCell.key(), dateIn(consentCell)))
                .toList();
    }

    private static List<ConsentAnswer> marketingOptOut(ConsentCell consentCell, Set<Channel> channels) {
        return scopesOf(channels, true)
                .map(scope -> new ConsentAnswer(ConsentEvent.Answer.NO, scope, consentCell.key(), null))
                .toList();
    }

    private static @Nullable String dateIn(ConsentCell consentCell) {
        return !consentCell.is(Kind.REFUSAL_REASON) && ConsentValue.of(consentCell.text()) == ConsentValue.DATE
                ? consentCell.key()
                : null;
    }

    /** @param channels none for all */
    private static Stream<ConsentScope> scopesOf(Set<Channel> channels, boolean onlyMarketing) {
        String category = onlyMarketing ? SendingRules.MARKETING : null;
        return channels.isEmpty()
                ? Stream.of(new ConsentScope(null, category, null))
                : channels.stream().map(channel -> new ConsentScope(channel, category, null));
    }

    private static Set<Channel> channelsOf(ConsentCell consentCell, TableRow line) {
        return consentCell.column().impliesEmail()
                ? emailIfAny(line)
                : consentCell.column().channels();
    }

    /** In a list of phone numbers, or beside a column that names the channel, a newsletter need not be an e-mail. */
    private static Set<Channel> emailIfAny(TableRow line) {
        return line.cells().has("email") && !line.cells().hasNonNull("channel") ? Set.of(Channel.EMAIL) : Set.of();
    }
}
