package dev.barid.notification.receipt;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.notification.delivery.Attempt;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.delivery.Standing;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.provider.Refusal;
import dev.barid.provider.Report;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives a delivery's state from the set of its facts, so the order in which they came cannot matter. */
final class TransitionTable {
    /** Between two attempts, the better fate is the delivery's. */
    private static final List<Report> ACROSS_ATTEMPTS =
            List.of(Report.FAILED, Report.ACCEPTED, Report.DELIVERED, Report.READ);

    private record Fact(
            int attempt,
            Report report,
            @Nullable Refusal refusal,
            @Nullable String messageId) {}

    private TransitionTable() {}

    /** Within one attempt, a later report in this list outranks an earlier one. */
    private static List<Report> ranking(Channel channel) {
        return switch (channel) {
            // A carrier can report a failure and deliver after all.
            case SMS, PUSH, INBOX -> List.of(Report.ACCEPTED, Report.FAILED, Report.DELIVERED, Report.READ);
            // A server can take a mail and bounce it later.
            case EMAIL -> List.of(Report.ACCEPTED, Report.DELIVERED, Report.FAILED, Report.READ);
        };
    }

    /** Whether a report would take its attempt back from where the earlier ones have brought it. */
    static boolean isRegression(Channel channel, Report report, List<Report> earlier) {
        List<Report> ranking = ranking(channel);
        return report.tellsFate()
                && earlier.stream().anyMatch(other -> ranking.indexOf(other) > ranking.indexOf(report));
    }

    /**
     * Empty where the facts say less than the delivery's present state does.
     *
     * @param calls how many it has had; the last may be in flight, and so not among {@code attempts}
     */
    static Optional<Standing> standing(
            Channel channel, DeliveryState present, int calls, List<Attempt> attempts, List<Event> events) {
        Map<Integer, Fact> fates = Stream.concat(
                        attempts.stream()
                                .filter(Attempt::wasAccepted)
                                .map(attempt ->
                                        new Fact(attempt.id().number(), Report.ACCEPTED, null, attempt.messageId())),
                        events.stream()
                                .filter(event -> event.report().tellsFate())
                                .flatMap(event -> attemptsBehind(event, attempts)
                                        .map(attempt ->
                                                new Fact(attempt, event.report(), event.refusal(), event.messageId()))))
                .collect(toMap(Fact::attempt, fact -> fact, BinaryOperator.maxBy(rankedBy(ranking(channel)))));
        Set<Integer> unsent = attempts.stream()
                .filter(attempt -> !attempt.possiblySent())
                .map(attempt -> attempt.id().number())
                .collect(toSet());
        IntPredicate inDoubt = attempt -> !fates.containsKey(attempt) && !unsent.contains(attempt);
        boolean anyInDoubt = IntStream.rangeClosed(1, calls).anyMatch(inDoubt);

        return fates.values().stream().max(rankedBy(ACROSS_ATTEMPTS)).flatMap(best -> {
            if (best.report() == Report.FAILED && inDoubt.test(calls) && best.refusal() != Refusal.OPTED_OUT) {
                // An earlier attempt's failure says nothing of the last one.
                return present == DeliveryState.PROVIDER_ACCEPTED || present == DeliveryState.DELIVERED
                        ? Optional.of(new Standing(DeliveryState.UNKNOWN, StatusReason.NO_ANSWER, null, true))
                        : Optional.empty();
            }
            StatusReason reason = best.refusal() == null ? null : StatusReason.of(best.refusal());
            return Optional.of(new Standing(stateOf(best, anyInDoubt), reason, best.messageId(), anyInDoubt));
        });
    }

    /** A repeat under an idempotency key gets the first call's message id, and so shares that message's fate. */
    private static Stream<Integer> attemptsBehind(Event event, List<Attempt> attempts) {
        return Stream.concat(
                Stream.of(event.attempt().number()),
                attempts.stream()
                        .filter(attempt ->
                                attempt.wasAccepted() && event.messageId().equals(attempt.messageId()))
                        .map(attempt -> attempt.id().number()));
    }

    private static DeliveryState stateOf(Fact fact, boolean anyInDoubt) {
        return switch (fact.report()) {
            case UNMAPPED, NOTED, ACCEPTED -> DeliveryState.PROVIDER_ACCEPTED;
            case DELIVERED -> DeliveryState.DELIVERED;
            case READ -> DeliveryState.READ;
            case FAILED ->
                fact.refusal() != Refusal.OPTED_OUT
                        ? DeliveryState.FAILED_PERMANENT
                        : anyInDoubt ? DeliveryState.UNKNOWN : DeliveryState.SUPPRESSED;
        };
    }

    /** A total order, so that ties do not fall to whichever came first. An opt-out outranks any other refusal. */
    private static Comparator<Fact> rankedBy(List<Report> ranking) {
        return Comparator.<Fact>comparingInt(fact -> ranking.indexOf(fact.report()))
                .thenComparing(fact -> fact.refusal() == Refusal.OPTED_OUT)
                .thenComparingInt(Fact::attempt)
                .thenComparing(fact -> fact.refusal() + " " + fact.messageId());
    }
}
