package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.notification.Editions;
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
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Remembers what a provider's refusal says of the recipient, so that it is not asked again. */
@Component
public class Refusals {
    private static final Map<Refusal, Word.Answer> TELLING =
            Map.of(Refusal.OPTED_OUT, Word.Answer.NO, Refusal.INVALID_ADDRESS, Word.Answer.INVALID_ADDRESS);

    private final ConsentStore consents;
    private final DeviceStore devices;
    private final DeliveryErasure erasure;
    private final SoftFailures softFailures;
    private final Editions editions;
    private final Catalog catalog;
    private final Subjects subjects;
    private final Vault vault;
    private final Clock clock;

    Refusals(
            ConsentStore consents,
            DeviceStore devices,
            DeliveryErasure erasure,
            SoftFailures softFailures,
            Editions editions,
            Catalog catalog,
            Subjects subjects,
            Vault vault,
            Clock clock) {
        this.consents = consents;
        this.devices = devices;
        this.erasure = erasure;
        this.softFailures = softFailures;
        this.editions = editions;
        this.catalog = catalog;
        this.subjects = subjects;
        this.vault = vault;
        this.clock = clock;
    }

    public void record(Map<Delivery, CallOutcome.Refused> refusals) {
        var statements = new ArrayList<Statement>();
        var deadTokens = new HashMap<Subject, Instant>();
        Map<UUID, String> ofErased =
                erasure.formerAddressHashes(idsOf(refusals, Refusal.OPTED_OUT, plan -> plan.addressHash() == null));
        // Someone who asks for code after code while the phone is off has not lost the number.
        Set<UUID> failedTooOften = softFailures.add(idsOf(
                refusals,
                Refusal.SUSPECT_ADDRESS,
                plan -> editions.of(plan.origin()).rules().heedsOptOuts()));
        refusals.forEach((delivery, refused) -> {
            Word.Answer answer =
                    failedTooOften.contains(delivery.id()) ? Word.Answer.UNREACHABLE : TELLING.get(refused.refusal());
            Plan plan = delivery.plan();
            String addressHash = plan.addressHash() == null ? ofErased.get(plan.id()) : plan.addressHash();
            if (addressHash == null) {
                // Of someone who was erased, only an opt-out is recorded.
                return;
            }
            Claim claim = delivery.claim().orElseThrow();
            var subject = new Subject(plan.origin().tenant(), addressHash);
            if (plan.channel() == Channel.PUSH && answer == Word.Answer.INVALID_ADDRESS) {
                deadTokens.put(subject, requireNonNullElse(refused.deadSince(), claim.at()));
            } else if (answer != null) {
                // An SMS provider blocks one sender, and an e-mail provider all.
                String sender = plan.channel() == Channel.EMAIL ? null : claim.sender();
                var word = new Word(answer, Word.Voice.RECIPIENT, plan.channel(), null, null, sender, clock.instant());
                statements.add(new Statement(subject, word, "provider", delivery.id() + " " + answer));
            }
        });
        consents.record(statements);
        devices.switchOff(deadTokens);
    }

    private static List<UUID> idsOf(
            Map<Delivery, CallOutcome.Refused> refusals, Refusal refusal, Predicate<Plan> wanted) {
        return refusals.entrySet().stream()
                .filter(entry -> entry.getValue().refusal() == refusal
                        && wanted.test(entry.getKey().plan()))
                .map(entry -> entry.getKey().id())
                .toList();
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
