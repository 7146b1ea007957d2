package dev.barid.console.view;

import static java.util.Objects.requireNonNull;

import dev.barid.delivery.WaitCause;
import org.springframework.stereotype.Component;

/** Says what holds a message back, or held it back until it expired. */
@Component
public class WaitTexts {
    private final ProviderCodes codes;

    WaitTexts(ProviderCodes codes) {
        this.codes = codes;
    }

    /** @param past whether the message has expired */
    public String of(WaitCause cause, boolean past) {
        String is = past ? "was" : "is";
        String account = cause.account();
        return switch (cause.kind()) {
            case PAUSE ->
                "This work %s on hold: %s. The pause %s %s."
                        .formatted(is, cause.detail(), past ? "covered" : "covers", scopeOf(cause));
            case INCIDENT ->
                "The account %s %s on hold, as its provider refused to send.".formatted(account, is)
                        + (cause.detail() == null
                                ? ""
                                : " " + codes.describe(requireNonNull(account), cause.detail()) + ".");
            case BREAKER_OPEN -> "The account %s %s on hold, as its provider kept failing.".formatted(account, is);
            case OWN_REASON -> ReasonTexts.of(requireNonNull(cause.reason()));
            case QUEUE ->
                "It was still waiting for its turn under the sending limit of %s, or the hub itself was not sending."
                        .formatted(account == null ? "its account" : "the account " + account);
            case LATE_START -> "The hub got to the request only after that time.";
        };
    }

    private static String scopeOf(WaitCause pause) {
        return "all " + (pause.trafficClass() == null ? "" : pause.trafficClass() + " ") + "messages"
                + (pause.tenant() == null ? "" : " of " + pause.tenant())
                + (pause.account() == null ? "" : " through " + pause.account());
    }
}
