package dev.barid.notification.delivery;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.Rehearsal;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.dispatch.Isolation;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.platform.Ids;
import dev.barid.platform.address.PhoneSpellings;
import dev.barid.policy.Candidate;
import dev.barid.policy.Objection;
import dev.barid.policy.Permission;
import dev.barid.policy.Ruling;
import dev.barid.policy.SendPolicy;
import dev.barid.provider.Accounts;
import dev.barid.recipient.DeviceStore;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import dev.barid.recipient.consent.Person;
import dev.barid.recipient.consent.Persons;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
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
    private final DeviceStore devices;
    private final Planner planner;
    private final Subjects subjects;
    private final LoadingCache<Rehearsal, Set<String>> rehearsed;
    private final ConfigurationStatus configuration;

    Screening(
            Editions editions,
            Catalog catalog,
            Accounts accounts,
            Persons persons,
            DeviceStore devices,
            Planner planner,
            Subjects subjects,
            ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.planner = planner;
        this.subjects = subjects;
        this.devices = devices;
        this.editions = editions;
        this.catalog = catalog;
        this.accounts = accounts;
        this.persons = persons;
        this.rehearsed = Caffeine.newBuilder()
                .weakKeys()
                .build(listed ->
                        listed.addresses().stream().map(subjects::ofAddress).collect(toSet()));
    }

    Judge of(List<Delivery> deliveries) {
        var keys = new HashMap<UUID, Persons.Key>();
        // A damaged delivery must not fail its set. It fails by itself below, when it is judged.
        Isolation.each(deliveries, delivery -> keys.put(delivery.id(), keyOf(delivery)), (damaged, failure) -> {});
        Function<Persons.Key, Person> known = persons.of(Set.copyOf(keys.values()));
        Map<Subject, String> owners = devices.ownersOf(deliveries.stream()
                .flatMap(delivery -> tokenOf(delivery.plan()).stream())
                .collect(toSet()));
        return (delivery, at) -> {
            Plan plan = delivery.plan();
            if (catalog.tenant(plan.origin().tenant()).isEmpty()
                    && at.isBefore(plan.origin().expiresAt())) {
                return Optional.of(awaitingItsTenant(plan, at));
            }
            // A token that has moved to another user would show that one this user's message.
            boolean isGone = tokenOf(plan)
                    .filter(token -> !Objects.equals(owners.get(token), plan.userId()))
                    .isPresent();
            return SendPolicy.rule(
                            candidate(
                                    plan,
                                    known.apply(keys.computeIfAbsent(delivery.id(), damaged -> keyOf(delivery))),
                                    isGone,
                                    at),
                            at)
                    .map(ruling -> ruling.endsByTenantSettings() && configuration.isStale()
                            ? awaitingItsTenant(plan, at)
                            : ruling);
        };
    }

    /** The tenant's current rehearsal, countries and quiet hours are not known here. The waits double, as the tenant may never return. */
    private static Ruling awaitingItsTenant(Plan plan, Instant at) {
        Instant again =
                at.plus(Duration.between(Ids.timeOf(plan.id()), at).abs()).plusSeconds(1);
        return new Ruling(
                Objection.UNKNOWN_TENANT,
                Collections.min(List.of(again, plan.origin().expiresAt())));
    }

    private static Optional<Subject> tokenOf(Plan plan) {
        return Optional.ofNullable(plan.addressHash())
                .filter(any -> plan.channel() == Channel.PUSH)
                .map(hash -> new Subject(plan.origin().tenant(), hash));
    }

    /** A listed user id does not vouch for a number or a mailbox, which a request can set to anyone's. */
    private boolean isOutside(Rehearsal rehearsal, Plan plan) {
        return switch (plan.channel()) {
            case SMS, EMAIL -> !rehearsed.get(rehearsal).contains(plan.addressHash());
            case PUSH, INBOX -> plan.userId() == null || !rehearsal.userIds().contains(plan.userId());
        };
    }

    private Persons.Key keyOf(Delivery delivery) {
        Plan plan = delivery.plan();
        return new Persons.Key(plan.origin().tenant(), plan.userId(), addressHashesOf(delivery));
    }

    /** The addressee is decrypted only in the few countries where a number has a second spelling. */
    private List<String> addressHashesOf(Delivery delivery) {
        Plan plan = delivery.plan();
        if (plan.channel() == Channel.INBOX || plan.addressHash() == null) {
            return List.of();
        }
        String country = plan.traffic().country();
        return country != null && PhoneSpellings.existIn(country)
                ? subjects.ofSpellings(
                        planner.addresseeOf(delivery).addressOn(plan.channel()).orElseThrow())
                : List.of(plan.addressHash());
    }

    private Candidate candidate(Plan plan, Person person, boolean isGone, Instant at) {
        Origin origin = plan.origin();
        SendingRules rules = editions.of(origin).rules();
        Optional<Tenant> tenant = catalog.tenant(origin.tenant());
        Permission permission = person.permissionFor(
                rules,
                plan.channel(),
                sender -> accounts.serving(plan.channel(), plan.traffic()).stream()
                        .anyMatch(account -> account.senderFor(plan.traffic()).equals(sender)),
                Ids.timeOf(origin.notificationId()),
                at);
        return new Candidate(
                rules,
                origin.expiresAt(),
                isGone ? permission.withEndpointGone() : permission,
                tenant.map(Tenant::rehearsal)
                        .filter(rehearsal -> isOutside(rehearsal, plan))
                        .isPresent(),
                plan.traffic().country(),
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
