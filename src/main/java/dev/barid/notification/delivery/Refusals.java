package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.platform.Vault;
import dev.barid.policy.Word;
import dev.barid.provider.Account;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.Refusal;
import dev.barid.recipient.DeviceStore;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.consent.ConsentStore;
import dev.barid.recipient.consent.Statement;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Remembers what a provider's refusal says of the recipient, so that it is not asked again. */
@Component
public class Refusals {
    private static final Map<Refusal, Word.Answer> TELLING =
            Map.of(Refusal.OPTED_OUT, Word.Answer.NO, Refusal.INVALID_ADDRESS, Word.Answer.INVALID_ADDRESS);

    private final ConsentStore consents;
    private final DeviceStore devices;
    private final Catalog catalog;
    private final Subjects subjects;
    private final Vault vault;
    private final Clock clock;

    Refusals(ConsentStore consents, DeviceStore devices, Catalog catalog, Subjects subjects, Vault vault, Clock clock) {
        this.consents = consents;
        this.devices = devices;
        this.catalog = catalog;
        this.subjects = subjects;
        this.vault = vault;
        this.clock = clock;
    }

    public void record(Map<Delivery, CallOutcome.Refused> refusals) {
        var statements = new ArrayList<Statement>();
        var deadTokens = new HashMap<Subject, Instant>();
        refusals.forEach((delivery, refused) -> {
            Word.Answer answer = TELLING.get(refused.refusal());
            Plan plan = delivery.plan();
            if (plan.addressHash() == null) {
                // Its recipient was erased.
                return;
            }
            Claim claim = delivery.claim().orElseThrow();
            var subject = new Subject(plan.origin().tenant(), plan.addressHash());
            if (plan.channel() == Channel.PUSH && answer == Word.Answer.INVALID_ADDRESS) {
                deadTokens.put(subject, requireNonNullElse(refused.deadSince(), claim.at()));
            } else if (answer != null) {
                // Only START lifts a no that names a sender, and e-mail has no START.
                String sender = plan.channel() == Channel.EMAIL ? null : claim.sender();
                var word = new Word(answer, Word.Voice.RECIPIENT, plan.channel(), null, null, sender, clock.instant());
                statements.add(new Statement(subject, word, "provider", delivery.id() + " " + answer));
            }
        });
        consents.record(statements);
        devices.switchOff(deadTokens);
    }

    /** With no message to name a tenant, it speaks to all whom the account serves, as the provider's own block does. */
    public void record(Account account, List<ProviderEvent.AddressNews> news) {
        Set<String> served = account.serves().tenantsAmong(catalog.tenants().keySet());
        var statements = new ArrayList<Statement>();
        for (ProviderEvent.AddressNews item : news) {
            Word.Answer answer = requireNonNull(TELLING.get(item.refusal()));
            var word = new Word(answer, Word.Voice.RECIPIENT, account.channel(), null, null, null, clock.instant());
            String address = subjects.ofAddress(item.address());
            String cause = vault.fingerprint(item.identity());
            served.forEach(
                    tenant -> statements.add(new Statement(new Subject(tenant, address), word, "provider", cause)));
        }
        consents.record(statements);
    }
}
