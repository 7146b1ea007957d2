package dev.barid.console.pages.search;

import dev.barid.notification.status.DeliveryView;

/** The one sentence that sums up a message. It is drawn from the same attempts and receipts as the timeline. */
final class DeliveryHeadline {
    private DeliveryHeadline() {}

    static String of(DeliveryView.Detail detail) {
        boolean earlierInDoubt = detail.attempts().stream()
                .anyMatch(attempt -> attempt.outcome() != null && mayHaveBeenSent(attempt, detail));
        boolean wasTaken = detail.attempts().stream().anyMatch(DeliveryHeadline::wasAccepted);
        boolean inDoubt = detail.attempts().stream().anyMatch(attempt -> mayHaveBeenSent(attempt, detail));
        return switch (detail.delivery().state()) {
            case PLANNED, QUEUED -> {
                if (inDoubt) {
                    yield "It may have been sent already. The hub is still trying.";
                }
                if (wasTaken) {
                    yield "The provider took it and then did not deliver it. The hub is still trying.";
                }
                yield "It has not been sent yet." + (detail.attempts().isEmpty() ? "" : " The hub is still trying.");
            }
            case SENDING ->
                "It is being handed to the provider."
                        + (earlierInDoubt ? " An earlier attempt may have been sent." : "");
            case UNKNOWN -> "Nobody knows whether it arrived.";
            case PROVIDER_ACCEPTED -> "The provider took it, and has not said that it arrived.";
            case DELIVERED -> "It arrived.";
            case READ -> "It arrived, and was opened.";
            case SUPPRESSED -> unsent("It was not sent.", inDoubt, wasTaken);
            case EXPIRED -> unsent("It was not sent in time.", inDoubt, wasTaken);
            case FAILED_PERMANENT -> unsent("It did not arrive.", inDoubt, wasTaken);
            case DEAD_LETTER -> "The hub gave up on it." + (inDoubt ? " It may have been sent all the same." : "");
        };
    }

    private static String unsent(String headline, boolean inDoubt, boolean wasTaken) {
        if (inDoubt) {
            return "It is not known to have arrived, but an attempt may have been sent.";
        }
        return wasTaken ? "It did not arrive." : headline;
    }

    /** Whether the attempt got no clear answer, and no receipt has said since that it failed. */
    static boolean mayHaveBeenSent(DeliveryView.AttemptView attempt, DeliveryView.Detail detail) {
        return attempt.possiblySent()
                && !wasAccepted(attempt)
                && detail.events().stream()
                        .noneMatch(event -> event.attempt() == attempt.number()
                                && event.type().equals("failed"));
    }

    private static boolean wasAccepted(DeliveryView.AttemptView attempt) {
        return "accepted".equals(attempt.outcome());
    }
}
