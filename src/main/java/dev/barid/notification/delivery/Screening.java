package dev.barid.notification.delivery;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Editions;
import dev.barid.policy.Candidate;
import dev.barid.policy.Objection;
import dev.barid.policy.SendPolicy;
import dev.barid.provider.Accounts;
import dev.barid.recipient.OptOuts;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Gathers what policy needs to know of a set of deliveries, as it stands at this moment. */
@Component
class Screening {
    private final SendPolicy policy;
    private final Editions editions;
    private final Catalog catalog;
    private final Accounts accounts;
    private final OptOuts optOuts;

    Screening(Editions editions, Catalog catalog, Accounts accounts, OptOuts optOuts, Clock clock) {
        this.policy = new SendPolicy(clock);
        this.editions = editions;
        this.catalog = catalog;
        this.accounts = accounts;
        this.optOuts = optOuts;
    }

    /** Reads consent for the whole set at once, and returns the judge of each. */
    Function<Delivery, Optional<Objection>> of(List<Delivery> deliveries) {
        var stopped = optOuts.stoppedSenders(deliveries.stream()
                .map(delivery -> delivery.plan().addressHash())
                .filter(Objects::nonNull)
                .toList());
        return delivery -> {
            Plan plan = delivery.plan();
            var subject = new OptOuts.Subject(plan.origin().tenant(), requireNonNullElse(plan.addressHash(), ""));
            return policy.objectionTo(candidate(plan, stopped.getOrDefault(subject, Set.of())));
        };
    }

    private Candidate candidate(Plan plan, Set<String> stoppedSenders) {
        Set<String> ownSenders = stoppedSenders.isEmpty()
                ? Set.of()
                : accounts.serving(plan.channel(), plan.traffic()).stream()
                        .map(account -> account.senderFor(plan.traffic()))
                        .collect(toSet());
        return new Candidate(
                editions.of(plan.origin()).rules(),
                plan.origin().expiresAt(),
                plan.country(),
                catalog.tenant(plan.origin().tenant()).map(Tenant::smsCountries).orElse(Set.of()),
                stoppedSenders,
                ownSenders);
    }
}
