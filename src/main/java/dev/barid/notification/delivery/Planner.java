package dev.barid.notification.delivery;

import dev.barid.catalog.Channel;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.dispatch.AccountOrder;
import dev.barid.notification.Addressee;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.platform.Ids;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.address.PhoneNumbers;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Traffic;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.Subjects;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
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
    private final ConfigurationStatus configuration;

    Planner(
            Editions editions,
            Accounts accounts,
            Subjects subjects,
            Vault vault,
            Clock clock,
            ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.editions = editions;
        this.accounts = accounts;
        this.subjects = subjects;
        this.vault = vault;
        this.clock = clock;
    }

    /** One, or one for each device. */
    public List<Delivery> plan(Origin origin, Channel channel, int row, Addressee addressee, Params secrets) {
        List<Delivery> deliveries = plan(origin, channel, row, addressee, addressee::params, secrets, null);
        // A campaign has counted on one.
        deliveries.get(0).saved = Stage.WAITING;
        return deliveries;
    }

    /** Empty if the recipient has no address on any channel that follows. */
    List<Delivery> fallbacksFor(Delivery first) {
        Plan plan = first.plan();
        Addressee addressee = addresseeOf(first);
        return nextChannel(editions.of(plan.origin()).rules(), plan.channel(), addressee)
                .map(channel -> plan(
                        plan.origin(),
                        channel,
                        plan.row(),
                        addressee,
                        () -> addresseeOf(first).params(),
                        secretsOf(first),
                        first.id()))
                .orElse(List.of());
    }

    private static Optional<Channel> nextChannel(SendingRules rules, Channel after, Addressee addressee) {
        return rules.chainFrom(after).stream()
                .skip(1)
                .filter(channel -> addressee.addressOn(channel).isPresent())
                .findFirst();
    }

    /** @param params gives the recipient's parameters again */
    private List<Delivery> plan(
            Origin origin,
            Channel channel,
            int row,
            Addressee recipient,
            Supplier<Params> params,
            Params secrets,
            @Nullable UUID fallbackOf) {
        Instant now = clock.instant();
        SendingRules rules = editions.of(origin).rules();
        var endpoints = new LinkedHashMap<UUID, Addressee>();
        recipient.endpointsOn(channel).forEach(endpoint -> endpoints.put(Ids.at(now), endpoint));
        var deliveries = new ArrayList<Delivery>();
        endpoints.forEach((id, addressee) -> {
            Optional<String> address = addressee.addressOn(channel);
            var plan = new Plan(
                    id,
                    origin,
                    channel,
                    row,
                    addressee.contact().userId(),
                    address.map(channel == Channel.INBOX ? subjects::ofUser : subjects::ofAddress)
                            .orElse(null),
                    trafficOf(origin, channel, addressee),
                    addressee.contact().timeZone(),
                    null,
                    endpoints.keySet().stream()
                            .filter(other -> !other.equals(id))
                            .toList(),
                    seal(id, addressee, params),
                    fallbackOf);
            var delivery = new Delivery(rules.ordered() ? plan.inLine(rules) : plan, accountsFor(plan));
            delivery.otherHashes = addressee.contact().addresses().stream()
                    .filter(other -> !address.equals(Optional.of(other)) || channel == Channel.INBOX)
                    .map(subjects::ofAddress)
                    .toList();
            delivery.secrets = secrets.values().isEmpty() ? null : vault.seal(id, secrets);
            // Only where it could be made, as the secrets are kept for it.
            if (nextChannel(rules, channel, addressee).isPresent()) {
                delivery.armFallback(rules, now);
            }
            if (address.isEmpty()) {
                delivery.stop(StatusReason.NO_ADDRESS);
            } else if (delivery.accounts.isEmpty() && !configuration.isStale()) {
                delivery.stop(StatusReason.NO_PROVIDER);
            } else if (!now.isBefore(origin.expiresAt())) {
                delivery.stop(StatusReason.EXPIRED);
            }
            deliveries.add(delivery);
        });
        return deliveries;
    }

    /** A large one is sealed again as it is inserted, so that a set does not hold a copy for each delivery. */
    private Sealed seal(UUID id, Addressee addressee, Supplier<Params> params) {
        Sealed sealed = vault.seal(id, addressee);
        Contact contact = addressee.contact();
        List<Device> devices = addressee.devices();
        return sealed.isSmall()
                ? sealed
                : Sealed.deferred(sealed.size(), () -> vault.seal(id, new Addressee(contact, devices, params.get())));
    }

    private static Traffic trafficOf(Origin origin, Channel channel, Addressee addressee) {
        Optional<Device> device = addressee.devices().stream()
                .filter(any -> channel == Channel.PUSH)
                .findFirst();
        return new Traffic(
                origin.tenant(),
                origin.trafficClass(),
                addressee
                        .addressOn(channel)
                        .filter(any -> channel == Channel.SMS)
                        .map(PhoneNumbers::countryOf)
                        .orElse(null),
                device.map(Device::platform).orElse(null),
                device.map(Device::app).orElse(null));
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
