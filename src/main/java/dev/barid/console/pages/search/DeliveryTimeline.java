package dev.barid.console.pages.search;

import static java.util.Comparator.comparing;

import dev.barid.console.view.Badge;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.TimelineEntry;
import dev.barid.delivery.receipt.StoredReceipt;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.notification.status.DeliveryView;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.ReceiptStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a delivery's attempts and receipts in plain sentences.
 *
 * @param describeCode puts an account's error code into words
 */
record DeliveryTimeline(DeliveryView.Detail detail, BinaryOperator<String> describeCode) {
    /** @param why the reason for its present state, in words */
    List<TimelineEntry> entries(@Nullable String why) {
        DeliveryView delivery = detail.delivery();
        var timeline = new ArrayList<TimelineEntry>();
        String made = "It made this " + delivery.channel() + " message"
                + (delivery.fallbackOf() == null ? "." : " as the fallback of another.");
        timeline.add(
                new TimelineEntry(Ids.timeOf(delivery.notificationId()), Tone.PLAIN, "The hub accepted the request."));
        timeline.add(new TimelineEntry(Ids.timeOf(delivery.deliveryId()), Tone.PLAIN, made));
        Stream.concat(
                        detail.attempts().stream().map(this::entryOf),
                        detail.events().stream().map(this::entryOf))
                .sorted(comparing(entry -> (Instant) entry.when()))
                .forEach(timeline::add);
        timeline.add(new TimelineEntry("Now", Badge.of(delivery.state()).tone(), DeliveryHeadline.of(detail), why));
        if (delivery.nextAttemptAt() != null && delivery.state().isPending()) {
            timeline.add(new TimelineEntry(delivery.nextAttemptAt(), Tone.PLAIN, "The hub looks at it again."));
        }
        return timeline;
    }

    private TimelineEntry entryOf(DeliveryView.AttemptView attempt) {
        String outcome = attempt.outcome();
        String what = outcome == null
                ? "has no answer on record."
                : switch (outcome) {
                    case "accepted" -> "was accepted.";
                    case "refused" -> "was refused.";
                    default -> inWords(EnumNames.parse(Failure.class, outcome));
                };
        Tone tone = "accepted".equals(outcome) ? Tone.BUSY : "refused".equals(outcome) ? Tone.BAD : Tone.WARN;
        return new TimelineEntry(
                attempt.startedAt(),
                tone,
                "Attempt " + attempt.number() + ", through " + attempt.provider() + ", " + what
                        + (DeliveryHeadline.mayHaveBeenSent(attempt, detail) ? " It may have been sent." : ""),
                attempt.providerCode() == null
                        ? null
                        : describeCode.apply(attempt.provider(), attempt.providerCode()) + ".");
    }

    private static String inWords(Failure failure) {
        return switch (failure) {
            case THROTTLED -> "was put off: the account was over its limit.";
            case SENDER_THROTTLED -> "was put off: the sender or the recipient was over a limit.";
            case DEFERRED -> "was put off: the recipient could not take it just then.";
            case UNAVAILABLE -> "found the provider unavailable. Nothing was sent.";
            case SERVER_ERROR -> "met an error at the provider.";
            case ACCOUNT_INCIDENT -> "failed, as the provider refused the account.";
            case SENDER_INCIDENT -> "failed, as the provider refused the sender.";
            case NO_ANSWER -> "got no answer.";
            case WITHHELD -> "was held back by the hub at the last moment.";
        };
    }

    private TimelineEntry entryOf(DeliveryView.EventView event) {
        String source = switch (EnumNames.parse(StoredReceipt.Source.class, event.source())) {
            case WEBHOOK -> "A receipt";
            case LOOK_UP -> "The provider, when asked,";
            case APP -> "The app";
        };
        ReceiptStatus status = EnumNames.parse(ReceiptStatus.class, event.type());
        Tone tone = switch (status) {
            case UNMAPPED, NOTED -> Tone.PLAIN;
            case ACCEPTED -> Tone.BUSY;
            case FAILED -> Tone.BAD;
            case DELIVERED, READ -> Tone.GOOD;
        };
        String said = switch (status) {
            case UNMAPPED -> "something that the hub does not know.";
            case NOTED -> "something that changes nothing.";
            case ACCEPTED -> "that it was on its way.";
            case FAILED -> "that it failed.";
            case DELIVERED -> "that it arrived.";
            case READ -> "that it was opened.";
        };
        return new TimelineEntry(event.receivedAt(), tone, source + " said " + said, asideOf(event));
    }

    private String asideOf(DeliveryView.EventView event) {
        String status = "Its word for that: " + event.providerStatus() + ".";
        String code = event.providerCode();
        if (code == null) {
            return status;
        }
        return detail.attempts().stream()
                .filter(attempt -> attempt.number() == event.attempt())
                .findFirst()
                .map(attempt -> describeCode.apply(attempt.provider(), code) + ".")
                .orElse(status + " Code: " + code + ".");
    }
}
