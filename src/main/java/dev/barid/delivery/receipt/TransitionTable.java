package dev.barid.delivery.receipt;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.delivery.Attempt;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.ReceiptSummary;
import dev.barid.delivery.StatusReason;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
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
    private static final List<ReceiptStatus> ACROSS_ATTEMPTS =
            List.of(ReceiptStatus.FAILED, ReceiptStatus.ACCEPTED, ReceiptStatus.DELIVERED, ReceiptStatus.READ);

    private record Fact(
            int attempt,
            ReceiptStatus report,
            @Nullable Refusal refusal,
            @Nullable String messageId) {}

    private TransitionTable() {}

    /** Within one attempt, a later report in this list outranks an earlier one. */
    private static List<ReceiptStatus> ranking(Channel channel) {
        return switch (channel) {
            // A carrier can report a failure and deliver after all.
            case SMS, PUSH, INBOX ->
                List.of(ReceiptStatus.ACCEPTED, ReceiptStatus.FAILED, ReceiptStatus.DELIVERED, ReceiptStatus.READ);
            // A server can take a mail and bounce it later.
            case EMAIL ->
                List.of(ReceiptStatus.ACCEPTED, ReceiptStatus.DELIVERED, ReceiptStatus.FAILED, ReceiptStatus.READ);
        };
    }

    /** Whether a report would take its attempt back from where the earlier ones have brought it. */
    static boolean isRegression(Channel channel, ReceiptStatus status, List<ReceiptStatus> earlier) {
        List<ReceiptStatus> ranking = ranking(channel);
        return status.affectsState()
                && earlier.stream().anyMatch(other -> ranking.indexOf(other) > ranking.indexOf(status));
    }

    /**
     * Empty where the facts say less than the delivery's present state does.
     *
     * @param calls how many it has had; the last may be in flight, and so not among {@code attempts}
     */
    static Optional<ReceiptSummary> summarise(
            Channel channel, DeliveryState present, int calls, List<Attempt> attempts, List<StoredReceipt> receipts) {
        Map<Integer, Fact> fates = Stream.concat(
                        attempts.stream()
                                .filter(Attempt::wasAccepted)
                                .map(attempt -> new Fact(
                                        attempt.id().number(), ReceiptStatus.ACCEPTED, null, attempt.messageId())),
                        receipts.stream()
                                .filter(receipt -> receipt.report().affectsState())
                                .flatMap(receipt -> attemptsOf(receipt, attempts)
                                        .map(attempt -> new Fact(
                                                attempt, receipt.report(), receipt.refusal(), receipt.messageId()))))
                .collect(toMap(Fact::attempt, fact -> fact, BinaryOperator.maxBy(rankedBy(ranking(channel)))));
        Set<Integer> unsent = attempts.stream()
                .filter(attempt -> !attempt.possiblySent())
                .map(attempt -> attempt.id().number())
                .collect(toSet());
        IntPredicate inDoubt = attempt -> !fates.containsKey(attempt) && !unsent.contains(attempt);
        boolean anyInDoubt = IntStream.rangeClosed(1, calls).anyMatch(inDoubt);

        return fates.values().stream().max(rankedBy(ACROSS_ATTEMPTS)).flatMap(best -> {
            if (best.report() == ReceiptStatus.FAILED && inDoubt.test(calls) && best.refusal() != Refusal.OPTED_OUT) {
                // An earlier attempt's failure says nothing of the last one.
                return present == DeliveryState.PROVIDER_ACCEPTED || present == DeliveryState.DELIVERED
                        ? Optional.of(new ReceiptSummary(DeliveryState.UNKNOWN, StatusReason.NO_ANSWER, null, true))
                        : Optional.empty();
            }
            StatusReason reason = best.refusal() == null ? null : StatusReason.of(best.refusal());
            return Optional.of(new ReceiptSummary(stateOf(best, anyInDoubt), reason, best.messageId(), anyInDoubt));
        });
    }

    /** A repeat under an idempotency key gets the first call's message id, and so shares that message's fate. */
    private static Stream<Integer> attemptsOf(StoredReceipt receipt, List<Attempt> attempts) {
        return Stream.concat(
                Stream.of(receipt.attempt().number()),
                attempts.stream()
                        .filter(attempt ->
                                attempt.wasAccepted() && receipt.messageId().equals(attempt.messageId()))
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
    private static Comparator<Fact> rankedBy(List<ReceiptStatus> ranking) {
        return Comparator.<Fact>comparingInt(fact -> ranking.indexOf(fact.report()))
                .thenComparing(fact -> fact.refusal() == Refusal.OPTED_OUT)
                .thenComparingInt(Fact::attempt)
                .thenComparing(fact -> fact.refusal() + " " + fact.messageId());
    }
}
