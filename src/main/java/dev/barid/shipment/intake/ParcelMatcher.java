package dev.barid.shipment.intake;

import static java.util.Comparator.comparing;

import dev.barid.account.Account;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Problem;
import dev.barid.shipment.model.EncryptedRecipient;
import dev.barid.shipment.model.NumberReuse;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.TrackingAccounts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which parcel a submitted shipment belongs to, and whether it repeats a stored shipment. It works on the
 * locked parcels of one request's tracking numbers, and collects those that it changes.
 */
final class ParcelMatcher {
    /** Limited for each tenant, as a change loads all of a parcel's shipments and a file may repeat a dummy number. */
    static final int MAX_ORDERS = 500;

    private final Map<String, List<Parcel>> byNumber = new HashMap<>();
    private final Set<Parcel> changed = new LinkedHashSet<>();
    private final TrackingAccounts trackingAccounts;
    private final Account account;
    private final Instant now;
    private int arrivals;

    ParcelMatcher(List<Parcel> locked, TrackingAccounts trackingAccounts, Account account, Instant now) {
        locked.forEach(parcel -> withNumber(parcel.number()).add(parcel));
        this.trackingAccounts = trackingAccounts;
        this.account = account;
        this.now = now;
    }

    private List<Parcel> withNumber(String number) {
        return byNumber.computeIfAbsent(number, any -> new ArrayList<>());
    }

    /** Returns the tenant's shipments with this number, latest parcel first, except under another named carrier. */
    private List<Shipment> sentBefore(String tenant, Submission submission) {
        String carrier = submission.carrier();
        return withNumber(submission.number()).stream()
                // Carrier codes of different providers cannot be compared.
                .filter(parcel -> carrier == null
                        || parcel.hasCarrier(carrier)
                        || parcel.requestedCarrier() == null
                        || !isOnAccount(parcel))
                .sorted(comparing(Parcel::isSuperseded)
                        .thenComparing(parcel -> carrier != null && !parcel.hasCarrier(carrier)))
                .flatMap(parcel -> parcel.shipmentsOf(tenant).stream())
                .toList();
    }

    /** Returns the stored shipment that {@code sent} repeats, or empty if {@code sent} is new. */
    Optional<Shipment> findDuplicateOf(Shipment sent, Submission submission) {
        List<Shipment> own = sentBefore(sent.tenant(), submission);
        String order = sent.orderId();
        if (order != null) {
            return first(own, stored -> order.equals(stored.orderId()))
                    .or(() -> first(
                            own,
                            stored -> stored.orderId() == null
                                    && !stored.parcel().isSuperseded()
                                    && mayBeSamePerson(sent, stored)));
        }
        // Without an order id, a shipment is new only if it has another recipient and the stored parcel has finished.
        return first(own, stored -> mayBeSamePerson(sent, stored))
                .or(() -> first(own, stored -> !stored.parcel().isSuperseded() && !isEarlier(stored.parcel(), sent)));
    }

    private static boolean mayBeSamePerson(Shipment one, Shipment other) {
        EncryptedRecipient first = one.recipient();
        EncryptedRecipient second = other.recipient();
        return first == null || second == null || first.isSamePerson(second);
    }

    private boolean isEarlier(Parcel parcel, Shipment shipment) {
        return new NumberReuse(parcel, now).isEarlierThan(shipment);
    }

    boolean hasRoomFor(String tenant, String number) {
        return withNumber(number).stream()
                        .filter(parcel -> !parcel.isSuperseded())
                        .mapToInt(parcel -> parcel.shipmentsOf(tenant).size())
                        .sum()
                < MAX_ORDERS;
    }

    /** Applies a repeated submission. If the parcel's account is gone, the shipment moves to the current account. */
    void resubmit(Shipment shipment, Submission submission) {
        Parcel parcel = shipment.parcel();
        changed.add(parcel);
        if (trackingAccounts.named(parcel.account()).isEmpty() && !parcel.isSuperseded()) {
            Submission moved =
                    submission.withDestination(submission.destination().withDefaults(parcel.destinationOf(shipment)));
            parcel.detach(shipment, now);
            shipment.lock();
            join(findParcelFor(moved).orElseGet(() -> create(moved.number())), shipment, moved);
        } else {
            parcel.attach(shipment, isOnAccount(parcel) ? submission.carrier() : null, submission.destination(), now);
        }
    }

    void add(Shipment shipment, Submission submission) {
        Optional<Parcel> known = findParcelFor(submission);
        Parcel parcel = known.filter(one -> !isEarlier(one, shipment)).orElseGet(() -> create(submission.number()));
        if (known.isPresent() && !known.get().equals(parcel)) {
            new NumberReuse(known.get(), now).handOverTo(parcel, shipment, submission.destination());
            changed.add(known.get());
        }
        join(parcel, shipment, submission);
    }

    /** Finds the parcel that has, or can get, the registration for this number and carrier. */
    private Optional<Parcel> findParcelFor(Submission submission) {
        String carrier = submission.carrier();
        List<Parcel> parcels = withNumber(submission.number()).stream()
                .filter(parcel -> isOnAccount(parcel) && !parcel.isSuperseded())
                // An unused parcel comes last: it could end up sharing another parcel's record at the provider, and so
                // see what that parcel's postal code unlocked.
                .filter(parcel -> !parcel.isUnused())
                .toList();
        return first(
                        parcels,
                        parcel -> carrier == null ? parcel.requestedCarrier() == null : parcel.hasCarrier(carrier))
                .or(() -> first(
                        parcels,
                        parcel -> carrier == null ? !parcel.hasBadNumberOrCarrier() : parcel.carrier() == null))
                .or(() -> first(withNumber(submission.number()), parcel -> isOnAccount(parcel) && parcel.isUnused()));
    }

    private void join(Parcel parcel, Shipment shipment, Submission submission) {
        arrivals += parcel.isUnused() ? 1 : 0;
        parcel.attach(shipment, submission.carrier(), submission.destination(), now);
        changed.add(parcel);
    }

    Optional<Shipment> find(UUID id, String number) {
        return withNumber(number).stream()
                .flatMap(parcel -> parcel.shipments().stream())
                .filter(shipment -> shipment.id().equals(id))
                .findFirst();
    }

    /** Returns null for a parcel on another account, whose carrier codes mean nothing to this account. */
    @Nullable
    String requestedCarrierOf(Parcel parcel) {
        return isOnAccount(parcel) ? parcel.requestedCarrier() : null;
    }

    /** Applies a correction, which may move the shipment to another parcel. A parcel left empty is stopped. */
    void correct(Shipment shipment, Submission corrected) {
        Parcel parcel = shipment.parcel();
        changed.add(parcel);
        boolean sameNumber = corrected.number().equals(parcel.number());
        if (sentBefore(shipment.tenant(), corrected).stream().anyMatch(other -> clashes(shipment, other, sameNumber))) {
            throw Problem.wrongState("Another of this tenant's shipments has that number and order. Stop this one.");
        }
        boolean sameCarrier = Objects.equals(corrected.carrier(), requestedCarrierOf(parcel))
                || (corrected.carrier() != null && isOnAccount(parcel) && parcel.hasCarrier(corrected.carrier()));
        boolean sameDestination = corrected.destination().equals(parcel.destinationOf(shipment));
        shipment.setDestination(corrected.destination());
        if (sameNumber && sameCarrier && !parcel.isParked() && (sameDestination || !parcel.isUnsent())) {
            parcel.attach(shipment, null, corrected.destination(), now);
            return;
        }
        if (!sameNumber && !hasRoomFor(shipment.tenant(), corrected.number())) {
            throw Problem.invalid(List.of(ShipmentWriter.TOO_MANY_ORDERS));
        }
        parcel.detach(shipment, now);
        if (findParcelFor(corrected).filter(parcel::equals).isPresent()) {
            join(parcel, shipment, corrected);
        } else {
            shipment.startOver();
            add(shipment, corrected);
        }
    }

    /** Without order ids, an earlier and a later parcel of one number may each keep a shipment. */
    private static boolean clashes(Shipment corrected, Shipment other, boolean sameNumber) {
        boolean numberReused = sameNumber
                && (corrected.parcel().isSuperseded() || other.parcel().isSuperseded());
        return !other.equals(corrected)
                && Objects.equals(other.orderId(), corrected.orderId())
                && (corrected.orderId() != null || !numberReused);
    }

    Set<Parcel> changed() {
        return changed;
    }

    /** Returns how many parcels newly need registering. */
    int arrivals() {
        return arrivals;
    }

    private Parcel create(String number) {
        int variant = withNumber(number).stream()
                .filter(this::isOnAccount)
                .mapToInt(parcel -> parcel.key().variant() + 1)
                .max()
                .orElse(0);
        var parcel = new Parcel(
                new Parcel.Key(Ids.at(now), number, account.name(), variant),
                trackingAccounts.settingsOf(account.name()));
        withNumber(number).add(parcel);
        return parcel;
    }

    private boolean isOnAccount(Parcel parcel) {
        return parcel.account().equals(account.name());
    }

    private static <T> Optional<T> first(List<T> all, Predicate<T> matches) {
        return all.stream().filter(matches).findFirst();
    }
}
