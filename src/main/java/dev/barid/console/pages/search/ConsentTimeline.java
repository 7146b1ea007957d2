package dev.barid.console.pages.search;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Tenant;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.Masking;
import dev.barid.console.view.TimelineEntry;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Page;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.ConsentService;
import java.util.List;
import org.springframework.stereotype.Component;

/** Describes what a person has said yes or no to, in plain sentences. */
@Component
public class ConsentTimeline {
    private static final int MAX_READ = 1_000;
    private static final int MAX_SHOWN = 50;

    private final ConsentService consents;

    ConsentTimeline(ConsentService consents) {
        this.consents = consents;
    }

    /** Newest first. An answer that is recorded for both the user and an address is shown once. */
    public List<TimelineEntry> of(Tenant tenant, Contact contact) {
        return consents.history(tenant, contact, new Page.Request(Ids.MIN, MAX_READ)).data().stream()
                .sorted(comparing(ConsentService.View::givenAt)
                        .thenComparing(ConsentService.View::consentId)
                        .reversed())
                .map(ConsentTimeline::entryOf)
                .distinct()
                .limit(MAX_SHOWN)
                .toList();
    }

    private static TimelineEntry entryOf(ConsentService.View event) {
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
        String source = event.source().equals(event.via()) ? "" : " (" + Masking.userId(event.source()) + ")";
        return new TimelineEntry(event.givenAt(), allows ? Tone.GOOD : Tone.WARN, text, via + source);
    }
}
