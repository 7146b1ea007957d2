package dev.barid.imports;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.imports.ConsentColumn.Kind;
import dev.barid.imports.ConsentColumn.Reach;
import dev.barid.platform.input.BadValue;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import dev.barid.platform.table.Column;
import dev.barid.platform.table.Line;
import dev.barid.policy.Word;
import dev.barid.recipient.consent.Topic;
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
final class Marks {
    private static final int REMEMBERED_HEADINGS = 5_000;
    private static final Set<String> ADDRESSES = Set.of("user_id", "phone", "email");
    private static final int LONGEST_LIST = 300;
    /** In any column, on its own or as one of a row's tags. */
    private static final Pattern TAGGED_AS_GONE =
            Pattern.compile("(?i)(^|[,;:] *)(unsubscribed|opted[-_ ]?out|do[-_ ]not[-_ ]contact) *($|[,;:])");

    private static final Pattern ONE_SIGN = Pattern.compile("(?i)\\W*[01xtf]\\W*");

    private record Cell(String key, ConsentColumn column, String text) {
        boolean is(Kind kind) {
            return column.kind() == kind;
        }
    }

    private final Map<String, ConsentColumn> columns = new HashMap<>();
    private final Set<String> params;
    private final boolean ofConsents;
    private final Dates dates;

    private Marks(Set<String> params, boolean ofConsents, Dates dates) {
        this.params = params;
        this.ofConsents = ofConsents;
        this.dates = dates;
    }

    /** For a file of users, recipients or shipments. A column that fills a parameter is not taken for an unknown consent. */
    static Marks of(Tenant tenant, Catalog catalog) {
        Set<String> params = catalog.types().values().stream()
                .filter(type -> tenant.maySend(type.name()))
                .flatMap(type -> type.params().byName().keySet().stream())
                .map(Column::plain)
                .collect(toSet());
        return new Marks(params, false, new Dates(tenant.timeZone()));
    }

    /** In a file of consents, a status can be nothing but the answer. */
    static Marks ofConsents(Dates dates) {
        return new Marks(Set.of(), true, dates);
    }

    /**
     * One mark for each topic. A no outranks a yes for the same channel.
     *
     * @throws Problem if a column looks like consent and is not understood
     */
    List<Mark> read(Line line, Consumer<Fault> faults) {
        List<Cell> cells = cellsOf(line).filter(cell -> !cell.text().isEmpty()).toList();
        var marks = new ArrayList<Mark>();
        var unclear = new ArrayList<String>();
        for (Cell cell : cells) {
            marksOf(cell, cells, line).ifPresentOrElse(marks::addAll, () -> unclear.add(cell.key()));
        }
        if (marks.stream().noneMatch(mark -> mark.isNo() && mark.topic().equals(Topic.EVERYTHING))) {
            unclear.forEach(key -> faults.accept(new Fault(key, "must be yes or no")));
        }
        var byTopic = new LinkedHashMap<Topic, Mark>();
        marks.stream()
                .filter(mark -> mark.isNo() || marks.stream().noneMatch(no -> no.isNo() && no.sharesChannelWith(mark)))
                .forEach(mark -> byTopic.merge(
                        mark.topic(),
                        mark,
                        (first, later) -> first.dateColumn() == null && later.dateColumn() != null ? later : first));
        return List.copyOf(byTopic.values());
    }

    /** What the row's person refuses. */
    List<Mark> nosOf(Line line, Consumer<Fault> faults) {
        return read(line, faults).stream().filter(Mark::isNo).toList();
    }

    /**
     * Whether a row of consents has no column for the answer, and so is part of a suppression list.
     *
     * @throws Problem if it may have one after all, since no import can undo opting out everyone in a file
     */
    boolean isListedAsNo(Line line) {
        List<Cell> cells = cellsOf(line).toList();
        if (cells.stream()
                .anyMatch(cell -> cell.is(Kind.STATUS)
                        || (cell.column().certain()
                                && (cell.is(Kind.AGREES) || cell.is(Kind.REFUSES) || cell.is(Kind.REFUSED_AT))))) {
            return false;
        }
        for (Cell cell : cells) {
            ConsentValue value = ConsentValue.of(cell.text());
            if (cell.is(Kind.AGREED_AT)
                    || value == ConsentValue.ACTIVE
                    || (isAnswerInWords(cell) && value != ConsentValue.LEFT)) {
                throw new Problem(
                        Problem.Code.INVALID,
                        ("Row %d may have a yes in the column \"%s\". If that is the answer, add or rename a column"
                                        + " to consent or opted_out. If every row is a no, remove the column.")
                                .formatted(line.number(), line.headings().get(cell.key())));
            }
        }
        return true;
    }

    private Stream<Cell> cellsOf(Line line) {
        if (columns.size() > REMEMBERED_HEADINGS) {
            columns.clear();
        }
        return line.cells().properties().stream()
                .filter(cell -> !ADDRESSES.contains(cell.getKey()))
                .map(cell -> new Cell(
                        cell.getKey(),
                        columns.computeIfAbsent(
                                cell.getKey(),
                                key -> ConsentColumn.of(line.headings().getOrDefault(key, key))),
                        ConsentValue.textOf(cell.getValue())));
    }

    /** Empty if the cell should be an answer, and is not understood. */
    private Optional<List<Mark>> marksOf(Cell cell, List<Cell> row, Line line) {
        return switch (cell.column().kind()) {
            case AGREES -> ofAgreement(cell, row, line);
            case STATUS -> ofStatus(cell, row, line);
            case REFUSES -> ofRefusal(cell, line);
            case REFUSED_AT -> hasAgreedAgain(cell, row) ? Optional.of(List.of()) : ofRefusal(cell, line);
            case REFUSAL_REASON -> Optional.of(isBlank(cell) || hasAgreedAgain(cell, row) ? List.of() : no(cell, line));
            case AGREED_AT -> Optional.of(List.of());
            case UNKNOWN -> {
                refuseIfAnswered(cell, line);
                yield Optional.of(ofTags(cell));
            }
            case ORDINARY -> Optional.of(ofTags(cell));
        };
    }

    private Optional<List<Mark>> ofAgreement(Cell cell, List<Cell> row, Line line) {
        if (!cell.column().certain() && !isAnswerInWords(cell)) {
            return Optional.of(List.of());
        }
        return switch (ConsentValue.of(cell.text())) {
            case EMPTY -> Optional.of(List.of());
            case TRUE, AGREED, ACTIVE, DATE -> Optional.of(yes(cell, row, line));
            case FALSE, LEFT, REFUSED, DELISTED -> Optional.of(no(cell, line));
            case NEVER_AGREED, PENDING -> Optional.of(noToMarketing(cell, channelsOf(cell, line)));
            case OTHER ->
                listedIn(cell)
                        .map(listed -> Stream.of(Channel.SMS, Channel.EMAIL)
                                .filter(channel -> !listed.contains(channel))
                                .flatMap(channel -> noToMarketing(cell, Set.of(channel)).stream())
                                .toList())
                        .or(() -> unclear(cell));
        };
    }

    /** Outside a file of consents, a status may be an order's, and counts only if it cannot be. */
    private Optional<List<Mark>> ofStatus(Cell cell, List<Cell> row, Line line) {
        boolean ofChannel = !cell.column().channels().isEmpty();
        return switch (ConsentValue.of(cell.text())) {
            case LEFT -> Optional.of(no(cell, line));
            case DELISTED -> Optional.of(noToMarketing(cell, ofChannel ? channelsOf(cell, line) : emailIfAny(line)));
            case NEVER_AGREED -> Optional.of(noToMarketing(cell, channelsOf(cell, line)));
            case EMPTY, ACTIVE -> Optional.of(List.of());
            case TRUE, AGREED -> Optional.of(yes(cell, row, line));
            case FALSE, REFUSED -> Optional.of(ofConsents || ofChannel ? no(cell, line) : List.of());
            case PENDING, DATE, OTHER -> ofConsents ? Optional.empty() : Optional.of(List.of());
        };
    }

    private Optional<List<Mark>> ofRefusal(Cell cell, Line line) {
        return switch (ConsentValue.of(cell.text())) {
            case EMPTY, FALSE, AGREED, PENDING -> Optional.of(List.of());
            case TRUE, DATE, LEFT, REFUSED, DELISTED -> Optional.of(no(cell, line));
            case NEVER_AGREED -> Optional.of(noToMarketing(cell, channelsOf(cell, line)));
            case ACTIVE, OTHER ->
                listedIn(cell).map(listed -> noToMarketing(cell, listed)).or(() -> unclear(cell));
        };
    }

    private Optional<List<Mark>> unclear(Cell cell) {
        return cell.column().certain() && !params.contains(cell.key()) ? Optional.empty() : Optional.of(List.of());
    }

    private List<Mark> ofTags(Cell cell) {
        boolean tagged = cell.text().length() <= LONGEST_LIST
                && TAGGED_AS_GONE.matcher(cell.text()).find();
        return tagged && !params.contains(cell.key()) ? noToMarketing(cell, Set.of()) : List.of();
    }

    private void refuseIfAnswered(Cell cell, Line line) {
        ConsentValue value = ConsentValue.of(cell.text());
        if (!params.contains(cell.key())
                && (cell.column().certain() ? value != ConsentValue.EMPTY : value.isAnswer())) {
            throw new Problem(
                    Problem.Code.INVALID,
                    ("The column \"%s\" looks like consent, but the hub cannot tell what it allows. If it is consent, rename it to"
                                    + " say so, as in \"email marketing consent\", \"sms marketing consent\" or \"opted out\", and fill it with"
                                    + " yes or no. If it is not, delete it or give it another name.")
                            .formatted(line.headings().get(cell.key())));
        }
    }

    /** The channels that a cell lists, as Brevo's {@code ['email_marketing']} and Mailchimp's "Email, Direct Mail" do. */
    private static Optional<Set<Channel>> listedIn(Cell cell) {
        Set<Channel> listed = HeadingWord.channelsAmong(
                Stream.of(StringUtils.left(cell.text(), LONGEST_LIST).split("[,;|]", -1))
                        .map(HeadingWord::split)
                        .filter(words -> Collections.disjoint(words, HeadingWord.NOT_IN_A_LIST))
                        .flatMap(List::stream)
                        .toList());
        return Optional.of(listed)
                .filter(any -> !listed.isEmpty() && cell.column().channels().isEmpty());
    }

    /** Omnisend keeps the date and reason of an opt-out after its person has subscribed again. */
    private boolean hasAgreedAgain(Cell cell, List<Cell> row) {
        try {
            return beside(cell, Kind.AGREED_AT, row)
                    .filter(any -> !cell.column().channels().isEmpty())
                    .flatMap(agreed -> beside(cell, Kind.REFUSED_AT, row)
                            .filter(refused -> dates.read(refused.text())
                                    .last()
                                    .isBefore(dates.read(agreed.text()).first())))
                    .isPresent();
        } catch (BadValue unreadable) {
            return false;
        }
    }

    private static Optional<Cell> beside(Cell cell, Kind kind, List<Cell> row) {
        return row.stream()
                .filter(other -> other.is(kind)
                        && other.column().channels().equals(cell.column().channels()))
                .findFirst();
    }

    private static boolean isBlank(Cell cell) {
        return EnumSet.of(ConsentValue.EMPTY, ConsentValue.FALSE, ConsentValue.PENDING)
                .contains(ConsentValue.of(cell.text()));
    }

    /** Digits and single letters other than Y and N could be anything. */
    private static boolean isAnswerInWords(Cell cell) {
        return cell.text().length() <= LONGEST_LIST
                && !ONE_SIGN.matcher(cell.text()).matches()
                && ConsentValue.of(cell.text()).isAnswer();
    }

    private static List<Mark> yes(Cell cell, List<Cell> row, Line line) {
        String dateColumn = dateIn(cell) != null
                ? cell.key()
                : beside(cell, Kind.AGREED_AT, row).map(Cell::key).orElse(null);
        return topicsOf(channelsOf(cell, line), cell.column().reach() == Reach.MARKETING)
                .map(topic -> new Mark(Word.Answer.YES, topic, cell.key(), dateColumn))
                .toList();
    }

    private static List<Mark> no(Cell cell, Line line) {
        return topicsOf(channelsOf(cell, line), cell.column().reach() != Reach.EVERYTHING)
                .map(topic -> new Mark(Word.Answer.NO, topic, cell.key(), dateIn(cell)))
                .toList();
    }

    private static List<Mark> noToMarketing(Cell cell, Set<Channel> channels) {
        return topicsOf(channels, true)
                .map(topic -> new Mark(Word.Answer.NO, topic, cell.key(), null))
                .toList();
    }

    private static @Nullable String dateIn(Cell cell) {
        return !cell.is(Kind.REFUSAL_REASON) && ConsentValue.of(cell.text()) == ConsentValue.DATE ? cell.key() : null;
    }

    /** @param channels none for all */
    private static Stream<Topic> topicsOf(Set<Channel> channels, boolean onlyMarketing) {
        String category = onlyMarketing ? SendingRules.MARKETING : null;
        return channels.isEmpty()
                ? Stream.of(new Topic(null, category, null))
                : channels.stream().map(channel -> new Topic(channel, category, null));
    }

    private static Set<Channel> channelsOf(Cell cell, Line line) {
        return cell.column().impliesEmail() ? emailIfAny(line) : cell.column().channels();
    }

    /** In a list of phone numbers, or beside a column that names the channel, a newsletter need not be an e-mail. */
    private static Set<Channel> emailIfAny(Line line) {
        return line.cells().has("email") && !line.cells().hasNonNull("channel") ? Set.of(Channel.EMAIL) : Set.of();
    }
}
