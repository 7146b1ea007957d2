package dev.barid.ingress.file.consent;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.consent.ConsentColumn.Kind;
import dev.barid.ingress.file.consent.ConsentColumn.Reach;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.tabular.DateParser;
import dev.barid.tabular.model.TableRow;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Works out what each cell of one row answers, from the kind of its column and its value.
 *
 * @param cells those that are not empty
 * @param faults is told of a cell that should be an answer, and is not understood
 */
record ConsentRow(
        TableRow row, List<ConsentCell> cells, boolean inConsentFile, DateParser dates, Consumer<Fault> faults) {
    private static final List<ConsentAnswer> NO_ANSWER = List.of();

    List<ConsentAnswer> answersOf(ConsentCell cell) {
        return switch (cell.column().kind()) {
            case AGREES -> ofAgreement(cell);
            case STATUS -> ofStatus(cell);
            case REFUSES -> ofRefusal(cell);
            case REFUSED_AT -> hasAgreedAgain(cell) ? NO_ANSWER : ofRefusal(cell);
            case REFUSAL_REASON -> cell.isBlank() || hasAgreedAgain(cell) ? NO_ANSWER : optOut(cell);
            case AGREED_AT -> NO_ANSWER;
            case UNKNOWN -> {
                refuseFileIfAnswered(cell);
                yield ofTags(cell);
            }
            case ORDINARY -> ofTags(cell);
        };
    }

    private List<ConsentAnswer> ofAgreement(ConsentCell cell) {
        if (!cell.column().certain() && !cell.isAnswerInWords()) {
            return NO_ANSWER;
        }
        return switch (cell.value()) {
            case EMPTY -> NO_ANSWER;
            case TRUE, AGREED, ACTIVE, DATE -> optIn(cell);
            case FALSE, UNSUBSCRIBED, REFUSED, DELISTED -> optOut(cell);
            case NEVER_AGREED, PENDING -> marketingOptOut(cell, channelsOf(cell));
            case OTHER ->
                cell.listedChannels()
                        .map(listed -> Stream.of(Channel.SMS, Channel.EMAIL)
                                .filter(channel -> !listed.contains(channel))
                                .flatMap(channel -> marketingOptOut(cell, Set.of(channel)).stream())
                                .toList())
                        .orElseGet(() -> ofUnknownValue(cell));
        };
    }

    /** Outside a file of consents, a status may be an order's, so it counts only if it cannot be. */
    private List<ConsentAnswer> ofStatus(ConsentCell cell) {
        boolean ofChannel = !cell.column().channels().isEmpty();
        return switch (cell.value()) {
            case UNSUBSCRIBED -> optOut(cell);
            case DELISTED -> marketingOptOut(cell, ofChannel ? channelsOf(cell) : emailIfAny());
            case NEVER_AGREED -> marketingOptOut(cell, channelsOf(cell));
            case EMPTY, ACTIVE -> NO_ANSWER;
            case TRUE, AGREED -> optIn(cell);
            case FALSE, REFUSED -> inConsentFile || ofChannel ? optOut(cell) : NO_ANSWER;
            case PENDING, DATE, OTHER -> inConsentFile ? notUnderstood(cell) : NO_ANSWER;
        };
    }

    private List<ConsentAnswer> ofRefusal(ConsentCell cell) {
        return switch (cell.value()) {
            case EMPTY, FALSE, AGREED, PENDING -> NO_ANSWER;
            case TRUE, DATE, UNSUBSCRIBED, REFUSED, DELISTED -> optOut(cell);
            case NEVER_AGREED -> marketingOptOut(cell, channelsOf(cell));
            case ACTIVE, OTHER ->
                cell.listedChannels()
                        .map(listed -> marketingOptOut(cell, listed))
                        .orElseGet(() -> ofUnknownValue(cell));
        };
    }

    private List<ConsentAnswer> ofUnknownValue(ConsentCell cell) {
        return cell.column().certain() && !cell.isParam() ? notUnderstood(cell) : NO_ANSWER;
    }

    private List<ConsentAnswer> notUnderstood(ConsentCell cell) {
        faults.accept(new Fault(cell.key(), "must be yes or no"));
        return NO_ANSWER;
    }

    private static List<ConsentAnswer> ofTags(ConsentCell cell) {
        return cell.hasOptOutTag() ? marketingOptOut(cell, Set.of()) : NO_ANSWER;
    }

    private void refuseFileIfAnswered(ConsentCell cell) {
        ConsentValue value = cell.value();
        if (!cell.isParam() && (cell.column().certain() ? value != ConsentValue.EMPTY : value.isAnswer())) {
            throw new Problem(
                    Problem.Code.INVALID,
                    ("The column \"%s\" looks like consent, but the hub cannot tell what it allows. If it is consent, rename it to"
                                    + " say so, as in \"email marketing consent\", \"sms marketing consent\" or \"opted out\", and fill it with"
                                    + " yes or no. If it is not, delete it or give it another name.")
                            .formatted(row.headings().get(cell.key())));
        }
    }

    /** Omnisend keeps the date and reason of an opt-out after the person has subscribed again. */
    private boolean hasAgreedAgain(ConsentCell cell) {
        ConsentCell agreed = sibling(cell, Kind.AGREED_AT).orElse(null);
        ConsentCell refused = sibling(cell, Kind.REFUSED_AT).orElse(null);
        if (agreed == null || refused == null || cell.column().channels().isEmpty()) {
            return false;
        }
        try {
            return dates.parse(refused.text())
                    .last()
                    .isBefore(dates.parse(agreed.text()).first());
        } catch (BadValue unreadable) {
            return false;
        }
    }

    /** Finds the row's cell of that kind for the same channels. */
    private Optional<ConsentCell> sibling(ConsentCell cell, Kind kind) {
        Set<Channel> channels = cell.column().channels();
        return cells.stream()
                .filter(other -> other.is(kind) && other.column().channels().equals(channels))
                .findFirst();
    }

    private List<ConsentAnswer> optIn(ConsentCell cell) {
        String dateColumn = cell.dateColumn() != null
                ? cell.key()
                : sibling(cell, Kind.AGREED_AT).map(ConsentCell::key).orElse(null);
        return scopesOf(channelsOf(cell), cell.column().reach() == Reach.MARKETING)
                .map(scope -> new ConsentAnswer(ConsentEvent.Answer.YES, scope, cell.key(), dateColumn))
                .toList();
    }

    private List<ConsentAnswer> optOut(ConsentCell cell) {
        return scopesOf(channelsOf(cell), cell.column().reach() != Reach.EVERYTHING)
                .map(scope -> new ConsentAnswer(ConsentEvent.Answer.NO, scope, cell.key(), cell.dateColumn()))
                .toList();
    }

    private static List<ConsentAnswer> marketingOptOut(ConsentCell cell, Set<Channel> channels) {
        return scopesOf(channels, true)
                .map(scope -> new ConsentAnswer(ConsentEvent.Answer.NO, scope, cell.key(), null))
                .toList();
    }

    /** @param channels empty for all channels */
    private static Stream<ConsentScope> scopesOf(Set<Channel> channels, boolean onlyMarketing) {
        String category = onlyMarketing ? SendingRules.MARKETING : null;
        return channels.isEmpty()
                ? Stream.of(new ConsentScope(null, category, null))
                : channels.stream().map(channel -> new ConsentScope(channel, category, null));
    }

    private Set<Channel> channelsOf(ConsentCell cell) {
        return cell.column().impliesEmail() ? emailIfAny() : cell.column().channels();
    }

    /** In a list of phone numbers, or beside a column that names the channel, a newsletter need not be an e-mail. */
    private Set<Channel> emailIfAny() {
        return row.cells().has("email") && !row.cells().hasNonNull("channel") ? Set.of(Channel.EMAIL) : Set.of();
    }
}
