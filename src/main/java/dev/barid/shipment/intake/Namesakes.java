package dev.barid.shipment.intake;

import static java.util.Comparator.comparing;

import dev.barid.platform.Ids;
import dev.barid.platform.input.Problem;
import dev.barid.provider.Account;
import dev.barid.shipment.NumberReuse;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.SealedRecipient;
import dev.barid.shipment.Shipment;
import dev.barid.shipment.Trackers;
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

/** The locked parcels of some numbers, and the rule for which of them a shipment is. */
final class Namesakes {

    /** For each tenant. Every change to a parcel reads all its shipments, and a placeholder can fill a whole file. */
    static final int MOST_ORDERS = 500;

    record Following(Parcel parcel, Shipment shipment) {}

    private final Map<String, List<Parcel>> byNumber = new HashMap<>();
    private final Set<Parcel> touched = new LinkedHashSet<>();
    private final Trackers trackers;
    private final Account account;
    private final Instant now;
    private int arrivals;

    Namesakes(List<Parcel> locked, Trackers trackers, Account account, Instant now) {
        locked.forEach(parcel -> withNumber(parcel.key().number()).add(parcel));
        this.trackers = trackers;
        this.account = account;
        this.now = now;
    }

    private List<Parcel> withNumber(String number) {
        return byNumber.computeIfAbsent(number, any -> new ArrayList<>());
    }

    /** The tenant's shipments under that number, the latest parcel's first. Only two carriers that were both named differ. */
    private List<Following> sentBefore(String tenant, Submission submission) {
        String carrier = submission.carrier();
        return withNumber(submission.number()).stream()
                // Another provider's codes for carriers cannot be compared with this one's.
                .filter(parcel -> carrier == null
                        || parcel.hasCarrier(carrier)
                        || parcel.askedCarrier() == null
                        || !isOnAccount(parcel))
                .sorted(comparing(Parcel::isSuperseded)
                        .thenComparing(parcel -> carrier != null && !parcel.hasCarrier(carrier)))
                .flatMap(parcel -> parcel.followersOf(tenant).stream().map(shipment -> new Following(parcel, shipment)))
                .toList();
    }

    /** The stored shipment that {@code sent} repeats, if it is no new one. */
    Optional<Following> repeatedBy(Shipment sent, Submission submission) {
        List<Following> own = sentBefore(sent.tenant(), submission);
        String order = sent.orderId();
        if (order != null) {
            return first(own, stored -> order.equals(stored.shipment().orderId()))
                    .or(() -> first(
                            own,
                            stored -> stored.shipment().orderId() == null
                                    && !stored.parcel().isSuperseded()
                                    && mayBeOnePerson(sent, stored.shipment())));
        }
        // With no order to go by, only another recipient after the parcel's end shows that the number is used again.
        return first(own, stored -> mayBeOnePerson(sent, stored.shipment()))
                .or(() -> first(own, stored -> !stored.parcel().isSuperseded() && !isEarlier(stored.parcel(), sent)));
    }

    private static boolean mayBeOnePerson(Shipment one, Shipment other) {
        SealedRecipient first = one.recipient();
        SealedRecipient second = other.recipient();
        return first == null || second == null || first.isSamePerson(second);
    }

    private boolean isEarlier(Parcel parcel, Shipment shipment) {
        return new NumberReuse(parcel, now).isEarlierThan(shipment);
    }

    boolean hasRoomFor(String tenant, String number) {
        return withNumber(number).stream()
                        .filter(parcel -> !parcel.isSuperseded())
                        .mapToInt(parcel -> parcel.followersOf(tenant).size())
                        .sum()
                < MOST_ORDERS;
    }

    /** Hears of a shipment that its tenant has sent before. If its account is gone, it moves to the present one. */
    void again(Parcel parcel, Shipment shipment, Submission submission) {
        if (trackers.named(parcel.key().account()).isEmpty() && !parcel.isSuperseded()) {
            Submission moved = submission.to(submission.destination().over(parcel.destinationOf(shipment)));
            letGo(parcel, shipment);
            shipment.lock();
            join(sameNumberAs(moved).orElseGet(() -> create(moved.number())), shipment, moved);
        } else {
            parcel.follow(shipment, isOnAccount(parcel) ? submission.carrier() : null, submission.destination(), now);
            touched.add(parcel);
        }
    }

    void add(Shipment shipment, Submission submission) {
        Optional<Parcel> known = sameNumberAs(submission);
        Parcel parcel = known.filter(one -> !isEarlier(one, shipment)).orElseGet(() -> create(submission.number()));
        known.filter(earlier -> !earlier.equals(parcel)).ifPresent(earlier -> {
            new NumberReuse(earlier, now).handOverTo(parcel, shipment, submission.destination());
            touched.add(earlier);
        });
        join(parcel, shipment, submission);
    }

    /** The parcel that holds, or can get, the registration for that number and carrier. */
    private Optional<Parcel> sameNumberAs(Submission submission) {
        String carrier = submission.carrier();
        List<Parcel> parcels = withNumber(submission.number()).stream()
                .filter(parcel -> isOnAccount(parcel) && !parcel.isSuperseded())
                // A blank one could come to share another's record at the provider, and see what that one unlocked.
                .filter(parcel -> !parcel.isBlank())
                .toList();
        return first(parcels, parcel -> carrier == null ? parcel.askedCarrier() == null : parcel.hasCarrier(carrier))
                .or(() -> first(parcels, parcel -> carrier == null ? !parcel.isMisnamed() : parcel.carrier() == null))
                .or(() -> first(withNumber(submission.number()), parcel -> isOnAccount(parcel) && parcel.isBlank()));
    }

    private void join(Parcel parcel, Shipment shipment, Submission submission) {
        arrivals += parcel.isBlank() ? 1 : 0;
        parcel.follow(shipment, submission.carrier(), submission.destination(), now);
        touched.add(parcel);
    }

    Optional<Following> find(UUID shipment, String number) {
        return withNumber(number).stream()
                .flatMap(parcel -> parcel.follower(shipment).map(found -> new Following(parcel, found)).stream())
                .findFirst();
    }

    /** Null on another account, whose codes mean nothing to this one. */
    @Nullable
    String askedCarrierOf(Parcel parcel) {
        return isOnAccount(parcel) ? parcel.askedCarrier() : null;
    }

    /** The parcel that it leaves is stopped, unless another shipment follows it. */
    void correct(Parcel parcel, Shipment shipment, Submission corrected) {
        touched.add(parcel);
        boolean sameNumber = corrected.number().equals(parcel.key().number());
        if (sentBefore(shipment.tenant(), corrected).stream()
                .anyMatch(other -> !other.shipment().equals(shipment)
                        && Objects.equals(other.shipment().orderId(), shipment.orderId())
                        && (shipment.orderId() != null
                                || !sameNumber
                                || !(parcel.isSuperseded() || other.parcel().isSuperseded())))) {
            throw new Problem(
                    Problem.Code.WRONG_STATE,
                    "Another of this tenant's shipments has that number and order. Stop this one.");
        }
        boolean sameCarrier = Objects.equals(corrected.carrier(), askedCarrierOf(parcel))
                || (corrected.carrier() != null && isOnAccount(parcel) && parcel.hasCarrier(corrected.carrier()));
        boolean sameDestination = corrected.destination().equals(parcel.destinationOf(shipment));
        shipment.setDestination(corrected.destination());
        if (sameNumber && sameCarrier && !parcel.isParked() && (sameDestination || !parcel.isUnsent())) {
            parcel.follow(shipment, null, corrected.destination(), now);
            return;
        }
        if (!sameNumber && !hasRoomFor(shipment.tenant(), corrected.number())) {
            throw Problem.invalid(List.of(Enrolment.TOO_MANY_ORDERS));
        }
        letGo(parcel, shipment);
        if (sameNumberAs(corrected).filter(parcel::equals).isPresent()) {
            join(parcel, shipment, corrected);
        } else {
            shipment.startOver();
            add(shipment, corrected);
        }
    }

    private void letGo(Parcel parcel, Shipment shipment) {
        parcel.letGo(shipment, now);
        touched.add(parcel);
    }

    Set<Parcel> touched() {
        return touched;
    }

    /** How many parcels have come to need registering. */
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
                new Parcel.Key(Ids.at(now), number, account.name(), variant), trackers.termsOf(account.name()));
        withNumber(number).add(parcel);
        return parcel;
    }

    private boolean isOnAccount(Parcel parcel) {
        return parcel.key().account().equals(account.name());
    }

    private static <T> Optional<T> first(List<T> all, Predicate<T> fits) {
        return all.stream().filter(fits).findFirst();
    }
}
