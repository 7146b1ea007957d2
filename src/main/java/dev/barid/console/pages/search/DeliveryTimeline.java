package dev.barid.console.pages.search;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.barid.console.view.Badge;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.ReasonTexts;
import dev.barid.console.view.TimelineEntry;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.delivery.receipt.StoredReceipt;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.notification.status.DeliveryView;
import dev.barid.policy.ConsentEvent;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.recipient.consent.ConsentService;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Describes a delivery's attempts, receipts and consent events in plain sentences. */
final class DeliveryTimeline {
    private DeliveryTimeline() {}

    static String headline(DeliveryState state) {
        return switch (state) {
            case PLANNED -> "It has not been sent yet.";
            case QUEUED -> "It is next in line to be sent.";
            case SENDING -> "It is being handed to the provider.";
            case UNKNOWN -> "Nobody knows whether it arrived.";
            case PROVIDER_ACCEPTED -> "The provider took it, and has not said that it arrived.";
            case DELIVERED -> "It arrived.";
            case READ -> "It arrived, and was opened.";
            case SUPPRESSED -> "It was not sent.";
            case EXPIRED -> "It was not sent in time.";
            case FAILED_PERMANENT -> "It did not arrive.";
            case DEAD_LETTER -> "The hub gave up on it. An admin can replay it until it expires.";
        };
    }

    static List<TimelineEntry> of(DeliveryView.Detail detail) {
        DeliveryView delivery = detail.delivery();
        var timeline = new ArrayList<TimelineEntry>();
        String planned = "It planned this " + delivery.channel() + " delivery"
                + (delivery.fallbackOf() == null ? "." : " as the fallback of another.");
        timeline.add(
                new TimelineEntry(Ids.timeOf(delivery.notificationId()), Tone.PLAIN, "The hub accepted the request."));
        timeline.add(new TimelineEntry(Ids.timeOf(delivery.deliveryId()), Tone.PLAIN, planned));
        Stream.concat(
                        detail.attempts().stream().map(DeliveryTimeline::of),
                        detail.events().stream().map(DeliveryTimeline::of))
                .sorted(comparing(entry -> (Instant) entry.when()))
                .forEach(timeline::add);
        StatusReason reason = delivery.statusReason();
        String why = reason == null ? null : ReasonTexts.of(reason);
        timeline.add(new TimelineEntry("Now", Badge.of(delivery.state()).tone(), headline(delivery.state()), why));
        if (delivery.nextAttemptAt() != null && delivery.state().isPending()) {
            timeline.add(new TimelineEntry(delivery.nextAttemptAt(), Tone.PLAIN, "The hub looks at it again."));
        }
        return timeline;
    }

    private static TimelineEntry of(DeliveryView.AttemptView attempt) {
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
                "Attempt " + attempt.number() + ", through " + attempt.provider() + ", " + what,
                attempt.providerCode() == null ? null : "Code: " + attempt.providerCode());
    }

    private static String inWords(Failure failure) {
        return switch (failure) {
            case THROTTLED -> "was put off: the account was over its limit.";
            case SENDER_THROTTLED -> "was put off: the sender or the recipient was over a limit.";
            case DEFERRED -> "was put off: the recipient could not take it just then.";
            case UNAVAILABLE -> "found the provider unavailable. Nothing was sent.";
            case SERVER_ERROR -> "met an error at the provider. It may have been sent.";
            case ACCOUNT_INCIDENT -> "failed, as the provider refused the account.";
            case SENDER_INCIDENT -> "failed, as the provider refused the sender.";
            case NO_ANSWER -> "got no answer. It may have been sent.";
            case WITHHELD -> "was held back by the hub at the last moment.";
        };
    }

    private static TimelineEntry of(DeliveryView.EventView event) {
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
        String code = event.providerCode() == null ? "" : ", code: " + event.providerCode();
        return new TimelineEntry(
                event.receivedAt(), tone, source + " said " + said, "Status: " + event.providerStatus() + code);
    }

    static TimelineEntry of(ConsentService.View event) {
        ConsentEvent.Answer answer = EnumNames.parse(ConsentEvent.Answer.class, event.answer());
        String scope = requireNonNullElse(event.notificationType(), requireNonNullElse(event.category(), "everything"))
                + (event.channel() == null ? "" : " by " + event.channel());
        String text = switch (answer) {
            case YES -> "Said yes to " + scope + ".";
            case NO -> "Said no to " + scope + ".";
            case WITHDRAWN -> "Took back the no to " + scope + ".";
            case INVALID_ADDRESS -> "The address was reported as dead.";
            case UNREACHABLE -> "Several messages in a row could not reach the address.";
            case ERASED -> "Was erased.";
        };
        String via = switch (EnumNames.parse(ConsentEvent.Via.class, event.via())) {
            case RECIPIENT, KEYWORD, REPLY -> "From the recipient or a provider";
            case PREFERENCES -> "From the user's preferences";
            case API -> "Recorded by the tenant";
            case IMPORT -> "Imported from a file";
        };
        boolean allows = answer == ConsentEvent.Answer.YES || answer == ConsentEvent.Answer.WITHDRAWN;
        return new TimelineEntry(
                event.givenAt(), allows ? Tone.GOOD : Tone.WARN, text, via + " (" + event.source() + ")");
    }
}
