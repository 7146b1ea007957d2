package dev.barid.delivery;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.catalog.Channel;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.infra.Ids;
import dev.barid.infra.address.PhoneNumbers;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.queue.AccountOrder;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.IdentityHasher;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes deliveries, and says which accounts may carry them. */
@Component
public class DeliveryPlanner {
    private final TypeSnapshotStore snapshots;
    private final Accounts accounts;
    private final IdentityHasher hasher;
    private final FieldEncryptor encryptor;
    private final Clock clock;
    private final ConfigurationStatus configuration;

    DeliveryPlanner(
            TypeSnapshotStore snapshots,
            Accounts accounts,
            IdentityHasher hasher,
            FieldEncryptor encryptor,
            Clock clock,
            ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.snapshots = snapshots;
        this.accounts = accounts;
        this.hasher = hasher;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    private UUID newId() {
        return Ids.at(clock.instant());
    }

    /** One, or one for each device. */
    public List<Delivery> plan(
            NotificationHeader header,
            Channel channel,
            int row,
            Addressee addressee,
            Params secrets,
            Supplier<UUID> newIds) {
        List<Delivery> deliveries = plan(header, channel, row, addressee, addressee::params, secrets, null, newIds);
        // A campaign has counted on one.
        if (snapshots.of(header).openingChannels().contains(channel)) {
            deliveries.get(0).saved = CountedState.WAITING;
        }
        return deliveries;
    }

    /** Whether the recipient has an address on any channel that follows. */
    public boolean canFallBack(Delivery first) {
        SendingRules rules = snapshots.of(first.plan().header()).rules();
        Channel channel = first.plan().channel();
        return rules.fallback().containsKey(channel)
                && nextChannel(rules, channel, addresseeOf(first)).isPresent();
    }

    /** Empty unless it {@linkplain #canFallBack can fall back}. */
    public List<Delivery> fallbacksFor(Delivery first, Params secrets) {
        DeliveryPlan plan = first.plan();
        Addressee addressee = addresseeOf(first);
        return nextChannel(snapshots.of(plan.header()).rules(), plan.channel(), addressee)
                .map(channel -> plan(
                        plan.header(),
                        channel,
                        plan.row(),
                        addressee,
                        () -> addresseeOf(first).params(),
                        secrets,
                        first.id(),
                        this::newId))
                .orElse(List.of());
    }

    private static Optional<Channel> nextChannel(SendingRules rules, Channel after, Addressee addressee) {
        Channel next = rules.fallback().get(after);
        return next == null ? Optional.empty() : addressee.firstChannelWithAddress(rules, next);
    }

    /** @param params gives the recipient's parameters again */
    private List<Delivery> plan(
            NotificationHeader header,
            Channel channel,
            int row,
            Addressee recipient,
            Supplier<Params> params,
            Params secrets,
            @Nullable UUID fallbackOf,
            Supplier<UUID> newIds) {
        Instant now = clock.instant();
        SendingRules rules = snapshots.of(header).rules();
        List<Addressee> endpoints = recipient.endpointsOn(channel);
        var ids = new ArrayList<UUID>(endpoints.size());
        endpoints.forEach(endpoint -> ids.add(newIds.get()));
        var deliveries = new ArrayList<Delivery>(endpoints.size());
        for (Addressee addressee : endpoints) {
            UUID id = ids.get(deliveries.size());
            Optional<String> address = addressee.addressOn(channel);
            boolean canFallBack = nextChannel(rules, channel, addressee).isPresent();
            // The other addresses are kept only where they may be sent to, or else name the recipient.
            Addressee stored = canFallBack || address.isEmpty() ? addressee : addressee.withAddressOnlyOn(channel);
            var plan = new DeliveryPlan(
                    id,
                    header,
                    channel,
                    row,
                    addressee.contact().userId(),
                    address.map(channel == Channel.INBOX ? hasher::ofUser : hasher::ofAddress)
                            .orElse(null),
                    trafficOf(header, channel, addressee),
                    addressee.contact().timeZone(),
                    null,
                    siblingsOf(id, ids),
                    encrypt(id, stored.inZone(null), params),
                    fallbackOf);
            var delivery = new Delivery(rules.ordered() ? plan.inLine(rules) : plan, accountsFor(plan));
            delivery.otherHashes = otherHashesOf(addressee.contact(), channel);
            delivery.secrets = secrets.values().isEmpty() ? null : encryptor.encrypt(id, secrets);

            if (address.isEmpty()) {
                delivery.stop(StatusReason.NO_ADDRESS);
            } else if (delivery.accounts.isEmpty() && !configuration.isStale()) {
                delivery.stop(StatusReason.NO_PROVIDER);
            } else if (!now.isBefore(header.expiresAt())) {
                delivery.stop(StatusReason.EXPIRED);
            }
            deliveries.add(delivery);
        }
        return deliveries;
    }

    private static List<UUID> siblingsOf(UUID id, List<UUID> family) {
        return family.size() == 1
                ? List.of()
                : family.stream().filter(other -> !other.equals(id)).toList();
    }

    /** The hashes of the contact's addresses on the other channels. */
    private List<String> otherHashesOf(Contact contact, Channel channel) {
        var hashes = new ArrayList<String>(2);
        for (String address : contact.withAddressesOn(other -> other.addressKind() != channel.addressKind())
                .addresses()) {
            hashes.add(hasher.ofAddress(address));
        }
        return hashes;
    }

    /** A large one is encrypted again as it is inserted, so that a set does not hold a copy for each delivery. */
    private Encrypted encrypt(UUID id, Addressee addressee, Supplier<Params> params) {
        Encrypted encrypted = encryptor.encrypt(id, addressee);
        Contact contact = addressee.contact();
        List<Device> devices = addressee.devices();
        Params attributes = addressee.attributes();
        Set<Channel> barred = addressee.barred();
        return encrypted.isSmall()
                ? encrypted
                : Encrypted.deferred(
                        encrypted.size(),
                        () -> encryptor.encrypt(id, new Addressee(contact, devices, params.get(), attributes, barred)));
    }

    private static RoutingAttributes trafficOf(NotificationHeader header, Channel channel, Addressee addressee) {
        String phone = channel.goesToPhones() ? addressee.contact().phone() : null;
        Device device = channel == Channel.PUSH && !addressee.devices().isEmpty()
                ? addressee.devices().get(0)
                : null;
        return new RoutingAttributes(
                header.tenant(),
                header.trafficClass(),
                phone == null ? null : PhoneNumbers.countryOf(phone),
                device == null ? null : device.platform(),
                channel == Channel.CHAT ? addressee.contact().chat() : device == null ? null : device.app());
    }

    /** In failover order. */
    public List<Account> serving(DeliveryPlan plan) {
        return accounts.serving(
                plan.channel(), snapshots.of(plan.header()).rules().type(), plan.traffic());
    }

    AccountOrder accountsFor(DeliveryPlan plan) {
        boolean failover = snapshots.of(plan.header()).rules().failover();
        var names = new ArrayList<String>();
        for (Account account : serving(plan)) {
            if (failover || names.isEmpty()) {
                names.add(account.name());
            }
        }
        return AccountOrder.of(names);
    }

    /** One that may have arrived goes to no other account, unless its type accepts a duplicate. */
    AccountOrder accountsFor(Delivery delivery) {
        AccountOrder serving = accountsFor(delivery.plan());
        Claim last = delivery.claim;
        if (last == null
                || !delivery.tries.maybeSent()
                || snapshots.of(delivery.plan().header()).rules().repeatsUnknown()) {
            return serving;
        }
        return AccountOrder.of(serving(delivery.plan()).stream()
                .map(Account::name)
                .filter(last.account()::equals)
                .toList());
    }

    /** The time zone is stored once, in the plan. */
    public Addressee addresseeOf(Delivery delivery) {
        Addressee stored = encryptor.decrypt(delivery.id(), delivery.plan().addressee(), Addressee.class);
        return stored.inZone(delivery.plan().zone());
    }

    /** For pages. Empty if it cannot be decrypted: such a delivery is a dead letter, and must still be shown. */
    public Optional<Addressee> readableAddresseeOf(Delivery delivery) {
        try {
            return Optional.of(addresseeOf(delivery));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }

    public Params secretsOf(Delivery delivery) {
        return delivery.secrets == null
                ? Params.NONE
                : encryptor.decrypt(delivery.id(), delivery.secrets, Params.class);
    }
}
