package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;

import dev.barid.policy.Word;
import dev.barid.provider.Refusal;
import dev.barid.recipient.Subject;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.recipient.consent.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Remembers what a provider's refusal says of the recipient, so that it is not asked again. */
@Component
public class Refusals {
    private static final Map<Refusal, Word.Answer> TELLING =
            Map.of(Refusal.OPTED_OUT, Word.Answer.NO, Refusal.INVALID_ADDRESS, Word.Answer.INVALID_ADDRESS);

    private final ConsentStore consents;
    private final Clock clock;

    Refusals(ConsentStore consents, Clock clock) {
        this.consents = consents;
        this.clock = clock;
    }

    public void record(Map<Delivery, Refusal> refused) {
        var statements = new ArrayList<Statement>();
        refused.forEach((delivery, refusal) -> {
            Word.Answer answer = TELLING.get(refusal);
            if (answer != null) {
                Plan plan = delivery.plan();
                statements.add(new Statement(
                        new Subject(plan.origin().tenant(), requireNonNull(plan.addressHash())),
                        new Word(
                                answer,
                                Word.Voice.RECIPIENT,
                                plan.channel(),
                                null,
                                delivery.claim().orElseThrow().sender(),
                                clock.instant()),
                        "provider",
                        delivery.id() + " " + answer));
            }
        });
        consents.record(statements);
    }
}
