package dev.barid.notification.delivery;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.platform.Ids;
import dev.barid.policy.Candidate;
import dev.barid.policy.Permission;
import dev.barid.policy.Ruling;
import dev.barid.policy.SendPolicy;
import dev.barid.provider.Accounts;
import dev.barid.recipient.consent.Person;
import dev.barid.recipient.consent.Persons;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Gathers what policy needs to know of a set of deliveries, as it stands at this moment. */
@Component
class Screening {
    interface Judge {
        /** Empty if it may be sent at that time. */
        Optional<Ruling> rule(Delivery delivery, Instant at);
    }

    private final Editions editions;
    private final Catalog catalog;
    private final Accounts accounts;
    private final Persons persons;

    Screening(Editions editions, Catalog catalog, Accounts accounts, Persons persons) {
        this.editions = editions;
        this.catalog = catalog;
        this.accounts = accounts;
        this.persons = persons;
    }

    Judge of(List<Delivery> deliveries) {
        Function<Persons.Key, Person> known =
                persons.of(deliveries.stream().map(Screening::keyOf).collect(toSet()));
        return (delivery, at) -> SendPolicy.rule(candidate(delivery.plan(), known.apply(keyOf(delivery)), at), at);
    }

    private static Persons.Key keyOf(Delivery delivery) {
        Plan plan = delivery.plan();
        return new Persons.Key(plan.origin().tenant(), plan.userId(), plan.addressHash());
    }

    private Candidate candidate(Plan plan, Person person, Instant at) {
        Origin origin = plan.origin();
        SendingRules rules = editions.of(origin).rules();
        Optional<Tenant> tenant = catalog.tenant(origin.tenant());
        Supplier<Set<String>> ownSenders = () -> accounts.serving(plan.channel(), plan.traffic()).stream()
                .map(account -> account.senderFor(plan.traffic()))
                .collect(toSet());
        return new Candidate(
                rules,
                origin.expiresAt(),
                person.histories().stream()
                        .map(history -> history.permissionFor(
                                rules, plan.channel(), ownSenders, Ids.timeOf(origin.notificationId()), at))
                        .reduce(Permission::and)
                        .orElseThrow(),
                plan.country(),
                tenant.map(Tenant::smsCountries).orElse(Set.of()),
                Optional.ofNullable(person.quietHours())
                        .or(() -> tenant.map(Tenant::quietHours))
                        .orElse(null),
                Optional.ofNullable(plan.zone())
                        .or(() -> Optional.ofNullable(person.zone()))
                        .or(() -> tenant.map(Tenant::timeZone))
                        .orElse(ZoneOffset.UTC),
                new SplittableRandom(plan.id().getLeastSignificantBits()).nextDouble());
    }
}
