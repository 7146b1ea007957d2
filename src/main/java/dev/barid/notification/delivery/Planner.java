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
import dev.barid.recipient.PhoneNumbers;
import dev.barid.recipient.Subjects;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes deliveries, and says which accounts may carry them. */
@Component
public class Planner {
    private final Editions editions;
    private final Accounts accounts;
    private final Subjects subjects;
    private final Vault vault;
    private final Clock clock;

    Planner(Editions editions, Accounts accounts, Subjects subjects, Vault vault, Clock clock) {
        this.editions = editions;
        this.accounts = accounts;
        this.subjects = subjects;
        this.vault = vault;
        this.clock = clock;
    }

    public Delivery plan(Origin origin, Channel channel, int row, Addressee addressee, Params secrets) {
        Delivery delivery = plan(origin, channel, row, addressee, secrets, null);
        delivery.saved = Stage.WAITING;
        return delivery;
    }

    /** Empty if the recipient has no address on any channel that follows. */
    Optional<Delivery> fallbackFor(Delivery first) {
        Plan plan = first.plan();
        Addressee addressee = addresseeOf(first);
        return editions.of(plan.origin()).rules().chainFrom(plan.channel()).stream()
                .skip(1)
                .filter(channel -> addressee.contact().addressOn(channel).isPresent())
                .findFirst()
                .map(channel -> plan(plan.origin(), channel, plan.row(), addressee, secretsOf(first), first.id()));
    }

    private Delivery plan(
            Origin origin, Channel channel, int row, Addressee addressee, Params secrets, @Nullable UUID fallbackOf) {
        Instant now = clock.instant();
        UUID id = Ids.at(now);
        Optional<String> address = addressee.contact().addressOn(channel);
        var plan = new Plan(
                id,
                origin,
                channel,
                row,
                addressee.contact().userId(),
                address.map(subjects::ofAddress).orElse(null),
                address.filter(any -> channel == Channel.SMS)
                        .map(PhoneNumbers::countryOf)
                        .orElse(null),
                addressee.contact().timeZone(),
                null,
                vault.seal(id, addressee),
                fallbackOf);
        SendingRules rules = editions.of(origin).rules();
        var delivery = new Delivery(rules.ordered() ? plan.inLine(rules) : plan, accountsFor(plan));
        delivery.secrets = secrets.values().isEmpty() ? null : vault.seal(id, secrets);

        // Only where it could be made, as the secrets are kept for it.
        if (rules.chainFrom(channel).stream()
                .skip(1)
                .anyMatch(next -> addressee.contact().addressOn(next).isPresent())) {
            delivery.armFallback(rules, now);
        }
        if (address.isEmpty()) {
            delivery.stop(StatusReason.NO_ADDRESS);
        } else if (delivery.accounts.isEmpty()) {
            delivery.stop(StatusReason.NO_PROVIDER);
        } else if (!now.isBefore(origin.expiresAt())) {
            delivery.stop(StatusReason.EXPIRED);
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
