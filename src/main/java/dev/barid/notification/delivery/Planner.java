package dev.barid.notification.delivery;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.dispatch.AccountOrder;
import dev.barid.notification.Addressee;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.platform.Ids;
import dev.barid.platform.Vault;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.recipient.OptOuts;
import dev.barid.recipient.PhoneNumbers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes deliveries, and says which accounts may carry them. */
@Component
public class Planner {
    private final Editions editions;
    private final Accounts accounts;
    private final OptOuts optOuts;
    private final Vault vault;
    private final Clock clock;

    Planner(Editions editions, Accounts accounts, OptOuts optOuts, Vault vault, Clock clock) {
        this.editions = editions;
        this.accounts = accounts;
        this.optOuts = optOuts;
        this.vault = vault;
        this.clock = clock;
    }

    public Delivery plan(Origin origin, Channel channel, Addressee addressee, Params secrets) {
        return plan(origin, channel, addressee, secrets, null);
    }

    /** Empty if the recipient has no address on any channel that follows. */
    Optional<Delivery> fallbackFor(Delivery first) {
        Plan plan = first.plan();
        Addressee addressee = addresseeOf(first);
        return editions.of(plan.origin()).rules().chainFrom(plan.channel()).stream()
                .skip(1)
                .filter(channel -> addressee.contact().addressOn(channel).isPresent())
                .findFirst()
                .map(channel -> plan(plan.origin(), channel, addressee, secretsOf(first), first.id()));
    }

    private Delivery plan(
            Origin origin, Channel channel, Addressee addressee, Params secrets, @Nullable UUID fallbackOf) {
        Instant now = clock.instant();
        UUID id = Ids.at(now);
        Optional<String> address = addressee.contact().addressOn(channel);
        var plan = new Plan(
                id,
                origin,
                channel,
                addressee.contact().userId(),
                address.map(optOuts::hashOf).orElse(null),
                address.filter(any -> channel == Channel.SMS)
                        .map(PhoneNumbers::countryOf)
                        .orElse(null),
                vault.seal(id, addressee),
                fallbackOf);
        var delivery = new Delivery(plan, accountsFor(plan));
        delivery.secrets = secrets.values().isEmpty() ? null : vault.seal(id, secrets);

        SendingRules rules = editions.of(origin).rules();
        // Only where it could be made, as the secrets are kept for it.
        if (rules.chainFrom(channel).stream()
                .skip(1)
                .anyMatch(next -> addressee.contact().addressOn(next).isPresent())) {
            Duration after = rules.fallbackAfter();
            delivery.fallbackAt =
                    after == null ? origin.expiresAt() : Collections.min(List.of(now.plus(after), origin.expiresAt()));
        }
        if (address.isEmpty()) {
            delivery.stop(StatusReason.NO_ADDRESS);
        } else if (delivery.accounts.isEmpty()) {
            delivery.stop(StatusReason.NO_PROVIDER);
        }
        return delivery;
    }

    AccountOrder accountsFor(Plan plan) {
        return AccountOrder.of(accounts.serving(plan.channel(), plan.traffic()).stream()
                .map(Account::name)
                .limit(editions.of(plan.origin()).rules().failover() ? Long.MAX_VALUE : 1)
                .toList());
    }

    public Addressee addresseeOf(Delivery delivery) {
        return vault.open(delivery.id(), delivery.plan().addressee(), Addressee.class);
    }

    Params secretsOf(Delivery delivery) {
        return delivery.secrets == null ? Params.NONE : vault.open(delivery.id(), delivery.secrets, Params.class);
    }
}
