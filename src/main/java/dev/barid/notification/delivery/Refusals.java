package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Channel;
import dev.barid.policy.Word;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Refusal;
import dev.barid.recipient.DeviceStore;
import dev.barid.recipient.Subject;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.recipient.consent.Statement;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Remembers what a provider's refusal says of the recipient, so that it is not asked again. */
@Component
public class Refusals {
    private static final Map<Refusal, Word.Answer> TELLING =
            Map.of(Refusal.OPTED_OUT, Word.Answer.NO, Refusal.INVALID_ADDRESS, Word.Answer.INVALID_ADDRESS);

    private final ConsentStore consents;
    private final DeviceStore devices;
    private final Clock clock;

    Refusals(ConsentStore consents, DeviceStore devices, Clock clock) {
        this.consents = consents;
        this.devices = devices;
        this.clock = clock;
    }

    public void record(Map<Delivery, CallOutcome.Refused> refusals) {
        var statements = new ArrayList<Statement>();
        var deadTokens = new HashMap<Subject, Instant>();
        refusals.forEach((delivery, refused) -> {
            Word.Answer answer = TELLING.get(refused.refusal());
            Plan plan = delivery.plan();
            Claim claim = delivery.claim().orElseThrow();
            var subject = new Subject(plan.origin().tenant(), requireNonNull(plan.addressHash()));
            if (plan.channel() == Channel.PUSH && answer == Word.Answer.INVALID_ADDRESS) {
                deadTokens.put(subject, requireNonNullElse(refused.deadSince(), claim.at()));
            } else if (answer != null) {
                var word =
                        new Word(answer, Word.Voice.RECIPIENT, plan.channel(), null, claim.sender(), clock.instant());
                statements.add(new Statement(subject, word, "provider", delivery.id() + " " + answer));
            }
        });
        consents.record(statements);
        devices.switchOff(deadTokens);
    }
}
