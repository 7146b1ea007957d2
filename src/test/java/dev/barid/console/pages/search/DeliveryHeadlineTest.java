package dev.barid.console.pages.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.view.TimelineEntry;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.notification.status.DeliveryView;
import dev.barid.notification.status.DeliveryView.AttemptView;
import dev.barid.notification.status.DeliveryView.EventView;
import dev.barid.provider.spi.Failure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tries each state with every history of up to two attempts, also those that the hub never writes. */
class DeliveryHeadlineTest {
    private static final Instant NOW = Instant.parse("2027-01-01T12:00:00Z");
    private static final UUID ID = Ids.at(NOW);

    /** @param outcome null for a call with no answer on record */
    private record Call(@Nullable String outcome, boolean possiblySent, boolean failedLater) {
        boolean isInDoubt() {
            return possiblySent && !"accepted".equals(outcome) && !failedLater;
        }
    }

    private static List<List<Call>> histories() {
        var calls = new ArrayList<Call>();
        for (boolean failedLater : List.of(false, true)) {
            calls.add(new Call("accepted", true, failedLater));
            calls.add(new Call("refused", false, failedLater));
            calls.add(new Call(null, true, failedLater));
            Stream.of(Failure.values())
                    .forEach(failure ->
                            calls.add(new Call(EnumNames.of(failure), failure.mayHaveBeenSent(), failedLater)));
        }
        var histories = new ArrayList<List<Call>>(List.of(List.of()));
        for (Call first : calls) {
            histories.add(List.of(first));
            calls.forEach(second -> histories.add(List.of(first, second)));
        }
        return histories;
    }

    private static DeliveryView.Detail detailOf(DeliveryState state, List<Call> calls) {
        var attempts = new ArrayList<AttemptView>();
        var events = new ArrayList<EventView>();
        for (Call call : calls) {
            int number = attempts.size() + 1;
            attempts.add(new AttemptView(number, "twilio", NOW, NOW, call.outcome(), null, call.possiblySent()));
            if (call.failedLater()) {
                events.add(new EventView(number, "failed", "undelivered", null, "webhook", NOW));
            }
        }
        var view = new DeliveryView(
                ID,
                ID,
                1,
                null,
                Channel.SMS,
                TrafficClass.NORMAL,
                state,
                null,
                0,
                null,
                null,
                calls.size(),
                null,
                null,
                null);
        return new DeliveryView.Detail(view, attempts, events);
    }

    @ParameterizedTest
    @EnumSource
    void aHeadlineNeverDeniesWhatItsTimelineShows(DeliveryState state) {
        assertThat(histories()).hasSize(601).allSatisfy(calls -> {
            DeliveryView.Detail detail = detailOf(state, calls);
            String headline = DeliveryHeadline.of(detail);
            List<String> timeline = new DeliveryTimeline(detail, (account, code) -> code)
                    .entries(null).stream().map(TimelineEntry::text).toList();
            List<String> attempts =
                    timeline.stream().filter(line -> line.startsWith("Attempt")).toList();
            long inDoubt = calls.stream().filter(Call::isInDoubt).count();

            assertThat(timeline).endsWith(headline);
            assertThat(attempts)
                    .filteredOn(line -> line.contains("may have been sent"))
                    .hasSize((int) inDoubt);
            if (inDoubt > 0) {
                assertThat(headline).doesNotContain("not been sent", "not sent", "did not");
            } else {
                assertThat(headline).doesNotContain("may have");
            }
            if (attempts.stream().anyMatch(line -> line.endsWith("was accepted."))) {
                assertThat(headline).doesNotContain("not been sent", "not sent");
            }
            assertThat(headline.startsWith("It arrived")).isEqualTo(state.hasArrived());
        });
    }
}
