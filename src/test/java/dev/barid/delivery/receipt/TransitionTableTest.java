package dev.barid.delivery.receipt;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.Channel;
import dev.barid.delivery.Attempt;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.ReceiptSummary;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransitionTableTest {
    private static final UUID DELIVERY = UUID.randomUUID();
    private static final List<DeliveryState> SMS_PROGRESS = List.of(
            DeliveryState.SENDING,
            DeliveryState.PROVIDER_ACCEPTED,
            DeliveryState.FAILED_PERMANENT,
            DeliveryState.DELIVERED,
            DeliveryState.READ);

    private static final List<DeliveryState> RECEIPT_STATES = SMS_PROGRESS.subList(1, SMS_PROGRESS.size());

    private static StoredReceipt receipt(int attempt, ReceiptStatus status, Refusal refusal) {
        return new StoredReceipt(
                new AttemptId(DELIVERY, attempt),
                StoredReceipt.Source.WEBHOOK,
                "M" + attempt,
                status.name(),
                status,
                status == ReceiptStatus.FAILED ? refusal : null,
                null,
                Instant.EPOCH);
    }

    private static Attempt attempt(int number, String outcome, boolean possiblySent) {
        return new Attempt(
                new AttemptId(DELIVERY, number),
                "a",
                Instant.EPOCH,
                Instant.EPOCH,
                outcome,
                null,
                "M" + number,
                possiblySent);
    }

    /** The state after each receipt, when each is processed as it arrives. */
    private static List<DeliveryState> statesAfter(
            Channel channel, DeliveryState start, int calls, List<Attempt> attempts, List<StoredReceipt> receipts) {
        var states = new ArrayList<>(List.of(start));
        for (int count = 1; count <= receipts.size(); count++) {
            DeliveryState present = states.get(count - 1);
            states.add(TransitionTable.summarise(channel, present, calls, attempts, receipts.subList(0, count))
                    .map(ReceiptSummary::state)
                    .orElse(present));
        }
        return states;
    }

    private static DeliveryState last(List<DeliveryState> states) {
        return states.get(states.size() - 1);
    }

    /** A table that ignored every receipt would otherwise satisfy the properties. */
    private static void requireSomeCasesToEndInEach(DeliveryState end, List<DeliveryState> expected) {
        Statistics.label("end")
                .collect(end)
                .coverage(ends -> expected.forEach(state -> ends.check(state).percentage(share -> share > 2)));
    }

    private static Arbitrary<List<StoredReceipt>> receipts(int attempts, Arbitrary<Refusal> refusals) {
        return Combinators.combine(
                        Arbitraries.integers().between(1, attempts), Arbitraries.of(ReceiptStatus.class), refusals)
                .as(TransitionTableTest::receipt)
                .list()
                .ofMinSize(1)
                .ofMaxSize(8);
    }

    @Provide
    Arbitrary<List<StoredReceipt>> ofOneAttempt() {
        return receipts(1, Arbitraries.of(Refusal.REJECTED, Refusal.UNREACHABLE));
    }

    @Provide
    Arbitrary<List<StoredReceipt>> ofTwoAttempts() {
        return receipts(2, Arbitraries.of(Refusal.class));
    }

    @Property(tries = 500, seed = "1")
    void inNoOrderOfReceiptsDoesAnSmsGoBack(@ForAll("ofOneAttempt") List<StoredReceipt> receipts) {
        List<DeliveryState> states = statesAfter(Channel.SMS, DeliveryState.SENDING, 1, List.of(), receipts);

        assertThat(states).isSortedAccordingTo(comparing(SMS_PROGRESS::indexOf));
        requireSomeCasesToEndInEach(last(states), SMS_PROGRESS);
    }

    @Property(tries = 1_000, seed = "2")
    void neitherOrderNorRepeatsChangeWhereADeliveryEnds(
            @ForAll Channel channel, @ForAll("ofTwoAttempts") List<StoredReceipt> receipts, @ForAll Random random) {
        List<Attempt> attempts = List.of(attempt(1, "server_error", true), attempt(2, "no_answer", true));
        var shuffled = new ArrayList<>(receipts);
        shuffled.addAll(receipts.subList(0, random.nextInt(receipts.size())));
        Collections.shuffle(shuffled, random);

        DeliveryState end = last(statesAfter(channel, DeliveryState.UNKNOWN, 2, attempts, receipts));

        requireSomeCasesToEndInEach(end, RECEIPT_STATES);
        assertThat(last(statesAfter(channel, DeliveryState.UNKNOWN, 2, attempts, shuffled)))
                .isEqualTo(end);
        assertThat(TransitionTable.summarise(channel, DeliveryState.UNKNOWN, 2, attempts, shuffled))
                .isEqualTo(TransitionTable.summarise(channel, DeliveryState.UNKNOWN, 2, attempts, receipts));
    }

    @Property(tries = 1_000, seed = "3")
    void withTwoAttemptsEveryMoveIsLegalAndAnSmsThatArrivedStaysSo(
            @ForAll("ofTwoAttempts") List<StoredReceipt> receipts) {
        List<DeliveryState> states =
                statesAfter(Channel.SMS, DeliveryState.SENDING, 2, List.of(attempt(1, "server_error", true)), receipts);

        assertThat(IntStream.range(1, states.size()))
                .allMatch(step -> states.get(step - 1).canBecome(states.get(step)));
        assertThat(states.stream()
                        .map(state -> List.of(DeliveryState.DELIVERED, DeliveryState.READ)
                                .indexOf(state)))
                .isSorted();
        requireSomeCasesToEndInEach(last(states), RECEIPT_STATES);
    }

    @ParameterizedTest
    @CsvSource({"SMS, DELIVERED", "EMAIL, FAILED_PERMANENT"})
    void whereDeliveredMeetsFailedEachChannelHasItsOwnRule(Channel channel, DeliveryState state) {
        var both =
                List.of(receipt(1, ReceiptStatus.DELIVERED, null), receipt(1, ReceiptStatus.FAILED, Refusal.REJECTED));

        assertThat(last(statesAfter(channel, DeliveryState.SENDING, 1, List.of(), both)))
                .isEqualTo(state);
    }

    @Test
    void theFailureOfAnEarlierAttemptDoesNotFailALaterOne() {
        var attempts = List.of(attempt(1, "server_error", true), attempt(2, "accepted", true));

        assertThat(statesAfter(
                        Channel.SMS,
                        DeliveryState.PROVIDER_ACCEPTED,
                        2,
                        attempts,
                        List.of(receipt(1, ReceiptStatus.FAILED, Refusal.REJECTED))))
                .containsOnly(DeliveryState.PROVIDER_ACCEPTED);
    }

    @Test
    void anOptOutIsSuppressedOnlyWhereNoOtherAttemptMayHaveArrived() {
        var optOut = List.of(receipt(2, ReceiptStatus.FAILED, Refusal.OPTED_OUT));

        assertThat(last(statesAfter(
                        Channel.SMS, DeliveryState.SENDING, 2, List.of(attempt(1, "unavailable", false)), optOut)))
                .isEqualTo(DeliveryState.SUPPRESSED);
        assertThat(last(statesAfter(
                        Channel.SMS, DeliveryState.SENDING, 2, List.of(attempt(1, "server_error", true)), optOut)))
                .isEqualTo(DeliveryState.UNKNOWN);
    }
}
